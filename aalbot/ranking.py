"""Ranks a run's hall of fame against Java robots, in real Robocode."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aalbot import queries
from aalbot.battles import BattleResult, battle, draw_seed
from aalbot.errors import BadInput, Failure, as_bad_input
from aalbot.records import read_table
from cluster.storage.names import HALL_OF_FAME
from robot.files import design_text, read_design

ROUNDS = 35
TOP = 10


@dataclass(frozen=True)
class Contender:
    best: queries.Best
    size: int
    battle: BattleResult
    """The contender has the first seat."""


@dataclass(frozen=True)
class Ranking:
    contenders: list[Contender]
    """The highest share first."""
    hall_of_fame: int
    """How many robots there were to choose from."""


def rank(
    run: str | Path,
    against: Sequence[str | Path],
    *,
    top: int = TOP,
    rounds: int = ROUNDS,
    seed: int | None = None,
    progress: Callable[[int, int], object] = lambda rounds, total: None,
    **options: Any,
) -> Ranking:
    """Let each of the `top` robots that validated best fight all of `against`, under one seed.

    `progress` is told how many more rounds have ended, and their total. `options` go to `battle`.
    """
    if top < 1:
        raise BadInput(f"top must be at least 1, not {top}.")
    famous = _hall_of_fame(Path(run))
    # All are read before the first battle, because a run that is under way replaces them.
    with as_bad_input():
        designs = [read_design(_robot_file(Path(run), int(row["size"]))) for row in famous[:top]]
    seed, total = draw_seed(seed), len(designs) * rounds
    contenders = [
        Contender(
            queries.Best.model_validate(row | {"robot": design_text(design)}),
            int(row["size"]),
            battle(
                design,
                *([against] if isinstance(against, str) else against),
                engine="robocode",
                rounds=rounds,
                seed=seed,
                progress=lambda ended: progress(ended, total),
                **options,
            ),
        )
        for row, design in zip(famous, designs, strict=False)
    ]
    return Ranking(sorted(contenders, key=lambda contender: -contender.battle.robots[0].share), len(famous))


def _hall_of_fame(run: Path) -> list[dict[str, float]]:
    """The best-validated first."""
    if queries.status(run).best is None:
        raise Failure(f"{run} has no hall of fame before its first generation is complete.")
    path = run / f"{HALL_OF_FAME}.csv"
    table = read_table(path, ("size", "merit", "fitness", "fitness_se", "generation", "deme"))
    if not table["size"].size:
        raise BadInput(f"{path} is missing or empty. `aalbot resume` writes it anew.")
    order = (-table["merit"]).argsort(kind="stable")
    return [{name: column[row].item() for name, column in table.items()} for row in order]


def _robot_file(run: Path, size: int) -> Path:
    return run / HALL_OF_FAME / f"size-{size:04}.toml"
