"""A battle's result depends on its robots, seed and start number, and on nothing else."""

import numpy as np
import pytest

from robot.files import check_design, load_robot
from robot.matches import batches, fight
from robot.roster import Roster
from sim.arrays import joined, select
from sim.battles import Fixtures, play
from sim.rules import Arena

ARENA = Arena(500, 400)
DESIGNS = {
    "plain": {"movement": "(sequence (ahead (- (random 200) 60)) (turnRight forceBearing))"},
    "stack": {
        "gun": "neural",
        "selection": "q-learning",
        "radar": "(turnRadarRight (* 9 stalestLikelyBearing))",
        "neural": {"momentum": 0.1},
    },
    "baseline": {"gun": "circular", "selection": "random"},
}


def in_order(finished):
    rounds = joined(*finished)
    return select(rounds, np.lexsort((rounds.round, rounds.battle)))


def assert_same(first, second):
    for field in "turns", "points", "outlived_by":
        np.testing.assert_array_equal(getattr(first, field), getattr(second, field))


@pytest.mark.parametrize("seats", [2, 4])
def test_alone_as_in_a_mixed_batch(seats):
    robots = [check_design(table, name) for name, table in DESIGNS.items()]
    robots += [load_robot(name) for name in ("RamFire", "Corners", "Tracker", "Fire")]
    lineups = np.random.default_rng(seats).integers(len(robots), size=(seats, 30))
    lineups[:2, :2] = [[1, 0], [4, 2]]
    starts = np.arange(30) % 7
    together = in_order(play(Fixtures(ARENA, 9, lineups, starts, rounds=2), Roster(robots)))
    for battle in 0, 1:
        alone = play(Fixtures(ARENA, 9, lineups[:, [battle]], starts[[battle]], rounds=2), Roster(robots))
        assert_same(in_order(alone), select(together, together.battle == battle))


def test_rounds_side_by_side_as_in_sequence():
    robots = [check_design(DESIGNS["baseline"], "ours"), load_robot("RamFire"), load_robot("TrackFire")]
    in_sequence = play(
        Fixtures(ARENA, 4, np.arange(3)[:, None].repeat(3, 1), np.arange(3), rounds=3), Roster(robots)
    )
    assert_same(in_order(in_sequence), in_order(fight(robots, ARENA, 4, battles=3, rounds=3)))


@pytest.mark.parametrize("rounds", [1, 2])
def test_the_dead_leave_a_batch_without_a_trace(rounds):
    robots = [check_design(DESIGNS["stack"], "ours"), *map(load_robot, ("RamFire", "Corners", "Tracker"))]
    fixtures = Fixtures(ARENA, 3, np.random.default_rng(1).integers(4, size=(6, 25)), np.arange(25), rounds)
    # For a spectator they stay.
    watched = play(fixtures, Roster(robots), spectator=lambda scene: None)
    assert_same(in_order(watched), in_order(play(fixtures, Roster(robots))))


def test_ending_a_round_early_keeps_the_followed_score():
    roster = Roster([load_robot(name) for name in ("Fire", "RamFire", "Tracker", "TrackFire")])
    lineups = np.arange(4)[:, None].repeat(60, 1)
    whole, early = (
        in_order(play(Fixtures(ARENA, 2, lineups, np.arange(60), 1, 0, s), roster)) for s in (None, 0)
    )
    np.testing.assert_array_equal(whole.points[:, 0], early.points[:, 0])
    assert early.turns.sum() < whole.turns.sum()


def test_batches_cover_everything_and_stay_small():
    parts = list(batches(1001, 300))
    assert np.concatenate(parts).tolist() == list(range(1001))
    assert [part.size for part in parts] == [251, 251, 251, 248]
