"""Chapter 12: which enemies Q-learning comes to choose."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from aalbot.experiments.chapter import Findings, Measurements, Trial, mean_and_error, with_error
from aalbot.pages.plots import BLUE, GREY, plot
from robot.design import Design
from robot.files import load_design, load_robot
from robot.modules.guns import Gun
from robot.modules.q_learning import QLearning, after_state
from robot.roster import Roster
from robot.stack.controller import Stack
from robot.stack.state import distances
from sim.arrays import Array, which
from sim.battles import Fixtures, Scene, play
from sim.controller import Controller
from sim.rules import Arena

_REPORT = {
    1.1: ("low energy or high chance", "high chance"),
    1.2: ("about random; slightly the nearest", "low energy and low chance"),
    1.5: ("low energy, nearest, low chance", "more so, except the nearest"),
}
"""For each k, the preferences of the first and the last rounds."""
_RULES = "weakest", "nearest", "likeliest"


class Tally:
    """Counts the choices between enemies that differ, by lane and round."""

    def __init__(self, stack: Stack, lanes: int, rounds: int) -> None:
        self._state = stack.state
        self.learner = next(module for module in stack.modules if isinstance(module, QLearning))
        self._gun = next(module for module in stack.modules if isinstance(module, Gun))
        self.choices = np.zeros((lanes, rounds, len(_RULES), 2), np.intp)
        """The last axis: those that follow the rule, and those of the opposite extreme."""
        self.values = np.zeros((lanes, rounds))
        """The sum of the Q-values of the chosen after-states."""

    def __call__(self, scene: Scene) -> None:
        state, learner = self._state, self.learner
        rows = which((learner.chosen_at == state.own.time) & (learner.entry >= 0))
        if not rows.size:
            return
        lane, played = scene.battle[state.own.battle[rows]], scene.rounds_played[state.own.battle[rows]]
        self.values[lane, played] += learner.tables.values[learner.entry[rows]]
        states = after_state(
            self._gun.chances(state, rows), state.enemies.expected_energy[:, rows], distances(state)[:, rows]
        )
        chance, energy, distance = np.unravel_index(states, (10, 11, 10))
        bins = np.where(state.enemies.known[:, rows], [energy, distance, -chance], np.nan)
        extremes = np.array([np.fmin.reduce(bins, axis=1), np.fmax.reduce(bins, axis=1)])
        chosen = bins[:, state.target[rows] // state.rows, np.arange(rows.size)]
        self.choices[lane, played] += ((chosen == extremes) & (extremes[0] < extremes[1])).T


def tally_choices(
    design: Design,
    ks: Sequence[float],
    battles: int,
    rounds: int,
    seed: int,
    progress: Callable[[str], object] = str,
) -> Tally:
    """In the report's melee, with so many battles for each k."""
    roster = Roster([design, *map(load_robot, ("Crazy", "SpinBot", "MyFirstRobot"))])
    start = np.tile(np.arange(battles), len(ks))
    entrants = np.arange(4)[:, None].repeat(start.size, axis=1)
    controllers: list[Controller] = roster(entrants, Arena())
    tally, played = Tally(roster.stacks[0], start.size, rounds), 0
    tally.learner.k[:] = np.repeat(ks, battles)
    for done in play(
        Fixtures(Arena(), seed, entrants, start, rounds, followed_seat=0), lambda *_: controllers, tally
    ):
        played += done.battle.size
        progress(f"round {played} of {start.size * rounds}")
    return tally


def measure(trial: Trial) -> Measurements:
    battles, window, rounds = (2, 1, 2) if trial.brief else (16, 20, 140)
    design = load_design("aalbot-2003")
    learned = design.untrained().model_copy(update={"nets": design.learned.nets})
    kills_only = design.q_learning.model_copy(update={"damage_reward": 0.0, "k_rise": 0.0})
    design = design.model_copy(update={"learned": learned, "q_learning": kills_only})
    tally = tally_choices(design, list(_REPORT), battles, rounds, trial.seed, trial.progress)
    choices = tally.choices.reshape(len(_REPORT), battles, *tally.choices.shape[1:])
    return {
        "battles": battles,
        "window": window,
        "first": choices[:, :, :window].sum(axis=2).tolist(),
        "last": choices[:, :, -window:].sum(axis=2).tolist(),
        "values": tally.values.reshape(len(_REPORT), battles, rounds).mean(axis=1).tolist(),
    }


def present(measured: Measurements) -> Findings:
    window, rounds = measured["window"], len(measured["values"][0])
    shares = {when: _percent_following(np.array(measured[when])) for when in ("first", "last")}
    table = [["Rounds", *(f"{rule.capitalize()}, %" for rule in _RULES), "The report prefers"]]
    caption = "The sum over a round's choices. The report: it rises from round to round."
    plots = [
        plot("Q-values visited", caption, "round", "sum of Q", partial(_draw_values, measured["values"]))
    ]
    for place, (k, reported) in enumerate(_REPORT.items()):
        of_k = {f"{when} {window}": percents[place].T for when, percents in shares.items()}
        for (when, percents), report in zip(of_k.items(), reported, strict=True):
            table.append([f"k = {k}, {when}", *map(with_error, percents), report])
        caption = f"The report: first {reported[0]}; then {reported[1]}."
        plots.append(plot(f"Choices with k = {k}", caption, "", "% of choices", partial(_draw_shares, of_k)))
    return Findings(
        "Chapter 12: target selection",
        f"aalbot-2003 starts with an empty Q-table and fights {rounds} rounds against Crazy, SpinBot and "
        "MyFirstRobot, rewarded for its target's death alone. Of its choices of either extreme among enemies "
        "that differ, the share that went to the weakest, the nearest or the likeliest to be hit; 50 is no "
        f"preference. Mean and standard error of {measured['battles']} battles.",
        table,
        "The report shows one battle for each k, so its patterns hold that battle's luck. Its robot chooses "
        "every turn, and ours once for each shot, so ours makes far fewer updates in its first rounds. The "
        "report takes a chance from the net's error, and we take it from the gun's rate of hits.",
        plots,
    )


def _percent_following(counts: Array) -> Array:
    total = counts.sum(axis=-1)
    return np.divide(100 * counts[..., 0], total, out=np.full(total.shape, 50.0), where=total > 0)


def _draw_values(values: list[list[float]], axes: Axes) -> None:
    for k, sums in zip(_REPORT, values, strict=True):
        axes.plot(np.arange(len(sums)) + 1, sums, label=f"k = {k}")


def _draw_shares(shares: dict[str, Array], axes: Axes) -> None:
    for (when, percents), shift, colour in zip(shares.items(), (-0.19, 0.19), (GREY, BLUE), strict=True):
        means, errors = zip(*map(mean_and_error, percents), strict=True)
        axes.bar(
            np.arange(len(_RULES)) + shift, means, 0.36, yerr=errors, color=colour, label=f"{when} rounds"
        )
    axes.axhline(50, color="black", linewidth=0.8, linestyle="--")
    axes.set_xticks(range(len(_RULES)), _RULES)
    axes.set_ylim(0, 100)
