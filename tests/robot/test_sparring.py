"""Destination programs, the sparring partners' guns, and the league."""

import random

import msgpack
import numpy as np
import pytest

from aalbot import config
from cluster.settings import RunSettings, build_task
from gp.breeding import Breeder
from robot.files import BadRobot, built_in_robots, check_design, design_text, load_robot, parse_design
from robot.modules.destination.spots import SPOT_SENSES
from robot.roster import Roster
from sim.battles import Fixtures, play
from sim.rules import Arena

PARTNERS = [name for name in built_in_robots() if name.startswith("sparring-")]


def hit_rates(table, target, battles=16, rounds=1):
    """Ours, and the target's if it is one of our designs."""
    roster = Roster([check_design(table, "test"), target])
    list(
        play(
            Fixtures(Arena(), 2, np.arange(2)[:, None].repeat(battles, 1), np.arange(battles), rounds), roster
        )
    )
    return [stack.state.ledger.hits.sum() / max(stack.state.ledger.shots.sum(), 1) for stack in roster.stacks]


@pytest.mark.parametrize("gun", ["guess-factor", "pattern"])
def test_statistical_guns_learn_to_lead(gun):
    def against_walls(gun):
        table = {
            "gun": gun,
            "destination": "(- spotDistance spotDanger)",
            "radar": load_robot(PARTNERS[0]).radar,
        }
        return hit_rates(table, load_robot("Walls"))[0]

    assert against_walls(gun) > 1.5 * against_walls("head-on")


def test_reading_the_danger_dodges_what_ignoring_it_does_not():
    def rate_against(destination):
        shooter = load_robot("sparring-orbiter").model_copy(update={"gun": "linear"})
        return hit_rates({"destination": destination, "radar": shooter.radar}, shooter)[1]

    orbit = "(* 0.1 (- spotDistance (+ spotReverses (abs (- spotTarget 400)))))"
    assert rate_against(f"(- {orbit} spotDanger)") < 0.6 * rate_against(orbit)


def test_every_spot_sense_can_be_read_and_a_power_of_zero_holds_fire():
    program = "0"
    for name in SPOT_SENSES:
        program = f"(+ (sin {name}) {program})"
    table = {"destination": program, "gun": "head-on"}
    assert hit_rates(table, load_robot("TrackFire"), battles=2)[0] > 0
    assert hit_rates(table | {"power": "(- 0 trait1)"}, load_robot("TrackFire"), battles=2)[0] == 0


def test_all_partners_share_one_stack_and_fight_as_they_would_alone():
    robots = [*map(load_robot, PARTNERS)]
    lineups = np.array([np.arange(14) % 7, np.arange(14) // 2])
    roster = Roster(robots)
    rounds = play(Fixtures(Arena(), 5, lineups, np.arange(14)), roster)
    points = {battle: row for done in rounds for battle, row in zip(done.battle, done.points, strict=True)}
    assert (len(robots), len(roster.stacks)) == (7, 1)
    (alone,) = play(Fixtures(Arena(), 5, lineups[:, [5]], np.array([5])), Roster(robots))
    np.testing.assert_array_equal(alone.points[0], points[5])


def test_a_robot_has_one_driver():
    design = parse_design('destination = "spotWall"')
    assert parse_design(design_text(design)) == design
    with pytest.raises(BadRobot, match="would both drive"):
        parse_design('destination = "spotWall"\nmovement = "anti-gravity"')


def test_the_league_races_and_remembers():
    small = {"breeding.population": 8, "fitness.battles": 2, "fitness.rounds": 1, "fitness.arena": "400x400"}
    small |= {"fitness.opponents": ["RamFire", "SittingDuck"], "fitness.finalists": 0.25}
    small |= {"fitness.validation_battles": 2, "fitness.report_battles": 2}
    settings = config.load("champion", small, 1, "contender")[0]
    task = build_task(settings)
    genomes = Breeder(task.trees, RunSettings.within(settings).breeding).first_generation(
        task.founders, random.Random(1)
    )

    scores = task.score(genomes, 3, {"generation": 4, "threats": [0.5, 0.5], "champions": []})
    assert scores.effort.rounds == (8 + 2) * 2
    assert scores.state["threats"][0] > scores.state["threats"][1]
    assert scores.state["champions"] == [genomes[scores.fitness.argmax()]]

    saved = msgpack.unpackb(msgpack.packb(scores.state))
    np.testing.assert_array_equal(
        task.score(genomes, 4, saved).fitness, task.score(genomes, 4, scores.state).fitness
    )
    (verdict,), _ = task.validate(task.founders, 1)
    assert 0.25 < verdict.fitness <= 1
