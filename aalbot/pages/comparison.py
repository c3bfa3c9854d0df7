"""A comparison as a table, a CSV file and a page."""

from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from aalbot.comparisons import Comparison, Group
from aalbot.pages.page import check_can_replace, number, page_path, save, write_page
from aalbot.pages.plots import BLUE, ORANGE, plot
from cluster.storage.tables import to_csv

_COLUMNS = "group", "seeds", "mean", "interval_low", "interval_high", "p_value", "settings", "runs"


def comparison_paths(out: str | Path) -> tuple[Path, Path]:
    page = page_path(out)
    check_can_replace(page.with_suffix(".csv"), to_csv([_COLUMNS]))
    return page, page.with_suffix(".csv")


def settings_table(comparison: Comparison) -> list[list[str]]:
    """A row for each setting that differs. Empty if there is none."""
    groups = comparison.groups
    rows = [[key, *(group.settings[key] for group in groups)] for key in groups[0].settings]
    return rows and [["setting", *(f"group {place + 1}" for place in range(len(groups)))], *rows]


def group_table(comparison: Comparison) -> list[list[str]]:
    rows = [["group", "seeds", "generations", "mean", "95% interval", "p against 1"]]
    for place, group in enumerate(comparison.groups, 1):
        reached = sorted(run.generation for run in group.runs)
        rows.append(
            [
                str(place),
                str(len(group.runs)),
                " to ".join(map(str, dict.fromkeys((reached[0], reached[-1])))),
                number(group.mean),
                " to ".join(number(end, group.mean) for end in group.interval or ()) or "-",
                "-" if group.p_value is None else f"{group.p_value:.2g}",
            ]
        )
    return rows


def write_comparison(comparison: Comparison, page: Path, table: Path) -> None:
    groups = list(enumerate(comparison.groups, 1))
    rows = [
        (
            place,
            len(group.runs),
            group.mean,
            *(group.interval or ("", "")),
            "" if group.p_value is None else f"{group.p_value:.4g}",
            ", ".join(f"{key} = {value}" for key, value in group.settings.items()),
            "; ".join(run.run for run in group.runs),
        )
        for place, group in groups
    ]
    save(table, to_csv([_COLUMNS, *rows]))
    runs = [
        [
            run.run,
            place,
            run.seed,
            run.generation,
            f"{number(run.fitness)} ± {number(run.fitness_se, run.fitness)}",
        ]
        for place, group in groups
        for run in group.runs
    ]
    caption = "A dot for each run, and each group's mean with its 95% interval across seeds."
    write_page(
        page,
        "comparison.html",
        title=f"Champions of {len(runs)} run{'s' * (len(runs) > 1)}",
        comparison=comparison,
        groups=group_table(comparison),
        settings=settings_table(comparison),
        runs=[["run", "group", "seed", "generations", "fitness"], *runs],
        plots=[plot("Champions by group", caption, "group", "fitness", partial(_draw, comparison.groups))],
    )


def _draw(groups: list[Group], axes: Axes) -> None:
    for place, group in enumerate(groups, 1):
        spread = place + np.linspace(-0.25, -0.05, len(group.runs))
        axes.plot(spread, [run.fitness for run in group.runs], "o", color=BLUE, alpha=0.6, ms=5)
        half = group.interval[1] - group.mean if group.interval else None
        axes.errorbar(place + 0.1, group.mean, half, fmt="D", color=ORANGE, capsize=4)
    axes.set_xlim(0.4, len(groups) + 0.6)
