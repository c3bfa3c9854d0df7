"""Executes plug-ins, and takes back what they added. Nothing else in Aalbot executes a user's code.

A process has one set of plug-ins at a time, so a run sees exactly those of its configuration, wherever it is.
"""

import contextlib
import importlib.util
import re
import sys
import traceback
import types
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

Sources = Mapping[str, str]
"""Each plug-in's text by its file's name, in the order of execution."""

FILE_NAME = r"^[^/\\\x00]+\.[pP][yY]$"
MAX_BYTES = 2**20


class BadPlugin(ValueError):
    """A plug-in that cannot be read, or that fails."""


class _Active:
    def __init__(self) -> None:
        self.sources: Sources = {}
        self.modules: dict[str, types.ModuleType] = {}
        self.undo = contextlib.ExitStack()
        self.executing = False


_active = _Active()


def read_plugins(paths: Iterable[Path]) -> dict[str, str]:
    sources: dict[str, str] = {}
    for path in paths:
        if not re.match(FILE_NAME, path.name):
            raise BadPlugin(f"{path}: a plug-in is a Python file, whose name ends in .py.")
        try:
            if path.stat().st_size > MAX_BYTES:
                raise OSError(0, f"a plug-in may have {MAX_BYTES // 2**20} MB at most")
            text = importlib.util.decode_source(path.read_bytes())
        except OSError as error:
            raise BadPlugin(f"{path}: {error.strerror}.") from None
        except (SyntaxError, UnicodeDecodeError):
            raise BadPlugin(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
        if sources.setdefault(path.name, text) != text:
            raise BadPlugin(f"Two plug-ins are called {path.name}. Rename one.")
    return sources


def activate(sources: Sources) -> None:
    """Make these the only plug-ins of the process."""
    if list(sources.items()) == list(_active.sources.items()):
        return
    _deactivate()
    _active.executing = True
    try:
        for name, text in sources.items():
            _execute(name, text)
    except BaseException:
        _deactivate()
        raise
    finally:
        _active.executing = False
    _active.sources = dict(sources)


def active() -> Sources:
    return _active.sources


@contextlib.contextmanager
def restored_afterwards() -> Iterator[None]:
    before = active()
    try:
        yield
    finally:
        activate(before)


def undo_stack() -> contextlib.ExitStack:
    """Takes the callbacks that remove what a plug-in adds."""
    if not _active.executing:
        raise BadPlugin("only a plug-in can add to Aalbot. Name this file in `plugins`, or with --plugin.")
    return _active.undo


def module_of(name: str) -> types.ModuleType | None:
    return _active.modules.get(name)


def _deactivate() -> None:
    _active.undo.close()
    _active.sources, _active.modules = {}, {}


def _execute(name: str, text: str) -> None:
    # dataclasses and pydantic look a class's module up. Under its own name it could shadow a library.
    module = _active.modules[name] = types.ModuleType(f"_aalbot_plugin_{len(_active.modules)}")
    sys.modules[module.__name__] = module
    _active.undo.callback(sys.modules.pop, module.__name__, None)
    try:
        exec(compile(text, name, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == name
        ]
        place = f"{name}, line {lines[-1]}" if lines else name
        cause = error if isinstance(error, BadPlugin) else f"{type(error).__name__}: {error}"
        raise BadPlugin(f"{place}: {cause}") from error
