"""Replays a recorded round through the simulator's own turn, and finds the first difference."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from sim.arrays import Array
from sim.battles import view_of
from sim.controller import BEAT, Controller
from sim.snapshot import Record, bullet_records, event_records, robot_record, score_record
from sim.tanks import Tanks
from sim.trace import Commands, Trace, Turn
from sim.turn import play_turn
from sim.world import World

TOLERANCE = 1e-6

_UNORDERED_EVENTS = {"robot_death": "robot", "bullet_missed": "bullet"}
"""The simulator raises these all at once, since their order has no effect."""


class Mismatch(NamedTuple):
    turn: int
    field: str
    recorded: Any
    simulated: Any

    def __str__(self) -> str:
        return f"turn {self.turn}, {self.field}: recorded {self.recorded}, simulated {self.simulated}"


class _RecordedOrder(NamedTuple):
    turn: Turn

    def of_bullets(self, world: World, bullets: Array) -> Array:
        # A bullet that the recording lacks goes last, and is then reported.
        return np.argsort([*self.turn.bullet_order, *range(len(self.turn.bullets), world.bullets.count)])[
            bullets
        ]

    def of_tanks(self, world: World, tanks: Array) -> Array:
        return np.argsort(self.turn.move_order)[tanks]

    def of_partners(self, world: World, battles: Array, names: Array, listed: Array) -> Array:
        return listed


def first_mismatch(trace: Trace, controllers: Sequence[Controller] = ()) -> Mismatch | None:
    """None if the whole round is followed. Controllers choose the commands that a trace lacks."""
    world = World(trace.arena, len(trace.header.names), 1)
    start = np.array([[[robot.x], [robot.y], [robot.heading]] for robot in trace.header.robots])
    world.start_round(np.array([0]), np.zeros(1, np.uint64), *start.swapaxes(0, 1))
    for controller in controllers:
        controller.begin_round(view_of(world, 0), np.array([True]))
    for turn, recorded, simulated in _replay(trace, world, controllers):
        for field, expected, found in _differences("", recorded, simulated):
            return Mismatch(turn, field.lstrip("."), expected, found)
    return None


def _replay(
    trace: Trace, world: World, controllers: Sequence[Controller]
) -> Iterator[tuple[int, Record, Record]]:
    seats = range(world.tanks.seats)
    recorded: Record = {"robots": [robot.model_dump(exclude_none=True) for robot in trace.header.robots]}
    yield 0, recorded, {"robots": [robot_record(world, seat) for seat in seats]}

    for time, turn in enumerate(trace.turns, 1):
        for controller in controllers:
            controller.act(view_of(world, (time - 1) % BEAT))
        for seat, commands in enumerate(turn.commands or []):
            if commands:
                _obey(world.tanks, np.array([seat]), commands)
        was_alive = world.tanks.alive.copy()
        world.bullets.sweep()
        play_turn(world, _RecordedOrder(turn))

        simulated = {
            "turn": time,
            "robots": [robot_record(world, seat) for seat in seats],
            "bullets": bullet_records(world),
            "events": [_settled(event_records(world, seat)) if was_alive[seat] else [] for seat in seats],
        }
        yield time, _recorded(turn), simulated
        if world.decided.size:
            break

    ending = {"decided_turn": time if world.decided.size else None}
    scores = [{key: value for key, value in score.items() if key != "name"} for score in trace.end.scores]
    recorded = {"decided_turn": trace.end.decided_turn, "scores": scores}
    yield time, recorded, ending | {"scores": [score_record(world, seat) for seat in seats]}


def _obey(tanks: Tanks, who: Array, commands: Commands) -> None:
    if commands.adjust:
        tanks.gun_for_body[who], tanks.radar_for_gun[who], tanks.radar_for_body[who] = commands.adjust
    if commands.max_turn_rate_deg is not None:
        tanks.limit_turn(who, math.radians(commands.max_turn_rate_deg))
    for give, amount in (
        (tanks.drive, commands.ahead),
        (tanks.turn, commands.turn),
        (tanks.turn_gun, commands.gun),
        (tanks.turn_radar, commands.radar),
        (tanks.fire, commands.fire),
        (tanks.limit_speed, commands.max_velocity),
    ):
        if amount is not None:
            give(who, amount)
    tanks.wants_scan[who] = commands.scan


def _recorded(turn: Turn) -> Record:
    """A turn line without what has no meaning: a dead robot's energy, a spent bullet's place."""
    record = turn.model_dump(include={"turn", "robots", "bullets"}, exclude_none=True)
    for robot in record["robots"]:
        if robot["state"] == "dead":
            del robot["energy"]
    for bullet in record["bullets"]:
        if bullet["state"] != "moving":
            del bullet["x"], bullet["y"]
    return (
        record if turn.events is None else record | {"events": [_settled(events) for events in turn.events]}
    )


def _settled(events: list[Record]) -> list[Record]:
    settled = list(events)
    for kind, key in _UNORDERED_EVENTS.items():
        places = [place for place, event in enumerate(events) if event.get("type") == kind]
        ordered = sorted(places, key=lambda place: str(events[place].get(key)).removesuffix(".0"))
        for place, source in zip(places, ordered, strict=True):
            settled[place] = events[source]
    return settled


def _differences(field: str, recorded: Any, simulated: Any) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(recorded, dict) and simulated is not None:
        for key, value in recorded.items():
            yield from _differences(f"{field}.{key}", value, simulated.get(key))
    elif isinstance(recorded, list | tuple) and simulated is not None:
        for place, pair in enumerate(zip(recorded, simulated, strict=False)):
            yield from _differences(f"{field}[{place}]", *pair)
        if len(recorded) != len(simulated):
            yield field, f"{len(recorded)} items", f"{len(simulated)} items"
    elif not _agree(field, recorded, simulated):
        yield field, recorded, simulated


def _agree(field: str, recorded: Any, simulated: Any) -> bool:
    if isinstance(recorded, str) or isinstance(simulated, str | None):
        return bool(recorded == simulated)
    gap = 0.0 if recorded == simulated else float(recorded) - float(simulated)
    return abs(math.remainder(gap, math.tau) if field.endswith(("heading", "bearing")) else gap) <= TOLERANCE
