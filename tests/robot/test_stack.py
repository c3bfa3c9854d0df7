import numpy as np
import pytest

from robot.files import check_design, load_robot
from robot.roster import Roster
from robot.stack.gravity import GravityMap, GravityPoint
from robot.stack.rows import first_least
from robot.stack.wishes import Actuator, Wishes, arbitrate
from sim.battles import Fixtures, play, view_of
from sim.controller import BEAT
from sim.order import Shuffled
from sim.randomness import derive, root_key
from sim.rules import Arena
from sim.starts import draw_starts
from sim.tanks import Tanks
from sim.turn import play_turn
from sim.world import World


def turns(table, opponents, count, battles=8, meddle=None):
    """Yields the world and our world state once our robot has acted in each turn."""
    roster = Roster([check_design(table, "ours"), *map(load_robot, opponents)])
    seats, everyone = len(roster.entrants), np.arange(battles)
    world, key = World(Arena(), seats, battles), derive(root_key(1), everyone)
    world.start_round(everyone, key, *draw_starts(world.arena, seats, key))
    *others, ours = roster(np.arange(seats)[:, None].repeat(battles, 1), world.arena)
    for controller in *others, ours:
        controller.begin_round(view_of(world, 0), everyone >= 0)
    for time in range(count):
        view = view_of(world, time % BEAT)
        for controller in others:
            controller.act(view)
        ours.act(meddle(view) if meddle else view)
        yield world, ours.state
        play_turn(world, Shuffled())


def test_the_highest_layer_wins_and_then_the_first_wish():
    wishes, tanks = Wishes(), Tanks(2, 4)
    tanks.distance_remaining[:] = 9
    for layer, value, mask in (2, 1, [1, 1, 1, 0]), (5, 2, [1, 0, 0, 0]), (5, 3, [1, 1, 0, 0]):
        wishes.layer = layer
        wishes.actuate(Actuator.DRIVE, np.full(4, value), np.array(mask, bool))
    arbitrate(wishes, tanks, np.arange(4))
    assert tanks.distance_remaining[:4].tolist() == [2, 3, 1, 9]


def test_the_stack_reads_nothing_of_other_tanks():
    class Blinkered:
        def __init__(self, tanks):
            self.tanks = tanks

        def __getattr__(self, name):
            value = getattr(self.tanks, name)
            if name in ("x", "y", "heading", "velocity", "energy", "gun_heat", "gun_heading"):
                return np.where(self.tanks.seat == 0, value, 77.0)
            return value

    table, opponents = {"gun": "neural", "selection": "q-learning"}, ["Walls", "Crazy"]
    *_, (seeing, _) = turns(table, opponents, 150)
    *_, (blind, _) = turns(
        table, opponents, 150, meddle=lambda view: view._replace(tanks=Blinkered(view.tanks))
    )
    np.testing.assert_array_equal(seeing.tanks.x, blind.tanks.x)
    np.testing.assert_array_equal(seeing.tanks.energy, blind.tanks.energy)


def test_the_enemy_table_and_tracks_hold_the_truth():
    truth = []
    for world, state in turns({"gun": "neural", "movement": "still"}, ["SpinBot", "Walls"], 80):
        x = world.tanks.by_seat(world.tanks.x)[1:]
        truth.append(x.ravel())
        fresh = state.enemies.known & (state.enemies.seen_at == world.time)
        np.testing.assert_allclose(state.enemies.x[fresh], x[fresh], atol=1e-9)
    columns, times = np.arange(16), np.arange(20, 65)
    track = state.tracks.read(columns, times[:, None] + 0 * columns)
    assert np.abs(track.x - np.array(truth)[times]).mean() < 2


def test_enemy_shots_are_noticed_and_our_own_hits_are_not():
    *_, (_, state) = turns({"movement": "still"}, ["TrackFire"], 70)
    assert (state.enemies.fired_at > 30).all()
    *_, (_, state) = turns({"movement": "still"}, ["SittingDuck"], 120)
    assert state.ledger.hits.all()
    assert (state.enemies.fired_at < 0).all()


