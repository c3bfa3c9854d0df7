"""The one writer of a run's folder. Every file but the logs follows from a checkpoint."""

import math
import tomllib
from pathlib import Path

import filelock
from pydantic import ValidationError

from cluster.errors import BadInput
from cluster.ledger import Commit, Cut
from cluster.settings import ADJUSTABLE, Config, Order, RunSettings, build_task, config_text, with_limits
from cluster.storage import checkpoints, status
from cluster.storage.checkpoints import Checkpoint
from cluster.storage.files import write_atomically
from cluster.storage.names import (
    BEST,
    CONFIG,
    HALL_OF_FAME,
    HISTORY,
    MIGRATIONS,
    PLUGINS,
    PROGRESS,
    RUN_FILES,
)
from cluster.storage.tables import Log, to_csv
from gp.deme import Candidate, Summary
from gp.plugins import read_plugins
from gp.task import Task

_RESERVE = ".reserve"
_RESERVE_BYTES = 2**18


class RunFolder:
    def __init__(self, order: Order) -> None:
        """Take the folder's lock, or refuse the order and change nothing."""
        self.path = Path(order.folder)
        self._order = order
        self._history = Log(self.path / HISTORY, ("deme", *Summary._fields))
        self._migrations = Log(self.path / MIGRATIONS, ("arrival", "source", "destination", "migrants"))
        self._progress = Log(self.path / PROGRESS, ("seconds", "champion_fitness", "champion_fitness_se"))
        self._written: dict[Path, Candidate] = {}
        self._refuse_wrong_contents()
        self._lock = status.writer_lock(self.path)
        busy = BadInput(f"{self.path} is in use by a running evolution. End it with `aalbot stop`, or wait.")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=2)
        except filelock.Timeout:
            raise busy from None
        except OSError as error:
            raise BadInput(f"Cannot write to {self.path}: {error.strerror}.") from None
        self.previous = status.last_written(self.path)
        try:
            if self.previous and self.previous.guarded and self.previous.order != order.id:
                raise busy
            self._refuse_wrong_contents()
        except BadInput:
            self.release()
            raise

    def _refuse_wrong_contents(self) -> None:
        order, previous = self._order, status.last_written(self.path)
        if checkpoints.newest_first(self.path):
            if order.config and not order.resume_if_exists and not (previous and previous.order == order.id):
                raise BadInput(
                    f"{self.path} already holds a run. Use `aalbot resume`, or choose another --out."
                )
        elif not order.config:
            raise BadInput(f"There is no run to resume in {self.path}: it holds no checkpoint.")
        elif taken := [name for name in RUN_FILES if (self.path / name).exists()]:
            raise BadInput(
                f"{self.path} already holds {taken[0]}, which a run would overwrite. Choose another --out."
            )

    def starting_point(self) -> tuple[Checkpoint, list[str]]:
        """The checkpoint to go on from, with the order's limits, and what the user should be told."""
        order = self._order
        if order.config and not checkpoints.newest_first(self.path):
            return Checkpoint(
                with_limits(order.config, order.limits), Cut.first(order.config["demes"]), 0.0
            ), []
        saved, damaged = checkpoints.load(self.path)
        config = self._adjusted(saved.config, self._edited_config() or saved.config, f"{self.path / CONFIG}")
        if order.config:
            seed = {"seed": config["seed"]} if order.seed_was_drawn else {}
            config = self._adjusted(config, order.config | seed, "This command")
        config = with_limits(config, order.limits)
        if config.get("generations", saved.cut.generation) < saved.cut.generation:
            config = config | {"generations": saved.cut.generation}
        try:
            RunSettings.within(config)
            build_task(config)
        except ValidationError as error:
            first = error.errors()[0]
            raise BadInput(
                f"{self.path / CONFIG}: {'.'.join(map(str, first['loc']))}: {first['msg']}."
            ) from None
        for path in damaged:
            path.replace(self.path / "checkpoint.damaged")
        return saved._replace(config=config), [
            f"{path.name} is damaged; using the previous checkpoint, of generation {saved.cut.generation}"
            for path in damaged
        ]

    def _edited_config(self) -> Config | None:
        try:
            return tomllib.loads((self.path / CONFIG).read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return None
        except ValueError as error:
            raise BadInput(
                f"{self.path / CONFIG}: {error}. Mend it, or delete it to have it written anew."
            ) from None

    def _adjusted(self, saved: Config, wanted: Config, source: str) -> Config:
        changed = [
            key for key in saved | wanted if key not in ADJUSTABLE and saved.get(key) != wanted.get(key)
        ]
        if changed:
            raise BadInput(
                f"{source} differs from the run in {', '.join(changed)}, and a run keeps its settings. "
                f"Undo the change, or start a new run with --from {self.path}."
            )
        return wanted

    def begin(self, checkpoint: Checkpoint, task: Task) -> None:
        """Make every file agree with the checkpoint."""
        self._copy_plugins(checkpoint.config.get("plugins", {}))
        if not checkpoints.newest_first(self.path):
            checkpoints.save(self.path, checkpoint, keep=1)
        if self._edited_config() != checkpoint.config:
            write_atomically(self.path / CONFIG, config_text(checkpoint.config).encode())
        self.return_to(checkpoint.cut, task)
        (self.path / _RESERVE).write_bytes(bytes(_RESERVE_BYTES))

    def _copy_plugins(self, sources: dict[str, str]) -> None:
        for name, text in sources.items():
            copy = self.path / PLUGINS / name
            if not copy.exists():
                copy.parent.mkdir(exist_ok=True)
                write_atomically(copy, text.encode())
            elif read_plugins([copy]) != {name: text}:
                raise BadInput(f"{copy} differs from the run's plug-in, which a run keeps. Move it away.")

    def return_to(self, cut: Cut, task: Task) -> None:
        self._history.cut_back(cut.generation)
        self._migrations.cut_back(cut.generation)
        self._progress.cut_back(cut.generation)
        (self.path / HALL_OF_FAME).mkdir(exist_ok=True)
        self._write_robots(cut, task)
        for stale in set((self.path / HALL_OF_FAME).glob("size-*.toml")) - set(self._written):
            stale.unlink()

    def log(self, commit: Commit, seconds: float, champion: Candidate | None) -> None:
        verdict = (champion.fitness, champion.fitness_se) if champion else (math.nan, math.nan)
        self._progress.append(commit.generation, [(seconds, *verdict)])
        self._history.append(commit.generation, [(deme, *row) for deme, row in enumerate(commit.summaries)])
        self._migrations.append(commit.generation, [(commit.arrival, *route) for route in commit.routes])

    def save(self, checkpoint: Checkpoint, task: Task, keep: int) -> None:
        # The logs come first: they may run ahead of a checkpoint, but never lag behind it.
        self._history.sync()
        self._migrations.sync()
        self._progress.sync()
        checkpoints.save(self.path, checkpoint, keep)
        self._write_robots(checkpoint.cut, task)

    def _write_robots(self, cut: Cut, task: Task) -> None:
        famous = sorted(cut.hall_of_fame.items())
        robots = {self.path / HALL_OF_FAME / f"size-{size:04}.toml": candidate for size, candidate in famous}
        if cut.champion:
            robots[self.path / BEST] = cut.champion
        news = {path: candidate for path, candidate in robots.items() if self._written.get(path) != candidate}
        for path, candidate in news.items():
            write_atomically(path, task.champion_text(candidate.genome).encode())
        if news:
            header = ("size", *Candidate._fields[1:], "program")
            rows = [(size, *candidate[1:], task.program_text(candidate.genome)) for size, candidate in famous]
            write_atomically(self.path / f"{HALL_OF_FAME}.csv", to_csv([header, *rows]))
        self._written = robots

    def free_reserve(self) -> None:
        """Give back the space that was set aside to record, on a full disk, how the run ended."""
        (self.path / _RESERVE).unlink(missing_ok=True)

    def release(self) -> None:
        self._lock.release()
