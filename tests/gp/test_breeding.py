import os
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from pydantic import ValidationError

from gp.breeding import Breeder, BreedingSettings
from gp.language import Language, Sense
from gp.primitives import CORE
from gp.task import TreeSpace

LANGUAGE = Language([*CORE, Sense("a", ""), Sense("b", ""), Sense("c", "")])
LEFT = TreeSpace(LANGUAGE, ["+", "*", "neg", "iflessthan", "a", "b"], [0, 1, 5])
RIGHT = TreeSpace(LANGUAGE, ["-", "min", "c"], [2.5])


def breeder(trees=(LEFT, RIGHT), **settings):
    return Breeder(trees, BreedingSettings(**settings))


def only(operator):
    return {"crossover": 0, "mutation": 0, "reproduction": 0, "elites": 0, operator: 1}


def depth_of(program):
    open_places, deepest = [0], 0
    for token in program:
        depth = open_places.pop()
        deepest = max(deepest, depth)
        open_places += [depth + 1] * LANGUAGE.arity(token)
    assert not open_places
    return deepest


def evolve(breeder, generations, founders=()):
    """Favours big genomes, which presses on the limits."""
    rng = random.Random(1)
    genomes = breeder.first_generation(founders, rng)
    for _ in range(generations):
        sizes = np.array([sum(map(len, genome)) for genome in genomes], dtype=float)
        genomes = breeder.next_generation(genomes, sizes, [], rng)
    return genomes


def test_first_generation_is_ramped_and_has_no_duplicates():
    founder = (("a",), ("c",))
    genomes = breeder(population=200, max_size=2000).first_generation([founder], random.Random(0))
    assert genomes[0] == founder
    assert len(set(genomes)) == 200
    assert {depth_of(left) for left, _ in genomes[1:]} == {2, 3, 4, 5, 6}


def test_a_space_too_small_for_the_population_still_fills_it():
    assert len(evolve(breeder([RIGHT], population=30, initial_depth=(0, 1), max_size=1), 2)) == 30


@pytest.mark.parametrize("selection", ["tournament", "roulette"])
def test_trees_keep_their_own_words_and_the_limits(selection):
    settings = {"max_size": 30, "max_depth": 6, "constant_mutation": 0.3, "selection": selection}
    genomes = evolve(breeder(population=60, **settings), 15)
    assert len(genomes) == 60
    for genome in genomes:
        for tree, space in zip(genome, (LEFT, RIGHT), strict=True):
            assert len(tree) <= 30
            assert depth_of(tree) <= 6
            assert all(token in space.words or type(token) is float for token in tree)


def test_a_founder_outside_the_words_and_limits_has_children():
    founder = (("sin",) * 40 + ("c",),)
    settings = {"max_size": 10, "max_depth": 6, "constant_mutation": 0.5}
    genomes = evolve(breeder([RIGHT], population=40, **settings), 5, [founder])
    assert len({tree for (tree,) in genomes if tree.count("sin") > 10}) > 5
    assert all(len(tree) <= 41 and depth_of(tree) <= 40 for (tree,) in genomes)


@pytest.mark.parametrize("operator", ["crossover", "mutation"])
def test_an_operator_changes_one_tree(operator):
    parent = (("+", "a", "neg", "b"), ("-", "c", 2.5))
    children = breeder(**only(operator)).next_generation([parent], np.zeros(1), [], random.Random(0))
    changes = Counter((left != parent[0], right != parent[1]) for left, right in children)
    assert set(changes) == {(True, False), (False, True)}


def test_small_mutations_change_one_node():
    parent = ("+", "a", 40.0)
    tweaker = breeder([LEFT], constant_mutation=1, **only("mutation"))
    children = [tree for (tree,) in tweaker.next_generation([(parent,)], np.zeros(1), [], random.Random(0))]
    assert all(sum(old != new for old, new in zip(parent, tree, strict=True)) == 1 for tree in children)
    assert ("*", "a", 40.0) in children
    assert len({tree[2] for tree in children if type(tree[2]) is float and 30 < tree[2] < 50}) > 20


def test_elites_and_immigrants_take_places():
    genomes = [((float(number),),) for number in range(5)]
    fitness = np.array([1, np.nan, 9, 3, -2])
    small = breeder([LEFT], population=5, elites=2)
    immigrants = [(("a",),)] * 9
    assert small.next_generation(genomes, fitness, immigrants, random.Random(0)) == [
        genomes[2],
        genomes[3],
        *immigrants[:3],
    ]


@pytest.mark.parametrize(
    ("selection", "fitness", "expected"),
    [
        ("roulette", [1, 3, 0], [1 / 4, 3 / 4, 0]),
        ("roulette", [0, 0, 0], [1 / 3] * 3),
        ("roulette", [-4, -1, -3], [0, 3 / 4, 1 / 4]),
        ("roulette", [np.nan, 0, 0], [0, 1 / 2, 1 / 2]),
        ("roulette", [np.nan] * 3, [1 / 3] * 3),
        ("roulette", [1e308, 1e308, -1e308], [1 / 2, 1 / 2, 0]),
        ("tournament", [np.nan, 5, -1], [1 / 9, 5 / 9, 3 / 9]),
    ],
)
def test_selection_odds(selection, fitness, expected):
    selector = breeder(selection=selection, tournament_size=2)
    chosen = selector.select([0, 1, 2], np.array(fitness, dtype=float), 4000, random.Random(0))
    assert np.bincount(chosen, minlength=3) / 4000 == pytest.approx(expected, abs=0.03)


def test_the_size_penalty_counts_every_tree():
    genomes = [(("neg", "a"), ("neg", "c"))]
    assert breeder(size_penalty=0.5).penalised(genomes, np.array([10.0])).tolist() == [8.0]


def test_the_global_stream_is_neither_read_nor_moved():
    results = []
    for seed in (1, 2):
        random.seed(seed)
        before = random.getstate()
        results.append(evolve(breeder(population=20), 3))
        assert random.getstate() == before
    assert results[0] == results[1]


def test_another_process_breeds_the_same():
    script = (
        "import runpy, sys; t = runpy.run_path(sys.argv[1]);"
        "print(t['evolve'](t['breeder'](population=20, constant_mutation=0.5), 4))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script, __file__], env=environment, text=True)
    assert printed.strip() == str(evolve(breeder(population=20, constant_mutation=0.5), 4))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"crossover": 0.9}, "must sum to 1, but sum to 1.25"),
        ({"population": 4, "elites": 4}, "fewer than population"),
        ({"initial_depth": [5, 2]}, "least, greatest"),
        ({"max_depth": 3}, "exceeds max_depth"),
        ({"size_penalty": float("nan")}, "finite"),
        ({"populaton": 5}, "populaton"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ValidationError, match=message):
        BreedingSettings(**settings)
