"""Chapter 11: how the neural gun's parameters change its bullet damage."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from aalbot.experiments.chapter import Findings, Measurements, Trial, mean_and_error, with_error
from aalbot.pages.plots import BLUE, GREY, plot
from robot.design import Design
from robot.files import load_robot
from robot.roster import Roster
from sim.battles import Fixtures, play
from sim.rules import Arena
from sim.scores import Part

_INITIAL = {"rate": 0.3, "momentum": 0.3, "history": 5, "hidden": 5}
_TUNED = {"rate": 0.3, "momentum": 0.0, "history": 8, "hidden": 4}
_SWEEPS: dict[str, tuple[str, list[float], str]] = {
    "rate": ("Learning rate", [0.01, 0.1, 0.3, 1, 2, 15.5], "best at 0.3; over 200 at 15.5"),
    "momentum": ("Momentum", [0, 0.3, 0.6, 0.9], "best at 0"),
    "history": ("History size", [2, 5, 8, 14, 24], "2 suffices; worse above 14"),
    "hidden": ("Hidden neurons", [2, 5, 20, 200], "about 450 from 4 to 200; slightly worse below"),
}
_ROBOTS: dict[str, tuple[str, dict[str, float], str]] = {
    "Untrained position net": ("neural-position", _TUNED | {"rate": 0}, "about 60"),
    "Tuned position net": ("neural-position", _TUNED, "almost 500"),
    "Heading net": ("neural-heading", _TUNED, "reasonable, but worse"),
    "Angle net": ("neural-angle", _TUNED, "fails to generalise"),
}


def measure(trial: Trial) -> Measurements:
    """Each case's bullet damage and percentage of hits in each battle."""
    battles, rounds = (2, 1) if trial.brief else (24, 5)
    cases = {name: (gun, neural) for name, (gun, neural, _) in _ROBOTS.items()}
    for key, (_, values, _) in _SWEEPS.items():
        cases |= {
            f"{key} {value}": ("neural-position", _INITIAL | {key: value})
            for value in _some(values, trial.brief)
        }
    distinct = [case for place, case in enumerate(cases.values()) if case not in [*cases.values()][:place]]
    roster = Roster([*(_test_robot(*case) for case in distinct), load_robot("WideSpinBot")])

    robot, start = np.divmod(np.arange(len(distinct) * battles), battles)
    entrants = np.array([robot, np.full_like(robot, len(distinct))])
    damage, played = np.zeros(start.size), 0
    for done in play(Fixtures(Arena(), trial.seed, entrants, start, rounds), roster):
        damage[done.battle] += done.points[:, 0, Part.BULLET_DAMAGE]
        played += done.battle.size
        trial.progress(f"round {played} of {start.size * rounds}")
    ledgers = [stack.state.ledger for stack in roster.stacks]
    hits = np.concatenate([100 * ledger.hits / np.maximum(ledger.shots, 1) for ledger in ledgers])
    return {"battles": battles, "rounds": rounds} | {
        key: {name: values[robot == distinct.index(case)].tolist() for name, case in cases.items()}
        for key, values in (("damage", damage), ("hits", hits))
    }


def _some(values: list[float], brief: bool) -> list[float]:
    return values[:1] if brief else values


def _test_robot(gun: str, neural: dict[str, Any]) -> Design:
    design = Design.model_validate({"movement": "(ahead roomAhead)", "gun": gun, "neural": neural})
    return design.model_copy(update={"learned": design.untrained()})


def present(measured: Measurements) -> Findings:
    damage, hits = measured["damage"], measured["hits"]
    table = [["Case", "Bullet damage", "Hits, %", "The report's bullet damage"]]
    table += [
        [name, with_error(damage[name]), with_error(hits[name]), case[2]] for name, case in _ROBOTS.items()
    ]
    plots, untrained = [], float(np.mean(hits["Untrained position net"]))
    for key, (title, values, report) in _SWEEPS.items():
        names = {value: name for value in values if (name := f"{key} {value}") in hits}
        spans = [_span([np.mean(column[name]) for name in names.values()]) for column in (damage, hits)]
        table.append([f"{title} {min(names):g} to {max(names):g}", *spans, report])
        draw = partial(_draw, {value: hits[name] for value, name in names.items()}, untrained)
        plots.append(plot(title, f"The report's bullet damage: {report}.", key, "hits, %", draw))
    return Findings(
        "Chapter 11: neural targeting",
        "A robot with untrained nets parks at a wall and shoots at WideSpinBot for "
        f"{measured['rounds']} rounds. Mean and standard error of {measured['battles']} battles. "
        "A sweep changes one of rate 0.3, momentum 0.3, history 5 and 5 hidden neurons.",
        table,
        "The report's nets predict absolute positions, so an untrained one aims anywhere. Ours predict the "
        "change from the enemy's last step, so even an untrained one usually kills the target. That is worth "
        "100 damage a round and no more, which is why the plots show the share of hits.",
        plots,
    )


def _span(means: list[Any]) -> str:
    return f"{min(means):.0f} to {max(means):.0f}"


def _draw(swept: dict[float, list[float]], untrained: float, axes: Axes) -> None:
    means, errors = zip(*map(mean_and_error, swept.values()), strict=True)
    axes.errorbar(range(len(swept)), means, errors, fmt="o-", color=BLUE, capsize=3, label="learning")
    axes.axhline(untrained, color=GREY, linestyle="--", label="untrained")
    axes.set_xticks(range(len(swept)), [f"{value:g}" for value in swept])
    axes.set_ylim(0, 100)
