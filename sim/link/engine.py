"""Plays fixtures in real Robocode, and yields the same results as the simulator."""

import tempfile
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sim.battles import Fixtures
from sim.controller import Hire
from sim.link.home import Home
from sim.link.installation import Installation
from sim.link.jvm import Jvm, Kind
from sim.link.seat import Seat
from sim.results import Rounds
from sim.rules import BadBattle
from sim.scores import Part

MIN_SIDE, MAX_SIDE = 400, 5000
TIME_LIMIT = 30.0


@dataclass(frozen=True)
class Robocode:
    """How to run the real engine."""

    robots_dir: str | Path | None = None
    """Jars and class folders, laid out like Robocode's own `robots`. Only read."""
    home: str | Path | None = None
    """Where Robocode is installed, if not at ROBOCODE_HOME or a usual place."""
    display: bool = False
    time_limit: float = TIME_LIMIT
    """Seconds for which a robot, or Java itself, may hold up a battle."""

    def __post_init__(self) -> None:
        if self.robots_dir is not None and not Path(self.robots_dir).is_dir():
            raise BadBattle(f"the robots folder {self.robots_dir} is not a folder")
        if not 1 <= self.time_limit <= 3600:
            raise BadBattle(f"the time limit must be from 1 to 3600 seconds, not {self.time_limit}")


class Mishaps:
    """What kept robots from fighting at full strength. Each count has shape [seat]."""

    KINDS = ("skipped_turns", "wiped_scores", "crashes")

    def __init__(self, seats: int) -> None:
        self.counts = np.zeros((len(self.KINDS), seats), np.intp)
        self.skipped_turns, self.wiped_scores, self.crashes = self.counts


def play(
    fixtures: Fixtures, hire: Hire, java_robots: Mapping[int, str], robocode: Robocode, mishaps: Mishaps
) -> Generator[Rounds, None, None]:
    """Yield rounds as they finish, and add to `mishaps`. Closing the iterator ends Java.

    `java_robots` names the class in each seat that is not ours; the entrants there are ignored.
    """
    arena, seats = fixtures.arena, len(fixtures.entrants)
    arena.check_seats(seats)
    if not MIN_SIDE <= min(arena.width, arena.height) <= max(arena.width, arena.height) <= MAX_SIDE:
        raise BadBattle(f"arena {arena}: in real Robocode each side is from {MIN_SIDE} to {MAX_SIDE} pixels")
    found = Installation.find(robocode.home)
    folders = [Path(robocode.robots_dir), found.robots] if robocode.robots_dir else [found.robots]
    robots = [java_robots.get(seat) for seat in range(seats)]
    with tempfile.TemporaryDirectory(prefix="aalbot-robocode-") as scratch:
        home = Home(Path(scratch).resolve())
        for name in dict.fromkeys(java_robots.values()):
            home.add_robot(name, folders)
        with closing(Jvm(found, home, robots, robocode.time_limit, robocode.display)) as jvm:
            jvm.receive()
            for battle in range(fixtures.start.size):
                ours = {seat: Seat(fixtures, battle, seat, hire) for seat in range(seats) if not robots[seat]}
                home.reset_data()
                key = fixtures.round_keys(np.array([battle]), np.array([0])).item()
                # A double holds 53 bits.
                jvm.send(arena.width, arena.height, fixtures.rounds, key >> 11)
                for result in _serve(jvm, ours):
                    yield _rounds(battle, result, mishaps)


def _serve(jvm: Jvm, ours: Mapping[int, Seat]) -> Iterator[Sequence[float]]:
    """Drive our robots through one battle, and yield the referee's word on each round."""
    while True:
        kind, numbers = jvm.receive()
        if kind == Kind.TURN:
            jvm.send(*ours[int(numbers[0])].take_turn(numbers[1:]))
        elif kind == Kind.BATTLE_OVER:
            return
        else:
            yield numbers


def _rounds(battle: int, result: Sequence[float], mishaps: Mishaps) -> Rounds:
    round_number, turns = map(int, result[:2])
    cards = np.reshape(result[2:], (1, -1, len(Part) + 1 + len(Mishaps.KINDS)))
    points, counts = cards[..., : len(Part)], cards[..., len(Part) :].astype(np.intp)
    mishaps.counts += counts[0, :, 1:].T
    return Rounds(np.array([battle]), np.array([round_number]), np.array([turns]), points, counts[..., 0])
