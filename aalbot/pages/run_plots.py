"""The plots of a run's report."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from aalbot.pages.plots import BLUE, GREEN, GREY, ORANGE, Plot, plot
from aalbot.records import Record, Table
from sim.arrays import Array

_MOST_LINES = 8
"""More demes are drawn as the rows of a heat map."""
_THROUGHPUT_STEPS = 100


def run_plots(record: Record) -> Iterator[Plot]:
    history, progress, famous = record.history(), record.progress(), record.hall_of_fame()
    generations, demes = history["generation"].shape
    if not generations:
        return
    yield plot(
        "Fitness",
        "Best and mean are from each generation's own few rounds, so the best is partly luck. The champion "
        "is measured on rounds that chose nothing; its band is one standard error.",
        "generation",
        "fitness",
        partial(_fitness, history, progress),
    )
    caption = "Nodes of each deme's best and of all programs, averaged over the demes."
    yield plot("Size", caption, "generation", "nodes", partial(_size, history))
    if demes > 1:
        for column, unit in ("best_fitness", "fitness"), ("mean_fitness", "fitness"), ("mean_size", "nodes"):
            title = f"{column.replace('_', ' ').capitalize()} by deme"
            yield plot(title, "", "generation", unit, partial(_by_deme, history[column]))
    if (migrations := record.migrations())["migrants"].any():
        caption = f"{migrations['migrants'].sum():,.0f} migrants in all."
        yield plot("Migrations", caption, "to deme", "from deme", partial(_migrations, migrations, demes))
    if (progress["generation"] <= generations).any():
        caption = "All demes together, by the clock, with breeding and validation."
        yield plot("Throughput", caption, "generation", "turns a second", partial(_speed, history, progress))
    if famous["size"].size:
        caption = "The best validated program of each size, with one standard error."
        yield plot("Hall of fame", caption, "nodes", "fitness", partial(_hall_of_fame, famous))


def _curve(axes: Axes, values: Array, label: str, colour: str | None = None) -> None:
    marker = "." if values.size < 20 else ""
    axes.plot(np.arange(values.size) + 1, values, marker=marker, label=label, color=colour, linewidth=1.2)


def _fitness(history: Table, progress: Table, axes: Axes) -> None:
    _curve(axes, np.fmax.reduce(history["best_fitness"], axis=1), "best", GREY)
    _curve(axes, history["mean_fitness"].mean(axis=1), "mean", BLUE)
    fitness, error = progress["champion_fitness"], progress["champion_fitness_se"]
    news = np.diff(fitness, prepend=np.nan) != 0
    news[-1:] = True
    generation, fitness, error = progress["generation"][news], fitness[news], error[news]
    axes.step(generation, fitness, ".-", where="post", label="champion", color=ORANGE, markersize=4)
    axes.fill_between(
        generation, fitness - error, fitness + error, step="post", color=ORANGE, alpha=0.2, lw=0
    )


def _size(history: Table, axes: Axes) -> None:
    _curve(axes, history["best_size"].mean(axis=1), "best", GREY)
    _curve(axes, history["mean_size"].mean(axis=1), "mean", BLUE)
    axes.set_ylim(bottom=0)


def _by_deme(values: Array, axes: Axes) -> None:
    demes = values.shape[1]
    if demes > _MOST_LINES:
        _heat_map(axes, values.T, 1, axes.get_ylabel(), "viridis")
        axes.set_ylabel("deme")
    else:
        for deme in range(demes):
            _curve(axes, values[:, deme], f"deme {deme}")


def _heat_map(axes: Axes, values: Array, first_x: int, unit: str, colours: str) -> None:
    extent = first_x - 0.5, first_x + values.shape[1] - 0.5, -0.5, len(values) - 0.5
    image = axes.imshow(
        values, colours, aspect="auto", interpolation="nearest", origin="lower", extent=extent
    )
    axes.figure.colorbar(image, label=unit)
    axes.yaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.grid(False)


def _migrations(migrations: Table, demes: int, axes: Axes) -> None:
    edges = np.arange(demes + 1)
    journeys = migrations["source"], migrations["destination"]
    _heat_map(
        axes, np.histogram2d(*journeys, edges, weights=migrations["migrants"])[0], 0, "migrants", "Blues"
    )


def _speed(history: Table, progress: Table, axes: Axes) -> None:
    turns = np.cumsum([0, *history["turns"].sum(axis=1)])
    known = progress["generation"] < turns.size
    generation, seconds = progress["generation"][known].astype(int), progress["seconds"][known]
    # Demes run ahead of each other, so single generations end at uneven times.
    kept = np.unique(np.linspace(0, generation.size - 1, _THROUGHPUT_STEPS).astype(int))
    edges, seconds = np.append(0, generation[kept]), np.append(0, seconds[kept])
    axes.stairs(
        np.diff(turns[edges]) / np.maximum(np.diff(seconds), 1e-4), edges + 0.5, baseline=None, color=GREEN
    )
    axes.set_ylim(0, 1.08 * axes.get_ylim()[1])
    axes.yaxis.set_major_formatter(EngFormatter())


def _hall_of_fame(famous: Table, axes: Axes) -> None:
    size, fitness, champion = famous["size"], famous["fitness"], famous["merit"].argmax()
    axes.errorbar(size, fitness, famous["fitness_se"], fmt="o", color=BLUE, ecolor=GREY, ms=4, elinewidth=0.8)
    axes.plot(size[champion], fitness[champion], "*", color=ORANGE, ms=15, label="champion", zorder=3)
