"""Turns programs into one graph of pure expressions: wishes become values, constants are folded,
and equal expressions are one node."""

import copy
import functools
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from gp import kernels
from gp.language import Action, Function, Language, Program, Sense
from gp.reader import read

VALUE = "value"
"""The output that holds a program's own value."""

CONSTANT, SENSE, DRAW = "(constant)", "(sense)", "(draw)"
"""The kinds of leaf. No primitive can have such a name."""
_FINITE, _ARGUMENT = "(finite)", "(argument)"


class Node(NamedTuple):
    operation: str
    arguments: tuple[int, ...] = ()
    """Numbers of earlier nodes."""
    detail: str | int = ""
    """A constant in hexadecimal, which tells 0 from -0; a sense's name; or a draw's purpose."""


class _Expression(NamedTuple):
    word: str
    value: int
    arguments: list["_Expression"]
    has_effects: bool


class Graph:
    def __init__(self, language: Language) -> None:
        self.nodes: list[Node] = []
        self.constants: dict[int, float] = {}
        self.kernels: dict[str, Callable[..., object]] = {
            "iflessthan": kernels.select,
            "random": kernels.random,
            _FINITE: kernels.finite_or_zero,
            **{w.name: w.compute for w in language.primitives.values() if isinstance(w, Function)},
        }
        self._language = language
        self._numbers: dict[Node, int] = {}
        self._senses: dict[str, int] = {}
        # In the formula of a wish, `x` is the argument, even if the language has a sense of that name.
        self._wish_language = copy.copy(language)
        self._wish_language.spellings = language.spellings | {"x": Sense(_ARGUMENT, "")}
        self._read = functools.cache(read)
        self._zero = self._constant(0.0)
        self.no_wish = self._constant(math.nan)

    def add(self, program: Program, value: bool) -> dict[str, int]:
        """The node of the first wish on each channel that may get one, and of `VALUE` if asked for."""
        with np.errstate(all="ignore"):
            root = self._expression(program)
            wishes = self._first_wishes(root, {})
            outputs = {channel: node for channel, node in wishes.items() if node != self.no_wish}
            return outputs | ({VALUE: self._apply(_FINITE, root.value)} if value else {})

    def _expression(self, program: Program, x: int | None = None) -> _Expression:
        stack: list[_Expression] = []
        for position in reversed(range(len(program))):
            token = program[position]
            if not isinstance(token, str):
                stack.append(_Expression(CONSTANT, self._constant(token), [], False))
                continue
            if token == _ARGUMENT and x is not None:
                stack.append(_Expression(token, x, [], False))
                continue
            word = self._language.primitives[token]
            if isinstance(word, Sense):
                stack.append(_Expression(token, self._sense(word), [], False))
                continue
            arguments = [stack.pop() for _ in range(word.arity)]
            values = [argument.value for argument in arguments]
            acts = isinstance(word, Action) or token == "execute"
            if acts or token == "sequence":
                value = values[-1] if values else self._zero
            elif token == "iflessthan":
                value = self._choose(*values)
            elif token == "random":
                value = self._apply(token, *values, self._node(Node(DRAW, (), position)))
            else:
                value = self._apply(token, *values)
            has_effects = acts or any(argument.has_effects for argument in arguments)
            stack.append(_Expression(token, value, arguments, has_effects))
        return stack.pop()

    def _first_wishes(self, expression: _Expression, later: Mapping[str, int]) -> Mapping[str, int]:
        """The first wishes of running `expression`, and then code whose first wishes are `later`.

        Working backwards, an earlier wish simply overwrites a later one.
        """
        if not expression.has_effects:
            return later
        word, arguments = self._language.primitives[expression.word], expression.arguments
        if isinstance(word, Action):
            later = {**later} | {
                channel: self._apply(_FINITE, self._formula(formula, self._wish_language, expression.value))
                for channel, formula in word.wishes.items()
            }
        elif word.name == "execute":
            later = {}
        elif word.name == "iflessthan":
            a, b = arguments = arguments[:2]
            then = self._first_wishes(expression.arguments[2], later)
            otherwise = self._first_wishes(expression.arguments[3], later)
            later = {
                channel: self._choose(
                    a.value, b.value, then.get(channel, self.no_wish), otherwise.get(channel, self.no_wish)
                )
                for channel in {**then, **otherwise}
            }
        for argument in reversed(arguments):
            later = self._first_wishes(argument, later)
        return later

    def _sense(self, sense: Sense) -> int:
        if sense.name not in self._senses:
            self._senses[sense.name] = (
                self._node(Node(SENSE, (), sense.name))
                if sense.formula is None
                else self._formula(sense.formula, self._language)
            )
        return self._senses[sense.name]

    def _formula(self, text: str, language: Language, x: int | None = None) -> int:
        expression = self._expression(formula := self._read(text, language), x)
        if expression.has_effects or "random" in formula:
            raise ValueError(f"a formula may neither act nor draw random numbers: {text}")
        return expression.value

    def _choose(self, a: int, b: int, then: int, otherwise: int) -> int:
        if then == otherwise or a == b:
            return otherwise
        if a in self.constants and b in self.constants:
            return then if self.constants[a] < self.constants[b] else otherwise
        return self._apply("iflessthan", a, b, then, otherwise)

    def _apply(self, operation: str, *arguments: int) -> int:
        node = Node(operation, arguments)
        if node not in self._numbers and all(argument in self.constants for argument in arguments):
            # With the very kernel that would run later, so that folding changes no bit.
            folded = np.empty(1)
            self.kernels[operation](*[np.array([self.constants[a]]) for a in arguments], out=folded)
            self._numbers[node] = self._constant(folded.item())
        return self._node(node)

    def _constant(self, value: float) -> int:
        number = self._node(Node(CONSTANT, (), float(value).hex()))
        self.constants[number] = float(value)
        return number

    def _node(self, node: Node) -> int:
        number = self._numbers.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number
