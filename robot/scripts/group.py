"""What a script can read, for all robots that stand at one instruction. Angles are degrees."""

from dataclasses import dataclass

from robot.scripts.mailbox import MY_FAULT, Letters
from robot.scripts.script import Level
from sim.angles import PI, degrees
from sim.arrays import Array
from sim.controller import View


@dataclass
class Registers:
    """The scripts' state. The last axis is always the tank."""

    variables: dict[str, Array]
    event: Letters
    """Shape [level, tank]: what each running handler was called with."""
    awaits_turn: Array
    shooters: list[Array]
    """Who has ordered a shot in this turn."""


class Group:
    __slots__ = ("level", "registers", "tanks", "view", "who")

    def __init__(self, view: View, registers: Registers, level: Level, who: Array) -> None:
        self.view, self.tanks, self.registers, self.level, self.who = view, view.tanks, registers, level, who

    def __getitem__(self, variable: str) -> Array:
        return self.registers.variables[variable][self.who]

    def __setitem__(self, variable: str, value: Array | float) -> None:
        self.registers.variables[variable][self.who] = value

    @property
    def heading(self) -> Array:
        return degrees(self.tanks.heading[self.who])

    @property
    def gun_heading(self) -> Array:
        return degrees(self.tanks.gun_heading[self.who])

    @property
    def radar_heading(self) -> Array:
        return degrees(self.tanks.radar_heading[self.who])

    @property
    def energy(self) -> Array:
        return self.tanks.energy[self.who]

    @property
    def gun_heat(self) -> Array:
        return self.tanks.gun_heat[self.who]

    @property
    def longer_side(self) -> float:
        return max(self.view.arena.width, self.view.arena.height)

    @property
    def share_of_enemies_dead(self) -> Array:
        """For a robot that has just died."""
        return 1 - self.view.survivors[self.tanks.battle[self.who]] / (self.tanks.seats - 1)

    def among(self, chosen: Array) -> "Group":
        """`chosen` is a mask."""
        return Group(self.view, self.registers, self.level, self.who[chosen.nonzero()[0]])

    # The event being handled.

    def _event(self, field: Array) -> Array:
        return field[self.level][self.who]

    @property
    def bearing(self) -> Array:
        return degrees(self._event(self.registers.event.bearing))

    @property
    def other(self) -> Array:
        return self._event(self.registers.event.other) & MY_FAULT - 1

    @property
    def distance(self) -> Array:
        return self._event(self.registers.event.value)

    @property
    def other_energy(self) -> Array:
        return self.distance

    @property
    def bullet_heading(self) -> Array:
        return self.distance * (180 / PI)

    @property
    def my_fault(self) -> Array:
        return self._event(self.registers.event.other) >= MY_FAULT
