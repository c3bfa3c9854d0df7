"""Keyed randomness: a draw depends on its labels alone, never on the batch or on earlier draws."""

from enum import IntEnum

import numpy as np

from sim.arrays import Array, constants

_GOLDEN, _FIRST, _SECOND, *_SHIFTS = constants(
    0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 30, 27, 31, dtype=np.uint64
)


class Purpose(IntEnum):
    START = 1
    BULLET_ORDER = 2
    MOVE_ORDER = 3
    PARTNER_ORDER = 4
    CONTROLLER = 5


def derive(key: Array, *labels: Array | int) -> Array:
    """A new uint64 key for each key and its labels, which broadcast. One splitmix64 step a label."""
    for label in labels:
        key = (key ^ np.asarray(label).astype(np.uint64)) * _GOLDEN + _GOLDEN
        key = (key ^ (key >> _SHIFTS[0])) * _FIRST
        key = (key ^ (key >> _SHIFTS[1])) * _SECOND
        key ^= key >> _SHIFTS[2]
    return key


def uniform(key: Array, *labels: Array | int) -> Array:
    """Numbers in [0, 1)."""
    return (derive(key, *labels) >> 11).view(np.int64) * 2.0**-53


def root_key(seed: int) -> Array:
    return derive(np.array([seed % 2**64], np.uint64), 0)
