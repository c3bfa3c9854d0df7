"""Writes a program as text that reads back bit for bit."""

from gp.language import Language, Program, Sense, Token

WIDTH = 72
"""`indent` keeps an expression on one line if it is no longer than this."""


def write(program: Program, language: Language) -> str:
    """The program on one line."""
    return _lines(program, language, width=None)[0]


def indent(program: Program, language: Language) -> str:
    """The program with each argument of a long expression on a line of its own."""
    return "\n".join(_lines(program, language, WIDTH))


def _lines(program: Program, language: Language, width: int | None) -> list[str]:
    written: list[list[str]] = []
    for token in reversed(program):
        arguments = [written.pop() for _ in range(language.arity(token))]
        if not arguments:
            written.append([_leaf(token, language)])
            continue
        lines = [line for argument in arguments for line in argument]
        if width is None or (len(lines) == len(arguments) and len(" ".join([str(token), *lines])) < width):
            written.append([f"({token} {' '.join(lines)})"])
        else:
            lines[-1] += ")"
            written.append([f"({token}", *(f"  {line}" for line in lines)])
    return written.pop()


def _leaf(token: Token, language: Language) -> str:
    if not isinstance(token, str):
        return repr(float(token)).removesuffix(".0")
    return token if isinstance(language.primitives[token], Sense) else f"({token})"
