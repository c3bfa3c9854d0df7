import random

import numpy as np
import pytest

from aalbot import BadInput, config
from aalbot.battles import battle
from cluster.settings import build_task
from gp.breeding import BreedingSettings, Brood
from gp.neat.breeder import NeatBreeder
from robot.files import BadRobot, design_text, load_design, parse_design

SNIPER = """
movement = "still"
gun = "network"
network.inputs.aim = "(/ targetGunBearing 20)"
network.neurons.relay.aim = 1
network.neurons.gun.relay = 1
network.neurons.fire.bias = 1
network.neurons.drive.bias = 1
"""


def task_of(founder=None, **overrides):
    return build_task(config.load("neat", {"fitness.opponents": ["RamFire"]} | overrides, 1, founder)[0])


def test_a_network_drives_only_the_slots_that_name_it():
    program = parse_design('movement = "still"\ngun = "(sequence (turnGunRight targetGunBearing) (fire 3))"')
    by_network, by_program = (
        battle(design, "TrackFire", rounds=3, seed=1).robots[0].score
        for design in (parse_design(SNIPER), program)
    )
    assert by_network == pytest.approx(by_program) and by_network > 0


def test_a_saved_network_fights_exactly_as_its_genome():
    task = task_of(**{"neat.add_neuron": 0.9, "neat.initial_links": 0.5})
    breeder, brood, rng = (
        NeatBreeder(task.network, BreedingSettings(population=3)),
        Brood(()),
        random.Random(1),
    )
    for _ in range(12):
        brood = breeder.breed(brood, np.array([len(links) for _, links in brood.genomes]), (), rng)
    texts = [task.champion_text(genome) for genome in brood.genomes]
    assert any("hidden2" in text for text in texts)
    robots = [*map(task.body.variant, brood.genomes), *map(parse_design, texts)]
    results, _ = task.contest.against_opponents(robots, 1, 2)
    assert (results.at_stake[:3] == results.at_stake[3:]).all()
    assert [design_text(parse_design(text)) for text in texts] == texts


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("network.neurons.relay.gun = 1", "loop"),
        ("network.neurons.gun.gun = 1", "loop"),
        ("network.neurons.gun.aimm = 1", '"aimm" is neither'),
        ("network.neurons.gun.aim = nan", "network.neurons.gun.aim"),
        ('network.inputs.far = "(ahead 1)"', "inputs.far"),
        ('network.inputs.far = "(execute)"', "inputs.far"),
        ('network.inputs.turn = "x"', "Rename"),
        ('network.inputs."a;b" = "x"', "a;b"),
        ('network.activation = "relu"', "clamped"),
        ('network.activaton = "tanh"', 'Did you mean "activation"'),
    ],
)
def test_a_bad_network_is_explained(line, cause):
    with pytest.raises(BadRobot, match=cause):
        parse_design(SNIPER + line)


def test_a_slot_needs_its_network():
    with pytest.raises(BadRobot, match="no table"):
        parse_design('radar = "network"')


def test_a_network_can_found_a_run_and_a_program_cannot():
    task = task_of("neat-champion")
    assert [task.champion_text(one) for one in task.founders] == [design_text(load_design("neat-champion"))]
    with pytest.raises(BadInput, match="cannot become a network"):
        task_of("gp-champion")
    with pytest.raises(BadInput, match="cannot become programs"):
        task_of("neat-champion", **{"evolve.genome": "trees"})


def test_a_league_refuses_novelty_rather_than_ignore_it():
    with pytest.raises(BadInput, match="no novelty search"):
        task_of(**{"fitness.regime": "league", "novelty.weight": 0.5})
