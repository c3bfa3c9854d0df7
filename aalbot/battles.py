"""Let robots fight."""

import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from aalbot.errors import BadInput, as_bad_input
from robot.design import Design
from robot.files import built_in_name, load_robot
from robot.matches import fight
from sim.results import Rounds, Totals
from sim.rules import Arena
from sim.scores import Part

MAX_ROUNDS = 10**9


@dataclass(frozen=True)
class Standing:
    """One seat's sums over all battles."""

    name: str
    score: float
    share: float
    share_se: float
    firsts: int
    survival: float
    last_survivor: float
    bullet_damage: float
    bullet_kill: float
    ram_damage: float
    ram_kill: float


@dataclass(frozen=True)
class BattleResult:
    seed: int
    rounds: int
    turns: int
    mean_turns_se: float
    seconds: float
    robots: list[Standing]


def battle(
    *robots: str | Path | Design,
    rounds: int = 10,
    battles: int = 1,
    seed: int | None = None,
    arena: str = "800x600",
    progress: Callable[[int], object] = lambda rounds: None,
) -> BattleResult:
    """Robots remember between the rounds of a battle. `progress` is told how many more rounds have ended."""
    if rounds < 1 or battles < 1 or rounds * battles > MAX_ROUNDS:
        raise BadInput(
            f"rounds and battles must be at least 1, and make at most {MAX_ROUNDS:,} rounds in all."
        )
    seed = secrets.randbelow(2**31) if seed is None else seed
    with as_bad_input():
        field = Arena.parse(arena)
        field.check_seats(len(robots))
        entrants = [robot.completed() if isinstance(robot, Design) else load_robot(robot) for robot in robots]
    return _summed(
        [_name(robot) for robot in robots], seed, fight(entrants, field, seed, battles, rounds), progress
    )


def _name(robot: str | Path | Design) -> str:
    return "robot" if isinstance(robot, Design) else built_in_name(str(robot)) or str(robot)


def _summed(
    names: Sequence[str], seed: int, finished: Iterable[Rounds], progress: Callable[[int], object]
) -> BattleResult:
    started, totals = time.perf_counter(), Totals(len(names))
    for rounds in finished:
        totals.add(rounds)
        progress(rounds.turns.size)
    columns = totals.scores, totals.shares, totals.share_errors, totals.firsts
    standings = [
        Standing(
            name,
            *(column[seat].item() for column in columns),
            **{part.name.lower(): totals.points[seat, part].item() for part in Part},
        )
        for seat, name in enumerate(names)
    ]
    seconds = time.perf_counter() - started
    return BattleResult(seed, totals.rounds, totals.turns, totals.mean_turns_error, seconds, standings)
