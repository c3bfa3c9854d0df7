"""Whom a generation fights: the three regimes of Liang and Zhao."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gp.settings import stream
from gp.task import Effort
from robot.fitness import Contest
from robot.roster import Variant
from sim.arrays import Array


class Standing(NamedTuple):
    fitness: Array
    """Shape [candidate]."""
    appeal: Array
    """Shape [candidate]: what to breed by."""
    behaviour: Array
    """Shape [candidate, trait]."""
    effort: Effort


def fixed(contest: Contest, candidates: Sequence[Variant], key: int) -> Standing:
    # Twins would play the very same battles.
    distinct: dict[object, tuple[int, Variant]] = {}
    places = [
        distinct.setdefault((*robot.programs.values(), robot.network), (len(distinct), robot))[0]
        for robot in candidates
    ]
    results, effort = contest.against_opponents(
        [robot for _, robot in distinct.values()], key, contest.evenly(contest.settings.battles)
    )
    fitness = results.fitness(contest.kinds)[0][places]
    return Standing(fitness, fitness, results.traits.mean(axis=1)[places], effort)


def self_play(contest: Contest, candidates: Sequence[Variant], key: int) -> Standing:
    shuffled = np.argsort([stream(key, "rivals", place) for place in range(len(candidates))])
    return _duels(contest, candidates, shuffled[pairings(len(candidates), contest.settings.rivals)], key)


def tournaments(contest: Contest, candidates: Sequence[Variant], key: int) -> Standing:
    """The opponents rank everybody. Then each group of neighbours in rank plays for its places."""
    ranking, size = fixed(contest, candidates, key), contest.settings.group
    order = np.argsort(-ranking.fitness, kind="stable")
    groups = [order[first : first + size] for first in range(0, order.size, size)]
    pairs = np.hstack([group[pairings(group.size, size)] for group in groups])
    inner = _duels(contest, candidates, pairs, stream(key, "groups"))
    appeal = np.empty(order.size)
    for group in groups:
        appeal[group[np.argsort(-inner.fitness[group], kind="stable")]] = ranking.fitness[group]
    return ranking._replace(appeal=appeal, effort=ranking.effort.plus(inner.effort))


REGIMES: dict[str, Callable[[Contest, Sequence[Variant], int], Standing]] = {
    "fixed": fixed,
    "self-play": self_play,
    "tournaments": tournaments,
}


def pairings(count: int, rivals: int) -> Array:
    """Shape [seat, duel]: all pairs once or, if that exceeds `rivals` each, neighbours on a circle."""
    reach = count // 2 if rivals >= count - 1 else rivals // 2
    gap, first = np.divmod(np.arange(count, count * (reach + 1)), count)
    once = (2 * gap < count) | (first < gap)
    return np.array([first, (first + gap) % count])[:, once]


def _duels(contest: Contest, candidates: Sequence[Variant], pairs: Array, key: int) -> Standing:
    """Each candidate's mean over its duels, each of which has a start of its own."""
    results, effort = contest.play(candidates, pairs, key, np.arange(pairs.shape[1]))
    values = results.points / np.maximum(results.at_stake, 1.0) - results.penalty
    measured = np.concatenate([values[..., None], results.traits], axis=2)
    sums = np.zeros((len(candidates), measured.shape[2]))
    np.add.at(sums, pairs, measured)
    means = sums / np.maximum(np.bincount(pairs.ravel(), minlength=len(candidates)), 1)[:, None]
    return Standing(means[:, 0], means[:, 0], means[:, 1:], effort)
