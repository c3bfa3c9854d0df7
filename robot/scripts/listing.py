"""The code of several scripts in one list.

A robot's *stand* packs all that the machine must know about the wait at which it stands into one number:
four bits of `Until`, four of the level up to which events must wait, four of its own level, and its place.
"""

from collections.abc import Sequence

import numpy as np

from robot.scripts.script import Instruction, Level, Script, Until, Wait, translate
from sim.arrays import Array

NOWHERE = 0
"""The stand of a tank that runs no script."""


class Listing:
    def __init__(self, scripts: Sequence[Script]) -> None:
        self.code: list[Instruction] = [Wait(Until.NEVER)]
        self.level_at = [Level.MAIN]
        self.stands = [NOWHERE]
        # The extra column, which −1 picks, is for tanks that are not ours.
        self.entry = np.zeros((len(Level), len(scripts) + 1), np.int32)
        """The stand at which each routine begins."""
        self.handles = np.zeros(len(scripts) + 1, np.uint8)
        """A bit for each level that has a routine."""
        for number, script in enumerate(scripts):
            for level, routine in translate(script).items():
                first = len(self.code)
                self.code += routine
                self.level_at += [level] * len(routine)
                self.stands += [_stand(step, level, place) for place, step in enumerate(routine, first)]
                self.entry[level, number] = self.stands[first]
                self.handles[number] |= 1 << level


def _stand(step: Instruction, level: Level, place: int) -> int:
    if not isinstance(step, Wait):
        return NOWHERE
    restarts = step.rescans and level == Level.SCAN
    return place << 12 | level << 8 | (level - restarts) << 4 | step.until.value


def holds_back(low_byte: Array) -> Array:
    return low_byte >> 4


def level_of(stand: Array) -> Array:
    return stand >> 8 & 15


def place_of(stand: Array) -> Array:
    return stand >> 12
