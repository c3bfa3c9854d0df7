"""Lays a plan out in memory for given rows, as a list of ready-made numpy calls."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from gp.plan import Plan
from gp.ragged import ranges_from, starts_of

Draw = Callable[[np.ndarray, np.ndarray], np.ndarray]

_BLOCK_OVERHEAD = 3
"""Gathering a block costs as much as this many more elements in it."""
_WIDE = 1024
"""From this width on, a call for each register is cheaper than gathering the operands."""


class Workspace:
    """Memory that layouts take turns to use. Fresh memory would fault in page by page on each `bind`."""

    def __init__(self) -> None:
        self._memory = np.empty(0)

    def borrow(self, size: int) -> np.ndarray:
        if size > self._memory.size:
            self._memory = np.empty(size + size // 2)
        return self._memory[:size]


class Layout:
    """Each program's rows are cut into *blocks* of one width, the last padded by repeating a row.
    A *register* holds one cell for one block, so the register file has shape [register, width].
    """

    def __init__(
        self, plan: Plan, rows: np.ndarray, program: np.ndarray, sense_starts: np.ndarray, memory: Workspace
    ) -> None:
        """`rows` and their `program` are sorted by program. `sense_starts` has shape [sense], and
        says where each begins in the readings that `run` gets."""
        counts = np.bincount(program, minlength=len(plan.sizes))
        width = _best_width(counts, plan.sizes)
        blocks = -(-counts // width)
        first_block, first_row = starts_of(blocks), starts_of(counts)
        block_program = np.repeat(np.arange(len(blocks)), blocks)
        in_program = (np.arange(len(block_program)) - first_block[block_program])[:, None] * width
        in_program = np.minimum(in_program + np.arange(width), counts[block_program, None] - 1)
        block_rows = rows[first_row[block_program, None] + in_program]

        cell_blocks = blocks[plan.cell_program]
        first_register = starts_of(cell_blocks)
        starts = first_register[plan.stage_starts].tolist()
        operands = ranges_from(first_register[plan.operand_cell], blocks[plan.operand_program])
        spans = list(zip(plan.steps, starts[3:], starts[4:], strict=False))
        gathered = max((step.arity * (end - start) for step, start, end in spans), default=0)
        space = memory.borrow((starts[-1] + gathered) * width).reshape(-1, width)
        registers, scratch = space[: starts[-1]], space[starts[-1] :]
        self._file = registers.ravel()
        self._constants, self._senses, self._draws = (registers[starts[i] : starts[i + 1]] for i in range(3))

        constants, senses, draws = (slice(*plan.stage_starts[i : i + 2]) for i in range(3))

        def rows_of(cells: slice) -> np.ndarray:
            return block_rows.take(ranges_from(first_block[plan.cell_program[cells]], cell_blocks[cells]), 0)

        self._constant_values = np.repeat(plan.cell_constant, cell_blocks[constants])[:, None]
        self._readings = rows_of(senses)
        self._readings += np.repeat(sense_starts[plan.cell_sense], cell_blocks[senses])[:, None]
        self._draw_rows = rows_of(draws)
        self._purposes = np.repeat(plan.cell_purpose, cell_blocks[draws])[:, None]
        self.rows = rows
        self.is_one_block = len(block_program) == 1 and width == len(rows)
        """If it has all rows, too, then each register is simply a value for every row."""
        self._output_registers = first_register[plan.output_cells][:, program[0]]
        self._registers = registers
        self.outputs = first_register[plan.output_cells][:, program] * width
        """Shape [output, row]: where each result lies in the flat register file."""
        self.outputs += np.arange(len(rows)) - first_row[program]

        self.calls: list[Callable[[], object]] = []
        used = 0
        for (kernel, arity), start, end in spans:
            if start == end:
                continue
            sources = operands[used : (used := used + arity * (end - start))]
            if end - start == 1 or width >= _WIDE:
                for target, own in enumerate(sources.reshape(arity, -1).T.tolist(), start):
                    self.calls.append(partial(kernel, *[registers[i] for i in own], out=registers[target]))
            else:
                arguments = scratch[: len(sources)]
                # The default mode would check the indices and copy the result once more.
                self.calls.append(partial(registers.take, sources, 0, arguments, "clip"))
                out = self._file[start * width : end * width]
                self.calls.append(partial(kernel, *arguments.reshape(arity, -1), out=out))

    def load_constants(self) -> None:
        self._constants[...] = self._constant_values

    def run(self, readings: np.ndarray, draw: Draw) -> np.ndarray:
        """The flat register file, after all steps."""
        readings.take(self._readings, None, self._senses, "clip")
        self._compute(draw)
        return self._file

    def run_one_block(self, senses: Sequence[np.ndarray], draw: Draw) -> np.ndarray:
        """The results, shape [output, row], with nothing gathered on the way in or out."""
        if senses:
            np.concatenate(senses, out=self._senses.ravel())
        self._compute(draw)
        return self._registers.take(self._output_registers, axis=0)

    def _compute(self, draw: Draw) -> None:
        if self._draws.size:
            self._draws[...] = draw(self._draw_rows, self._purposes)
        with np.errstate(all="ignore"):
            for call in self.calls:
                call()


def _best_width(counts: np.ndarray, sizes: np.ndarray) -> int:
    """Wide blocks waste work on padding, and narrow ones on gathering."""
    most = int(counts.max())
    widths = np.array([most, *(2**power for power in range(most.bit_length()))])
    present = counts.nonzero()[0]
    registers = -(-counts[present] // widths[:, None]) @ sizes[present]
    return int(widths[np.argmin(registers * (widths + _BLOCK_OVERHEAD))])
