"""Properties that hold whatever robots order. The recorded rounds test the exact numbers."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.battles import Fixtures, play
from sim.geometry import beam_meets_box
from sim.order import Shuffled
from sim.randomness import derive, root_key
from sim.results import Rounds, Totals
from sim.rules import Arena, BadBattle
from sim.starts import draw_starts
from sim.turn import play_turn
from sim.world import World

seeded = settings(derandomize=True, deadline=None, max_examples=12, database=None)


def started(arena, seats, battles, seed):
    world = World(arena, seats, battles)
    key = derive(root_key(seed), np.arange(battles))
    world.start_round(np.arange(battles), key, *draw_starts(arena, seats, key))
    return world


def give_random_orders(tanks, rng):
    for order, size in (
        (tanks.drive, 200),
        (tanks.turn, 1),
        (tanks.turn_gun, 1),
        (tanks.turn_radar, 2),
        (tanks.fire, 3),
    ):
        who = np.flatnonzero(rng.random(tanks.x.size) < 0.15)
        order(who, rng.normal(0, size, who.size))


@seeded
@given(st.integers(0, 2**32), st.integers(2, 10), st.integers(310, 900), st.integers(310, 900))
def test_random_play_keeps_the_rules(seed, seats, width, height):
    world, rng = started(Arena(width, height), seats, 20, seed), np.random.default_rng(seed)
    tanks = world.tanks
    for _ in range(150):
        give_random_orders(tanks, rng)
        x, y, speed, alive, points = (
            a.copy() for a in (tanks.x, tanks.y, tanks.velocity, tanks.alive, world.scores.points)
        )
        play_turn(world, Shuffled())
        assert (np.abs(tanks.x - width / 2) <= width / 2 - 18 + 1e-9).all()
        assert (np.abs(tanks.y - height / 2) <= height / 2 - 18 + 1e-9).all()
        assert (np.hypot(tanks.x - x, tanks.y - y) <= 8 * alive + 1e-6).all()
        assert (np.abs(tanks.velocity) <= np.minimum(np.abs(speed) + 1, 8)).all()
        assert ((tanks.energy == 0) | (tanks.energy >= 0.01)).all()
        assert not (tanks.alive & ~alive).any()
        assert (world.scores.points >= points).all()
        assert (world.survivors == tanks.by_seat(tanks.alive).sum(axis=0)).all()
        assert ((tanks.heading >= 0) & (tanks.heading <= math.tau)).all()
    assert world.scores.points.any()


@seeded
@given(st.integers(0, 2**32), st.integers(2, 10))
def test_the_rough_radar_test_loses_no_scan(seed, seats):
    world, rng = started(Arena(1500, 400), seats, 30, seed), np.random.default_rng(seed)
    tanks = world.tanks
    tank, other = np.nonzero((tanks.battle[:, None] == tanks.battle) & (tanks.seat[:, None] != tanks.seat))
    for _ in range(60):
        give_random_orders(tanks, rng)
        tanks.wants_scan[:] = True
        start = tanks.radar_heading[tank]
        play_turn(world, Shuffled())
        end = start + (tanks.radar_heading[tank] - start + math.pi) % math.tau - math.pi
        corner = np.array([tanks.box_x[other] - tanks.x[tank], tanks.box_y[other] - tanks.y[tank]])
        seen = beam_meets_box(np.minimum(start, end), np.maximum(start, end), corner) & tanks.alive[tank]
        scans = world.events.scans
        assert sorted(zip(scans.tank, scans.other, strict=True)) == sorted(
            zip(tank[seen], tanks.seat[other[seen]], strict=True)
        )


@seeded
@given(st.integers(0, 2**32), st.integers(2, 10))
def test_a_bullet_that_skips_turns_loses_no_hit(seed, seats):
    def energies(looks_each_turn):
        world, rng = started(Arena(700, 500), seats, 20, seed), np.random.default_rng(seed)
        for _ in range(120):
            give_random_orders(world.tanks, rng)
            if looks_each_turn:
                world.bullets.clear_turns[world.bullets.in_flight()] = 0
            play_turn(world, Shuffled())
        return world.tanks.energy

    np.testing.assert_array_equal(energies(False), energies(True))


@seeded
@given(st.integers(0, 2**32), st.integers(2, 10))
def test_starts_are_inside_and_apart(seed, seats):
    x, y, _ = draw_starts(Arena(400, 320), seats, derive(root_key(seed), np.arange(200)))
    assert 36 <= x.min() < x.max() <= 364
    assert 36 <= y.min() < y.max() <= 284
    gaps = np.maximum(np.abs(x - x[:, None]), np.abs(y - y[:, None]))
    assert (gaps[~np.eye(seats, dtype=bool)] >= 36).all()


def test_idle_robots_are_zapped_together():
    (rounds,) = play(Fixtures(Arena(), 1, np.full((3, 2), -1), np.arange(2)), lambda entrants, arena: [])
    assert (rounds.turns > 1400).all()
    assert not rounds.points.any()
    assert not rounds.outlived_by.any()


def test_sudden_death_ends_a_stalemate_and_the_strongest_wins():
    class Handicap:
        def begin_round(self, view, starting):
            view.tanks.energy[:] = 50, 90, 70

        act = keep = lambda self, _: None

    fixtures = Fixtures(Arena(), 1, np.zeros((3, 1), int), np.arange(1), sudden_death=100)
    (rounds,) = play(fixtures, lambda entrants, arena: [Handicap()])
    assert rounds.outlived_by.tolist() == [[2, 0, 1]]
    assert 100 < rounds.turns[0] < 150


def test_share_error_is_that_of_a_ratio():
    points = np.random.default_rng(2).random((50, 3, 6))
    totals = Totals(3)
    for part in points[:20], points[20:]:
        totals.add(Rounds(*np.ones((3, len(part)), int), part, np.zeros((len(part), 3), int)))
    scores = points.sum(axis=2)
    residuals = scores - totals.shares * scores.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(totals.share_errors, residuals.std(axis=0, ddof=1) * 50**0.5 / scores.sum())


@pytest.mark.parametrize("text", ["800", "800x", "-800x600", "60x600", "800x20000", "8e2x600"])
def test_refuses_a_bad_arena(text):
    with pytest.raises(BadBattle, match="arena"):
        Arena.parse(text)
