import random

import neat
import numpy as np
import pytest

from gp.neat.batch import ACTIVATIONS, Networks
from gp.neat.library import Genome, configuration, neat_draws_from, to_genome, to_network
from gp.neat.network import NeatSettings, NetworkSpace, sums

INPUTS, OUTPUTS = 6, 3


def random_networks(activation, count=60):
    settings = NeatSettings(activation=activation, add_neuron=0.5, add_link=0.9, delete_neuron=0.1)
    config, rng, networks = configuration(NetworkSpace(INPUTS, OUTPUTS, settings)), random.Random(1), []
    with neat_draws_from(rng, config):
        for key in range(count):
            genome = Genome(key)
            genome.configure_new(config.genome_config)
            for _ in range(key):
                genome.mutate(config.genome_config)
            networks.append(to_network(genome))
    return networks, config


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_batched_networks_agree_with_neat_python(activation):
    networks, config = random_networks(activation)
    assert max(total.depth for network in networks for total in sums(network, OUTPUTS)) >= 5
    rng = np.random.default_rng(1)
    network_of_row, inputs = rng.integers(len(networks), size=600), rng.normal(size=(INPUTS, 600))
    batch = Networks(networks, INPUTS, OUTPUTS, activation)
    batch.bind(network_of_row)

    theirs = [neat.nn.FeedForwardNetwork.create(to_genome(one, 0, config), config) for one in networks]
    expected = [theirs[number].activate(row) for number, row in zip(network_of_row, inputs.T, strict=True)]
    np.testing.assert_allclose(batch.run(inputs).T, expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_a_row_gives_the_same_bits_in_any_batch(activation):
    networks, _ = random_networks(activation, 30)
    rng = np.random.default_rng(2)
    network_of_row, inputs = rng.integers(len(networks), size=100), rng.normal(size=(INPUTS, 100))
    batch = Networks(networks, INPUTS, OUTPUTS, activation)
    batch.bind(network_of_row)
    together = batch.run(inputs)
    for row, number in enumerate(network_of_row):
        alone = Networks([networks[number]], INPUTS, OUTPUTS, activation)
        alone.bind(np.array([0]))
        assert (alone.run(inputs[:, [row]])[:, 0] == together[:, row]).all()
    for rows in np.arange(0, 100, 7), np.arange(0):
        batch.bind(network_of_row[rows])
        assert (batch.run(inputs[:, rows]) == together[:, rows]).all()


def test_a_network_without_links_gives_its_biases():
    batch = Networks([(((0, 0.25), (1, -3.0)), ())], 1, 2, "clamped")
    batch.bind(np.array([0, 0]))
    assert batch.run(np.ones((1, 2))).tolist() == [[0.25, 0.25], [-1, -1]]
