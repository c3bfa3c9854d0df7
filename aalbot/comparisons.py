"""Compares settings by the champions that they gave, with a run as the unit of evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import stats

from aalbot.battles import draw_seed
from aalbot.differences import differences
from aalbot.errors import BadInput, as_bad_input
from aalbot.records import Record
from gp.settings import stream
from robot.fitness import Contest
from robot.task_settings import FitnessSettings

MOST_BATTLES = 10**7
"""For all champions together."""


@dataclass(frozen=True)
class Rescored:
    """A run's champion on the common rounds."""

    run: str
    seed: int
    generation: int
    """How far the run has come."""
    fitness: float
    fitness_se: float


@dataclass(frozen=True)
class Group:
    settings: dict[str, str]
    """Those in which the groups differ."""
    runs: list[Rescored]
    mean: float
    interval: tuple[float, float] | None
    """Student's 95% interval of the mean across seeds. A single run has none."""
    p_value: float | None
    """Two-sided Mann-Whitney U test against the first group, times the number of such tests."""


@dataclass(frozen=True)
class Comparison:
    groups: list[Group]
    test: str
    """What the champions played."""
    seed: int


def compare(
    *runs: str | Path, battles: int = 1000, seed: int | None = None, out: str | Path | None = None
) -> Comparison:
    """Every champion plays the same fresh battles, under the first run's opponents and measure.

    `out` names a page to write, with the table and a plot. The table also goes beside it, as CSV.
    """
    # Imported here, since that module needs the classes above.
    from aalbot.pages.comparison import comparison_paths, write_comparison

    if not runs or battles < 2 or battles * len(runs) > MOST_BATTLES:
        raise BadInput(
            f"compare needs a run or more, 2 battles or more, and {MOST_BATTLES:,} in all at most."
        )
    paths = None if out is None else comparison_paths(out)
    records = [Record(run) for run in runs]
    grouped = _grouped(records)
    champions, contest = [record.champion() for record in records], Contest(records[0].fitness_settings())

    seed, battles = draw_seed(seed), contest.evenly(battles, 2)
    with as_bad_input():
        results, _ = contest.against_opponents(champions, stream(seed, "compare"), battles)
    rescored = [
        Rescored(str(record.folder), record.status.seed, record.status.generation, float(mean), float(error))
        for record, mean, error in zip(records, *results.fitness(contest.kinds), strict=True)
    ]
    members = [
        (dict(settings), [rescored[place] for place in places]) for settings, places in grouped.items()
    ]
    comparison = Comparison(summarise(members), _described(contest.settings, battles), seed)
    if paths:
        write_comparison(comparison, *paths)
    return comparison


def _grouped(records: Sequence[Record]) -> dict[tuple[tuple[str, str], ...], list[int]]:
    groups: dict[tuple[tuple[str, str], ...], list[int]] = {}
    for place, settings in enumerate(differences([record.config for record in records])):
        group, record = groups.setdefault(tuple(settings.items()), []), records[place]
        if twins := [records[other] for other in group if records[other].status.seed == record.status.seed]:
            raise BadInput(
                f"{twins[0].folder} and {record.folder} have the same settings and seed, "
                "so they are one piece of evidence. Leave one out."
            )
        group.append(place)
    return groups


def summarise(members: Sequence[tuple[dict[str, str], list[Rescored]]]) -> list[Group]:
    samples = [np.array([run.fitness for run in runs]) for _, runs in members]
    groups: list[Group] = []
    for (settings, runs), sample in zip(members, samples, strict=True):
        mean, interval, p_value = float(sample.mean()), None, None
        if sample.size > 1:
            half = float(stats.t.ppf(0.975, sample.size - 1) * stats.sem(sample))
            interval = mean - half, mean + half
        if groups:
            tested = stats.mannwhitneyu(sample, samples[0]).pvalue * (len(samples) - 1)
            p_value = float(np.fmin(tested, 1.0))
        groups.append(Group(settings, runs, mean, interval, p_value))
    return groups


def _described(settings: FitnessSettings, battles: int) -> str:
    names = ", ".join(name if isinstance(name, str) else "a robot file" for name in settings.opponents)
    kind = "melees" if settings.format == "melee" else "duels"
    return f"{settings.measure} in {battles:,} fresh {kind} against {names}"
