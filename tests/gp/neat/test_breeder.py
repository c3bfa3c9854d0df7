import json
import random
import tomllib

import numpy as np
import pytest

import aalbot
from cluster.steps import pack, unpack
from gp.breeding import BreedingSettings, Brood
from gp.neat.breeder import Kin, Lineage, NeatBreeder
from gp.neat.library import configuration, to_genome
from gp.neat.network import NeatSettings, NetworkSpace, sums
from tests.gp.neat.xor import ANSWERS, answers


def breeder(population=40, **settings):
    space = NetworkSpace(3, 2, NeatSettings(**{"add_neuron": 0.4, "initial_links": 0.7} | settings))
    return NeatBreeder(space, BreedingSettings(population=population, elites=0))


def bred(breeder, generations, seed, brood=Brood(()), immigrants=()):  # noqa: B008
    rng = random.Random(seed)
    for _ in range(generations):
        fitness = np.array([rng.random() for _ in brood.genomes])
        brood = breeder.breed(brood, fitness, immigrants, rng)
    return brood


def species(brood):
    return {kin.number: kin for kin in map(Kin._make, Lineage(*brood.lineage).species)}


def test_neat_solves_xor_through_the_demes(tmp_path):
    (tmp_path / "xor.toml").write_text('task = "tests.gp.neat.xor:XorTask"\nbreeding.population = 100')
    run = aalbot.evolve(tmp_path / "xor.toml", out=tmp_path / "run", seed=1, generations=100, local=True)
    champion = json.loads(tomllib.loads(run.best.robot)["network"])
    assert np.abs(answers([champion])[0] - ANSWERS).max() < 0.25


def test_species_survive_being_saved_and_the_global_stream_is_left_alone():
    brood, before = bred(breeder(), 8, seed=1), random.getstate()
    straight = bred(breeder(), 3, 2, brood)
    assert random.getstate() == before
    assert pack(bred(breeder(), 3, 2, Brood(*unpack(pack(brood))))) == pack(straight)
    assert len(species(brood).keys() & species(straight).keys()) > 1


def test_immigrants_join_a_species_and_their_genes_line_up_with_the_natives():
    home, abroad = bred(breeder(), 10, seed=1), bred(breeder(), 10, seed=2)
    mixed = bred(breeder(), 1, 3, home, immigrants=abroad.genomes[:10])
    assert set(abroad.genomes[:10]) <= set(mixed.genomes)
    assert sorted(place for kin in species(mixed).values() for place in kin.members) == list(range(40))

    here, there = ({n for neurons, _ in b.genomes for n, _ in neurons if n >= 2} for b in (home, abroad))
    assert here and there and not here & there
    config = configuration(NetworkSpace(3, 2, NeatSettings()))
    genes = {
        (gene.key, gene.innovation)
        for network in bred(breeder(), 5, 4, mixed).genomes
        for gene in to_genome(network, 0, config).connections.values()
    }
    assert len(genes) == len({ends for ends, _ in genes}) == len({number for _, number in genes})


@pytest.mark.parametrize("population", [2, 3, 5, 12, 41])
@pytest.mark.parametrize("settings", [{"species": 100, "elites": 100}, {"stagnation": 1, "elites": 0}])
def test_the_population_keeps_its_size_under_any_settings(population, settings):
    strangers, brood = bred(breeder(), 10, seed=9).genomes, Brood(())
    for generation in range(25):
        immigrants = strangers[: generation % 2 * population]
        brood = bred(breeder(population, weight_spread=5, **settings), 1, generation, brood, immigrants)
        assert len(brood.genomes) == population


def test_networks_stop_growing_and_a_missing_fitness_counts_as_the_worst():
    growing = breeder(add_neuron=1, add_link=1, delete_link=0, delete_neuron=0, max_links=12)
    brood = bred(growing, 15, seed=1)
    assert max(len(links) for _, links in brood.genomes) == 12
    fitness = np.where(np.arange(40) % 2, np.nan, np.arange(40))
    children = growing.breed(brood, fitness, (), random.Random(1)).genomes
    assert brood.genomes[38] in children and all(sums(child, 2) for child in children)
