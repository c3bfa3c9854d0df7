"""Shortens a program for reading: dead branches go, and constants are folded.

The result computes the same, except that each `random` draws by its new place in the program.
"""

import math
from collections.abc import Iterator

import numpy as np

from gp.language import Action, Function, Language, Program, Token

_NEUTRAL = {"+": ((0.0,), (0.0,)), "-": (None, (0.0,)), "*": ((1.0,), (1.0,)), "/": (None, (1.0,))}
"""The left and the right argument that leave the other as it is."""


def simplify(program: Program, language: Language) -> Program:
    with np.errstate(all="ignore"):
        return _subtree(iter(program), language)


def _subtree(tokens: Iterator[Token], language: Language) -> Program:
    word = next(tokens)
    arguments = [_subtree(tokens, language) for _ in range(language.arity(word))]
    if not arguments:
        return (word,)
    return _shorter(str(word), arguments, language) or (
        word,
        *(token for part in arguments for token in part),
    )


def _shorter(word: str, arguments: list[Program], language: Language) -> Program | None:
    constants = [part[0] for part in arguments if isinstance(part[0], float)]
    primitive, first = language.primitives[word], arguments[0]
    if isinstance(primitive, Function) and len(constants) == len(arguments):
        result = np.empty(1)
        primitive.compute(*np.array(constants)[:, None], out=result)
        return (result.item(),) if math.isfinite(result.item()) else None
    if word == "sequence" and _is_plain(first, language):
        return arguments[1]
    if word == "iflessthan" and _is_plain(first + arguments[1], language):
        left, right, then, otherwise = arguments
        if isinstance(left[0], float) and isinstance(right[0], float):
            return then if left[0] < right[0] else otherwise
        return otherwise if left == right or then == otherwise else None
    if word in ("min", "max") and first == arguments[1] and _is_plain(first, language):
        return first
    if word in _NEUTRAL:
        left_neutral, right_neutral = _NEUTRAL[word]
        return arguments[1] if first == left_neutral else first if arguments[1] == right_neutral else None
    return None


def _is_plain(program: Program, language: Language) -> bool:
    """It makes no wish and draws no number."""
    words = [token for token in program if isinstance(token, str)]
    return not any(
        word in ("random", "execute") or isinstance(language.primitives[word], Action) for word in words
    )
