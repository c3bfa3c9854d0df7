"""What there is to choose from."""

import re

from aalbot.config import presets
from robot.files import built_in_robots
from robot.modules.catalogue import CATALOGUE, PROGRAM_MODULES
from robot.vocabulary import language_of


def modules() -> dict[str, str]:
    return {
        f'{slot} = "{name}"': choice.meaning
        for slot, choices in CATALOGUE.items()
        for name, choice in choices.items()
    }


def primitives() -> dict[str, str]:
    """Each as it is written, with its meaning and, if not all have it, its slots."""
    listed = {}
    for language in map(language_of, PROGRAM_MODULES):
        for name, primitive in language.primitives.items():
            slots = [slot for slot in PROGRAM_MODULES if name in language_of(slot).primitives]
            only = f" ({', '.join(slots)} only)" if len(slots) < len(PROGRAM_MODULES) else ""
            written = f"({name} {' '.join('abcd'[: primitive.arity])})" if primitive.arity else name
            listed[re.sub(r"^enemy\d_", "enemyN_", written)] = primitive.meaning + only
    return listed


def everything() -> dict[str, dict[str, str]]:
    return {
        "presets": presets(),
        "robots": built_in_robots(),
        "modules": modules(),
        "primitives": primitives(),
    }
