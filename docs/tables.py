"""Writes the manual's reference tables from the code: python docs/tables.py

A table stands between `<!-- table NAME ARGUMENT... -->` and `<!-- end -->`.
"""

import json
import re
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, create_model

from aalbot import listings
from cluster.settings import RunSettings
from gp.language import Sense
from gp.primitives import CORE
from robot.design import Design
from robot.modules.catalogue import CATALOGUE
from robot.recipes import VOCABULARIES
from robot.senses import SUBJECTS
from robot.task_settings import TaskSettings
from robot.vocabulary import ACTIONS

Rows = Iterator[tuple[str, ...]]

CONFIG = create_model("Config", __base__=(TaskSettings, RunSettings))
MARKED = re.compile(r"(<!-- table (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
_BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}


def settings(model: type[BaseModel], *tables: str) -> Rows:
    """The keys of these tables, or with none the top level."""
    yield "Key", "Default", "Allowed", "Meaning"
    for table in tables or [""]:
        inner: Any = model.model_fields[table].annotation if table else model
        for name, field in inner.model_fields.items():
            if field.description or not is_table(field.annotation):
                key = f"{table}.{name}" if len(tables) > 1 else name
                yield f"`{key}`", _default(field.default), _allowed(field), field.description


def is_table(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _default(value: Any) -> str:
    is_plain = isinstance(value, str | int | float | list | tuple)
    return f"`{json.dumps(value)}`" if is_plain and value != [] else ""


def _allowed(field: Any) -> str:
    if typing.get_origin(field.annotation) is typing.Literal:
        return ", ".join(f"`{choice}`" for choice in typing.get_args(field.annotation))
    bounds = [(sign, getattr(rule, key, None)) for key, sign in _BOUNDS.items() for rule in field.metadata]
    return ", ".join(f"{sign} {bound:,.10g}" for sign, bound in bounds if bound is not None and bound < 2**63)


def modules() -> Rows:
    yield "Slot", "Name", "Meaning"
    for slot, choices in CATALOGUE.items():
        yield from ((f"`{slot}`", f"`{name}`", choice.meaning) for name, choice in choices.items())


def words(kind: str) -> Rows:
    """Of the senses about an enemy only the target's are listed, since the other subjects have the same."""
    yield "Word", "Meaning"
    actions = {action.name for own in ACTIONS.values() for action in own}
    functions = {word.name for word in CORE if not isinstance(word, Sense)}
    for written, meaning in listings.primitives().items():
        subject = next((subject for subject in SUBJECTS if written.startswith(subject)), None)
        name = written.strip("(").split()[0]
        found = "actions" if name in actions else "functions" if name in functions else "senses"
        if (subject or found) == kind:
            yield f"`{written}`", meaning


def vocabularies() -> Rows:
    yield "Vocabulary", "Slot", "Frame", "Words"
    for name, recipes in VOCABULARIES.items():
        for slot, recipe in recipes.items():
            yield f"`{name}`", slot, f"`{recipe.frame}`", f"`{recipe.words}`"


_TABLES: dict[str, Any] = {
    "configuration": lambda *tables: settings(CONFIG, *tables),
    "robot": lambda *tables: settings(Design, *tables),
    "modules": modules,
    "words": words,
    "vocabularies": vocabularies,
}


def _table(request: str) -> str:
    name, *arguments = request.split()
    header, *rows = ("| " + " | ".join(row) + " |\n" for row in _TABLES[name](*arguments))
    return "".join([header, "|---" * (header.count("|") - 1) + "|\n", *rows])


def refreshed(text: str) -> str:
    return MARKED.sub(lambda found: found[1] + _table(found[2]) + found[3], text)


if __name__ == "__main__":
    for page in Path(__file__).parent.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        if refreshed(text) != text:
            page.write_text(refreshed(text), encoding="utf-8")
            print(f"Updated {page}")
