"""Adds a movement module. A robot file names it with `movement = "orbit"`."""

import numpy as np

from aalbot import plugin


class Orbit(plugin.Module):
    """One instance drives thousands of tanks, so it works on arrays with a value for each."""

    layer = plugin.Layer.MOVEMENT

    def run(self, state: plugin.WorldState, wishes: plugin.Wishes) -> None:
        own, arena = state.own, state.arena
        east, north = arena.width / 2 - own.x, arena.height / 2 - own.y
        too_far = np.hypot(east, north) - 0.35 * min(arena.width, arena.height)
        course = np.arctan2(east, north) + np.pi / 2 - np.arctan(too_far / 50)
        wishes.actuate(plugin.Actuator.TURN, (course - own.heading + np.pi) % (2 * np.pi) - np.pi)
        wishes.actuate(plugin.Actuator.DRIVE, np.full(state.rows, 100.0))


plugin.module("movement", "orbit", "circles the arena's centre", Orbit)
