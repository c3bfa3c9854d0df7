"""What a plug-in calls to add a primitive, a module, an opponent or a fitness function."""

import inspect
import re
from collections.abc import Callable, Collection, MutableMapping
from typing import Any, TypeVar

import numpy as np

from gp.interpreter import Interpreter
from gp.language import Function, Language, Primitive, Sense
from gp.plugins import BadPlugin, undo_stack
from gp.primitives import CORE
from gp.printer import write
from gp.reader import read
from gp.settings import Settings
from gp.task import Effort, Genome, Scores, TreeSpace, Verdict
from robot.files import SCRIPTS, built_in_name
from robot.measures import MEASURES, FitnessFunction, Points
from robot.modules.ballistics import Shot
from robot.modules.catalogue import CATALOGUE, Choice
from robot.modules.guns import Gun
from robot.modules.selection import Selection
from robot.recipes import VOCABULARIES
from robot.scripts import calls
from robot.scripts.script import Forever, If, Script
from robot.senses import RAW_SENSES, RawSense
from robot.stack.module import Layer, Module
from robot.stack.state import WorldState
from robot.stack.wishes import Actuator, Wishes
from robot.vocabulary import PLUGGED_IN, language_of
from sim.arrays import Array

__all__ = ["fitness", "function", "module", "opponent", "sense"]
__all__ += ["Actuator", "Array", "Gun", "Layer", "Module", "Selection", "Shot", "Wishes", "WorldState"]
__all__ += ["Forever", "If", "Points", "Script", "calls"]
__all__ += ["CORE", "Effort", "Function", "Genome", "Interpreter", "Language", "Scores", "Sense", "Settings"]
__all__ += ["TreeSpace", "Verdict", "write"]

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_BASES: dict[str, type[Module]] = {"selection": Selection}

Value = TypeVar("Value")


def function(name: str, meaning: str, compute: Callable[..., Array]) -> None:
    """A function of the language, which breeding then draws. `compute` maps arrays element by element."""
    arity = compute.nin if isinstance(compute, np.ufunc) else len(inspect.signature(compute).parameters)
    if not arity:
        raise BadPlugin(f'"{name}" takes no arguments. Add it with plugin.sense.')

    def kernel(*arguments: Array, out: Array) -> None:
        # Copies, since other nodes read the same registers.
        out[...] = compute(*map(np.copy, arguments))

    _add_word(Function(name, arity, meaning, kernel))


def sense(name: str, meaning: str, value: str | Callable[[WorldState], Array]) -> None:
    """A sense, which breeding then draws: a formula over other senses, or a reader that gives shape [row]."""
    if isinstance(value, str):
        read(value, language_of("formula"))
    _add_word(Sense(name, meaning, value if isinstance(value, str) else None))
    if not isinstance(value, str):
        _put(RAW_SENSES, name, RawSense(meaning, value))


def module(slot: str, name: str, meaning: str, kind: type[Module]) -> None:
    """A module that a robot file can name in `slot`."""
    if slot not in CATALOGUE:
        raise BadPlugin(f'unknown slot "{slot}". The slots are {", ".join(CATALOGUE)}.')
    base = _BASES.get(slot, Module)
    if not (isinstance(kind, type) and issubclass(kind, base) and hasattr(kind, "layer")):
        raise BadPlugin(f'"{name}" must be a subclass of plugin.{base.__name__} that has a `layer`.')
    _check_name(name, CATALOGUE[slot])
    _put(CATALOGUE[slot], name.lower(), Choice(meaning, [kind]))


def opponent(name: str, script: Script) -> None:
    """A robot written with Robocode's calls, which can then be named like a built-in one."""
    if not isinstance(script, Script):
        raise BadPlugin(f'"{name}" must be a plugin.Script.')
    _check_name(name, [name.lower()] if built_in_name(name) else [])
    _put(SCRIPTS, name, script)


def fitness(name: str, of_points: FitnessFunction) -> None:
    """A choice for `fitness.measure`. Its value for a battle is divided by the battle's rounds."""
    _check_name(name, MEASURES)
    _put(MEASURES, name.lower(), of_points)


def _add_word(word: Primitive) -> None:
    _check_name(word.name, {spelling for slot in CATALOGUE for spelling in language_of(slot).spellings})
    undo_stack().callback(language_of.cache_clear)
    _put(PLUGGED_IN, word.name, word)
    language_of.cache_clear()
    for recipes in VOCABULARIES.values():
        for slot, recipe in recipes.items():
            _put(recipes, slot, recipe._replace(words=f"{recipe.words} {word.name}"))


def _check_name(name: str, taken: Collection[str]) -> None:
    if not _NAME.fullmatch(name):
        raise BadPlugin(f'"{name}": a name starts with a letter, and holds letters, digits, - and _.')
    if name.lower() in taken:
        raise BadPlugin(f'the name "{name}" is taken.')


def _put(table: MutableMapping[Any, Value], key: str, value: Value) -> None:
    if key in table:
        undo_stack().callback(table.__setitem__, key, table[key])
    else:
        undo_stack().callback(table.pop, key)
    table[key] = value
