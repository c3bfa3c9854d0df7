"""One of our robots in a real battle: its controllers run on a batch of one. Relay.java is the other end."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sim.arrays import Array
from sim.battles import Fixtures
from sim.controller import BEAT, Hire, View
from sim.events import Events
from sim.rules import BadBattle
from sim.tanks import Tanks

_STATE = (
    *("x", "y", "heading", "gun_heading", "radar_heading", "velocity", "energy", "gun_heat"),
    *("distance_remaining", "turn_remaining", "gun_remaining", "radar_remaining"),
)
_COMMANDS = (
    *("distance_remaining", "turn_remaining", "gun_remaining", "radar_remaining", "max_speed", "max_turn"),
    *("gun_for_body", "radar_for_gun", "radar_for_body", "fire_power", "wants_scan"),
)
_TABLES = (
    *("scans", "hits_taken", "hits_dealt", "bullet_collisions", "misses"),
    *("robot_collisions", "wall_collisions", "robot_deaths"),
)
_EVENT_LENGTH = 7
_COLUMN_TYPES = {"other": np.intp, "bullet": np.intp, "other_bullet": np.intp, "my_fault": bool}


class Seat:
    """Has tanks of its own, in which only this seat is filled, so it learns nothing of our other robots."""

    def __init__(self, fixtures: Fixtures, battle: int, seat: int, hire: Hire) -> None:
        self._fixtures, self._battle, self._seat = fixtures, np.array([battle]), seat
        entrants = np.full((len(fixtures.entrants), 1), -1)
        entrants[seat] = fixtures.entrants[seat, battle]
        self._controllers = hire(entrants, fixtures.arena)
        self._tanks = Tanks(len(entrants), 1)
        self._me = np.array([seat])

    def take_turn(self, message: Sequence[float]) -> list[float]:
        """The commands that answer a turn's state and events."""
        tanks, seat, me = self._tanks, self._seat, self._me
        round_number, time, others, alive = map(int, message[:4])
        state, events = message[4 : 4 + len(_STATE)], self._events(message[4 + len(_STATE) :])
        if time == 0:
            self._key: Array = self._fixtures.round_keys(self._battle, np.array([round_number]))
            tanks.place(me, *np.array(state[:3]))
        for name, value in zip(_STATE, state, strict=True):
            getattr(tanks, name)[seat] = value
        tanks.face(me, tanks.heading[me])
        if not alive:
            tanks.remove(me)
            events.died = me.copy()

        clock, survivors = np.array([time]), np.array([others + alive])
        view = View(self._fixtures.arena, tanks, events, clock, survivors, self._key, time % BEAT)
        for controller in self._controllers:
            if time == 0:
                controller.begin_round(view, np.array([True]))
            controller.act(view)
        if not tanks.advanced[seat]:
            raise BadBattle("only an AdvancedRobot can be driven from Python in real Robocode")

        commands = [getattr(tanks, name).item(seat) for name in _COMMANDS]
        if tanks.fire_power[seat] > 0 and tanks.gun_heat[seat] == 0 and tanks.energy[seat] > 0:
            tanks.shots[seat] += 1
        tanks.fire_power[seat] = tanks.wants_scan[seat] = 0
        return commands

    def _events(self, numbers: Sequence[float]) -> Events:
        events = Events()
        rows = defaultdict(list)
        for start in range(0, len(numbers), _EVENT_LENGTH):
            rows[_TABLES[int(numbers[start])]].append(numbers[start + 1 : start + _EVENT_LENGTH])
        for name, table in rows.items():
            if name == "scans":
                # By seat, as in the simulator.
                table.sort(key=lambda row: row[0])
            kind = type(getattr(events, name))
            columns = [
                np.array(values, _COLUMN_TYPES.get(column, float))
                for column, values in zip(kind._fields[1:], zip(*table, strict=True), strict=False)
            ]
            setattr(events, name, kind(self._me.repeat(len(table)), *columns))
        return events
