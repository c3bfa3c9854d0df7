"""A feed-forward network as plain data, and the settings that it is bred under.

Neurons are numbered as in neat-python: inputs −1, −2, …, then outputs 0, 1, …, and hidden ones above.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from gp.settings import Settings

Activation = Literal["clamped", "tanh", "sigmoid"]
Chance = Annotated[float, Field(ge=0, le=1)]
MAX_LINKS = 2000

Neuron = tuple[int, float]
"""Number and bias."""
Link = tuple[int, int, float, bool]
"""Target, source, weight, and whether it is enabled."""
Network = tuple[tuple[Neuron, ...], tuple[Link, ...]]
"""Both are sorted, so that equal networks compare equal and add up their terms in one order."""


class NeatSettings(Settings):
    activation: Activation = Field("clamped", description="of every neuron")
    species: int = Field(6, ge=1, le=100, description="how many the compatibility threshold aims for")
    stagnation: int = Field(30, ge=1, description="generations that a species may go without improving")
    survival: float = Field(0.2, gt=0, le=1, description="the share of each species that has children")
    elites: int = Field(1, ge=0, le=100, description="of each species pass on unchanged")
    initial_links: Chance = Field(0.15, description="the share of input-output pairs linked at the start")
    weight_spread: float = Field(0.7, gt=0, le=30, description="the standard deviation of a new weight")
    weight_mutation: Chance = Field(0.15, description="the chance that a weight or a bias is nudged")
    weight_step: float = Field(0.2, gt=0, le=30, description="the standard deviation of a nudge")
    add_link: Chance = Field(0.5, description="the chance for each child")
    delete_link: Chance = Field(0.4, description="the chance for each child")
    add_neuron: Chance = Field(0.05, description="the chance for each child")
    delete_neuron: Chance = Field(0.03, description="the chance for each child")
    max_links: int = Field(200, ge=1, le=MAX_LINKS, description="a network of this size grows no further")


@dataclass(frozen=True)
class NetworkSpace:
    """What the genomes of a task are bred from, if they are networks."""

    inputs: int
    outputs: int
    settings: NeatSettings


class Sum(NamedTuple):
    """What one neuron adds up."""

    neuron: int
    bias: float
    terms: list[tuple[int, float]]
    """Source and weight."""
    depth: int
    """1 if it reads no other neuron."""


def network_of(neurons: Iterable[Neuron], links: Iterable[Link]) -> Network:
    return tuple(sorted(neurons)), tuple(sorted(links))


def sums(network: Network, outputs: int) -> list[Sum]:
    """The neurons that can affect an output, each after its sources. A loop raises `CycleError`."""
    biases = dict(network[0])
    terms: dict[int, list[tuple[int, float]]] = {neuron: [] for neuron in biases}
    for target, source, weight, enabled in network[1]:
        if enabled:
            terms[target].append((source, weight))

    sources: dict[int, list[int]] = {}
    wanted = list(range(outputs))
    while wanted:
        if (neuron := wanted.pop()) not in sources:
            sources[neuron] = [source for source, _ in terms[neuron] if source >= 0]
            wanted += sources[neuron]

    depths: dict[int, int] = {}
    for neuron in TopologicalSorter(sources).static_order():
        depths[neuron] = 1 + max((depths[source] for source in sources[neuron]), default=0)
    return [Sum(neuron, biases[neuron], terms[neuron], depth) for neuron, depth in depths.items()]
