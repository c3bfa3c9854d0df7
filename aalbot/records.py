"""Reads a run's folder as plain data, during or after the run. Nothing that it names is imported."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from aalbot import queries
from aalbot.config import CONFIGURATION, TANKS
from aalbot.errors import BadInput
from cluster.storage.names import BEST, CONFIG, HALL_OF_FAME, HISTORY, MIGRATIONS, PLUGINS, PROGRESS
from gp import plugins
from robot.design import Design
from robot.files import BadRobot, parse_design
from robot.task_settings import FitnessSettings
from sim.arrays import Array

Table = dict[str, Array]

_BY_DEME = "rounds", "turns", "best_fitness", "mean_fitness", "best_size", "mean_size"


class Record:
    def __init__(self, run: str | Path) -> None:
        self.status = queries.status(run)
        self.folder = Path(run)
        self.config = CONFIGURATION.read(self.folder / CONFIG)

    @property
    def breeds_robots(self) -> bool:
        return self.config.get("task") == TANKS

    def history(self) -> Table:
        """Each column has shape [generation, deme], and ends with the last generation that all completed."""
        table, demes = (
            read_table(self.folder / HISTORY, ("generation", "deme", *_BY_DEME)),
            len(self.status.demes),
        )
        whole = min(table["deme"].size // demes, self.status.generation) * demes
        order = np.lexsort((table["deme"], table["generation"]))[:whole]
        return {name: column[order].reshape(-1, demes) for name, column in table.items()}

    def migrations(self) -> Table:
        return read_table(self.folder / MIGRATIONS, ("source", "destination", "migrants"))

    def progress(self) -> Table:
        return read_table(
            self.folder / PROGRESS, ("generation", "seconds", "champion_fitness", "champion_fitness_se")
        )

    def hall_of_fame(self) -> Table:
        return read_table(self.folder / f"{HALL_OF_FAME}.csv", ("size", "merit", "fitness", "fitness_se"))

    def champion_table(self) -> dict[str, Any]:
        """Empty if there is none yet, or if its task does not write TOML."""
        try:
            return tomllib.loads(self.status.best.robot) if self.status.best else {}
        except (ValueError, RecursionError):
            return {}

    def champion(self) -> Design:
        if not self.breeds_robots:
            raise BadInput(f"{self.folder} does not breed robots, so its champion cannot fight.")
        if not self.status.best:
            raise BadInput(f"{self.folder} has no champion before its first generation is complete.")
        try:
            return parse_design(self.status.best.robot, str(self.folder / BEST))
        except BadRobot as error:
            raise self._unreadable(str(error)) from None

    def fitness_settings(self) -> FitnessSettings:
        try:
            return FitnessSettings.model_validate(
                self.config.get("fitness", {}), context={"folder": self.folder}
            )
        except ValidationError as errors:
            error = errors.errors()[0]
            key, cause = ".".join(map(str, ("fitness", *error["loc"][:1]))), error["msg"]
            raise self._unreadable(f"{self.folder / CONFIG}: {key}: {cause}") from None

    def _unreadable(self, cause: str) -> BadInput:
        if missing := [name for name in self.config.get("plugins", ()) if name not in plugins.active()]:
            options = " ".join(f"--plugin {self.folder / PLUGINS / str(name)}" for name in missing)
            return BadInput(f"{self.folder} needs its plug-ins. If you trust their code, add {options}")
        return BadInput(cause)


def read_table(path: Path, columns: Sequence[str]) -> Table:
    """These columns of one of a run's CSV files. One that is not written yet has no rows."""
    try:
        rows = list(_numbers(path, columns)) if path.exists() else []
    except (OSError, ValueError, IndexError):
        raise BadInput(f"{path} is damaged: it needs numbers under {', '.join(columns)}.") from None
    return dict(zip(columns, np.array(rows).reshape(-1, len(columns)).T, strict=True))


def _numbers(path: Path, columns: Sequence[str]) -> Iterator[list[float]]:
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        header = next(lines, "").strip().split(",")
        places = [header.index(column) for column in columns]
        # The numbers come before the program, which may be too long for the csv module.
        for line in lines:
            if line.endswith("\n") and line.strip():
                cells = line.split(",", len(header) - 1)
                yield [float(cells[place]) for place in places]
