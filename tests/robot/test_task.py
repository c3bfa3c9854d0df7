import random

import numpy as np
import pytest

from aalbot import config
from aalbot.battles import battle
from aalbot.errors import BadInput
from cluster.settings import RunSettings, build_task
from gp.breeding import Breeder
from gp.reader import read
from gp.simplify import simplify
from robot.files import check_design, parse_design
from robot.genomes import Encoding
from robot.recipes import VOCABULARIES
from robot.vocabulary import language_of

CHAPTER_13 = {
    "(TurnRight (Plus (Back (Div (SpinBotDist) (MyHeading))) (EnemyCount)))": "movement",
    "(TurnLeft (Back (Time)))": "movement",
    "(Plus (Plus (MyFirstRobotX) (Time)) (Div (Minus (MyFirstRobotY) (SpinBotX)) (CrazyY)))": "movement",
    "(IfLessThan (SpinBotX) (Plus (SpinBotX) 2) (Ahead 10) (Back 10))": "movement",
    "(Ahead (Random (TurnRight (Div (EnemyCount) (MyFirstRobotY))))))": "movement",
    "(TurnRadarLeft (Sequence (CrazyHeading) (SpinBotLastSeen)))": "radar",
}
SMALL = {"fitness.arena": "400x400", "fitness.opponents": ["RamFire", "Fire"], "fitness.battles": 6}


def task_of(preset, overrides=SMALL, founder=None):
    return build_task(config.load(preset, overrides, 1, founder)[0])


def test_the_programs_of_chapter_13_run():
    designs = [check_design({slot: text}, "report") for text, slot in CHAPTER_13.items()]
    result = battle(*designs, "RamFire", rounds=2, seed=1, arena="500x500")
    assert sum(robot.score for robot in result.robots[:-1]) > 0


def test_every_sense_can_be_read():
    senses = [name for name, word in language_of("movement").primitives.items() if not word.arity]
    terms = sorted(set(senses) - {"stop", "resume", "execute"})
    while len(terms) > 1:
        terms = [f"(+ {a} {b})" for a, b in zip(terms[::2], [*terms[1::2], "0"], strict=False)]
    result = battle(
        check_design({"movement": f"(ahead (sin {terms[0]}))"}, "all"), "RamFire", rounds=1, seed=1
    )
    assert result.robots[0].bullet_damage > 0


def test_vocabularies_use_only_known_words():
    for recipes in VOCABULARIES.values():
        for slot, recipe in recipes.items():
            assert set(recipe.words.split()) <= language_of(slot).primitives.keys()


@pytest.mark.parametrize(
    "text", ["(sequence (ahead (* 2 x)) (turnRight 3))", "(turnLeft (back currentTime))", "(ahead 4)", "0"]
)
def test_any_program_survives_as_a_genome(text):
    encoding, programs = (
        Encoding(["movement"], "default", {}),
        {"movement": read(text, language_of("movement"))},
    )
    assert len(encoding.genome(programs)) == 2
    assert encoding.programs(encoding.genome(programs)) == programs


def test_a_destination_program_founds_a_weighted_sum_of_the_same_value():
    encoding, language = Encoding(["destination"], "default", {}), language_of("destination")
    program = read("(- spotWall spotDanger)", language)
    genome = encoding.genome({"destination": program})
    assert simplify(encoding.programs(genome)["destination"], language) == program
    assert encoding.genome(encoding.programs(genome)) == genome


@pytest.mark.parametrize("preset", ["quick", "movement", "radar", "aalbot", "paper-movement", "paper-radar"])
def test_an_individual_scores_the_same_whatever_its_company(preset):
    settings = config.load(preset, SMALL | {"breeding.population": 6}, 1)[0]
    task = build_task(settings)
    genomes = Breeder(task.trees, RunSettings.within(settings).breeding).first_generation(
        [], random.Random(1)
    )
    fitness = task.score(genomes, 7, None).fitness
    assert np.unique(fitness).size > 1
    assert task.score(genomes[4:5], 7, None).fitness[0] == fitness[4]


def test_fitness_is_the_saved_robots_score_plus_the_bonus(tmp_path):
    (tmp_path / "mine.toml").write_text('movement = "(turnLeft (back currentTime))"\ngun = "linear"')
    task = task_of("quick", founder=str(tmp_path / "mine.toml"))
    design = parse_design(task.champion_text(task.founders[0]))
    assert (design.movement, design.gun) == ("(turnLeft (back currentTime))", "linear")
    ours = battle(design, "RamFire", "Fire", rounds=1, battles=6, seed=7, arena="400x400").robots[0]
    assert ours.last_survivor
    assert task.score(task.founders, 7, None).fitness[0] == pytest.approx(
        (ours.score + 250 * ours.last_survivor / 20) / 6
    )


def test_the_radar_preset_pays_for_stale_data():
    radars = [((45.0,), (1.0,)), ((5.0,), (1.0,))]
    spin, slow = task_of("radar").score(radars, 7, None).fitness
    free = task_of("radar", SMALL | {"fitness.data_age_penalty": 0})
    free_spin, free_slow = free.score(radars, 7, None).fitness
    assert 2.5 < (free_spin - spin) / 40 < 4.5 < 15 < (free_slow - slow) / 40


def test_opponent_files_are_copied_into_the_configuration(tmp_path):
    (tmp_path / "rival.toml").write_text('gun = "circular"')
    (tmp_path / "run.toml").write_text('[fitness]\nopponents = ["rival.toml", "sample.walls"]')
    rival, walls = config.load(tmp_path / "run.toml", {}, 1)[0]["fitness"]["opponents"]
    assert (rival["gun"], walls) == ("circular", "Walls")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"fitness.opponents": ["Wals"]}, "Walls"),
        ({"fitness.opponents": ["Walls"] * 10}, "2 to 10 robots"),
        ({"fitness.arena": "big"}, "800x600"),
        ({"evolve.slots": ["selection"]}, "cannot evolve"),
        ({"evolve.words.movement": ["+", "speeed"]}, "speeed"),
        ({"robot.movement": "(ahead"}, "column"),
        ({"robot.base": "Walls"}, "no slots"),
    ],
)
def test_bad_settings_are_named(overrides, message):
    with pytest.raises(BadInput, match=message):
        config.load("quick", overrides, 1)
