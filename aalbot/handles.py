"""A run as an object, for scripts and notebooks."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aalbot import queries
from aalbot.errors import BadInput

if TYPE_CHECKING:
    from aalbot.pages.page import Page
    from aalbot.records import Table


@dataclass(frozen=True)
class Run:
    """Holds nothing but where the run is, so each answer is current. Methods are as the functions."""

    run: str | Path
    address: str | None = None

    def status(self) -> queries.Status:
        return queries.status(self.run, address=self.address)

    def watch(self, seconds: float = 0.5) -> Iterator[queries.Status]:
        return queries.watch(self.run, address=self.address, seconds=seconds)

    def wait(self) -> queries.Status:
        """Until the run has ended."""
        return next(status for status in self.watch() if status.state != "running")

    def best(self, save: str | Path | None = None) -> queries.Best | None:
        return queries.best(self.run, address=self.address, save=save)

    def stop(self) -> queries.Status:
        return queries.stop(self.run, address=self.address)

    def resume(self, **options: Any) -> queries.Status:
        from aalbot.runs import resume

        return resume(self.run, **{"address": self.address, **options})

    def history(self) -> "Table":
        """The numbers of history.csv by column, each of shape [generation, deme]."""
        from aalbot.records import Record

        return Record(self._folder()).history()

    def report(self, out: str | Path | None = None) -> "Page":
        from aalbot.reports import report

        return report(self._folder(), out)

    def _folder(self) -> Path:
        folder = Path(self.run if self.address is None else self.status().run)
        if not folder.is_dir():
            raise BadInput(f"This needs the run's folder, {folder}, so use it on the cluster's head.")
        return folder


def attach(run: str | Path, *, address: str | None = None) -> Run:
    """A run by its folder, or by its name on the cluster at `address`. It may be under way or have ended."""
    found = queries.status(run, address=address)
    return Run(run, address) if address else Run(found.run)
