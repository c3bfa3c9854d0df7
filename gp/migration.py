"""Who sends how many genomes to whom, and when."""

import random
from typing import Literal, NamedTuple

from pydantic import Field

from gp.settings import Settings, stream


class MigrationSettings(Settings):
    topology: Literal["ring", "full", "random", "none"] = Field(
        "ring", description="where immigrants come from"
    )
    rate: float = Field(
        default=0.05, ge=0, le=0.5, description="the share of a generation that immigrants fill"
    )
    interval: int = Field(default=1, ge=1, description="generations between migrations")
    emigrants: Literal["selected", "best", "random"] = Field(
        "selected", description="who leaves; `selected` are chosen as parents are"
    )
    lag: int = Field(
        default=2, ge=1, le=20, description="generations that a journey takes, and that a deme may run ahead"
    )

    def headcount(self, generation: int, demes: int, population: int) -> int:
        """How many genomes each deme offers in this generation, and receives `lag` generations later."""
        if self.topology == "none" or demes == 1 or self.rate == 0 or generation % self.interval:
            return 0
        return max(1, round(self.rate * population))


class Route(NamedTuple):
    source: int
    destination: int
    migrants: int
    """The first so many of the source's emigrants travel."""


def routes(
    settings: MigrationSettings, seed: int, generation: int, demes: int, headcount: int
) -> list[Route]:
    """The journeys that start in this generation. Every deme receives `headcount` genomes."""
    if headcount == 0:
        return []
    if settings.topology == "full":
        return _from_all_others(demes, headcount, turn=generation // settings.interval)
    circle = list(range(demes))
    if settings.topology == "random":
        random.Random(stream(seed, "routes", generation)).shuffle(circle)
    return [Route(circle[place - 1], circle[place], headcount) for place in range(demes)]


def _from_all_others(demes: int, headcount: int, turn: int) -> list[Route]:
    """Share the places out evenly. Where they do not go round, the senders take turns."""
    others = demes - 1
    each, spare = divmod(headcount, others)
    return [
        Route((deme + 1 + (turn * spare + rank) % others) % demes, deme, each + (rank < spare))
        for deme in range(demes)
        for rank in range(min(others, headcount))
    ]
