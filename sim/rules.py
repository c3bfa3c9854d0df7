"""Robocode's constants and formulas. Lengths are pixels, times are turns, angles are radians."""

import math
from dataclasses import dataclass

import numpy as np

RULES_VERSION = 1
"""Rises whenever a change here or in a phase of the turn alters the outcome of a battle."""

MIN_ROBOTS, MAX_ROBOTS = 2, 10
MAX_ARENA_SIDE = 10_000

TANK_SIZE = 36.0
HALF_TANK = TANK_SIZE / 2
START_ENERGY = 100.0
MIN_ENERGY = 0.01

MAX_SPEED = 8.0
BRAKING = 2.0
MAX_BODY_TURN = math.radians(10)
MAX_GUN_TURN = math.radians(20)
MAX_RADAR_TURN = math.radians(45)
RADAR_RANGE = 1200.0
NEAR = 1e-5

START_GUN_HEAT = 3.0
GUN_COOLING_RATE = 0.1
MIN_POWER, MAX_POWER = 0.1, 3.0
BULLET_RADIUS = 3.0
ENERGY_RETURN = 3.0

RAM_DAMAGE = 0.6
ZAP = 0.1
INACTIVITY_TURNS = 450
ACTIVITY_ENERGY = 10.0

SURVIVAL_POINTS = 50.0
LAST_SURVIVOR_POINTS = 10.0
RAM_POINTS = 1.2
BULLET_KILL_BONUS = 0.2
RAM_KILL_BONUS = 0.3


class BadBattle(ValueError):
    """A battle that cannot be fought as asked."""


@dataclass(frozen=True)
class Arena:
    width: int = 800
    height: int = 600

    def __post_init__(self) -> None:
        if not all(2 * TANK_SIZE < side <= MAX_ARENA_SIDE for side in (self.width, self.height)):
            raise BadBattle(f"arena {self}: each side must be from 73 to {MAX_ARENA_SIDE} pixels")

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @classmethod
    def parse(cls, text: str) -> "Arena":
        width, _, height = (part.strip() for part in text.lower().replace("×", "x").partition("x"))
        if not (width.isdecimal() and height.isdecimal() and len(text) < 40):
            raise BadBattle(f'arena "{text}": give width and height in pixels, such as 800x600')
        return cls(int(width), int(height))

    def check_seats(self, seats: int) -> None:
        if not MIN_ROBOTS <= seats <= MAX_ROBOTS:
            raise BadBattle(f"a battle needs {MIN_ROBOTS} to {MAX_ROBOTS} robots, not {seats}")
        # Each tank keeps other centres out of a square of twice its size.
        blocked = 2 * TANK_SIZE
        if (self.width - blocked) * (self.height - blocked) < seats * blocked**2:
            raise BadBattle(f"arena {self} is too small to start {seats} robots in")


def bullet_speed(power: np.ndarray) -> np.ndarray:
    return 20 - 3 * np.maximum(power, MIN_POWER)


def bullet_damage(power: np.ndarray) -> np.ndarray:
    return 4 * power + 2 * np.maximum(power - 1, 0.0)


def gun_heat(power: np.ndarray) -> np.ndarray:
    return 1 + power / 5


def wall_damage(velocity: np.ndarray) -> np.ndarray:
    return np.maximum(np.abs(velocity) / 2 - 1, 0.0)


def body_turn_limit(velocity: np.ndarray) -> np.ndarray:
    # The engine's own order of operations: robots test the result for equality.
    return (0.4 + 0.6 * (1 - np.abs(velocity) * (1 / MAX_SPEED))) * MAX_BODY_TURN
