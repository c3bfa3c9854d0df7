"""The exported Java and Python give the same orders on the same events."""

import random
import re

import numpy as np
import pytest

from aalbot import config
from cluster.settings import RunSettings, build_task
from gp.breeding import Breeder, BreedingSettings, Brood
from gp.deme import DemeState, Evolution
from gp.language import Sense
from gp.neat.breeder import NeatBreeder
from robot.design import Design
from robot.export.obstacles import SLOTS, obstacles
from robot.files import design_text
from robot.vocabulary import language_of
from tests.robot.export.rehearsal import EVENTS, JavaRobots, record

EACH = 20
LINE_UPS = {"duel": ["RamFire"], "melee": ["SpinBot", "Tracker", "Crazy"]}
GROWING = {"neat.add_neuron": 0.5, "neat.add_link": 1.0, "neat.initial_links": 0.4}


def task_of(preset, **overrides):
    loaded, _ = config.load(preset, overrides, 1)
    return build_task(loaded), RunSettings.within(loaded)


def embodied(task, genomes):
    return [(task.body.variant(genome), task.body.design(genome)) for genome in genomes]


def evolved(preset):
    small = {"breeding.population": 2 * EACH, "fitness.opponents": ["RamFire"], "fitness.battles": 1}
    task, settings = task_of(
        preset, **small, **{"fitness.validation_battles": 1, "fitness.report_battles": 2}
    )
    evolution, state = Evolution(task, settings), DemeState()
    for _ in range(3):
        state, _ = evolution.step(0, state, ())
    return embodied(task, list(dict.fromkeys(state.genomes))[:EACH])


def random_trees(preset, **overrides):
    task, _ = task_of(preset, **overrides)
    breeder = Breeder(task.trees, BreedingSettings(population=EACH, initial_depth=(1, 4)))
    return embodied(task, breeder.first_generation([], random.Random(1)))


def random_networks(**overrides):
    task, _ = task_of("neat", **GROWING, **overrides)
    breeder, brood, rng = (
        NeatBreeder(task.network, BreedingSettings(population=EACH)),
        Brood(()),
        random.Random(1),
    )
    for _ in range(12):
        brood = breeder.breed(brood, np.array([rng.random() for _ in brood.genomes]), (), rng)
    return embodied(task, brood.genomes)


def with_effects_anywhere():
    """Actions, `stop`, `resume` and `execute` inside arguments and branches."""
    common = [
        "+",
        "-",
        "/",
        "sequence",
        "iflessthan",
        "execute",
        "neg",
        "sqrt",
        "x",
        "currentTime",
        "velocity",
    ]
    own = {
        "movement": "ahead back turnLeft turnRight stop resume",
        "radar": "turnRadarLeft",
        "gun": "turnGunLeft fire",
    }
    return random_trees(
        "whole-robot", **{f"evolve.words.{slot}": common + own[slot].split() for slot in SLOTS}
    )


def one_for_each_sense():
    senses = [word.name for word in language_of("movement").primitives.values() if isinstance(word, Sense)]
    senses = [name for name in senses if not obstacles(Design(movement=name))]
    assert {"forceBearing", "targetSinceShot", "savedTurn", "room"} <= set(senses)
    task, _ = task_of("movement")
    circling = ("*", 50.0, "sin", "*", 3.0, "currentTime")
    return embodied(task, [(circling, (name,)) for name in senses])


KINDS = {
    "evolved trees": lambda: evolved("whole-robot"),
    "evolved networks": lambda: evolved("neat"),
    "random trees": lambda: random_trees("whole-robot"),
    "random movements": lambda: random_trees("movement"),
    "random networks": random_networks,
    "random tanh networks": lambda: random_networks(**{"neat.activation": "tanh", "evolve.inputs": "paper"}),
    "random sigmoid guns": lambda: random_networks(
        **{"neat.activation": "sigmoid", "evolve.slots": "gun", "robot.movement": "(ahead (turnLeft 9))"}
    ),
    "effects": with_effects_anywhere,
    "senses": one_for_each_sense,
}


@pytest.fixture(scope="module")
def robots():
    made = {kind: make() for kind, make in KINDS.items()}
    assert all(len(some) >= EACH for some in made.values())
    return [(kind, *robot) for kind, some in made.items() for robot in some]


@pytest.fixture(scope="module")
def java(installation, robots, tmp_path_factory):
    return JavaRobots([design for _, _, design in robots], installation, tmp_path_factory.mktemp("java"))


def agreement(java, python):
    """Shape [turn]. Angles are compared in degrees."""
    scale = np.array([1, *[180 / np.pi] * 3, 1])
    return np.isclose(java * scale, python * scale, rtol=1e-12, atol=1e-6).all(axis=1)


def nudged(turns, rng):
    """With the last bits of each fraction changed."""
    fraction = re.compile(r"\d+\.\d{9,}(?![\de])")
    return [fraction.sub(lambda found: repr(float(found[0]) * rng.gauss(1, 1e-14)), turn) for turn in turns]


@pytest.mark.parametrize("opponents", LINE_UPS.values(), ids=LINE_UPS)
def test_java_gives_the_same_orders(robots, java, opponents):
    kinds, variants, designs = zip(*robots, strict=True)
    rounds, python = zip(*record(variants, opponents, turns=400), strict=True)
    for event in EVENTS[len(opponents) == 1 :]:
        assert any(event in turn for turns in rounds for turn in turns)
    same = list(map(agreement, java.orders(dict(enumerate(rounds))), python))
    assert np.concatenate(same).mean() > 0.999

    # The two atan2 differ in the last bit, which decides whether a bearing dead astern is 180 or -180.
    rng = random.Random(1)
    for number in [number for number, turns in enumerate(same) if not turns.all()]:
        for _ in range(12):
            if not same[number].all():
                (orders,) = java.orders({number: nudged(rounds[number], rng)})
                same[number] |= agreement(orders, python[number])
        assert same[number].all(), (kinds[number], same[number].argmin(), design_text(designs[number]))
