"""Orders the nodes of all programs into few steps, each of which applies one operation to many nodes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from gp.graph import CONSTANT, DRAW, SENSE, Graph, Node
from gp.language import Language, Program

_LEAVES = (CONSTANT, SENSE, DRAW)
_URGENCY_POWER = 8
"""High, so that a few nodes on long paths outweigh many on short ones. That gives the fewest steps."""


class Step(NamedTuple):
    kernel: Callable[..., object]
    arity: int


class Plan:
    """A *cell* is a node of one program. Cells are ordered by stage: constants, senses, draws, then
    the steps. An *operand* is an argument of a cell. Operands are ordered by step, argument and cell.
    """

    def __init__(self, programs: Sequence[Program], language: Language, value: bool) -> None:
        graph = Graph(language)
        outputs = [graph.add(program, value) for program in programs]
        self.outputs = sorted(set().union(*outputs))
        roots = [[found.get(name, graph.no_wish) for name in self.outputs] for found in outputs]
        needed = [_needed_for(own_roots, graph.nodes) for own_roots in roots]
        live = sorted(set().union(*needed))
        stages = [[n for n in live if graph.nodes[n].operation == leaf] for leaf in _LEAVES]
        stages += _schedule(live, graph.nodes)

        firsts = [graph.nodes[stage[0]] for stage in stages[len(_LEAVES) :]]
        self.steps = [Step(graph.kernels[node.operation], len(node.arguments)) for node in firsts]
        self.senses = [str(graph.nodes[number].detail) for number in stages[1]]
        self.sizes = np.array([len(own) for own in needed], dtype=np.intp)
        """Shape [program]: its number of cells."""

        # A cell's key is (place of its node in stage order) * programs + program.
        order = list(chain.from_iterable(stages))
        place = np.zeros(len(graph.nodes), dtype=np.intp)
        place[order] = np.arange(len(order))
        count = len(programs)
        nodes = np.fromiter(chain.from_iterable(needed), dtype=np.intp)
        keys = np.sort(place[nodes] * count + np.repeat(np.arange(count), self.sizes))

        def cells(nodes: np.ndarray, program: np.ndarray) -> np.ndarray:
            return np.searchsorted(keys, place[nodes] * count + program)

        cell_place, self.cell_program = np.divmod(keys, count)
        first_places = np.cumsum([0, *map(len, stages)])
        self.stage_starts = np.searchsorted(cell_place, first_places)
        """The first cell of each stage, and the end."""
        self.output_cells = cells(
            np.array(roots, dtype=np.intp).reshape(count, len(self.outputs)).T, np.arange(count)
        )
        """Shape [output, program]."""

        in_stage = [
            (stage, cell_place[start:end] - first, self.cell_program[start:end])
            for stage, first, start, end in zip(
                stages, first_places, self.stage_starts, self.stage_starts[1:], strict=False
            )
        ]
        (constants, which_constant, _), (_, self.cell_sense, _), (draws, which_draw, _), *steps = in_stage
        self.cell_constant = np.array([graph.constants[number] for number in constants])[which_constant]
        self.cell_purpose = np.array([graph.nodes[n].detail for n in draws], dtype=np.int64)[which_draw]
        operands = [
            cells(np.array([graph.nodes[number].arguments for number in stage])[which].T, program).ravel()
            for stage, which, program in steps
        ]
        self.operand_cell = np.concatenate([np.empty(0, dtype=np.intp), *operands])
        self.operand_program = self.cell_program[self.operand_cell]


def _needed_for(roots: list[int], nodes: list[Node]) -> set[int]:
    needed, waiting = set(roots), list(roots)
    while waiting:
        for argument in nodes[waiting.pop()].arguments:
            if argument not in needed:
                needed.add(argument)
                waiting.append(argument)
    return needed


def _schedule(live: list[int], nodes: list[Node]) -> list[list[int]]:
    """Group the inner nodes. Each time, run the operation whose ready nodes have the longest way to go."""
    inner = [number for number in live if nodes[number].arguments]
    users: dict[int, list[int]] = {number: [] for number in inner}
    missing = dict.fromkeys(inner, 0)
    way_to_go = dict.fromkeys(inner, 1)
    for number in reversed(inner):
        for argument in nodes[number].arguments:
            if argument in users:
                users[argument].append(number)
                missing[number] += 1
                way_to_go[argument] = max(way_to_go[argument], way_to_go[number] + 1)

    ready: dict[str, list[int]] = defaultdict(list)
    urgency: dict[str, int] = defaultdict(int)

    def make_ready(number: int) -> None:
        ready[nodes[number].operation].append(number)
        urgency[nodes[number].operation] += way_to_go[number] ** _URGENCY_POWER

    for number in inner:
        if not missing[number]:
            make_ready(number)
    groups = []
    while ready:
        operation = max(ready, key=urgency.__getitem__)
        del urgency[operation]
        groups.append(ready.pop(operation))
        for number in groups[-1]:
            for user in users[number]:
                missing[user] -= 1
                if not missing[user]:
                    make_ready(user)
    return groups
