"""Keyed randomness: a draw depends on its labels alone, never on the batch or on earlier draws."""

from enum import IntEnum

import numpy as np

from sim.arrays import Array

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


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
        key = (key ^ (key >> 30)) * _FIRST
        key = (key ^ (key >> 27)) * _SECOND
        key ^= key >> 31
    return key


def uniform(key: Array, *labels: Array | int) -> Array:
    """Numbers in [0, 1)."""
    return (derive(key, *labels) >> 11).view(np.int64) * 2.0**-53


def root_key(seed: int) -> Array:
    return derive(np.array([seed % 2**64], np.uint64), 0)
