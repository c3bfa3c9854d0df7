"""The CSV files of a run. Each row of a log starts with its generation, so a log can be cut back."""

import csv
import io
import mmap
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from cluster.storage.files import write_atomically

_FORMULA = re.compile(r"(?!-[\d.]+(e[-+]?\d+)?\Z)\s*[-+=@]")
_ROW_START = re.compile(rb'"?(\d+)|[^\0]*generation')


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    if isinstance(value, str):
        line = " ".join(value.splitlines())
        # A spreadsheet would run text that starts like a formula.
        return f"'{line}" if _FORMULA.match(line) else line
    return value


class Log:
    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        self._path = path
        self._header = to_csv([("generation", *columns)])

    def append(self, generation: int, rows: Iterable[Sequence[object]]) -> None:
        with self._path.open("ab") as file:
            file.write(to_csv((generation, *row) for row in rows))

    def sync(self) -> None:
        with self._path.open("ab") as file:
            os.fsync(file.fileno())

    def cut_back(self, generation: int) -> None:
        """Drop the rows after this generation, and whatever a crash left of a row."""
        length = self._length_through(generation) if self._path.exists() and self._path.stat().st_size else 0
        if length:
            os.truncate(self._path, length)
        else:
            write_atomically(self._path, self._header)

    def _length_through(self, generation: int) -> int:
        with self._path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
            end = text.rfind(b"\n") + 1
            while end:
                start = text.rfind(b"\n", 0, end - 1) + 1
                row = _ROW_START.match(text[start:end])
                if row and int(row[1] or 0) <= generation:
                    break
                end = start
            return end
