"""Lets a program choose among the spots, and drives to its choice."""

from collections.abc import Sequence

import numpy as np

from gp.graph import VALUE
from gp.language import Program
from robot.modules.destination.scars import Scars
from robot.modules.destination.spots import SPOT_SENSES, SPOTS, Spots
from robot.modules.programs import ProgramModule
from robot.modules.steering import steer
from robot.stack.module import Layer
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes
from robot.vocabulary import SPEED
from sim.angles import RIGHT_ANGLE
from sim.arrays import Array, which
from sim.rules import MAX_SPEED

TURNS_PER_CHOICE = 4
_TRAIL_FADING = 0.85
_ARRIVED = 6.0
_PURPOSES_PER_SPOT = 1 << 15


class DestinationProgram(ProgramModule):
    slot, number, layer = "destination", 6, Layer.MOVEMENT
    gives_value = remembers = True

    def __init__(self, state: WorldState, programs: Sequence[Program], program_of_row: Array) -> None:
        super().__init__(state, programs, program_of_row)
        self.scars = Scars(state)
        self.destination, self.trail = np.zeros((2, 2, state.rows), np.float32)
        self.threat = np.zeros(state.rows, np.float32)
        self.longest_drive = np.full(state.rows, np.inf)
        """A tank never goes faster than it could stop in the distance ordered."""

    def bind(self) -> None:
        self.interpreter.bind(np.tile(self.program_of_row, SPOTS))

    def begin_round(self, state: WorldState, rows: Array) -> None:
        self.destination[:, rows] = self.trail[:, rows] = state.own.x[rows], state.own.y[rows]

    def run(self, state: WorldState, wishes: Wishes) -> None:
        own = state.own
        self.scars.note_hits(state)
        if own.view.beat % TURNS_PER_CHOICE == 0:
            self._choose(state)
        east, north = self.destination[0] - own.x, self.destination[1] - own.y
        course, distance = np.arctan2(east, north), np.sqrt(east * east + north * north)
        # At rest, stand square to the threat, ready to set off either way.
        arrived = which(distance < _ARRIVED)
        course[arrived], distance[arrived] = self.threat[arrived] + RIGHT_ANGLE, 0.0
        steer(own, wishes, course, np.fmin(distance, self.longest_drive))

    def _choose(self, state: WorldState) -> None:
        spots = Spots(state, self.destination, self.trail, self.scars)

        def sense(name: str) -> Array:
            if name in SPOT_SENSES:
                return SPOT_SENSES[name].read(spots).ravel()
            return np.tile(self.sense(state, name), SPOTS)

        def draw(rows: Array, places: Array) -> Array:
            spot, row = np.divmod(rows, state.rows)
            return self.draw(state, row, places + spot * _PURPOSES_PER_SPOT)

        results = self.interpreter.run(sense, draw)
        best = results[VALUE].reshape(SPOTS, -1).argmax(axis=0) * state.rows + state.own.row
        self.destination, self.threat = np.array([spots.x.ravel()[best], spots.y.ravel()[best]]), spots.threat
        if SPEED in results:
            speed = np.minimum(results[SPEED][best], 2 * MAX_SPEED)
            self.longest_drive = speed * (speed + 2) / 4
        self.trail = self.trail * _TRAIL_FADING + np.array([spots.own_x, spots.own_y]) * (1 - _TRAIL_FADING)
