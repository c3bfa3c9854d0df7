"""Makes a first generation, and each next one from the last."""

import math
import random
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Self

import deap.base
import deap.tools
import numpy as np
from pydantic import Field, model_validator

from gp.settings import Settings
from gp.task import Genome, Plain, TreeSpace
from gp.variation import ATTEMPTS, Variation, deap_draws_from

Rate = Annotated[float, Field(ge=0, le=1)]
NewDepth = Annotated[int, Field(ge=0, le=8)]


class BreedingSettings(Settings):
    population: int = Field(250, ge=2, le=10_000, description="genomes in each deme")
    crossover: Rate = Field(0.65, description="the share of offspring made by crossover")
    mutation: Rate = Field(0.3, description="the share made by mutation")
    reproduction: Rate = Field(0.05, description="the share copied; the three sum to 1")
    selection: Literal["tournament", "roulette"] = Field("tournament", description="how parents are chosen")
    tournament_size: int = Field(5, ge=1, le=100, description="genomes that compete to be a parent")
    elites: int = Field(2, ge=0, description="how many of the best pass on unchanged")
    initial_depth: tuple[NewDepth, NewDepth] = Field(
        (2, 6), description="least and greatest depth of the first trees; a lone constant has 0"
    )
    mutation_depth: tuple[NewDepth, NewDepth] = Field(
        (0, 4), description="least and greatest depth of a subtree that mutation grows"
    )
    max_size: int = Field(100, ge=1, le=2_000, description="nodes in one tree")
    max_depth: int = Field(17, ge=1, le=100, description="of one tree")
    size_penalty: float = Field(
        0.0, ge=0, le=1e6, description="taken off for each node in selection, never off a reported fitness"
    )
    constant_mutation: Rate = Field(
        0.0, description="the share of mutations that nudge a constant or swap one node instead"
    )

    @model_validator(mode="after")
    def _agree(self) -> Self:
        total = self.crossover + self.mutation + self.reproduction
        if not math.isclose(total, 1, abs_tol=1e-6):
            raise ValueError(f"crossover, mutation and reproduction must sum to 1, but sum to {total:g}")
        if self.elites >= self.population:
            raise ValueError(f"elites ({self.elites}) must be fewer than population ({self.population})")
        for name in ("initial_depth", "mutation_depth"):
            least, greatest = getattr(self, name)
            if least > greatest:
                raise ValueError(f"{name} is [least, greatest], but {least} is more than {greatest}")
        if self.initial_depth[1] > self.max_depth:
            raise ValueError(f"initial_depth ({self.initial_depth[1]}) exceeds max_depth ({self.max_depth})")
        return self


class _Fitness(deap.base.Fitness):
    weights = (1.0,)


class _Entrant(NamedTuple):
    genome: Genome
    fitness: _Fitness


class Brood(NamedTuple):
    genomes: Sequence[Genome]
    lineage: Plain = None
    """What the breeder must remember about them, such as NEAT's species."""


