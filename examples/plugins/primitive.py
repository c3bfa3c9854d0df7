"""Adds three words to the language. Breeding draws them like any other."""

import numpy as np

from aalbot import plugin


def clamp(value: plugin.Array, limit: plugin.Array) -> plugin.Array:
    return np.clip(value, -np.abs(limit), np.abs(limit))


def crowd(state: plugin.WorldState) -> plugin.Array:
    """`own` holds arrays of shape [tank], and `enemies` of shape [enemy, tank]."""
    distance = np.hypot(state.enemies.x - state.own.x, state.enemies.y - state.own.y)
    return (state.enemies.known & (distance < 250)).sum(axis=0)


plugin.function("clamp", "the first, kept within plus or minus the second", clamp)
plugin.sense("crowd", "enemies last seen within 250 px", crowd)
plugin.sense("advantage", "own energy minus the target's", "(- aalbotHealth targetEnergy)")
