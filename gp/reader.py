"""Reads a program from its text."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from gp.language import MAX_DEPTH, MAX_SIZE, Language, Primitive, Program, Token
from gp.spelling import did_you_mean

MAX_LENGTH = 5_000_000
"""The most characters that a program's text may have, comments included."""

_LEXEME = re.compile(r";[^\r\n]*|[()]|[^\s();]+")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


class ProgramError(ValueError):
    """A text is not a program. The message names the place and the cause."""


@dataclass
class _Call:
    bracket: re.Match[str]
    primitive: Primitive
    arguments: int = 0


def read(text: str, language: Language) -> Program:
    if len(text) > MAX_LENGTH:
        raise ProgramError(f"the program is longer than {MAX_LENGTH:,} characters")
    lexemes = (lexeme for lexeme in _LEXEME.finditer(text) if not lexeme[0].startswith(";"))
    program = _expression(lexemes, language)
    surplus = next(lexemes, None)
    # The Aalborg report prints a program with one closing bracket too many.
    if surplus and surplus[0] == ")" and len(program) > 1:
        surplus = next(lexemes, None)
    if surplus and surplus[0] == ")":
        raise _error(surplus, 'this ")" closes nothing')
    if surplus:
        raise _error(surplus, 'the program has already ended. Join two expressions with "(sequence A B)"')
    return program


def _expression(lexemes: Iterator[re.Match[str]], language: Language) -> Program:
    tokens: list[Token] = []
    calls: list[_Call] = []
    for lexeme in lexemes:
        if lexeme[0] == ")":
            if not calls:
                raise _error(lexeme, 'this ")" closes nothing')
            call = calls.pop()
            if call.arguments < call.primitive.arity:
                raise _error(call.bracket, f"{_takes(call.primitive)}, but has {call.arguments}")
        else:
            if len(tokens) == MAX_SIZE:
                raise _error(lexeme, f"the program has more than {MAX_SIZE:,} nodes")
            if len(calls) > MAX_DEPTH:
                raise _error(lexeme, f"the program is nested more than {MAX_DEPTH} deep")
            if calls:
                calls[-1].arguments += 1
                if calls[-1].arguments > calls[-1].primitive.arity:
                    raise _error(lexeme, f'expected ")", since {_takes(calls[-1].primitive)}')
            if lexeme[0] == "(":
                calls.append(_Call(lexeme, _called(lexeme, next(lexemes, None), language)))
                tokens.append(calls[-1].primitive.name)
            else:
                tokens.append(_leaf(lexeme, language))
        if not calls:
            return tuple(tokens)
    if calls:
        raise _error(calls[-1].bracket, 'this "(" is never closed')
    raise ProgramError("the program is empty")


def _called(bracket: re.Match[str], name: re.Match[str] | None, language: Language) -> Primitive:
    if name is None or name[0] in ("(", ")") or _NUMBER.fullmatch(name[0]):
        raise _error(name or bracket, 'expected a name after "("')
    return _primitive(name, language)


def _leaf(lexeme: re.Match[str], language: Language) -> Token:
    if _NUMBER.fullmatch(lexeme[0]):
        if not math.isfinite(number := float(lexeme[0])):
            raise _error(lexeme, "this number is too large")
        return number
    primitive = _primitive(lexeme, language)
    if primitive.arity:
        raise _error(lexeme, f'{_takes(primitive)}. Write it as "({primitive.name} ...)"')
    return primitive.name


def _primitive(lexeme: re.Match[str], language: Language) -> Primitive:
    if primitive := language.find(lexeme[0]):
        return primitive
    shown = lexeme[0] if len(lexeme[0]) <= 40 else lexeme[0][:40] + "..."
    hint = did_you_mean(shown.lower(), {spelling: word.name for spelling, word in language.spellings.items()})
    raise _error(lexeme, f'unknown name "{repr(shown)[1:-1]}"{hint and ". " + hint}')


def _takes(primitive: Primitive) -> str:
    count = {0: "no arguments", 1: "1 argument"}.get(primitive.arity, f"{primitive.arity} arguments")
    return f'"{primitive.name}" takes {count}'


def _error(lexeme: re.Match[str], cause: str) -> ProgramError:
    text, start = lexeme.string, lexeme.start()
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    place = f"line {line}, column {column}" if "\n" in text.rstrip() else f"column {column}"
    return ProgramError(f"{place}: {cause}")
