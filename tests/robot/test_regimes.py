from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from aalbot.battles import battle
from gp.reader import read
from gp.task import Effort
from robot.design import Design
from robot.fitness import Contest, Results
from robot.modules.habits import TRAITS
from robot.regimes import fixed, pairings, self_play, tournaments
from robot.roster import Variant
from robot.task_settings import FitnessSettings
from robot.vocabulary import language_of

PLAIN = Design(movement="still")
AIM = "(sequence (turnGunRight targetGunBearing) (fire {}))"


def contest(watch_habits=False, **settings):
    duels = {"opponents": ["TrackFire", "RamFire"], "format": "duels", "measure": "share", "battles": 2}
    return Contest(FitnessSettings(**duels | settings), watch_habits)


def robot(**texts):
    programs = {slot: read(text, language_of(slot)) for slot, text in texts.items()}
    return Variant(PLAIN, PLAIN.programs() | programs)


@pytest.mark.parametrize("count", [1, 2, 3, 10, 11, 100])
def test_a_round_robin_has_every_pair_once(count):
    pairs = pairings(count, rivals=99)
    assert sorted(map(tuple, np.sort(pairs.T).tolist())) == list(combinations(range(count), 2))


def test_a_large_population_meets_only_so_many_rivals():
    pairs = pairings(50, rivals=10)
    assert set(Counter(pairs.ravel().tolist()).values()) == {10}
    assert len(set(map(frozenset, pairs.T.tolist()))) == 250


def test_the_share_is_the_mean_of_what_battles_show():
    duels = contest()
    results, _ = duels.against_opponents([PLAIN], 1, 600)
    (share,), (error,) = results.fitness(duels.kinds)
    shown = [battle(PLAIN, other, rounds=300, seed=2).robots[0] for other in ("TrackFire", "RamFire")]
    shown_error = np.hypot(*(one.share_se for one in shown)) / 2
    assert abs(share - np.mean([one.share for one in shown])) < 4 * np.hypot(error, shown_error)
    assert error == pytest.approx(shown_error, rel=0.3)


def test_each_opponent_counts_the_same_and_its_rounds_are_pooled():
    points, at_stake = np.array([[10.0, 0, 0, 1]]), np.array([[10.0, 1, 90, 1]])
    (share,), _ = Results(points, at_stake, 0 * points, points[..., :0]).fitness(kinds=2)
    assert share == pytest.approx((0.1 + 0.5) / 2)
    assert [contest().evenly(battles) for battles in (1, 2, 3)] == [2, 2, 4]


def test_self_play_shares_out_each_duel_and_ranks_the_better_gun_first():
    standing = self_play(contest(), [robot(gun=AIM.format(power)) for power in (0.1, 3, 0.5, 0)], key=1)
    assert standing.effort.rounds == 6
    assert standing.fitness.mean() == pytest.approx(0.5)
    assert (standing.fitness.argmax(), standing.fitness.argmin()) == (1, 3)


class Scripted:
    """The opponents favour high numbers, and duels low ones."""

    kinds, settings = 1, FitnessSettings(battles=1)

    def evenly(self, battles):
        return battles

    def against_opponents(self, candidates, key, battles):
        points = np.array([[float(one.network)] for one in candidates])
        return self.results(points), Effort(len(candidates), 0)

    def play(self, candidates, pairs, key, start):
        return self.results((pairs < pairs[::-1]) * 1.0), Effort(start.size, 0)

    def results(self, points):
        return Results(points, np.ones_like(points), 0 * points, np.zeros((*points.shape, 0)))


def test_tournaments_reorder_each_group_of_ten_and_no_more():
    standing = tournaments(Scripted(), [Variant(PLAIN, {}, number) for number in range(21)], key=1)
    assert standing.fitness.tolist() == list(range(21))
    assert standing.appeal.tolist() == [0, *range(10, 0, -1), *range(20, 10, -1)]
    assert standing.effort.rounds == 21 + 2 * 45


def test_traits_tell_robots_apart_and_do_not_depend_on_the_batch():
    robots = [robot(gun="0", radar="0"), robot(movement="(ahead (turnLeft 99))"), robot()]
    together = fixed(contest(watch_habits=True), robots, key=1)
    idle, circling, _ = (dict(zip(TRAITS, traits, strict=True)) for traits in together.behaviour)
    assert idle["speed"] == idle["turning"] == idle["firing"] == idle["accuracy"] == 0
    assert min(circling["speed"], circling["turning"], circling["firing"]) > 0.3
    alone = fixed(contest(watch_habits=True), robots[1:2], key=1)
    assert (alone.behaviour[0] == together.behaviour[1]).all() and alone.fitness[0] == together.fitness[1]
