"""Chapter 13: the five runs of genetic programming."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from aalbot.errors import Failure
from aalbot.experiments.chapter import Findings, Measurements, Trial
from aalbot.pages.plots import BLUE, GREY, ORANGE, plot
from aalbot.queries import Status
from aalbot.records import Record
from aalbot.runs import evolve


class _Run(NamedTuple):
    preset: str
    generations: int
    settings: dict[str, Any]
    report: str


_MORE_MUTATION = {"breeding.mutation": 0.6, "breeding.reproduction": 0.1, "breeding.crossover": 0.3}
# The report gives the length of the first two only.
_RUNS = {
    "Default parameters": _Run(
        "paper-movement", 80, {"breeding.population": 50}, "mean flat near 50; best 633; size 34 at 40"
    ),
    "Size penalty": _Run(
        "paper-movement", 40, {"breeding.size_penalty": 0.5}, "mean flat; best 675; size 27 at 40"
    ),
    "Modified parameters": _Run(
        "paper-movement", 40, {"breeding.population": 25, **_MORE_MUTATION}, "mean flat; best no better"
    ),
    "Modified robot": _Run(
        "paper-movement",
        40,
        {"breeding.population": 50, "robot": {"gun": "on-scan", "selection": "nearest"}},
        "mean flat near 150; best 704",
    ),
    "Radar": _Run("paper-radar", 40, {}, "mean flat; best 643"),
}
_BRIEF = {"breeding.population": 2, "fitness.validation_battles": 1, "fitness.report_battles": 2}
_WINDOW = 5


def measure(trial: Trial) -> Measurements:
    def tell(status: Status) -> None:
        trial.progress(f"{status.run}, generation {status.generation}")

    measured = {}
    for name, run in _RUNS.items():
        folder = trial.folder / "runs" / name.lower().replace(" ", "-")
        status = evolve(
            run.preset,
            out=folder,
            seed=trial.seed,
            generations=1 if trial.brief else run.generations,
            settings=run.settings | {"validation.interval": 10} | (_BRIEF if trial.brief else {}),
            resume_if_exists=True,
            local=True,
            on_status=tell,
        )
        if status.state != "finished" or not status.best:
            raise Failure(status.error or f"{folder} was {status.state}. The same command goes on with it.")
        history = Record(folder).history()
        measured[name] = {
            key: history[key].ravel().tolist() for key in ("best_fitness", "mean_fitness", "mean_size")
        }
        measured[name]["champion"] = [status.best.fitness, status.best.fitness_se]
    return measured


def present(measured: Measurements) -> Findings:
    table = [["Run", f"Mean, first and last {_WINDOW}", "Best", "Champion", "Size at 40", "The report"]]
    plots = []
    for name, run in _RUNS.items():
        found = measured[name]
        means = found["mean_fitness"]
        table.append(
            [
                name,
                f"{np.mean(means[:_WINDOW]):.0f} → {np.mean(means[-_WINDOW:]):.0f}",
                f"{max(found['best_fitness']):.0f}",
                "{:.0f} ± {:.0f}".format(*found["champion"]),
                f"{found['mean_size'][:40][-1]:.0f}",
                run.report,
            ]
        )
        plots.append(plot(name, f"The report: {run.report}.", "generation", "fitness", partial(_draw, found)))
    caption = "The report: it more than doubles in 80 generations, and grows less under the penalty."
    return Findings(
        "Chapter 13: genetic programming",
        "One run each, with the report's words, roulette selection and a single round for each program. "
        "Best is the highest single round of the run. The champion is measured on fresh rounds, which the "
        "report did not do.",
        table,
        "Our learning modules start trained and aim far better than the report's, so any movement scores "
        "more. The means swing because a whole generation plays the same single start. "
        "The best single round lies far above the champion's true fitness: that gap is luck, and it "
        "is what the report's best figures measure.",
        [*plots, plot("Mean size", caption, "generation", "nodes", partial(_draw_sizes, measured))],
    )


def _draw(found: Measurements, axes: Axes) -> None:
    generations = np.arange(len(found["mean_fitness"])) + 1
    axes.plot(generations, found["best_fitness"], color=GREY, label="best")
    axes.plot(generations, found["mean_fitness"], color=BLUE, label="mean")
    axes.axhline(found["champion"][0], color=ORANGE, linestyle="--", label="final champion")
    axes.set_ylim(bottom=0)


def _draw_sizes(measured: Measurements, axes: Axes) -> None:
    for name in list(_RUNS)[:2]:
        sizes = measured[name]["mean_size"]
        axes.plot(np.arange(len(sizes)) + 1, sizes, label=name.lower())
    axes.set_ylim(bottom=0)
