"""Copies of Robocode's sample robots, call for call. Turns to the right are positive."""

import numpy as np

from robot.scripts.calls import (
    EXECUTE,
    STOP_VARIABLES,
    adjust_gun_for_body,
    ahead,
    await_turn,
    fire,
    let,
    resume,
    scan,
    set_ahead,
    set_max_speed,
    set_max_turn,
    set_turn,
    set_turn_gun,
    stop,
    turn,
    turn_gun,
)
from robot.scripts.script import Forever, If, Script
from sim.angles import as_bearing
from sim.arrays import Array


def _short_way(angle: Array) -> Array:
    return as_bearing(angle, half=180)


WALLS = Script(
    "Drives along the walls with its gun facing inward.",
    variables={"watchful": False},
    run=[
        turn(lambda robot: -np.fmod(robot.heading, 90)),
        ahead(lambda robot: robot.longer_side),
        let("watchful", True),
        turn_gun(90),
        turn(90),
        Forever(
            [let("watchful", True), ahead(lambda robot: robot.longer_side), let("watchful", False), turn(90)]
        ),
    ],
    on_scan=[fire(2), If(lambda robot: robot["watchful"] > 0, scan())],
    on_hit_robot=ahead(lambda robot: np.where(abs(robot.bearing) < 90, -100, 100)),
)

_circle = Forever([set_turn(10_000), set_max_speed(5), ahead(10_000)])
SPIN_BOT = Script(
    "Drives in small circles and fires hard.",
    advanced=True,
    run=_circle,
    on_scan=fire(3),
    on_hit_robot=[
        If(lambda robot: abs(robot.bearing) < 10, fire(3)),
        If(lambda robot: robot.my_fault, turn(10)),
    ],
)

WIDE_SPIN_BOT = Script(
    "The Aalborg report's practice target: a SpinBot that drives wide circles and never fires.",
    advanced=True,
    run=[set_max_turn(2), _circle],
    on_hit_robot=If(lambda robot: robot.my_fault, turn(10)),
)

_reverse = [let("way", lambda robot: -robot["way"]), set_ahead(lambda robot: 40_000 * robot["way"])]
CRAZY = Script(
    "Weaves, and reverses when it runs into something.",
    advanced=True,
    variables={"way": 1},
    run=Forever(
        [set_ahead(40_000), let("way", 1), [[set_turn(angle), await_turn()] for angle in (90, -180, 180)]]
    ),
    on_scan=fire(1),
    on_hit_wall=_reverse,
    on_hit_robot=If(lambda robot: robot.my_fault, _reverse),
)

MY_FIRST_ROBOT = Script(
    "Drives to and fro, swinging its gun around at each end.",
    run=Forever([ahead(100), turn_gun(360), ahead(-100), turn_gun(360)]),
    on_scan=fire(1),
    on_hit_by_bullet=turn(lambda robot: -(90 - robot.bearing)),
)

_fire_by_distance = fire(
    lambda robot: np.where((robot.distance > 200) | (robot.energy < 15), 1, 3 - (robot.distance > 50))
)
CORNERS = Script(
    "Makes for a corner and sweeps from there. Tries another corner after a bad round.",
    variables={"cautious": False, "sweeps": 0, **STOP_VARIABLES},
    memory={"corner": 0},
    run=[
        turn(lambda robot: _short_way(robot["corner"] - robot.heading)),
        let("cautious", True),
        ahead(5000),
        turn(-90),
        ahead(5000),
        turn_gun(-90),
        Forever(
            [
                turn_gun(lambda robot: np.where(robot["sweeps"] < 30, -3, 3)),
                let("sweeps", lambda robot: (robot["sweeps"] + 1) * (robot["sweeps"] < 59)),
            ]
        ),
    ],
    on_scan=If(
        lambda robot: robot["cautious"] > 0, [stop(), _fire_by_distance, scan(), resume()], _fire_by_distance
    ),
    on_death=let(
        "corner", lambda robot: (robot["corner"] + 90 * (robot.share_of_enemies_dead < 0.75) + 90) % 360 - 90
    ),
)

FIRE = Script(
    "Stands and turns its gun. Sidesteps when hit.",
    variables={"dodge": 50},
    run=Forever(turn_gun(5)),
    on_scan=[fire(lambda robot: np.where((robot.distance < 50) & (robot.energy > 50), 3, 1)), scan()],
    on_hit_by_bullet=[
        turn(lambda robot: _short_way(90 - (robot.heading - robot.bullet_heading))),
        ahead(lambda robot: robot["dodge"]),
        let("dodge", lambda robot: -robot["dodge"]),
        scan(),
    ],
    on_hit_robot=[
        turn_gun(lambda robot: _short_way(robot.bearing + robot.heading - robot.gun_heading)),
        fire(3),
    ],
)