class Breeder:
    """Keeps no state: the same arguments and `rng` give the same genomes in any process."""

    def __init__(self, trees: Sequence[TreeSpace], settings: BreedingSettings) -> None:
        self.settings = settings
        self._variations = [Variation(space, settings.max_size, settings.max_depth) for space in trees]

    def breed(
        self, parents: Brood, fitness: np.ndarray, newcomers: Sequence[Genome], rng: random.Random
    ) -> Brood:
        """Newcomers are immigrants or, without parents, founders. `fitness` is the parents', penalised."""
        if not parents.genomes:
            return Brood(self.first_generation(newcomers, rng))
        return Brood(self.next_generation(parents.genomes, fitness, newcomers, rng))

    def first_generation(self, founders: Sequence[Genome], rng: random.Random) -> list[Genome]:
        """As many founders as fit, then random genomes by ramped half-and-half."""
        least, greatest = self.settings.initial_depth
        ramp = [(depth, full) for depth in range(least, greatest + 1) for full in (True, False)]
        genomes = list(founders[: self.settings.population])
        seen = set(genomes)
        with deap_draws_from(rng):
            while len(genomes) < self.settings.population:
                depth, full = ramp[len(genomes) % len(ramp)]
                for _ in range(ATTEMPTS):
                    genome = tuple(tree.random_tree(least, depth, full) for tree in self._variations)
                    if genome not in seen:
                        break
                    # Shallow trees are few, and may all be taken.
                    depth = min(depth + 1, greatest)
                seen.add(genome)
                genomes.append(genome)
        return genomes

    def penalised(self, genomes: Sequence[Genome], fitness: np.ndarray) -> np.ndarray:
        """Fitness less the size penalty. Both have shape [genome]."""
        sizes = np.array([sum(map(len, genome)) for genome in genomes])
        return np.asarray(fitness, dtype=float) - self.settings.size_penalty * sizes

    def select(
        self, genomes: Sequence[Genome], fitness: np.ndarray, count: int, rng: random.Random
    ) -> list[Genome]:
        """Draw `count` genomes, with replacement. A fitness that is not finite counts as the worst."""
        chosen: list[_Entrant] = []
        with deap_draws_from(rng):
            if self.settings.selection == "tournament":
                entrants = _entrants(genomes, _comparable(fitness))
                chosen = deap.tools.selTournament(entrants, count, self.settings.tournament_size)
            else:
                entrants = _entrants(genomes, _roulette_shares(fitness))
                # Rounding can make a spin miss every share.
                while len(chosen) < count:
                    chosen += deap.tools.selRoulette(entrants, count - len(chosen))
        return [entrant.genome for entrant in chosen]

    def next_generation(
        self, genomes: Sequence[Genome], fitness: np.ndarray, immigrants: Sequence[Genome], rng: random.Random
    ) -> list[Genome]:
        """The elites, best first, then as many immigrants as fit, then offspring. `fitness` is penalised."""
        settings = self.settings
        ranked = dict.fromkeys(genomes[place] for place in np.argsort(-_comparable(fitness), kind="stable"))
        generation = [*list(ranked)[: settings.elites], *immigrants][: settings.population]
        operators = rng.choices(
            ("crossover", "mutation", "reproduction"),
            (settings.crossover, settings.mutation, settings.reproduction),
            k=settings.population - len(generation),
        )
        parents = iter(self.select(genomes, fitness, len(operators) + operators.count("crossover"), rng))
        with deap_draws_from(rng):
            for operator in operators:
                trees = list(next(parents))
                place = rng.randrange(len(trees))
                variation = self._variations[place]
                if operator == "crossover":
                    trees[place] = variation.cross(trees[place], next(parents)[place])
                elif operator == "mutation" and rng.random() < settings.constant_mutation:
                    trees[place] = variation.tweak(trees[place], rng)
                elif operator == "mutation":
                    trees[place] = variation.regrow(trees[place], settings.mutation_depth)
                generation.append(tuple(trees))
        return generation


def _entrants(genomes: Sequence[Genome], fitness: np.ndarray) -> list[_Entrant]:
    return [
        _Entrant(genome, _Fitness((value,))) for genome, value in zip(genomes, fitness.tolist(), strict=True)
    ]


def _comparable(fitness: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(fitness), fitness, -np.inf)


def _roulette_shares(fitness: np.ndarray) -> np.ndarray:
    """In proportion to fitness, lifted so that none is negative. DEAP's wheel needs a positive sum."""
    finite = np.isfinite(fitness)
    shares = np.where(finite, fitness, 0.0)
    shares /= np.abs(shares).max() or 1.0
    shares = (shares - min(shares.min(), 0.0)) * finite
    if shares.any():
        return shares
    return finite.astype(float) if finite.any() else np.ones(len(shares))
