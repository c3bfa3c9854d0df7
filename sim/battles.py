"""Play a batch of battles to the end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from sim.arrays import Array, joined, keep_freed_memory, which
from sim.controller import BEAT, Controller, Hire, View
from sim.energy import hurry_zap
from sim.events import Events
from sim.order import Shuffled
from sim.randomness import derive, root_key
from sim.results import Rounds
from sim.rules import Arena
from sim.starts import draw_starts
from sim.turn import play_turn
from sim.world import World

_IDLE_SHARE = 0.12
"""Tanks that will not fight again leave the batch once they are this much of it."""


@dataclass(frozen=True)
class Fixtures:
    """The battles of one batch. Seed, start number and round number fix all that is random in a round."""

    arena: Arena
    seed: int
    entrants: Array
    """Shape [seat, battle]: whom to hire."""
    start: Array
    """Shape [battle]."""
    rounds: int = 1
    first_round: Array | int = 0
    """Lets the rounds of robots that remember nothing be played side by side."""
    followed_seat: int | None = None
    """If only this seat's score matters, a round ends once that can no longer change."""
    sudden_death: int = 0
    """If set, the turn from which the zap runs ahead, so that no stalemate holds up the batch."""

    def round_keys(self, battles: Array, rounds_played: Array) -> Array:
        first_round = np.broadcast_to(self.first_round, self.start.shape)[battles]
        return derive(root_key(self.seed), self.start[battles], first_round + rounds_played)


class Scene(NamedTuple):
    """A batch after its robots have acted. Battles that are between rounds have no survivors."""

    world: World
    controllers: Sequence[Controller]
    battle: Array
    """Shape [battle]: its place in the fixtures."""
    rounds_played: Array


Spectator = Callable[[Scene], None]
"""Is shown every turn. It sees more than any robot, and changes nothing."""


def play(fixtures: Fixtures, hire: Hire, spectator: Spectator | None = None) -> Iterator[Rounds]:
    """Yield rounds as they finish. Memory grows with the batch, so callers cut long lists into batches."""
    fixtures.arena.check_seats(len(fixtures.entrants))
    keep_freed_memory()
    return _Batch(fixtures, hire(fixtures.entrants, fixtures.arena)).run(spectator)


def view_of(world: World, beat: int) -> View:
    return View(world.arena, world.tanks, world.events, world.time, world.survivors, world.key, beat)


class _Batch:
    def __init__(self, fixtures: Fixtures, controllers: Sequence[Controller]) -> None:
        self.fixtures, self.controllers = fixtures, controllers
        self.world = World(fixtures.arena, *fixtures.entrants.shape)
        self.battle = np.arange(fixtures.start.size)
        self.rounds_played = np.zeros_like(self.battle)
        self.finished: list[Rounds] = []

    def run(self, spectator: Spectator | None) -> Iterator[Rounds]:
        world, order = self.world, Shuffled()
        for beat in (step % BEAT for step in count()):
            if beat == 0:
                self._start_rounds()
            view = view_of(world, beat)
            for controller in self.controllers:
                controller.act(view)
            if spectator:
                spectator(Scene(world, self.controllers, self.battle, self.rounds_played))
            self._finish_rounds(world.decided)
            if beat == 0:
                self._finish_rounds(self._settled_early())
                if self.finished:
                    yield joined(*self.finished)
                    self.finished.clear()
                if not self._tidy(keep_the_dead=spectator is not None):
                    return
                if self.fixtures.sudden_death:
                    hurry_zap(
                        world, which((world.time >= self.fixtures.sudden_death) & (world.survivors > 1))
                    )
            play_turn(world, order)

    def _start_rounds(self) -> None:
        world = self.world
        waiting = (world.survivors == 0) & (self.rounds_played < self.fixtures.rounds)
        waiting[world.decided] = False
        battles = which(waiting)
        if battles.size:
            key = self.fixtures.round_keys(self.battle[battles], self.rounds_played[battles])
            world.start_round(battles, key, *draw_starts(world.arena, world.tanks.seats, key))
            view = view_of(world, 0)._replace(events=Events())
            for controller in self.controllers:
                controller.begin_round(view, waiting)

    def _finish_rounds(self, battles: Array) -> None:
        if not battles.size:
            return
        world = self.world
        slots = self.battle[battles, None] + np.arange(world.tanks.seats) * self.fixtures.start.size
        points = world.scores.points.take(slots, axis=1).transpose(1, 2, 0)
        numbers = self.battle[battles], self.rounds_played[battles], world.time[battles]
        self.finished.append(Rounds(*numbers, points, world.scores.outlived_by[slots]))
        self.rounds_played[battles] += 1
        world.stop_round(battles)

    def _settled_early(self) -> Array:
        world, seat = self.world, self.fixtures.followed_seat
        if seat is None:
            return self.battle[:0]
        return which((world.survivors > 1) & ~world.can_score()[seat])

    def _tidy(self, keep_the_dead: bool) -> bool:
        """Drop spent bullets, and tanks that will not fight again. False once no battle is left."""
        world, rounds_left = self.world, self.fixtures.rounds - self.rounds_played
        world.ground_stray_bullets()
        world.bullets.sweep()
        unfinished = which(rounds_left > 0)
        returning = keep_the_dead | (rounds_left > 1) | (world.survivors == 0)
        needed = (world.can_score() | returning).take(unfinished, axis=1)
        if 0 < np.count_nonzero(needed) < (1 - _IDLE_SHARE) * world.tanks.alive.size - 1:
            kept = world.keep(unfinished, needed)
            self.battle, self.rounds_played = self.battle[unfinished], self.rounds_played[unfinished]
            for controller in self.controllers:
                controller.keep(kept)
        return unfinished.size > 0
