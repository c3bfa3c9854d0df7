"""A controller that uses every command, and notes all that it is shown."""

import numpy as np

from sim.angles import as_bearing
from sim.arrays import joined, select, which
from sim.battles import Fixtures
from sim.link.engine import Mishaps, Robocode, play
from sim.randomness import uniform
from sim.rules import Arena

STATE = [
    *("x", "y", "heading", "gun_heading", "radar_heading", "velocity", "energy", "gun_heat", "alive"),
    *("sin", "cos", "shots", "distance_remaining", "turn_remaining", "gun_remaining", "radar_remaining"),
]


class Brawler:
    def __init__(self, entrants):
        self.me = which(entrants >= 0)
        self.rounds = []

    def begin_round(self, view, starting):
        self.rounds.append([])

    def act(self, view):
        tanks, me, time = view.tanks, self.me, view.time[0]
        if not self.rounds[-1] or self.rounds[-1][-1]["alive"]:
            self.rounds[-1].append(self._seen(view))
        luck = uniform(view.key, me, time // 30, np.arange(3))
        tanks.gun_for_body[me] = tanks.radar_for_gun[me] = tanks.radar_for_body[me] = luck[0] < 0.8
        if time % 30 == 0:
            tanks.drive(me, 900 * luck[1] - 400)
            tanks.turn(me, 3 * luck[2] - 1.5)
            tanks.limit_speed(me, 5 + 5 * luck[0])
        resting = time % 100 > 90
        tanks.turn_radar(me, 0.0 if resting else 1.0)
        tanks.wants_scan[me] = resting
        scans = select(view.events.scans, view.events.scans.tank == me)
        if scans.tank.size:
            tanks.turn_gun(me, as_bearing(tanks.heading[me] + scans.bearing[0] - tanks.gun_heading[me]))
            # Holding fire in some rounds makes for rounds in which no bullets cross.
            if uniform(view.key, me) < 0.6:
                tanks.fire(me, 1 + 2 * luck[1])

    def keep(self, kept):
        raise AssertionError("a batch of one never shrinks")

    def _seen(self, view):
        seen = {name: getattr(view.tanks, name)[self.me].item() for name in STATE}
        seen |= {"time": view.time.item(), "survivors": view.survivors.item(), "beat": view.beat}
        seen["died"] = self.me.item() in view.events.died
        for name in view.events.__slots__[:-1]:
            table = getattr(view.events, name)
            rows = np.transpose(select(table, table.tank == self.me)).tolist()
            seen |= {(name, place): row for place, row in enumerate(sorted(rows))}
        return seen


def fight(robots, *, rounds=1, battles=1, seed=1, arena=Arena(400, 400), **robocode):  # noqa: B008
    """None in `robots` is a Brawler. Returns the rounds, the mishaps, the Brawlers and the fixtures."""
    brawlers = []

    def hire(entrants, arena):
        brawlers.append(Brawler(entrants))
        return brawlers[-1:]

    fixtures = Fixtures(arena, seed, np.zeros((len(robots), battles), int), np.arange(battles), rounds)
    java_robots = {seat: name for seat, name in enumerate(robots) if name}
    mishaps = Mishaps(len(robots))
    played = joined(*play(fixtures, hire, java_robots, Robocode(**robocode), mishaps))
    return played, mishaps, brawlers, fixtures
