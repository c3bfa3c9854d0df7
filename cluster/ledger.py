"""Commits generations in an order that timing cannot change, and says which steps may run next."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from cluster.steps import Result, Step, pack
from gp.deme import Candidate, DemeState, EvolutionSettings, Summary, size
from gp.migration import Route, routes
from gp.task import Genome, Plain


@dataclass
class Cut:
    """A run at the end of a generation that every deme has completed: what a checkpoint saves."""

    states: list[bytes]
    generation: int = 0
    rounds: int = 0
    turns: int = 0
    in_transit: dict[int, Sequence[Sequence[Genome]]] = field(default_factory=dict)
    """For each generation of arrival, each deme's immigrants."""
    champion: Candidate | None = None
    hall_of_fame: dict[int, Candidate] = field(default_factory=dict)
    """The best candidate of each size."""

    @classmethod
    def first(cls, demes: int) -> Self:
        return cls(states=[pack(DemeState())] * demes)

    def to_plain(self) -> Plain:
        return vars(self) | {
            "in_transit": list(self.in_transit.items()),
            "hall_of_fame": list(self.hall_of_fame.values()),
        }

    @classmethod
    def from_plain(cls, plain: Plain) -> Self:
        famous = [Candidate(*candidate) for candidate in plain["hall_of_fame"]]
        return cls(
            states=list(plain["states"]),
            generation=plain["generation"],
            rounds=plain["rounds"],
            turns=plain["turns"],
            in_transit=dict(plain["in_transit"]),
            champion=plain["champion"] and Candidate(*plain["champion"]),
            hall_of_fame={size(candidate.genome): candidate for candidate in famous},
        )


class Commit(NamedTuple):
    generation: int
    summaries: Sequence[Summary]
    """By deme."""
    routes: Sequence[Route]
    arrival: int


class Ledger:
    def __init__(self, settings: EvolutionSettings, cut: Cut, last_generation: float = math.inf) -> None:
        self.cut = cut
        self.last_generation = last_generation
        self.reached = [cut.generation] * settings.demes
        """The generation that each deme has reported, which may not be committed yet."""
        self._settings = settings
        self._states = list(cut.states)
        self._results: dict[int, dict[int, Result]] = defaultdict(dict)
        self._idle: dict[int, list[int]] = defaultdict(list, {cut.generation + 1: [*range(settings.demes)]})

    @property
    def done(self) -> bool:
        return self.cut.generation >= self.last_generation

    def take_steps(self) -> list[Step]:
        """Hand out, once each, the steps whose immigrants are known."""
        horizon = min(self.cut.generation + self._settings.migration.lag, self.last_generation)
        return [
            Step(generation, deme, self._states[deme], self._immigrants(generation, deme))
            for generation in sorted(self._idle)
            if generation <= horizon
            for deme in self._idle.pop(generation)
        ]

    def receive(self, result: Result) -> Commit | None:
        """Each deme reports in order, so one result completes one generation at most."""
        self.reached[result.deme] = result.generation
        self._states[result.deme] = result.state
        self._idle[result.generation + 1].append(result.deme)
        self._results[result.generation][result.deme] = result
        if len(self._results[result.generation]) < self._settings.demes:
            return None
        results = self._results.pop(result.generation)
        return self._commit([results[deme] for deme in range(self._settings.demes)])

    def _immigrants(self, generation: int, deme: int) -> Sequence[Genome]:
        arrivals = self.cut.in_transit.get(generation)
        return arrivals[deme] if arrivals else ()

    def _commit(self, results: Sequence[Result]) -> Commit:
        cut, settings = self.cut, self._settings
        cut.generation += 1
        cut.states = [result.state for result in results]
        for result in results:
            cut.rounds += result.report.summary.rounds
            cut.turns += result.report.summary.turns
            for candidate in result.report.candidates:
                self._honour(candidate)

        headcount = settings.headcount(cut.generation)
        arrivals: list[list[Genome]] = [[] for _ in results]
        travelled = []
        for route in routes(settings.migration, settings.seed, cut.generation, settings.demes, headcount):
            migrants = results[route.source].report.emigrants[: route.migrants]
            arrivals[route.destination] += migrants
            travelled.append(route._replace(migrants=len(migrants)))
        arrival = cut.generation + settings.migration.lag
        cut.in_transit.pop(cut.generation, None)
        cut.in_transit[arrival] = arrivals
        return Commit(cut.generation, [result.report.summary for result in results], travelled, arrival)

    def _honour(self, candidate: Candidate) -> None:
        if not all(map(math.isfinite, (candidate.merit, candidate.fitness, candidate.fitness_se))):
            return
        cut, nodes = self.cut, size(candidate.genome)
        if nodes not in cut.hall_of_fame or candidate.merit > cut.hall_of_fame[nodes].merit:
            cut.hall_of_fame[nodes] = candidate
        if cut.champion is None or (candidate.merit, -nodes) > (
            cut.champion.merit,
            -size(cut.champion.genome),
        ):
            cut.champion = candidate
