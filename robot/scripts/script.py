"""What a script is made of, and its translation into flat code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, NamedTuple

from sim.arrays import Array

if TYPE_CHECKING:
    from robot.scripts.group import Group

Formula = Callable[["Group"], Array | float]
Test = Callable[["Group"], Array]


class Level(IntEnum):
    """Handlers by rising priority."""

    MAIN = 0
    SCAN = 1
    HIT_BY_BULLET = 2
    HIT_WALL = 3
    HIT_ROBOT = 4
    CUSTOM = 5


class Until(IntFlag):
    """What ends a blocking call. Each lasts at least one turn."""

    NEVER = 0
    NEXT_TURN = 1
    DRIVEN = 2
    TURNED = 4
    GUN_TURNED = 8


@dataclass(frozen=True)
class Do:
    effect: Callable[["Group"], object]


@dataclass(frozen=True)
class Wait:
    until: Until
    rescans: bool = False
    """A scan handler that waits here starts over on a new scan."""


@dataclass(frozen=True)
class If:
    test: Test
    then: "Steps"
    otherwise: "Steps" = ()


@dataclass(frozen=True)
class Forever:
    body: "Steps"


Steps = Do | Wait | If | Forever | Sequence["Steps"]


@dataclass(frozen=True)
class Script:
    meaning: str
    run: Steps = ()
    on_scan: Steps = ()
    on_hit_by_bullet: Steps = ()
    on_hit_wall: Steps = ()
    on_hit_robot: Steps = ()
    on_custom: Steps = ()
    custom_condition: Test | None = None
    on_death: Do | None = None
    advanced: bool = False
    """An `AdvancedRobot` takes wall damage and has no aim assist."""
    variables: Mapping[str, float] = field(default_factory=dict)
    """Values at the start of each round."""
    memory: Mapping[str, float] = field(default_factory=dict)
    """Values at the start of a battle, kept between its rounds."""

    def handlers(self) -> dict[Level, Steps]:
        bodies = self.on_scan, self.on_hit_by_bullet, self.on_hit_wall, self.on_hit_robot, self.on_custom
        return {Level(level): body for level, body in enumerate(bodies, 1) if body}


class JumpUnless(NamedTuple):
    test: Test
    offset: int


class Jump(NamedTuple):
    offset: int


class Return:
    pass


Instruction = Do | Wait | JumpUnless | Jump | Return


def translate(script: Script) -> dict[Level, list[Instruction]]:
    """Each routine begins with a wait, where a robot stands when it is about to run it."""
    start = Wait(Until.NEXT_TURN)
    routines = {level: [start, *_flat(body), Return()] for level, body in script.handlers().items()}
    return {Level.MAIN: [start, *_flat(script.run), Wait(Until.NEVER)], **routines}


def _flat(steps: Steps) -> Iterator[Instruction]:
    if isinstance(steps, If):
        then, otherwise = list(_flat(steps.then)), list(_flat(steps.otherwise))
        yield from (JumpUnless(steps.test, len(then) + 2), *then, Jump(len(otherwise) + 1), *otherwise)
    elif isinstance(steps, Forever):
        body = list(_flat(steps.body))
        yield from (*body, Jump(-len(body)))
    elif isinstance(steps, Sequence):
        for step in steps:
            yield from _flat(step)
    else:
        yield steps
