"""One generation of one deme, as a pure step: breed, score, validate, choose emigrants."""

import hashlib
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pydantic import Field

from gp.breeding import Breeder, BreedingSettings, Brood
from gp.migration import MigrationSettings
from gp.settings import Settings, stream
from gp.task import Effort, Genome, Plain, Task

REMEMBERED_CANDIDATES = 256


class ValidationSettings(Settings):
    candidates: int = Field(default=4, ge=1, le=100, description="genomes that each deme validates at a time")
    interval: int = Field(
        default=5, ge=1, description="generations between validations; the first is validated too"
    )


class EvolutionSettings(Settings):
    """With the task's own settings, these fix every generation of a run."""

    seed: int = Field(ge=0, lt=2**63, description="fixes all randomness; drawn and printed if left out")
    demes: int = Field(
        default=2, ge=1, le=1024, description="populations that evolve side by side, each on one core"
    )
    breeding: BreedingSettings = Field(default_factory=BreedingSettings)
    migration: MigrationSettings = MigrationSettings()
    validation: ValidationSettings = ValidationSettings()

    def headcount(self, generation: int) -> int:
        return self.migration.headcount(generation, self.demes, self.breeding.population)


class DemeState(NamedTuple):
    generation: int = 0
    genomes: Sequence[Genome] = ()
    fitness: Sequence[float] = ()
    """Or the appeal, if the task gives one."""
    task_state: Plain = None
    validated: Sequence[bytes] = ()
    """Digests of the latest candidates, whose verdicts would only be repeated."""
    lineage: Plain = None


class Summary(NamedTuple):
    rounds: int
    turns: int
    best_fitness: float
    mean_fitness: float
    best_size: int
    mean_size: float
    best_program: str


class Candidate(NamedTuple):
    genome: Genome
    merit: float
    fitness: float
    fitness_se: float
    generation: int
    deme: int


class Report(NamedTuple):
    summary: Summary
    candidates: Sequence[Candidate]
    emigrants: Sequence[Genome]


def size(genome: Genome) -> int:
    return sum(map(len, genome))


class Evolution:
    """Steps any deme of a run. It keeps no state, so a lost step can be repeated anywhere."""

    def __init__(self, task: Task, settings: EvolutionSettings) -> None:
        self._task = task
        self._settings = settings
        self._breeder = _breeder(task, settings.breeding)

    def step(self, deme: int, state: DemeState, immigrants: Sequence[Genome]) -> tuple[DemeState, Report]:
        seed, generation = self._settings.seed, state.generation + 1
        rng = random.Random(stream(seed, "breeding", deme, generation))
        genomes, lineage = self._breed(state, immigrants, rng)
        scores = self._task.score(genomes, stream(seed, "scoring", generation), state.task_state)
        penalised = self._breeder.penalised(genomes, scores.fitness)
        ranked = list(dict.fromkeys(genomes[place] for place in _best_first(penalised)))
        appeal = scores.fitness if scores.appeal is None else scores.appeal
        candidates, checking = self._validate(deme, generation, ranked, state.validated)
        validated = [*state.validated, *(_digest(candidate.genome) for candidate in candidates)]
        effort = scores.effort.plus(checking)
        return (
            DemeState(
                generation,
                genomes,
                appeal.tolist(),
                scores.state,
                validated[-REMEMBERED_CANDIDATES:],
                lineage,
            ),
            Report(
                self._summarise(genomes, scores.fitness, effort),
                candidates,
                self._emigrants(generation, genomes, self._breeder.penalised(genomes, appeal), ranked, rng),
            ),
        )

    def _breed(self, state: DemeState, immigrants: Sequence[Genome], rng: random.Random) -> Brood:
        newcomers = immigrants if state.generation else self._task.founders
        penalised = self._breeder.penalised(state.genomes, np.array(state.fitness))
        return self._breeder.breed(Brood(state.genomes, state.lineage), penalised, newcomers, rng)

    def _validate(
        self, deme: int, generation: int, ranked: Sequence[Genome], validated: Sequence[bytes]
    ) -> tuple[list[Candidate], Effort]:
        settings = self._settings.validation
        genomes: list[Genome] = []
        if generation == 1 or generation % settings.interval == 0:
            known = set(validated)
            genomes = [genome for genome in ranked if _digest(genome) not in known][: settings.candidates]
        if generation == 1 and deme == 0:
            # One unlucky score must not cost a founder its claim to be the champion.
            genomes = list(dict.fromkeys([*self._task.founders, *genomes]))
        if not genomes:
            return [], Effort(0, 0)
        verdicts, effort = self._task.validate(genomes, stream(self._settings.seed, "validation"))
        return [
            Candidate(genome, float(merit), float(fitness), float(error), generation, deme)
            for genome, (merit, fitness, error) in zip(genomes, verdicts, strict=True)
        ], effort

    def _emigrants(
        self,
        generation: int,
        genomes: Sequence[Genome],
        penalised: np.ndarray,
        ranked: Sequence[Genome],
        rng: random.Random,
    ) -> Sequence[Genome]:
        count = self._settings.headcount(generation)
        if count == 0 or self._settings.migration.emigrants == "best":
            return ranked[:count]
        if self._settings.migration.emigrants == "random":
            return rng.sample(genomes, count)
        return self._breeder.select(genomes, penalised, count, rng)

    def _summarise(self, genomes: Sequence[Genome], fitness: np.ndarray, effort: Effort) -> Summary:
        best = _best_first(fitness)[0]
        finite = fitness[np.isfinite(fitness)]
        return Summary(
            rounds=int(effort.rounds),
            turns=int(effort.turns),
            best_fitness=float(fitness[best]),
            mean_fitness=float(finite.mean()) if finite.size else float("nan"),
            best_size=size(genomes[best]),
            mean_size=sum(map(size, genomes)) / len(genomes),
            best_program=self._task.program_text(genomes[best]),
        )


def _breeder(task: Task, settings: BreedingSettings) -> Breeder:
    if network := getattr(task, "network", None):
        from gp.neat.breeder import NeatBreeder

        return NeatBreeder(network, settings)
    return Breeder(task.trees, settings)


def _best_first(fitness: np.ndarray) -> list[int]:
    return np.argsort(np.where(np.isfinite(fitness), -fitness, np.inf), kind="stable").tolist()


def _digest(genome: Genome) -> bytes:
    return hashlib.blake2b(repr(genome).encode(), digest_size=8).digest()
