"""A stack drives many tanks. Each is a row, and the row is the last axis of every array.

An enemy of a row is a column: `enemy * rows + row` indexes a flattened [enemy, row] array.
"""

import numpy as np

from sim.arrays import Array


class PerRow:
    """Follows the batch as finished battles leave it. Large arrays avoid the copy: see `Own.slot`."""

    def keep(self, rows: Array) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(self, name, value.take(rows, axis=-1))
            elif isinstance(value, PerRow):
                value.keep(rows)


def total(values: Array) -> Array:
    """Sum over the first axis in order. For a batch of one, numpy would sum pairwise and round otherwise."""
    return (
        np.add.reduce(values, axis=0) if values.size > len(values) else np.add.accumulate(values, axis=0)[-1]
    )


def first_least(values: Array) -> Array:
    """`argmin` over a short first axis, but several times as fast."""
    above = values > np.minimum.reduce(values, axis=0)
    index, passed = np.zeros(values.shape[1:], np.uint8), above[0]
    for following in above[1:]:
        index += passed.view(np.uint8)
        passed = passed & following
    return index.astype(np.intp)
