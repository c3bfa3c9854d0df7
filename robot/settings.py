"""The tables of a robot file that tune its learning modules, and what they have learned."""

import math
from typing import Annotated

from pydantic import Field

from gp.settings import Settings

AFTER_STATE_BINS = 10, 11, 10
"""Of chance, energy and distance."""
AFTER_STATES = math.prod(AFTER_STATE_BINS)

Bounded = Annotated[float, Field(ge=-1e6, le=1e6)]
Count = Annotated[float, Field(ge=0, le=1e6)]


class NeuralSettings(Settings):
    history: int = Field(8, ge=2, le=32, description="samples of the enemy's path that the step nets see")
    hidden: int = Field(4, ge=1, le=200, description="hidden units of the step nets")
    rate: float = Field(0.3, ge=0, le=20, description="learning rate of the step nets")
    momentum: float = Field(0.0, ge=0, lt=1, description="share of the last change that all nets repeat")
    angle_hidden: int = Field(10, ge=1, le=200, description="hidden units of the angle net")
    angle_rate: float = Field(0.05, ge=0, le=20, description="learning rate of the angle net")


class QSettings(Settings):
    k: float = Field(1.5, gt=0, le=1e6, description="an enemy is chosen in proportion to k^Q")
    k_rise: float = Field(0.0, ge=0, le=1e3, description="added to k at each choice of a battle")
    kill_reward: float = Field(100.0, ge=0, le=1e4, description="the reward when the target dies")
    damage_reward: float = Field(
        10.0, ge=0, le=1e3, description="the reward per point of damage to the target"
    )
    discount: float = Field(0.6, ge=0, lt=1, description="the worth of the next choice's best Q")
    patience: int = Field(30, ge=1, le=10**6, description="turns for which a target is kept without a shot")


class Learned(Settings):
    q_values: list[Bounded] = Field([], description="by chance bin × 110 + energy bin × 10 + distance bin")
    q_visits: list[Count] = Field([], description="how many updates each value stands for")
    nets: dict[str, list[Bounded]] = Field({}, description="the starting weights of each method")
