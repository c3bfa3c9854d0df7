import json
import math
import struct
import zipfile

import pytest
from click.testing import CliRunner

import aalbot
from aalbot import config
from aalbot.battles import battle
from aalbot.cli import main
from aalbot.exports import forecast
from gp.neat.network import MAX_LINKS
from robot.design import Design
from robot.export.obstacles import MAX_NODES, obstacles
from robot.export.package import Identity, class_name_for, jar, source
from robot.files import load_design


def export(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)])


def test_the_jar_is_what_roborumble_wants_and_is_never_overwritten(installation, tmp_path):
    arguments = "neat-champion", "--out", tmp_path / "små", "--name", "me.nets.Tank", "--version", "2.1b"
    done = json.loads(export(*arguments, "--json").stdout)
    path = tmp_path / "små" / "me.nets.Tank_2.1b.jar"
    assert done["jar"] == str(path)
    with zipfile.ZipFile(path) as archive, open(done["source"], "rb") as java:  # noqa: PTH123
        assert archive.read("me/nets/Tank.java") == java.read()
        assert struct.unpack(">H", archive.read("me/nets/Tank.class")[6:8]) == (52,)
        properties = archive.read("me/nets/Tank.properties").decode().split("\n")
    assert {"robot.classname=me.nets.Tank", "robot.version=2.1b"} <= set(properties)

    path.write_text("mine")
    again = export(*arguments)
    assert again.exit_code == 2 and "exists already" in again.stderr
    assert path.read_text() == "mine"


@pytest.mark.parametrize("champion", ["gp-champion", "neat-champion"])
def test_a_jar_earns_the_simulators_share_in_real_robocode(installation, tmp_path, champion):
    name = aalbot.export(champion, tmp_path).name
    real = battle(name, "Walls", rounds=40, seed=1, engine="robocode", robots_dir=tmp_path).robots[0]
    simulated = battle(champion, "Walls", rounds=300, seed=1).robots[0]
    assert (real.crashes, real.skipped_turns) == (0, 0)
    assert abs(real.share - simulated.share) < 4 * math.hypot(real.share_se, simulated.share_se)


@pytest.mark.parametrize(
    "option",
    [
        *(
            f"--name={name}"
            for name in ("a.B{}", "../x.B", "a.B*/", r"a.\u0042", "a.B\n", "", ".B", "a.1", "æ.Ø")
        ),
        *(f"--name={name}" for name in ("int.B", "a.Math", "a.Brain", "a.String", "java.B", "a." + "B" * 33)),
        *(f"--version={version}" for version in ("", "1 0", "1\nrobot.classname=x", "../1", "1_0")),
    ],
)
def test_a_name_that_is_not_plain_is_refused(tmp_path, option):
    result = export("gp-champion", "--out", tmp_path / "out", option)
    assert result.exit_code == 2 and option.partition("=")[0] in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("title", ["gp-champion", "2 fast", "høj*/", "", "math", "x" * 99])
def test_any_file_name_gives_a_class_name(title):
    assert Identity.parse(class_name_for(title), "1").name.isalnum()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('movement = "anti-gravity"', "anti-gravity"),
        ('movement = "still"\ngun = "linear"', "linear"),
        ('movement = "still"\nselection = "weakest"', "weakest"),
        ('movement = "(ahead enemy1_x)"', "enemy1_x"),
        ('destination = "(+ x 1)"', "destination"),
        ('movement = "still"\nradar = "(turnRadarLeft targetLikelyBearing)"', "targetLikelyBearing"),
    ],
)
def test_a_robot_that_needs_python_is_pointed_to_the_link(tmp_path, text, cause):
    (tmp_path / "robot.toml").write_text(text)
    result = export(tmp_path / "robot.toml", "--out", tmp_path / "out")
    assert result.exit_code == 2 and cause in result.stderr and "--engine robocode" in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").write_text("mine")
    result = export("gp-champion", "--out", tmp_path / "file" / "below")
    assert result.exit_code == 2 and "not a folder" in result.stderr


@pytest.mark.parametrize(
    ("preset", "overrides", "exports"),
    [
        *((preset, {}, True) for preset in ("quick", "movement", "whole-robot", "neat")),
        ("neat", {"evolve.inputs": "paper"}, True),
        ("quick", {"robot.gun": "linear"}, False),
        ("quick", {"evolve.vocabulary": "paper"}, False),
        ("quick", {"founders": [{"movement": "(ahead stalestAge)"}]}, False),
        ("neat", {"evolve.slots": "gun"}, False),
    ],
)
def test_evolve_knows_whether_its_champion_will_export(preset, overrides, exports):
    message = forecast(config.load(preset, overrides, 1)[0])
    assert ("will export" in message, "--engine robocode" in message) == (exports, not exports)


def branching(nodes):
    if nodes < 5:
        return "x"
    return f"(iflessthan {' '.join([branching((nodes - 1) // 4)] * 4)})"


def test_the_largest_and_deepest_robots_compile(installation):
    wiring = load_design("neat-champion").network.model_dump()
    hidden = {f"h{number}": {"lead": 0.1 + number} for number in range(MAX_LINKS // 2 - 1)}
    wiring["neurons"] = hidden | {"gun": dict.fromkeys(hidden, 0.5)}
    design = Design(
        movement=f"(ahead (+ {branching(5461)} (+ {branching(1365)} (+ {branching(341)} {branching(341)}))))",
        radar="(turnRadarLeft " + "(iflessthan x y 1 " * 190 + "2" + ")" * 191,
        gun="network",
        network=wiring,
    )
    identity = Identity.parse("Large", "1")
    assert jar(source(design, identity), identity, installation).startswith(b"PK")
    assert f"{MAX_NODES:,}" in obstacles(Design(movement=f"(+ {branching(5461)} {branching(5461)})"))[0]
