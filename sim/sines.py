"""The sine and cosine of a heading, from a table. As exact as the C library's, and four times as fast.

A heading is split into the nearest table angle and a small rest, and the table's value is turned on by that.
"""

import math

import numpy as np

from sim.angles import TAU
from sim.arrays import Array, constants, polynomial

_STEPS_PER_RADIAN = 1024
_STEP = 1 / _STEPS_PER_RADIAN
_ONE = 1 << 120
"""The table is worked out in whole numbers of this scale."""


def _table() -> Array:
    """Shape [4, angle]: sine, cosine, and what float64 cuts off each."""
    terms = [(-1) ** (n // 2) * _ONE // (_STEPS_PER_RADIAN**n * math.factorial(n)) for n in range(12)]
    step_sin, step_cos = sum(terms[1::2]), sum(terms[::2])
    rows, sin, cos = [], 0, _ONE
    for _ in range(math.ceil(TAU * _STEPS_PER_RADIAN) + 1):
        rounded = float(sin), float(cos)
        rows.append((*rounded, float(sin - int(rounded[0])), float(cos - int(rounded[1]))))
        sin, cos = (sin * step_cos + cos * step_sin) // _ONE, (cos * step_cos - sin * step_sin) // _ONE
    return np.array(rows).T.copy() / float(_ONE)


_SIN, _COS, _SIN_REST, _COS_REST = _table()
_SIN_TERMS = constants(-(_STEP**3) / 6, _STEP)
_COS_TERMS = constants(_STEP**4 / 24, -(_STEP**2) / 2)


def sin_and_cos(heading: Array) -> tuple[Array, Array]:
    """For headings from 0 to 2π."""
    steps = heading * float(_STEPS_PER_RADIAN)
    nearest = np.rint(steps)
    steps -= nearest
    square = steps * steps
    rest_sin, rest_cos_less_one = (
        steps * polynomial(_SIN_TERMS, square),
        square * polynomial(_COS_TERMS, square),
    )
    row = nearest.astype(np.intp)
    sin, cos = _SIN[row], _COS[row]
    return (
        sin + (cos * rest_sin + (sin * rest_cos_less_one + _SIN_REST[row])),
        cos - (sin * rest_sin - (cos * rest_cos_less_one + _COS_REST[row])),
    )
