"""Makes and alters single trees with DEAP's operators."""

import math
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias

import deap.gp
import deap.tools.selection

from gp.language import Program
from gp.task import TreeSpace

Node: TypeAlias = deap.gp.Primitive | deap.gp.Terminal

ATTEMPTS = 10
"""How often an operator tries for a child that is new and within the limits."""

# One type throughout: DEAP's typed crossover is not reproducible between processes.
_TYPE = object
_HANDLE = deap.gp.Primitive("handle", [_TYPE], _TYPE)
_DEAP_IN_USE = threading.RLock()


@contextmanager
def deap_draws_from(rng: random.Random) -> Iterator[None]:
    """Point DEAP at `rng`. Seeding the global stream instead would let any other thread disturb it."""
    with _DEAP_IN_USE:
        before = deap.gp.random, deap.tools.selection.random
        deap.gp.random = deap.tools.selection.random = rng
        try:
            yield
        finally:
            deap.gp.random, deap.tools.selection.random = before


class Variation:
    """The operators for one tree of a genome. Call them inside `deap_draws_from`."""

    def __init__(self, space: TreeSpace, max_size: int, max_depth: int) -> None:
        self._max_size = max_size
        self._max_depth = max_depth
        self._nodes: dict[str, Node] = {
            name: deap.gp.Primitive(name, [_TYPE] * word.arity, _TYPE) if word.arity else _leaf(name)
            for name, word in space.language.primitives.items()
        }
        self._words = deap.gp.PrimitiveSet("words", 0)
        self._by_arity: dict[int, list[str | float]] = {0: []}
        for word in dict.fromkeys(space.words):
            if word not in self._nodes:
                raise ValueError(f'the language has no primitive "{word}"')
            arity = self._nodes[word].arity
            self._by_arity.setdefault(arity, []).append(word)
            if arity:
                self._words.addPrimitive(None, arity, name=word)
        self._by_arity[0] += map(float, space.constants)
        for token in self._by_arity[0]:
            self._words.addTerminal(token)
        if not (self._words.prims_count and self._words.terms_count):
            raise ValueError("breeding needs a word that takes arguments, and a constant or a word without")

    def random_tree(self, min_depth: int, depth: int, full: bool) -> Program:
        """A tree by Koza's full or grow method, made shallower for as long as it is too big."""
        while True:
            nodes = (
                deap.gp.genFull(self._words, depth, depth)
                if full
                else deap.gp.genGrow(self._words, min(min_depth, depth), depth)
            )
            if len(nodes) <= self._max_size:
                return _program(nodes)
            depth -= 1

    def cross(self, mother: Program, father: Program) -> Program:
        """`mother`, with one subtree replaced by one of `father`."""
        # DEAP never picks the root, so both trees hang from a handle.
        receiver, donor = [_HANDLE, *self._tree(mother)], [_HANDLE, *self._tree(father)]

        def child() -> deap.gp.PrimitiveTree:
            crossed, _ = deap.gp.cxOnePoint(deap.gp.PrimitiveTree(receiver), deap.gp.PrimitiveTree(donor))
            return deap.gp.PrimitiveTree(crossed[1:])

        return self._first_acceptable(child, mother)

    def regrow(self, parent: Program, depth: tuple[int, int]) -> Program:
        """`parent`, with one subtree replaced by a random one."""
        grow = partial(deap.gp.genGrow, min_=depth[0], max_=depth[1])
        return self._first_acceptable(
            lambda: deap.gp.mutUniform(self._tree(parent), grow, self._words)[0], parent
        )

    def tweak(self, parent: Program, rng: random.Random) -> Program:
        """`parent`, with one constant nudged or one node swapped for another of its arity."""
        constants = [place for place, token in enumerate(parent) if not isinstance(token, str)]
        for _ in range(ATTEMPTS):
            new: str | float
            if constants and rng.random() < 0.5:
                place = rng.choice(constants)
                new = _nudged(float(parent[place]), rng)
            else:
                place = rng.randrange(len(parent))
                old = parent[place]
                arity = self._nodes[old].arity if isinstance(old, str) else 0
                new = rng.choice(self._by_arity.get(arity, [old]))
            if new != parent[place]:
                return (*parent[:place], new, *parent[place + 1 :])
        return parent

    def _first_acceptable(self, make_child: Callable[[], deap.gp.PrimitiveTree], parent: Program) -> Program:
        """A parent past the limits, as a founder may be, has children that are no further past them."""
        for _ in range(ATTEMPTS):
            tree = make_child()
            if len(tree) > max(self._max_size, len(parent)):
                continue
            if tree.height > self._max_depth and tree.height > self._tree(parent).height:
                continue
            if (child := _program(tree)) != parent:
                return child
        return parent

    def _tree(self, program: Program) -> deap.gp.PrimitiveTree:
        nodes = self._nodes
        return deap.gp.PrimitiveTree([nodes[t] if isinstance(t, str) else _leaf(t) for t in program])


def _leaf(token: str | float) -> deap.gp.Terminal:
    return deap.gp.Terminal(token, False, _TYPE)


def _program(nodes: list[Node]) -> Program:
    return tuple([node.value if isinstance(node, deap.gp.Terminal) else node.name for node in nodes])


def _nudged(constant: float, rng: random.Random) -> float:
    """A fine or a coarse step in proportion to the constant, kept to four digits for the reader's sake."""
    step = rng.gauss(0.0, rng.choice((0.05, 0.3))) * (abs(constant) or 1.0)
    nudged = float(f"{constant + step:.4g}")
    return nudged if math.isfinite(nudged) else constant
