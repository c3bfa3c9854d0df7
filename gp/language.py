"""What a program is, and how the words of a language are declared."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

Token = str | float
Program = tuple[Token, ...]
"""A tree in prefix order: each token is the canonical name of a primitive, or a constant."""

MAX_SIZE = 20_000
"""The most nodes that a program may have."""
MAX_DEPTH = 200
"""The most brackets that may surround a node. A lone constant has depth 0."""


@dataclass(frozen=True)
class Function:
    """Computes a value from its arguments, element by element."""

    name: str
    arity: int
    meaning: str
    compute: Callable[..., object]
    """Called as `compute(*arguments, out=result)`, like a numpy ufunc. It leaves the arguments unchanged."""


@dataclass(frozen=True)
class Form:
    """Has a meaning that only the interpreter can give: `sequence`, `iflessthan`, `random`, `execute`."""

    name: str
    arity: int
    meaning: str


@dataclass(frozen=True)
class Sense:
    """A value read from outside. With a `formula`, it is derived from other senses instead."""

    name: str
    meaning: str
    formula: str | None = None
    arity: int = field(default=0, init=False)


@dataclass(frozen=True)
class Action:
    """Makes wishes, and returns its argument, or 0 if it takes none.

    `wishes` maps a channel to a formula over senses and `x`, the argument.
    """

    name: str
    arity: int
    meaning: str
    wishes: Mapping[str, str]


Primitive = Function | Form | Sense | Action


class Language:
    """A set of primitives, found by name or by another spelling, in any letter case."""

    def __init__(self, primitives: Iterable[Primitive], spellings: Mapping[str, str] | None = None) -> None:
        self.primitives = {primitive.name: primitive for primitive in primitives}
        names = {**(spellings or {}), **{name: name for name in self.primitives}}
        self.spellings = {
            spelling.lower(): self.primitives[name]
            for spelling, name in names.items()
            if name in self.primitives
        }

    def find(self, spelling: str) -> Primitive | None:
        return self.spellings.get(spelling.lower())

    def arity(self, token: Token) -> int:
        return self.primitives[token].arity if isinstance(token, str) else 0
