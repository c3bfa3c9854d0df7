"""Breeds networks. Species are plain data between generations, and so are saved with the deme."""

import itertools
import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import neat
import numpy as np
from neat.reporting import ReporterSet
from neat.species import Species

from gp.breeding import Breeder, BreedingSettings, Brood
from gp.neat.library import Innovations, Reproduction, configuration, neat_draws_from, to_genome, to_network
from gp.neat.network import NetworkSpace

_FIRST_THRESHOLD, _LEAST_THRESHOLD = 1.5, 0.05
_THRESHOLD_STEP = 1.05
_PROTECTED_SPECIES = 2
"""The best so many never stagnate, so the population cannot die out."""


class Kin(NamedTuple):
    """A species. Its representative and members are places in the generation."""

    number: int
    last_improved: int
    record: Sequence[float]
    """Its best mean fitness so far, once it has one."""
    representative: int
    members: Sequence[int]


class Lineage(NamedTuple):
    generation: int = 0
    threshold: float = _FIRST_THRESHOLD
    next_species: int = 1
    species: Sequence[Kin] = ()


class NeatBreeder(Breeder):
    """Of the breeding settings it heeds the population, the size penalty, and the selection of emigrants."""

    def __init__(self, space: NetworkSpace, settings: BreedingSettings) -> None:
        super().__init__((), settings)
        self._neat, self._config = space.settings, configuration(space)
        # Immigrants may take half of the places, and each species needs some for its elites.
        room = settings.population // 2
        self._elites = min(space.settings.elites, room - 1)
        self._most_species = max(room // (self._elites + 1), 1)

    def breed(
        self, parents: Brood, fitness: np.ndarray, newcomers: Sequence[Any], rng: random.Random
    ) -> Brood:
        size, config = self.settings.population, self._config
        lineage = Lineage(*parents.lineage or ())
        newcomers = newcomers[: size - size // 2 if parents.genomes else size]
        reproduction = self._reproduction(first_key=len(parents.genomes))
        species = self._restore(lineage, parents.genomes, fitness)
        with neat_draws_from(rng, config):
            if parents.genomes:
                born = reproduction.reproduce(config, species, size - len(newcomers), lineage.generation)
            else:
                born = reproduction.create_new(
                    config.genome_type, config.genome_config, size - len(newcomers)
                )
        for network, key in zip(newcomers, reproduction.genome_indexer, strict=False):
            born[key] = to_genome(network, key, config)
        return Brood([to_network(genome) for genome in born.values()], self._speciate(species, born, lineage))

    def _reproduction(self, first_key: int) -> Reproduction:
        stagnation = neat.DefaultStagnation.parse_config(
            {"max_stagnation": self._neat.stagnation, "species_elitism": _PROTECTED_SPECIES}
        )
        reproduction = Reproduction(
            Reproduction.parse_config({"elitism": self._elites, "survival_threshold": self._neat.survival}),
            ReporterSet(),
            neat.DefaultStagnation(stagnation, ReporterSet()),
        )
        reproduction.innovation_tracker, reproduction.genome_indexer = (
            Innovations(),
            itertools.count(first_key),
        )
        return reproduction

    def _restore(self, lineage: Lineage, networks: Sequence[Any], fitness: np.ndarray) -> Any:
        genomes = [to_genome(network, place, self._config) for place, network in enumerate(networks)]
        finite = np.isfinite(fitness)
        worst = fitness[finite].min() if finite.any() else 0.0
        for genome, value in zip(genomes, np.where(finite, fitness, worst).tolist(), strict=True):
            genome.fitness = value
        config = neat.DefaultSpeciesSet.parse_config({"compatibility_threshold": lineage.threshold})
        everyone = neat.DefaultSpeciesSet(config, ReporterSet())
        everyone.indexer = itertools.count(lineage.next_species)
        for kin in itertools.starmap(Kin, lineage.species):
            species = everyone.species[kin.number] = Species(kin.number, kin.last_improved)
            species.fitness_history = list(kin.record)
            species.update(genomes[kin.representative], {place: genomes[place] for place in kin.members})
        return everyone

    def _speciate(self, everyone: Any, genomes: Mapping[int, Any], last: Lineage) -> Lineage:
        generation, config = last.generation + 1, everyone.species_set_config
        established = dict(everyone.species)
        everyone.speciate(self._config, genomes, generation)
        while len(everyone.species) > min(self._most_species, max(3 * self._neat.species, len(established))):
            config.compatibility_threshold *= _THRESHOLD_STEP**3
            everyone.species = dict(established)
            everyone.speciate(self._config, genomes, generation)

        place = {key: number for number, key in enumerate(genomes)}
        species = [
            Kin(
                number,
                kind.last_improved,
                sorted(kind.fitness_history)[-1:],
                place[kind.representative.key],
                [place[key] for key in kind.members],
            )
            for number, kind in everyone.species.items()
        ]
        nudge = _THRESHOLD_STEP ** int(np.sign(len(species) - self._neat.species))
        threshold = max(config.compatibility_threshold * nudge, _LEAST_THRESHOLD)
        return Lineage(generation, threshold, next(everyone.indexer), species)
