"""Puts robots into the seats of a batch."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gp.language import Program
from gp.neat.network import Network
from robot.design import Design
from robot.modules.catalogue import CATALOGUE, PROGRAM_MODULES
from robot.modules.map_keeper import MapKeeper
from robot.modules.network import NetworkDriver
from robot.modules.sensors import SensorInterpretation
from robot.scripts.machine import ScriptMachine
from robot.scripts.script import Script
from robot.stack.controller import Stack
from robot.stack.module import Module
from robot.stack.own import Own
from robot.stack.state import WorldState
from sim.arrays import Array, which
from sim.controller import Controller
from sim.rules import Arena

_BATCH_BYTES = 750 * 2**20
_MOST_TANKS = 170_000
"""Beyond this a larger batch is no faster."""


class Variant(NamedTuple):
    """A design with programs in some slots. Variants of one design run together, as one stack."""

    design: Design
    programs: Mapping[str, Program]
    network: Network | None = None
    """In place of the design's own."""


Entrant = Script | Design | Variant


class Roster:
    """A `Hire` for a list of entrants. `probes` are extra modules that measure each stack."""

    def __init__(self, entrants: Sequence[Entrant], probes: Sequence[type[Module]] = ()) -> None:
        self.entrants = [
            Variant(robot, robot.programs()) if isinstance(robot, Design) else robot for robot in entrants
        ]
        self.probes = probes
        self.stacks: list[Stack] = []
        """Those of the latest batch."""

    @property
    def remembers(self) -> bool:
        """Whether any entrant carries something from round to round."""
        return any(map(_remembers, self.entrants))

    def most_battles(self, lineup: Sequence[int]) -> int:
        """How many battles like this one fit into a batch."""
        size = sum(_bytes_per_tank(self.entrants[entrant], len(lineup)) for entrant in lineup)
        return max(min(_BATCH_BYTES // size, _MOST_TANKS // len(lineup)), 1)

    def __call__(self, entrants: Array, arena: Arena) -> list[Controller]:
        groups: dict[object, list[int]] = {}
        chassis_of: dict[object, object] = {None: None}
        for number in which(np.bincount(entrants[entrants >= 0])).tolist():
            robot, kin = self.entrants[number], None
            # A whole population shares one design, whose learned state is slow to compare.
            if isinstance(robot, Variant) and (kin := (id(robot.design), *robot.programs)) not in chassis_of:
                chassis_of[kin] = _chassis(robot)
            groups.setdefault(chassis_of[kin], []).append(number)

        controllers: list[Controller] = []
        self.stacks = []
        for numbers in groups.values():
            place_in_group = np.full(len(self.entrants) + 1, -1)
            place_in_group[numbers] = np.arange(len(numbers))
            member = place_in_group[entrants]
            members = [self.entrants[number] for number in numbers]
            if scripts := [robot for robot in members if isinstance(robot, Script)]:
                controllers.append(ScriptMachine(scripts, member.ravel()))
            else:
                self.stacks.append(self._stack([r for r in members if isinstance(r, Variant)], member, arena))
        return [*controllers, *self.stacks]

    def _stack(self, variants: list[Variant], variant_of: Array, arena: Arena) -> Stack:
        tanks, first = which(variant_of >= 0), variants[0]
        seats, battles = variant_of.shape
        state = WorldState(arena, Own(tanks, seats, battles), seats)
        kinds: list[type[Module]] = [SensorInterpretation, *_modules(first), *self.probes]
        modules = [kind(state, first.design) for kind in kinds]
        for slot in first.programs:
            distinct: dict[Program, int] = {}
            program_of = np.array([distinct.setdefault(v.programs[slot], len(distinct)) for v in variants])
            modules.append(
                PROGRAM_MODULES[slot](state, list(distinct), program_of[variant_of.ravel()[tanks]])
            )
        if slots := [slot for slot in first.design.network_slots() if slot not in first.programs]:
            wiring = first.design.network
            networks = [variant.network or wiring.network() for variant in variants]
            modules.append(NetworkDriver(state, wiring, slots, networks, variant_of.ravel()[tanks]))
        if state.target_map:
            modules.append(MapKeeper(state, first.design))
        return Stack(state, modules)


def _modules(variant: Variant) -> list[type[Module]]:
    slots = [slot for slot in CATALOGUE if slot not in variant.programs]
    return [module for slot in slots for module in variant.design.choice(slot).modules]


def _remembers(robot: Script | Variant) -> bool:
    if isinstance(robot, Script):
        return bool(robot.memory)
    return any(
        module.remembers for module in (*_modules(robot), *map(PROGRAM_MODULES.__getitem__, robot.programs))
    )


def _chassis(variant: Variant) -> object:
    """What variants must share to run as one stack: all but their programs."""
    return variant.design.model_dump_json(exclude=set(variant.programs)), frozenset(variant.programs)


def _bytes_per_tank(robot: Script | Variant, seats: int) -> int:
    """A rough upper bound, temporaries included."""
    size = 2000 + 100 * seats
    if isinstance(robot, Variant):
        weights = sum(map(len, robot.design.learned.nets.values()))
        per_enemy = 1500 + (14 * weights + 500 * robot.design.neural.history if weights else 0)
        size += 2000 + per_enemy * (seats - 1) + 8 * len(robot.design.learned.q_values)
        size += 12_000 * ("destination" in robot.programs) + 3000 * seats * any(
            module.remembers for module in _modules(robot)
        )
        if robot.design.network_slots():
            size += 80 * sum(map(len, robot.network or robot.design.network.network()))
    return size
