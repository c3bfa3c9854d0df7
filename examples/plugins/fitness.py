"""Adds a fitness function. A configuration names it with `measure = "aggression"`."""

from aalbot import plugin


def aggression(own: plugin.Points, enemies: plugin.Points) -> plugin.Array:
    """Damage alone counts, and ramming three times over. There is a value for each battle."""
    return own.bullet_damage + 3 * own.ram_damage


plugin.fitness("aggression", aggression)
