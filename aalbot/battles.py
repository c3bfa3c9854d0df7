"""Let robots fight."""

import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from aalbot.errors import BadInput, as_bad_input
from aalbot.pages.page import page_path
from aalbot.pages.replay import fight_and_film
from aalbot.real_battles import entrant, fight_for_real
from robot.design import Design
from robot.files import built_in_name, load_robot
from robot.matches import fight
from sim.link.engine import TIME_LIMIT, Mishaps, Robocode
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
    skipped_turns: int
    wiped_scores: int
    crashes: int
    """These three happen only in real Robocode."""


@dataclass(frozen=True)
class BattleResult:
    seed: int
    rounds: int
    turns: int
    mean_turns_se: float
    skipped_turns: int
    seconds: float
    robots: list[Standing]


def battle(
    *robots: str | Path | Design,
    rounds: int = 10,
    battles: int = 1,
    seed: int | None = None,
    arena: str = "800x600",
    replay: str | Path | None = None,
    engine: str = "sim",
    robots_dir: str | Path | None = None,
    robocode_home: str | Path | None = None,
    display: bool = False,
    time_limit: float = TIME_LIMIT,
    progress: Callable[[int], object] = lambda rounds: None,
) -> BattleResult:
    """Robots remember between the rounds of a battle. `progress` is told how many more rounds have ended.

    `replay` names a web page to write, which plays the first ten rounds of the first battle.
    With `engine="robocode"` a robot may also be a Java class, and the four options after it apply.
    """
    if rounds < 1 or battles < 1 or rounds * battles > MAX_ROUNDS:
        raise BadInput(
            f"rounds and battles must be at least 1, and make at most {MAX_ROUNDS:,} rounds in all."
        )
    if engine not in ("sim", "robocode"):
        raise BadInput(f'the engine is "sim" or "robocode", not "{engine}".')
    if replay is not None and engine != "sim":
        raise BadInput("--replay films the simulator. To watch real Robocode, use --display.")
    page = None if replay is None else page_path(replay)
    seed, names, mishaps = draw_seed(seed), [_name(robot) for robot in robots], Mishaps(len(robots))
    with as_bad_input():
        field = Arena.parse(arena)
        field.check_seats(len(robots))
        robocode = Robocode(robots_dir, robocode_home, display, time_limit)
        if engine == "robocode":
            seated = [entrant(robot) for robot in robots]
            with closing(fight_for_real(seated, field, seed, battles, rounds, robocode, mishaps)) as finished:
                return _summed(names, seed, finished, mishaps, progress)
        if robocode != Robocode():
            raise BadInput(
                "--robots-dir, --robocode-home, --display and --time-limit need --engine robocode."
            )
        entrants = [robot.completed() if isinstance(robot, Design) else load_robot(robot) for robot in robots]
    match = entrants, field, seed, battles, rounds
    played = fight_and_film(*match, names, page) if page else fight(*match)
    return _summed(names, seed, played, mishaps, progress)


def draw_seed(seed: int | None) -> int:
    return secrets.randbelow(2**31) if seed is None else seed


def _name(robot: str | Path | Design) -> str:
    return "robot" if isinstance(robot, Design) else built_in_name(str(robot)) or str(robot)


def _summed(
    names: Sequence[str],
    seed: int,
    finished: Iterable[Rounds],
    mishaps: Mishaps,
    progress: Callable[[int], object],
) -> BattleResult:
    started, totals = time.perf_counter(), Totals(len(names))
    for rounds in finished:
        totals.add(rounds)
        progress(rounds.turns.size)
    columns = {
        "score": totals.scores,
        "share": totals.shares,
        "share_se": totals.share_errors,
        "firsts": totals.firsts,
        **{part.name.lower(): totals.points[:, part] for part in Part},
        **dict(zip(Mishaps.KINDS, mishaps.counts, strict=True)),
    }
    standings = [
        Standing(name, **{key: column[seat].item() for key, column in columns.items()})
        for seat, name in enumerate(names)
    ]
    skipped, seconds = int(mishaps.skipped_turns.sum()), time.perf_counter() - started
    return BattleResult(
        seed, totals.rounds, totals.turns, totals.mean_turns_error, skipped, seconds, standings
    )
