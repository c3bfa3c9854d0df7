import shutil

import pytest

from tests.sim.link.conftest import installation, robots_dir  # noqa: F401

pytestmark = pytest.mark.usefixtures("installation")

CIRCLER = 'movement = "(turnLeft (back currentTime))"\n'


def test_both_engines_give_the_same_kind_of_answer(machine):
    (machine.folder / "circler.toml").write_text(CIRCLER)
    command = ("battle", "circler.toml", "SittingDuck", "sample.SittingDuck", "--rounds", 2, "--seed", 1)
    simulated, real = machine.json(*command), machine.json(*command, "--engine", "robocode")
    assert real.keys() == simulated.keys()
    assert (real["rounds"], real["skipped_turns"]) == (2, 0)
    for here, there in zip(simulated["robots"], real["robots"], strict=True):
        assert here.keys() == there.keys()
        assert here["name"] == there["name"]
        assert here["share"] == pytest.approx(there["share"], abs=0.15)
    assert real["robots"][0]["firsts"] == 2


def test_a_crash_is_reported(machine, robots_dir):  # noqa: F811
    options = ("--engine", "robocode", "--robots-dir", robots_dir, "--rounds", 2)
    done = machine.run("battle", "trial.Diarist 2.0", "Tracker", *options)
    assert "trial.Diarist 2.0 did not fight at full strength (crashes: 1)" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("battle Walls my.Bot --engine robocode", 2, "--robots-dir must hold my/Bot.class"),
        ("battle Walls lost.toml --engine robocode", 2, "neither a file nor a built-in robot"),
        ("battle Walls Crazy --display", 2, "need --engine robocode"),
        ("battle Walls Crazy --engine robocode --robocode-home .", 1, "Install Robocode"),
        ("best nowhere --against Walls", 2, "There is no run"),
        ("best nowhere --rounds 3", 2, "--rounds goes with --against"),
    ],
)
def test_bad_requests_get_one_message(machine, arguments, status, message):
    assert message in machine.run(*arguments.split(), status=status).stderr


def test_the_hall_of_fame_is_ranked_by_real_battles(machine):
    small = ("--set", "breeding.population=8", "--generations", 1, "--demes", 1, "--seed", 1)
    machine.run("evolve", "quick", "--local", "--out", "run", *small)
    hall = machine.folder / "run/hall_of_fame"
    shutil.rmtree(hall)
    hall.mkdir()
    idler = 'movement = "still"\ngun = "(turnGunRight 1)"\n'
    for size, robot in enumerate([idler, CIRCLER, CIRCLER], 1):
        (hall / f"size-{size:04}.toml").write_text(robot)
    hall.with_suffix(".csv").write_text(
        "size,merit,fitness,fitness_se,generation,deme,program\n1,9,9,1,1,0,a\n2,8,8,1,1,0,b\n3,7,7,1,1,0,c\n"
    )
    options = ("--against", "Fire", "--rounds", 2, "--top", 2, "--seed", 1, "--save", "winner.toml")
    answer = machine.json("best", "run", *options)
    assert [place["size"] for place in answer["ranking"]] == [2, 1]
    assert answer["ranking"][0]["share"] > answer["ranking"][1]["share"]
    assert (answer["hall_of_fame"], answer["fitness"]) == (3, 8)
    assert (machine.folder / "winner.toml").read_text() == answer["robot"]
    assert "currentTime" in answer["robot"]
