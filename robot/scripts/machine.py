"""Runs scripts for many robots at once. Robots that wake are grouped by the instruction they stand at."""

from collections.abc import Sequence

import numpy as np

from robot.scripts.group import Group, Registers
from robot.scripts.listing import NOWHERE, Listing, holds_back, level_of, place_of
from robot.scripts.mailbox import Letters, Mailbox
from robot.scripts.script import Do, Jump, JumpUnless, Level, Script, Until, Wait
from sim.angles import as_heading
from sim.arrays import NOBODY, Array, sort_stably, which
from sim.controller import View
from sim.tanks import Renumbering, Tanks


class ScriptMachine:
    """The controller of all scripted robots in a batch. `script_of` has an index or −1 for each tank."""

    def __init__(self, scripts: Sequence[Script], script_of: Array) -> None:
        self.scripts, self.script_of, self.listing = scripts, script_of, Listing(scripts)
        count, shape = script_of.size, (len(Level), script_of.size)
        self.stand = np.full(count, NOWHERE, np.int32)
        self.return_to = np.zeros(shape, np.int32)
        self.mailbox = Mailbox(self.listing.handles[script_of])
        variables = {
            name: np.zeros(count) for script in scripts for name in (*script.variables, *script.memory)
        }
        event = Letters(np.zeros(shape), np.zeros(shape), np.zeros(shape, np.int8))
        self.registers = Registers(variables, event, np.zeros(count, bool), [])
        self._find_members()
        for script, who in zip(scripts, self._members, strict=True):
            for name, value in script.memory.items():
                variables[name][who] = value

    def _find_members(self) -> None:
        self._members = [which(self.script_of == number) for number in range(len(self.scripts))]

    def begin_round(self, view: View, starting: Array) -> None:
        fresh = starting[view.tanks.battle]
        self.mailbox.empty(fresh)
        for number, (script, members) in enumerate(zip(self.scripts, self._members, strict=True)):
            who = members[fresh[members]]
            view.tanks.advanced[who] = script.advanced
            self.stand[who] = self.listing.entry[Level.MAIN, number]
            self.registers.awaits_turn[who] = False
            for name, value in script.variables.items():
                self.registers.variables[name][who] = value

    def keep(self, kept: Renumbering) -> None:
        def of_kept(field: Array) -> Array:
            return field.take(kept.tanks, axis=-1)

        registers = self.registers
        self.script_of, self.stand, self.return_to = map(
            of_kept, (self.script_of, self.stand, self.return_to)
        )
        registers.event = Letters(*map(of_kept, registers.event))
        registers.awaits_turn = of_kept(registers.awaits_turn)
        registers.variables = {name: of_kept(value) for name, value in registers.variables.items()}
        self.mailbox.keep(kept)
        self._find_members()

    def act(self, view: View) -> None:
        tanks, registers = view.tanks, self.registers
        self._handle_deaths(view)
        self.mailbox.post(view.events, self._custom_events(view))
        called, running = self._wake(tanks, slice(None))
        who = self._advance(view, which(called & tanks.alive), which(running & tanks.alive))
        while who.size:
            called, running = self._wake(tanks, who)
            who = self._advance(view, who[which(called)], who[which(running)])
        if registers.shooters:
            self._assist_aim(tanks, np.concatenate(registers.shooters))
            registers.shooters.clear()

        # `waitFor` scans once if its condition already holds when a turn is submitted.
        done = which(registers.awaits_turn & (tanks.turn_remaining == 0))
        if done.size:
            tanks.wants_scan[done], registers.awaits_turn[done] = True, False

    def _assist_aim(self, tanks: Tanks, who: Array) -> None:
        """The engine helps a plain `Robot` that fires at what it has just scanned."""
        who = who[which(~tanks.advanced[who])]
        who = who[which(self.mailbox.has_read_new_scan(who))]
        bearing = self.registers.event.bearing[Level.SCAN][who]
        tanks.assisted_heading[who] = as_heading(tanks.heading[who] + bearing)

    def _handle_deaths(self, view: View) -> None:
        died = view.events.died
        for number, script in enumerate(self.scripts):
            if script.on_death and died.size:
                script.on_death.effect(
                    Group(view, self.registers, Level.MAIN, died[self.script_of[died] == number])
                )

    def _custom_events(self, view: View) -> Array:
        raised = NOBODY
        for script, who in zip(self.scripts, self._members, strict=True):
            if script.custom_condition:
                holds = script.custom_condition(Group(view, self.registers, Level.MAIN, who))
                raised = np.concatenate([raised, who[holds]])
        return raised

    def _wake(self, tanks: Tanks, who: Array | slice) -> tuple[Array, Array]:
        """Masks of the robots that a letter interrupts, and of all that run, for that or any reason."""
        flags = self.stand[who].astype(np.uint8)
        called = self.mailbox.waiting[who] > holds_back(flags)
        return called, called | (_fulfilled(tanks, who) & flags).astype(bool)

    def _advance(self, view: View, called: Array, running: Array) -> Array:
        """Run each robot up to its next wait. Returns those that instead came to the end of a handler."""
        if not running.size:
            return running
        if called.size:
            self._call_handlers(called)
        places, order = sort_stably(place_of(self.stand[running]), len(self.listing.code))
        who, returned = running[order], [NOBODY]
        starts = [0, *(which(places[1:] != places[:-1]) + 1).tolist()]
        for place, start, end in zip(places[starts].tolist(), starts, [*starts[1:], None], strict=True):
            robot = Group(view, self.registers, self.listing.level_at[place], who[start:end])
            self._run(robot, place + 1, returned)
        return np.concatenate(returned)

    def _call_handlers(self, who: Array) -> None:
        level, stand = self.mailbox.waiting[who].astype(np.intp), self.stand[who]
        slot = level * self.stand.size + who
        nests = which(level != level_of(stand))
        self.return_to.ravel()[slot[nests]] = stand[nests]
        for register, field in zip(self.registers.event, self.mailbox.read(who), strict=True):
            register.ravel()[slot] = field.astype(register.dtype, copy=False)
        entry = self.listing.entry
        self.stand[who] = entry.ravel()[level * entry.shape[1] + self.script_of[who]]

    def _run(self, robot: Group, place: int, returned: list[Array]) -> None:
        code = self.listing.code
        while True:
            step = code[place]
            if type(step) is Do:
                step.effect(robot)
                place += 1
            elif type(step) is Wait:
                self.stand[robot.who] = self.listing.stands[place]
                return
            elif type(step) is Jump:
                place += step.offset
            elif type(step) is JumpUnless:
                holds = step.test(robot)
                if (count := np.count_nonzero(holds)) and count < holds.size:
                    self._run(robot.among(~holds), place + step.offset, returned)
                    robot = robot.among(holds)
                place += 1 if count else step.offset
            else:
                self.stand[robot.who] = self.return_to[robot.level][robot.who]
                returned.append(robot.who)
                return


_NEXT_TURN, _DRIVEN, _TURNED, _GUN_TURNED = (
    np.array(flag, np.uint8) for flag in (Until.NEXT_TURN, Until.DRIVEN, Until.TURNED, Until.GUN_TURNED)
)


def _fulfilled(tanks: Tanks, who: Array | slice) -> Array:
    """The `Until` flags that hold now."""
    flags = (tanks.distance_remaining[who] == 0.0).view(np.uint8) * _DRIVEN
    flags += (tanks.turn_remaining[who] == 0.0).view(np.uint8) * _TURNED
    flags += (tanks.gun_remaining[who] == 0.0).view(np.uint8) * _GUN_TURNED
    return flags + _NEXT_TURN
