"""Reads the TOML that people write."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple


class TomlKind(NamedTuple):
    name: str
    """Such as "a robot file"."""
    example: str
    """A line that would do for a whole file."""
    most_bytes: int
    error: type[Exception]

    def read(self, path: Path) -> dict[str, Any]:
        try:
            with path.open("rb") as file:
                data = file.read(self.most_bytes + 1)
            if len(data) > self.most_bytes:
                raise self.error(f"{path}: {self.name} may have {self.most_bytes // 2**20} MB at most.")
            return self.parse(data.decode("utf-8-sig"), str(path))
        except OSError as error:
            raise self.error(f"{path}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise self.error(f"{path}: not UTF-8 text. Save it as UTF-8.") from None

    def parse(self, text: str, source: str) -> dict[str, Any]:
        try:
            table = tomllib.loads(text)
        except RecursionError:
            raise self.error(f"{source}: nested too deeply.") from None
        except ValueError as error:
            raise self.error(f"{source}: not valid TOML: {error}{_quoted_line(text, error)}") from None
        if not table:
            raise self.error(
                f"{source}: the file is empty, and {self.name} needs a key, such as {self.example}."
            )
        return table


def _quoted_line(text: str, error: Exception) -> str:
    """In ASCII, so that a character that merely looks like a space or a quote shows."""
    if not (place := re.search(r"at line (\d+)", str(error))):
        return "."
    line = text.split("\n")[int(place[1]) - 1].removesuffix("\r")
    return f": {line[:80]!a}"
