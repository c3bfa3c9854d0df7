"""What keeps a robot, or the champions of a run, from being exported."""

from collections.abc import Iterable, Mapping

from gp.language import Language, Program, Sense, Token
from gp.reader import read
from robot.design import Design
from robot.export.senses import JAVA_SENSES
from robot.task import TankTask
from robot.vocabulary import PLUGGED_IN, language_of
from robot.wiring import NETWORK

SLOTS = "movement", "radar", "gun"
MAX_NODES = 8000
"""Of a slot's program, or of all of a network's inputs. Each is one Java method, which may have 64 KB."""


def obstacles(design: Design) -> list[str]:
    """Each in a few words. With none, the robot exports."""
    return _obstacles(design, design.programs())


def obstacles_to_champions(task: TankTask) -> list[str]:
    """What may keep a champion of this task from being exported."""
    design, words = task.body.possibilities()
    return _obstacles(design, words)


def _obstacles(design: Design, words: Mapping[str, Program]) -> list[str]:
    written = {slot: words[slot] for slot in SLOTS if slot in words}
    driven = [slot for slot in design.network_slots() if slot not in written]
    modules = [slot for slot in SLOTS if slot not in (*written, *driven)]
    if design.selection != "nearest":
        modules.append("selection")
    found = [f'{slot} = "{getattr(design, slot)}" is written in Python' for slot in modules]
    if "destination" in words:
        found.append("destination is chosen in Python")
    if driven:
        written[NETWORK] = tuple(token for formula in design.network.formulas().values() for token in formula)
    for slot, tokens in written.items():
        if lacking := _lacking(tokens, language_of(slot)):
            found.append(f"{slot} reads {', '.join(lacking)}, which only Python can sense")
        if added := [name for name in PLUGGED_IN if name in tokens]:
            found.append(f"{slot} uses {', '.join(added)} from a plug-in")
        if len(tokens) > MAX_NODES:
            found.append(f"{slot} has {len(tokens):,} nodes, and Java takes {MAX_NODES:,} at most")
    return found


def _lacking(tokens: Iterable[Token], language: Language) -> list[str]:
    words = [language.primitives[token] for token in dict.fromkeys(tokens) if isinstance(token, str)]
    return [
        word.name
        for word in words
        if isinstance(word, Sense)
        and (
            _lacking(read(word.formula, language), language) if word.formula else word.name not in JAVA_SENSES
        )
    ]