def test_the_target_map_sums_to_one_and_finds_the_enemy():
    table = {"movement": "still", "gun": "0", "radar": "(turnRadarRight (+ 9 (* 1e-9 stalestLikelyX)))"}
    misses = []
    for world, state in turns(table, ["Walls", "RamFire", "Fire"], 400):
        chance = state.target_map.chance
        assert chance.min() > -1e-6
        if world.time[0] % 4 == 0:
            np.testing.assert_allclose(chance.sum(axis=(0, 1)), state.enemies.alive, atol=1e-4)
            true_x, true_y = (world.tanks.by_seat(value)[1] for value in (world.tanks.x, world.tanks.y))
            likely = state.target_map.likely_place(state.own.row, state.enemies)
            scanned = state.enemies.x[0], state.enemies.y[0]
            stale = state.enemies.known[0] & state.own.alive & (world.time - state.enemies.seen_at[0] > 16)
            misses.append([np.hypot(x - true_x, y - true_y)[stale].sum() for x, y in (likely, scanned)])
    by_map, by_last_scan = np.sum(misses, axis=0)
    assert by_map < 0.8 * by_last_scan
    assert not state.enemies.alive.all()


def test_the_target_map_is_cleared_where_the_radar_saw_nothing():
    table = {"movement": "still", "radar": "(turnRadarRight (+ 20 (* 1e-9 stalestLikelyX)))"}
    *_, (_, state) = turns(table, ["SittingDuck"], 9, battles=40)
    unseen = state.target_map.chance[:, :, 0, ~state.enemies.known[0]]
    assert 0.2 < (unseen < 1e-3).mean() < 0.6


def test_gravity_fades_with_age_and_ends_at_its_radius():
    class At:
        x, y = np.array([100.0, 100.0]), np.zeros(2)

    gravity = GravityMap(2)
    gravity.add(GravityPoint(gravity.reserve(1), np.arange(2), 0.0, 0.0, 1.0, np.array([200.0, 50.0])))
    At.time = np.array([5, 5])
    assert not gravity.force(At)[0].any()
    gravity.end_turn(At.time)
    for age in 0, 3:
        At.time = np.array([6, 6]) + age
        assert gravity.force(At)[0] == pytest.approx([1e-4 / (age + 1), 0], rel=1e-3)


def test_anti_gravity_swerves_and_keeps_off_the_walls():
    collisions = 0
    for world, state in turns({"gun": "0"}, ["TrackFire"], 300):
        collisions += np.count_nonzero(state.own.hit_wall_at == world.time)
    assert collisions < 8
    assert state.gravity.placed_at[-1].all()


def test_stop_saves_the_drive_and_resume_takes_it_up():
    later = "(iflessthan currentTime 3 0 (iflessthan currentTime 9 stop resume))"
    movement = f"(iflessthan currentTime 1 (ahead 30) {later})"
    left = [
        world.tanks.distance_remaining[0]
        for world, _ in turns({"movement": movement}, ["SittingDuck"], 11, 1)
    ]
    assert left[:4] == [30, 29, 27, 0]
    assert left[9:] == [24, 23]


def test_first_least_is_argmin():
    values = np.random.default_rng(0).integers(4, size=(5, 300))
    np.testing.assert_array_equal(first_least(values), values.argmin(axis=0))


def test_a_mutual_ram_is_not_taken_for_a_shot():
    rammer = {
        "movement": "(sequence (ahead 100) (turnRight targetBearing))",
        "radar": "(turnRadarRight (iflessthan targetAge targetKnown (* 2 targetRadarBearing) 45))",
        "gun": "0",
    }
    roster = Roster([check_design(rammer, "ours")])
    seemed_to_fire = []

    def watch(scene):
        state = roster.stacks[0].state
        twice = np.bincount(state.own.events(scene.world.events.robot_collisions).tank) == 2
        rows = np.flatnonzero(twice)
        seemed_to_fire.extend(state.own.time[rows] - state.enemies.fired_at[0, rows] <= 1)

    list(play(Fixtures(Arena(), 1, np.zeros((2, 10), int), np.arange(10)), roster, watch))
    assert len(seemed_to_fire) > 100
    assert not any(seemed_to_fire)
