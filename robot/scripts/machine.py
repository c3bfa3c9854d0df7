"""Runs scripts for many robots at once. Robots that wake are grouped by the instruction they stand at."""

from collections.abc import Sequence

import numpy as np

from robot.scripts.group import Group, Registers
from robot.scripts.mailbox import Mailbox
from robot.scripts.script import Do, Instruction, Jump, JumpUnless, Level, Script, Until, Wait, translate
from sim.angles import as_heading
from sim.arrays import NOBODY, Array, which
from sim.controller import View
from sim.tanks import Renumbering, Tanks


class ScriptMachine:
    """The controller of all scripted robots in a batch. `script_of` has an index or −1 for each tank."""

    def __init__(self, scripts: Sequence[Script], script_of: Array) -> None:
        self.scripts, self.script_of = scripts, script_of
        self._load(scripts)
        count = script_of.size
        self.place = np.zeros(count, np.intp)
        """The wait at which each robot stands."""
        self.until = np.zeros(count, np.uint8)
        self.return_to = np.zeros((len(Level), count), np.int16)
        self.mailbox = Mailbox(self.entry.take(script_of, axis=1) > 0)
        variables = {
            name: np.zeros(count) for script in scripts for name in (*script.variables, *script.memory)
        }
        self.registers = Registers(
            variables, np.zeros((len(Level), 4, count)), np.full(count, np.nan), np.zeros(count, bool)
        )
        for number, script in enumerate(scripts):
            for name, value in script.memory.items():
                variables[name][script_of == number] = value

    def _load(self, scripts: Sequence[Script]) -> None:
        self.code: list[Instruction] = [Wait(Until.NEVER)]
        self.level_at = [Level.MAIN]
        # The extra column, which −1 picks, is for tanks that are not ours.
        self.entry = np.zeros((len(Level), len(scripts) + 1), np.intp)
        for number, script in enumerate(scripts):
            for level, routine in translate(script).items():
                self.entry[level, number] = len(self.code)
                self.code += routine
                self.level_at += [level] * len(routine)
        waits = [step if isinstance(step, Wait) else Wait(Until.NEVER) for step in self.code]
        self.until_at = np.array([wait.until for wait in waits], np.uint8)
        self.running_at = np.array(self.level_at, np.int8)
        restarts = np.array([wait.rescans for wait in waits]) & (self.running_at == Level.SCAN)
        self.holds_back_at = self.running_at - restarts
        """Events up to this level must wait."""

    def begin_round(self, view: View, starting: Array) -> None:
        fresh = starting[view.tanks.battle]
        self.mailbox.empty(fresh)
        for number, script in enumerate(self.scripts):
            who = which(fresh & (self.script_of == number))
            view.tanks.advanced[who] = script.advanced
            self.place[who], self.until[who] = self.entry[Level.MAIN, number], Until.NEXT_TURN
            self.registers.awaits_turn[who] = False
            for name, value in script.variables.items():
                self.registers.variables[name][who] = value

    def keep(self, kept: Renumbering) -> None:
        self.mailbox.keep(kept)
        for owner, names in (
            (self, ("script_of", "place", "until", "return_to")),
            (self.registers, ("event", "assisted_heading", "awaits_turn")),
        ):
            for name in names:
                setattr(owner, name, getattr(owner, name).take(kept.tanks, axis=-1))
        self.registers.variables = {
            name: value[kept.tanks] for name, value in self.registers.variables.items()
        }

    def act(self, view: View) -> None:
        tanks, registers = view.tanks, self.registers
        self._handle_deaths(view)
        self.mailbox.post(view.events, self._custom_events(view), tanks.alive)
        awake = (_fulfilled(tanks, slice(None)) & self.until).astype(bool) & tanks.alive
        awake[self.mailbox.tank] = True
        who = which(awake)
        while who.size:
            who = self._advance(view, who)
        registers.assisted_heading[self.mailbox.tank] = np.nan

        # `waitFor` scans once if its condition already holds when a turn is submitted.
        done = which(registers.awaits_turn & (tanks.turn_remaining == 0))
        tanks.wants_scan[done], registers.awaits_turn[done] = True, False

    def _handle_deaths(self, view: View) -> None:
        died = view.events.died
        for number, script in enumerate(self.scripts):
            if script.on_death and died.size:
                script.on_death.effect(
                    Group(view, self.registers, Level.MAIN, died[self.script_of[died] == number])
                )

    def _custom_events(self, view: View) -> Array:
        raised = NOBODY
        for number, script in enumerate(self.scripts):
            if script.custom_condition:
                who = which(self.script_of == number)
                holds = script.custom_condition(Group(view, self.registers, Level.MAIN, who))
                raised = np.concatenate([raised, who[holds]])
        return raised

    def _advance(self, view: View, who: Array) -> Array:
        """Run each robot up to its next wait. Returns those that instead came to the end of a handler."""
        place, letter = self.place[who], self.mailbox.head[who]
        level = self.mailbox.level[letter]
        called = level > self.holds_back_at[place]
        running = which(called | (_fulfilled(view.tanks, who) & self.until_at[place]).astype(bool))
        called = which(called)
        if called.size:
            place[called] = self._call_handlers(view.tanks, who[called], letter[called], place[called])

        place = place[running].astype(np.int16)
        who = who[running[place.argsort(kind="stable")]]
        counts = np.bincount(place)
        places = counts.nonzero()[0]
        returned = [NOBODY]
        first = 0
        for wait, count in zip(places.tolist(), counts[places].tolist(), strict=True):
            self._run(view, wait + 1, who[first : first + count], returned)
            first += count
        return np.concatenate(returned)

    def _call_handlers(self, tanks: Tanks, who: Array, letter: Array, place: Array) -> Array:
        mailbox, registers = self.mailbox, self.registers
        level, contents = mailbox.level[letter].astype(np.intp), mailbox.contents.take(letter, axis=1)
        slot = level * self.place.size + who
        nests = which(level != self.running_at[place])
        self.return_to.ravel()[slot[nests]] = place[nests]
        fields = np.arange(4)[:, None] * self.place.size
        registers.event.ravel()[level * (4 * self.place.size) + who + fields] = contents

        assisted = (level == Level.SCAN.value) & mailbox.keeps[letter] & ~tanks.advanced[who]
        registers.assisted_heading[who] = np.where(
            assisted, as_heading(tanks.heading[who] + contents[0]), np.nan
        )
        mailbox.read(who, letter)
        return self.entry[level, self.script_of[who]]

    def _run(self, view: View, place: int, who: Array, returned: list[Array]) -> None:
        robot = Group(view, self.registers, self.level_at[place], who)
        while True:
            step = self.code[place]
            if type(step) is Do:
                step.effect(robot)
                place += 1
            elif type(step) is Wait:
                self.place[robot.who], self.until[robot.who] = place, self.until_at[place]
                return
            elif type(step) is Jump:
                place += step.offset
            elif type(step) is JumpUnless:
                holds = step.test(robot)
                if (count := np.count_nonzero(holds)) and count < holds.size:
                    self._run(view, place + step.offset, robot.who[~holds], returned)
                    robot.who = robot.who[holds]
                place += 1 if count else step.offset
            else:
                self.place[robot.who] = outer = self.return_to[robot.level][robot.who]
                self.until[robot.who] = self.until_at[outer]
                returned.append(robot.who)
                return


def _fulfilled(tanks: Tanks, who: Array | slice) -> Array:
    """The `Until` flags that hold now."""
    flags = (tanks.distance_remaining[who] == 0).view(np.uint8) * Until.DRIVEN.value
    flags += (tanks.turn_remaining[who] == 0).view(np.uint8) * Until.TURNED.value
    flags += (tanks.gun_remaining[who] == 0).view(np.uint8) * Until.GUN_TURNED.value
    return flags + Until.NEXT_TURN.value
