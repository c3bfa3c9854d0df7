"""The classic trial of NEAT: no network without a hidden neuron can solve it."""

import json

import numpy as np
import tomli_w

from gp.neat.batch import Networks
from gp.neat.network import NeatSettings, NetworkSpace
from gp.settings import Settings
from gp.task import Effort, Scores, Verdict

CASES, ANSWERS = np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]]), np.array([0, 1, 1, 0])


def answers(networks):
    batch = Networks(networks, 2, 1, "sigmoid")
    batch.bind(np.arange(len(networks)).repeat(4))
    return batch.run(np.tile(CASES, len(networks))).reshape(-1, 4)


class XorSettings(Settings):
    neat: NeatSettings = NeatSettings(
        activation="sigmoid",
        initial_links=1,
        weight_mutation=0.8,
        weight_step=0.5,
        add_neuron=0.2,
        delete_link=0.1,
    )


class XorTask:
    Settings = XorSettings
    trees = founders = ()

    def __init__(self, settings):
        self.network = NetworkSpace(2, 1, XorSettings.model_validate(settings).neat)

    def score(self, genomes, key, state):
        return Scores(4 - ((answers(genomes) - ANSWERS) ** 2).sum(axis=1), Effort(len(genomes), len(genomes)))

    def validate(self, genomes, key):
        scores = self.score(genomes, key, None)
        return [Verdict(fitness, fitness, 0.0) for fitness in scores.fitness], scores.effort

    def program_text(self, genome):
        return json.dumps(genome)

    def champion_text(self, genome):
        return tomli_w.dumps({"network": self.program_text(genome)})
