"""The whole state of a batch of battles."""

import numpy as np

from sim.arrays import NOBODY, Array, which
from sim.bullets import Bullets
from sim.events import Events
from sim.pairs import living_pairs
from sim.rules import Arena
from sim.scores import Scores
from sim.tanks import Renumbering, Tanks


class World:
    def __init__(self, arena: Arena, seats: int, battles: int) -> None:
        self.arena = arena
        self.tanks = Tanks(seats, battles)
        self.bullets = Bullets()
        self.scores = Scores(seats, battles)
        self.pairs = living_pairs(self.tanks)
        self.events = Events()
        self.decided = NOBODY
        """The battles whose round the last turn decided."""

        # Shape [battle]. Each battle has its own clock, since rounds end at different times.
        self.key = np.zeros(battles, np.uint64)
        self.time = np.zeros(battles, np.intp)
        self.survivors = np.zeros(battles, np.intp)
        self.inactive_turns = np.zeros(battles, np.intp)
        self.energy_lost = np.zeros(battles)

    def start_round(self, battles: Array, key: Array, x: Array, y: Array, heading: Array) -> None:
        """`x`, `y` and `heading` have shape [seat, battle]."""
        self.ground_stray_bullets()
        tanks = self.tanks.of(battles)
        self.tanks.place(tanks, x, y, heading)
        self.scores.clear(self.tanks.slot[tanks])
        self.pairs = living_pairs(self.tanks)
        self.key[battles] = key
        self.survivors[battles] = self.tanks.seats
        self.time[battles] = self.inactive_turns[battles] = self.energy_lost[battles] = 0

    def stop_round(self, battles: Array) -> None:
        """Leave no tank in these battles. Their bullets fly on, with nothing to hit."""
        self.tanks.remove(self.tanks.of(battles))
        self.survivors[battles] = 0

    def ground_stray_bullets(self) -> None:
        self.bullets.end(which(self.survivors[self.bullets.battle[: self.bullets.count]] == 0))

    def can_score(self) -> Array:
        """Shape [seat, battle]: the tanks that are alive, or have a bullet in flight."""
        can_score = self.tanks.alive.copy()
        can_score[self.bullets.owner[self.bullets.in_flight()]] = True
        return self.tanks.by_seat(can_score)

    def keep(self, battles: Array, needed: Array) -> Renumbering:
        """Drop all other battles, and the tanks outside the mask `needed`. Sweep their bullets first."""
        kept = self.tanks.keep(battles, needed)
        self.pairs = living_pairs(self.tanks)
        used = slice(self.bullets.count)
        self.bullets.owner[used] = kept.new_tank[self.bullets.owner[used]]
        self.bullets.battle[used] = self.tanks.battle[self.bullets.owner[used]]
        for name in ("key", "time", "survivors", "inactive_turns", "energy_lost"):
            setattr(self, name, getattr(self, name)[battles])
        return kept
