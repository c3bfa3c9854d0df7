"""Small array helpers. They avoid numpy's Python wrappers, whose overhead rules a nearly empty batch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

Array = np.ndarray
Rows = TypeVar("Rows", bound=NamedTuple)
"""A named tuple of equally long columns."""

NOBODY = np.empty(0, np.intp)
_FEW = 300


def which(mask: Array) -> Array:
    """Flat indexes of the true elements."""
    return mask.ravel().nonzero()[0]


def clamp(value: Array, low: float, high: float = np.inf) -> Array:
    """On long arrays this is thrice as fast as `np.maximum` with a number."""
    return value.clip(low, high)


def constants(*numbers: float, dtype: type = np.float64) -> list[Array]:
    """For hot formulas: numpy takes as long to convert a Python number as to run a small operation."""
    return [np.array(number, dtype) for number in numbers]


def polynomial(terms: Sequence[Array], x: Array) -> Array:
    """Highest power first."""
    value = x * terms[0]
    for term in terms[1:-1]:
        value += term
        value *= x
    value += terms[-1]
    return value


def no_rows(kind: type[Rows]) -> Rows:
    return kind._make(NOBODY for _ in kind._fields)


def select(rows: Rows, chosen: Array) -> Rows:
    """`chosen` holds places. A mask would be several times as slow: pass it through `which`."""
    return rows._make([column[chosen] for column in rows])


def joined(first: Rows, *more: Rows) -> Rows:
    filled: Sequence[Rows] = [rows for rows in (first, *more) if len(rows[0])] or [first]
    if len(filled) == 1:
        return filled[0]
    return first._make([np.concatenate(columns) for columns in zip(*filled, strict=True)])


def one_per_group(groups: Array) -> Iterator[Array]:
    """Yield the places of each group's first item, then of its second, and so on. `groups` is sorted."""
    continues = np.zeros(groups.size + 1, bool)
    np.equal(groups[1:], groups[:-1], out=continues[1:-1])
    positions = which(~continues[:-1])
    while positions.size:
        yield positions
        positions = positions + 1
        positions = positions[continues[positions]]


def sort_stably(values: Array, limit: int) -> tuple[Array, Array]:
    """Whole numbers below `limit` in order, and the place that each came from.

    numpy's `sort` uses SIMD and its stable `argsort` does not, so each place rides in its value's low bits.
    """
    if values.size < _FEW:
        places = values.argsort(kind="stable")
        return values[places], places
    bits = values.size.bit_length()
    keys: Array = values.astype(np.int32 if limit << bits < 2**31 else np.int64)
    keys <<= bits
    keys |= np.arange(keys.size, dtype=keys.dtype)
    keys.sort()
    return (keys >> bits).astype(np.intp), (keys & (1 << bits) - 1).astype(np.intp)


def keep_freed_memory() -> None:
    """Stop glibc from handing each large temporary back to the system, and faulting it in again.

    Freeing one big block raises its thresholds for good. Other allocators are unaffected.
    """
    np.empty(31 * 2**20, np.uint8)
