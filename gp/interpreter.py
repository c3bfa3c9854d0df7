"""Runs a whole population of programs at once, each on its own rows."""

from collections.abc import Callable, Sequence

import numpy as np

from gp.graph import VALUE
from gp.language import Language, Program
from gp.layout import Draw, Layout, Workspace
from gp.plan import Plan

PASS_SIZE = 2**22
"""Rows are run in passes of about this many values, which bounds the register file."""


class Interpreter:
    """A row's result depends only on its program, its senses and its draws, to the last bit."""

    def __init__(self, programs: Sequence[Program], language: Language, *, value: bool = False) -> None:
        self._plan = Plan(programs, language, value)
        self.senses = set(self._plan.senses)
        """The raw senses that can affect a result."""
        self.channels = set(self._plan.outputs) - {VALUE}
        """The channels on which some program may wish."""
        self._workspace = Workspace()
        self.bind(np.empty(0, dtype=np.intp))

    def bind(self, program_of_row: np.ndarray) -> None:
        """Say which program each row runs, until the next `bind`. Shape [row], in any order."""
        plan = self._plan
        program_of_row = np.asarray(program_of_row, dtype=np.intp)
        self._count = count = len(program_of_row)
        present = np.bincount(program_of_row, minlength=len(plan.sizes)) > 0
        if len(present) > len(plan.sizes):
            raise ValueError(f"a row asks for program {len(present) - 1}, but there are {len(plan.sizes)}")
        is_read = np.zeros(len(plan.senses), dtype=bool)
        is_read[plan.cell_sense[present[plan.cell_program[slice(*plan.stage_starts[1:3])]]]] = True
        self._read = [plan.senses[sense] for sense in is_read.nonzero()[0]]
        self._readings = np.empty(len(self._read) * count)
        sense_starts = (np.cumsum(is_read) - 1) * count

        self._passes: list[Layout] = []
        if count and plan.outputs:
            # numpy sorts small integer types by radix, in linear time.
            rows = np.argsort(program_of_row.astype(np.min_scalar_type(len(present))), kind="stable")
            work = np.cumsum(plan.sizes[program_of_row[rows]])
            cuts = np.searchsorted(work, np.arange(PASS_SIZE, work[-1], PASS_SIZE))
            self._passes = [
                Layout(plan, part, program_of_row[part], sense_starts, self._workspace)
                for part in np.split(rows, cuts)
                if len(part)
            ]
        if len(self._passes) == 1:
            (only,) = self._passes
            only.load_constants()
            self._outputs = np.empty_like(only.outputs)
            self._outputs[:, only.rows] = only.outputs

    def run(self, sense: Callable[[str], np.ndarray], draw: Draw) -> dict[str, np.ndarray]:
        """Run each row's program once.

        `sense(name)` gives a raw sense, shape [row]. `draw(rows, purposes)` gives a number in [0, 1)
        for each element of its broadcast arguments; a purpose is the position of a `random` in its
        program. The result maps each of `channels` to the first wish on it, shape [row], with NaN
        for no wish and 0 for one that is not finite. With `value=True` it also has the key "value".
        """
        results = self._results([sense(name) for name in self._read], draw)
        return dict(zip(self._plan.outputs, results, strict=False))

    def _results(self, senses: Sequence[np.ndarray], draw: Draw) -> np.ndarray:
        if len(self._passes) == 1 and self._passes[0].is_one_block:
            return self._passes[0].run_one_block(senses, draw)
        if senses:
            np.concatenate(senses, out=self._readings)
        if len(self._passes) == 1:
            return self._passes[0].run(self._readings, draw).take(self._outputs, mode="clip")
        results = np.empty((len(self._plan.outputs), self._count))
        for layout in self._passes:
            layout.load_constants()
            results[:, layout.rows] = layout.run(self._readings, draw).take(layout.outputs)
        return results
