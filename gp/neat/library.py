"""Fits neat-python to demes: plain genomes, a random stream of our own, and numbers that agree everywhere."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import neat
import neat.attributes
import neat.genes
import neat.genome
import neat.reproduction

from gp.neat.network import Network, NetworkSpace, network_of

_NEURON_BITS = 48
_WEIGHT_LIMIT = 30
_DECIMALS = 4
_NEAT_IN_USE = threading.RLock()


class Innovations:
    """A link's innovation number follows from its ends, so all demes and all stretches of a run agree."""

    @staticmethod
    def get_innovation_number(source: int, target: int, _mutation: str = "") -> int:
        return (source << (_NEURON_BITS + 1)) + target

    def reset_generation(self) -> None:
        """There is nothing to forget."""


class Genome(neat.DefaultGenome):
    def mutate_add_node(self, config: Any) -> None:
        if len(self.connections) + 2 <= config.max_links:
            super().mutate_add_node(config)

    def mutate_add_connection(self, config: Any) -> None:
        if len(self.connections) < config.max_links:
            super().mutate_add_connection(config)


class Reproduction(neat.DefaultReproduction):
    def _adjust_spawn_exact(self, spawn_amounts: list[int], pop_size: int, _least: int) -> list[int]:
        """The largest species makes up for rounding. neat-python raises if that takes several from one."""
        while excess := sum(spawn_amounts) - pop_size:
            spawn_amounts[spawn_amounts.index(max(spawn_amounts))] -= 1 if excess > 0 else -1
        return spawn_amounts


def configuration(space: NetworkSpace) -> Any:
    """What `neat.Config` holds. That class reads nothing but an INI file."""
    settings = space.settings
    values = {
        "num_inputs": space.inputs,
        "num_outputs": space.outputs,
        "num_hidden": 0,
        "feed_forward": True,
        "initial_connection": f"partial_direct {settings.initial_links}",
        "compatibility_disjoint_coefficient": 1.0,
        "compatibility_weight_coefficient": 0.5,
        "conn_add_prob": settings.add_link,
        "conn_delete_prob": settings.delete_link,
        "node_add_prob": settings.add_neuron,
        "node_delete_prob": settings.delete_neuron,
        "enabled_default": True,
        "enabled_mutate_rate": 0.01,
        **_fixed_choice("activation", settings.activation),
        **_fixed_choice("aggregation", "sum"),
        **_number("weight", 0, settings.weight_spread, settings.weight_mutation, settings.weight_step),
        **_number("bias", 0, settings.weight_spread / 2, settings.weight_mutation, settings.weight_step),
        **_number("response", 1, 0, 0, 0),
    }
    genome_config = Genome.parse_config({key: str(value) for key, value in values.items()})
    genome_config.innovation_tracker, genome_config.max_links = Innovations(), settings.max_links
    return SimpleNamespace(genome_type=Genome, genome_config=genome_config)


def _fixed_choice(name: str, choice: str) -> dict[str, object]:
    return {f"{name}_default": choice, f"{name}_options": choice, f"{name}_mutate_rate": 0}


def _number(name: str, mean: float, spread: float, rate: float, step: float) -> dict[str, object]:
    values = {"init_mean": mean, "init_stdev": spread, "mutate_rate": rate, "mutate_power": step}
    values |= {"replace_rate": rate / 10, "min_value": -_WEIGHT_LIMIT, "max_value": _WEIGHT_LIMIT}
    return {f"{name}_{key}": value for key, value in values.items()}


@contextmanager
def neat_draws_from(rng: random.Random, config: Any) -> Iterator[None]:
    """Point neat-python at `rng`. Seeding the global stream instead would let any other thread disturb it."""
    uses = {
        neat.attributes: ("choice", "gauss", "random", "uniform", "randint"),
        neat.genes: ("random",),
        neat.genome: ("choice", "random", "shuffle"),
    }
    ours: dict[tuple[Any, str], Any] = {(neat.reproduction, "random"): rng}
    ours |= {(module, name): getattr(rng, name) for module, names in uses.items() for name in names}
    # Drawn rather than counted, so that neurons born in different demes do not share a number.
    first = config.genome_config.num_outputs
    config.genome_config.node_indexer = iter(lambda: rng.randrange(first, 2**_NEURON_BITS), None)
    with _NEAT_IN_USE:
        before = {place: getattr(*place) for place in ours}
        try:
            for place, replacement in ours.items():
                setattr(*place, replacement)
            yield
        finally:
            for place, original in before.items():
                setattr(*place, original)


def to_genome(network: Network, key: int, config: Any) -> Genome:
    genome = Genome(key)
    for number, bias in network[0]:
        gene = genome.nodes[number] = neat.DefaultNodeGene(number)
        gene.bias, gene.response, gene.time_constant = bias, 1.0, 1.0
        gene.activation, gene.aggregation = config.genome_config.activation_default, "sum"
    for target, source, weight, enabled in network[1]:
        innovation = Innovations.get_innovation_number(source, target)
        gene = genome.connections[source, target] = neat.DefaultConnectionGene((source, target), innovation)
        gene.weight, gene.enabled = weight, enabled
    return genome


def to_network(genome: Genome) -> Network:
    """Weights keep a few decimals, for the reader's sake."""
    return network_of(
        ((number, round(float(gene.bias), _DECIMALS)) for number, gene in genome.nodes.items()),
        (
            (target, source, round(float(gene.weight), _DECIMALS), gene.enabled)
            for (source, target), gene in genome.connections.items()
        ),
    )
