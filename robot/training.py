"""Learns the state that a robot starts each battle with.

An epoch is a batch of battles that all start from the same state and learn as they always do. The nets then
move to the mean of where they ended, and the Q-table takes in every battle's updates.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.ndimage import gaussian_filter

from robot.design import Design
from robot.modules.neural.gun import NeuralGun
from robot.modules.q_learning import QLearning, QTables
from robot.roster import Entrant, Roster
from robot.settings import AFTER_STATE_BINS, AFTER_STATES, Learned
from robot.stack.controller import Stack
from sim.arrays import Array
from sim.battles import Fixtures, play
from sim.randomness import root_key, uniform
from sim.results import Totals
from sim.rules import Arena

_MOMENTUM = 0.6
_LEAST_VISITS = 5
_VISITS_KEPT = 0.7
"""Old updates rest on old estimates of what follows, so they must fade."""


def train(
    design: Design,
    opponents: Sequence[Entrant],
    arena: Arena,
    seed: int,
    battles: int,
    enemies: Iterable[int],
    smoothing: float,
) -> Iterator[tuple[Design, float]]:
    """An epoch for each item of `enemies`, which is how many each battle draws from the opponents.

    Yields the robot so far, and the share that it got.
    """
    last_change: dict[str, Array] = {}
    for epoch, count in enumerate(enemies):
        roster, ours = Roster([*opponents, design]), len(opponents)
        starts = epoch * battles + np.arange(min(battles, roster.most_battles([ours] * (count + 1))))
        drawn = uniform(root_key(seed), starts, np.arange(len(opponents))[:, None]).argsort(axis=0)[:count]
        totals = Totals(count + 1)
        for rounds in play(Fixtures(arena, seed, np.vstack([ours + 0 * starts, drawn]), starts), roster):
            totals.add(rounds)

        stack, nets = next(stack for stack in roster.stacks if stack.state.ledger.tank[0] == 0), {}
        for name, mean in _mean_weights(stack).items():
            start = np.array(design.learned.nets[name])
            last_change[name] = mean - start + _MOMENTUM * last_change.get(name, 0.0)
            nets[name] = (start + last_change[name]).round(4).tolist()
        learner = next((module for module in stack.modules if isinstance(module, QLearning)), None)
        table = _merged(design.learned, learner.tables, smoothing) if learner else {}
        design = design.model_copy(update={"learned": Learned.model_validate({"nets": nets, **table})})
        yield design, float(totals.shares[0])


def _mean_weights(stack: Stack) -> dict[str, Array]:
    guns = [module for module in stack.modules if isinstance(module, NeuralGun)]
    return {
        name: method.nets.store.weights.mean(axis=0, dtype=np.float64)
        for gun in guns
        for name, method in gun.methods.items()
    }


def _merged(start: Learned, tables: QTables, smoothing: float) -> dict[str, list[float]]:
    """A value is the mean of its updates, so the updates of all battles can be recovered and pooled."""
    values, visits = np.array(start.q_values), np.array(start.q_visits)
    battle_values, battle_visits = (
        t.reshape(-1, AFTER_STATES).astype(np.float64) for t in (tables.values, tables.visits)
    )
    updated = battle_visits > visits
    new_visits = (battle_visits - visits).sum(axis=0)
    new_sum = ((battle_values * battle_visits - values * visits) * updated).sum(axis=0)
    old_visits = np.ceil(visits * _VISITS_KEPT)
    visits = old_visits + new_visits
    values = (values * old_visits + new_sum) / np.maximum(visits, 1)
    if smoothing and visits.any():
        values = (values * visits + _neighbourhood(values, visits) * smoothing) / (visits + smoothing)
        visits = np.maximum(visits, _LEAST_VISITS)
    return {"q_values": values.round(2).tolist(), "q_visits": np.minimum(visits, 1e5).tolist()}


def _neighbourhood(values: Array, visits: Array) -> Array:
    """The mean of the after-states nearby. Without it, one unlucky try rules a rare state out for good."""
    sums, weights = (
        gaussian_filter(table.reshape(AFTER_STATE_BINS), sigma=1, mode="nearest", radius=10).ravel()
        for table in (values * visits, visits)
    )
    return sums / weights
