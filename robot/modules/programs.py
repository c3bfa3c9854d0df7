"""Modules that are programs. Each row may run another one."""

from collections import ChainMap
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from gp.graph import VALUE
from gp.interpreter import Interpreter
from gp.language import Language, Program
from robot.modules.fire_power import Power
from robot.senses import RAW_SENSES, TRAIT_SENSES
from robot.stack.module import Layer, Module
from robot.stack.own import Draw
from robot.stack.state import WorldState
from robot.stack.wishes import Actuator, Wishes
from robot.vocabulary import HALT, language_of
from sim.angles import RADIANS_PER_DEGREE
from sim.arrays import Array, which

_SENSES = ChainMap(RAW_SENSES, TRAIT_SENSES)
"""Not a copy, since a plug-in may add a sense."""


class ProgramModule(Module):
    slot: ClassVar[str]
    number: ClassVar[int]
    """Keeps this slot's random numbers apart from the others'."""
    gives_value: ClassVar[bool] = False

    def __init__(self, state: WorldState, programs: Sequence[Program], program_of_row: Array) -> None:
        self.interpreter = Interpreter(programs, self.language(), value=self.gives_value)
        self.program_of_row = program_of_row
        self.bind()
        self._readers = {name: _SENSES[name].read for name in self.interpreter.senses & _SENSES.keys()}
        for name in self._readers:
            if needs := _SENSES[name].needs:
                needs(state)

    def language(self) -> Language:
        return language_of(self.slot)

    def bind(self) -> None:
        self.interpreter.bind(self.program_of_row)

    def keep(self, rows: Array) -> None:
        super().keep(rows)
        self.bind()

    def sense(self, state: WorldState, name: str) -> Array:
        return self._readers[name](state)

    def draw(self, state: WorldState, rows: Array, places: Array) -> Array:
        return state.own.draw(rows, places + self.number * Draw.PROGRAM_BLOCK)

    def evaluate(self, state: WorldState) -> dict[str, Array]:
        return self.interpreter.run(
            lambda name: self.sense(state, name), lambda rows, places: self.draw(state, rows, places)
        )

    def run(self, state: WorldState, wishes: Wishes) -> None:
        self.make_wishes(wishes, self.evaluate(state))

    def make_wishes(self, wishes: Wishes, results: dict[str, Array]) -> None:
        for channel, value in results.items():
            if channel == Actuator.FIRE:
                wishes.actuate(Actuator.FIRE, value, value > 0)
            else:
                amount = value if channel == Actuator.DRIVE else value * RADIANS_PER_DEGREE
                wishes.actuate(Actuator(channel), amount, value == value)


class RadarProgram(ProgramModule):
    slot, number, layer = "radar", 1, Layer.REFLEXES


class GunProgram(ProgramModule):
    slot, number, layer = "gun", 2, Layer.REFLEXES


class PowerProgram(ProgramModule):
    """Its value is the power of the next shot. Power can wait a few turns, which saves most of the runs."""

    slot, number, layer = "power", 4, Layer.TARGETING
    gives_value = remembers = True

    def __init__(self, state: WorldState, programs: Sequence[Program], program_of_row: Array) -> None:
        super().__init__(state, programs, program_of_row)
        self.power = np.zeros(state.rows)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        if state.own.view.beat % 4 == 0:
            self.power = self.evaluate(state)[VALUE]
        wishes.post(Power(lambda state, rows: self.power[rows]))


class MovementProgram(ProgramModule):
    slot, number, layer = "movement", 3, Layer.MOVEMENT

    def __init__(self, state: WorldState, programs: Sequence[Program], program_of_row: Array) -> None:
        super().__init__(state, programs, program_of_row)
        self.stopped = np.zeros(state.rows, bool)
        self.saved = np.zeros((2, state.rows))

    def begin_round(self, state: WorldState, rows: Array) -> None:
        self.stopped[rows] = False

    def sense(self, state: WorldState, name: str) -> Array:
        if name in RAW_SENSES:
            return super().sense(state, name)
        return self._resumable(state)[int(name == "savedTurn")]

    def _resumable(self, state: WorldState) -> Array:
        remaining = [RAW_SENSES[name].read(state) for name in ("distanceRemaining", "turnRemaining")]
        return np.where(self.stopped, self.saved, remaining)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        results = self.evaluate(state)
        if (halt := results.pop(HALT, None)) is not None:
            self.saved = self._resumable(state)
            halting = which(halt == halt)
            self.stopped[halting] = halt[halting] > 0
        self.make_wishes(wishes, results)