_face_it = [
    let("search", lambda robot: np.where(robot.bearing >= 0, 5, -5)),
    turn(lambda robot: robot.bearing),
]
_SPARING_POWER, _SPARING_ENERGY = np.array([0.1, 0.5, 1, 2, 3]), np.array([2, 4, 10, 16])
RAM_FIRE = Script(
    "Rams, and shoots only so hard that the ram makes the kill.",
    variables={"search": 5},
    run=Forever(turn(lambda robot: robot["search"])),
    on_scan=[_face_it, ahead(lambda robot: robot.distance + 5), scan()],
    on_hit_robot=[
        _face_it,
        If(
            lambda robot: robot.other_energy > 0.4,
            fire(lambda robot: _SPARING_POWER[_SPARING_ENERGY.searchsorted(robot.other_energy)]),
        ),
        ahead(40),
    ],
)

_aim = [
    let("quarry", lambda robot: robot.other),
    let("step", lambda robot: _short_way(robot.bearing + (robot.heading - robot.radar_heading))),
    turn_gun(lambda robot: robot["step"]),
]
_back_off = ahead(lambda robot: np.where((robot.bearing > -90) & (robot.bearing <= 90), -40, 40))
TRACKER = Script(
    "Picks one robot, closes in on it and fires.",
    variables={"quarry": -1, "step": 10, "searches": 0},
    run=[
        adjust_gun_for_body(),
        Forever(
            [
                turn_gun(lambda robot: robot["step"]),
                let("searches", lambda robot: robot["searches"] + 1),
                If(
                    lambda robot: robot["searches"] > 2,
                    let("step", lambda robot: 20 * (robot["searches"] > 5) - 10),
                ),
                If(lambda robot: robot["searches"] > 11, let("quarry", -1)),
            ]
        ),
    ],
    on_scan=If(
        lambda robot: (robot["quarry"] < 0) | (robot["quarry"] == robot.other),
        [
            let("searches", 0),
            _aim,
            If(
                lambda robot: robot.distance > 150,
                [turn(lambda robot: robot.bearing), ahead(lambda robot: robot.distance - 140)],
                [fire(3), If(lambda robot: robot.distance < 100, _back_off), scan()],
            ),
        ],
    ),
    on_hit_robot=[_aim, fire(3), ahead(-50)],
)

TRACK_FIRE = Script(
    "Stands, and follows what it sees with its gun.",
    variables={"off": 0},
    run=Forever(turn_gun(10)),
    on_scan=[
        let("off", lambda robot: _short_way(robot.heading + robot.bearing - robot.gun_heading)),
        turn_gun(lambda robot: robot["off"]),
        If(
            lambda robot: (abs(robot["off"]) <= 3) & (robot.gun_heat == 0),
            fire(lambda robot: np.minimum(3 - abs(robot["off"]), robot.energy - 0.1)),
        ),
        If(lambda robot: robot["off"] == 0, scan()),
    ],
)

VELOCI_ROBOT = Script(
    "Surges back and forth at set speeds while its gun turns.",
    advanced=True,
    variables={"passes": 0, "speed": 0, "turn": 0},
    run=Forever(
        [
            If(lambda robot: robot["passes"] == 0, [let("turn", 0), let("speed", 4)]),
            If(lambda robot: robot["passes"] == 32, let("speed", -6)),
            let("passes", lambda robot: (robot["passes"] + 1) * (robot["passes"] < 63)),
            set_max_speed(lambda robot: robot["speed"]),
            set_ahead(lambda robot: robot["speed"] * np.inf),
            set_turn_gun(15),
            set_turn(lambda robot: robot["turn"]),
            EXECUTE,
        ]
    ),
    on_scan=fire(1),
    on_hit_by_bullet=let("turn", 5),
    on_hit_wall=let("speed", lambda robot: -robot["speed"]),
)

TARGET = Script(
    "Never fires, and moves on each time it has lost 20 energy.",
    advanced=True,
    variables={"threshold": 80},
    custom_condition=lambda robot: robot.energy <= robot["threshold"],
    on_custom=[let("threshold", lambda robot: robot["threshold"] - 20), turn(-65), ahead(100)],
)

SITTING_DUCK = Script("Does nothing.", advanced=True)

SAMPLES = {
    "Corners": CORNERS,
    "Crazy": CRAZY,
    "Fire": FIRE,
    "MyFirstRobot": MY_FIRST_ROBOT,
    "RamFire": RAM_FIRE,
    "SittingDuck": SITTING_DUCK,
    "SpinBot": SPIN_BOT,
    "Target": TARGET,
    "Tracker": TRACKER,
    "TrackFire": TRACK_FIRE,
    "VelociRobot": VELOCI_ROBOT,
    "Walls": WALLS,
}
"""By their names in Robocode's package `sample`."""
