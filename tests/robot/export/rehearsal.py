"""Records what robots see and order in the simulator, and plays the same events to their Java."""

import contextlib
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np

from robot.export.package import Identity, source
from robot.files import SCRIPTS
from robot.roster import Roster
from sim.battles import Fixtures, play
from sim.link.installation import class_path
from sim.rules import Arena

ORDERS = "distance_remaining", "turn_remaining", "gun_remaining", "radar_remaining", "fire_power"
STATE = "x", "y", "heading", "gun_heading", "radar_heading", "velocity", "energy", "gun_heat", *ORDERS
# In the order of Robocode's default priorities.
EVENTS = "robot_deaths", "hits_dealt", "robot_collisions", "wall_collisions", "hits_taken", "scans"


class Enough(Exception):
    pass


class Recorder:
    """Wraps a stack. Its records are by battle, of which each has one of our robots."""

    def __init__(self, stack, turns, inputs, orders):
        self.stack, self.turns, self.inputs, self.orders = stack, turns, inputs, orders
        self.begin_round, self.keep = stack.begin_round, stack.keep
        self.battles = stack.state.own.battle.copy()

    def act(self, view):
        if view.time.max() > self.turns:
            raise Enough
        own, tanks, arena = self.stack.state.own, view.tanks, view.arena
        state = [getattr(tanks, name)[own.tank] for name in STATE]
        state += [view.time[own.battle], view.survivors[own.battle] - 1]
        lines = [[words([*row, arena.width, arena.height])] for row in np.transpose(state).tolist()]
        for name in EVENTS:
            for row, *columns in zip(*own.events(getattr(view.events, name)), strict=True):
                lines[row].append(f"{name} {words(columns)}")
        self.stack.act(view)
        orders = np.transpose([getattr(tanks, name)[own.tank] for name in ORDERS])
        for row in tanks.alive[own.tank].nonzero()[0]:
            self.inputs[self.battles[own.slot[row]]].append(";".join(lines[row]))
            self.orders[self.battles[own.slot[row]]].append(orders[row])


def words(numbers):
    return " ".join(repr(float(number)) for number in numbers)


def record(robots, opponents, turns):
    """For each robot, its turns as text, and its orders with shape [turn, order]."""
    roster = Roster([*robots, *(SCRIPTS[name] for name in opponents)])
    numbers = np.arange(len(robots))
    lineups = np.array([numbers, *(0 * numbers + len(robots) + seat for seat in range(len(opponents)))])
    inputs, orders = defaultdict(list), defaultdict(list)

    def hire(entrants, arena):
        scripts, *stacks = roster(entrants, arena)
        return [scripts, *(Recorder(stack, turns, inputs, orders) for stack in stacks)]

    with contextlib.suppress(Enough):
        list(play(Fixtures(Arena.parse("600x500"), 1, lineups, numbers), hire))
    return [(inputs[number], np.array(orders[number])) for number in numbers]


class JavaRobots:
    def __init__(self, designs, installation, folder):
        self.names = [Identity("trial", f"Robot{number}", "1") for number in range(len(designs))]
        files = [folder / f"{identity.name}.java" for identity in self.names]
        for design, identity, file in zip(designs, self.names, files, strict=True):
            file.write_text(source(design, identity))
        self.java, self.libraries = installation.java, class_path(folder, *installation.jars)
        engine = Path(__file__).with_name("Rehearsal.java")
        javac = self.java.with_stem("javac")
        subprocess.run([javac, "-cp", self.libraries, "-d", folder, engine, *files], check=True)

    def orders(self, rounds):
        """Shape [turn, order] for each robot in `rounds`, which maps its number to the turns of a round."""
        text = "".join("\n".join([self.names[n].class_name, *turns, "end\n"]) for n, turns in rounds.items())
        command = [self.java, "-cp", self.libraries, "Rehearsal"]
        printed = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
        orders = np.array(printed.split(), float).reshape(-1, len(ORDERS))
        return np.split(orders, np.cumsum([len(turns) for turns in rounds.values()])[:-1])
