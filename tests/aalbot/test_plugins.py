import shutil

import numpy as np
import pytest

import aalbot
from aalbot import listings, plugin
from robot.measures import worth
from robot.recipes import VOCABULARIES
from sim.scores import Part
from tests.aalbot.samples import TINY, tiny_run
from tests.cluster.harness import ROOT, results

EXAMPLES = ROOT / "examples"
PLUGINS = EXAMPLES / "plugins"
SMALL = {key: value for key, value in TINY.items() if key != "fitness.opponents"}


def everything():
    return listings.everything(), repr(VOCABULARIES)


def test_words_mean_what_their_plugin_says():
    def standings(movement):
        return aalbot.battle(aalbot.make_robot(movement=movement), "RamFire", rounds=2, seed=1).robots

    with aalbot.plugins(PLUGINS / "primitive.py"):
        plugged = standings("(turnRight (ahead (+ (* 9 crowd) (Clamp advantage -5))))")
        assert "clamp" in VOCABULARIES["default"]["movement"].words.split()
    crowd, advantage = "(iflessthan targetDistance 250 targetKnown 0)", "(- aalbotHealth targetEnergy)"
    assert plugged == standings(f"(turnRight (ahead (+ (* 9 {crowd}) (max -5 (min 5 {advantage})))))")


def test_a_fitness_function_sees_each_seats_points():
    assert plugin.Points._fields == tuple(part.name.lower() for part in Part)
    points = np.zeros((1, 2, len(Part)))
    points[0, 0, Part.BULLET_DAMAGE], points[0, 1, Part.RAM_DAMAGE], points[0, :, Part.SURVIVAL] = 7, 2, 50
    with aalbot.plugins(PLUGINS / "fitness.py"):
        assert worth("aggression", points).tolist() == [[7], [6]]


def test_nothing_stays_behind():
    before = everything()
    with aalbot.plugins(*PLUGINS.glob("*.py")):
        assert "Square" in listings.everything()["robots"]
    assert everything() == before


@pytest.mark.needs("ray")
def test_a_run_takes_its_plugins_to_the_workers_and_needs_their_files_no_more(machine, tmp_path):
    examples, before = shutil.copytree(EXAMPLES, tmp_path / "examples"), everything()
    options = {"seed": 1, "demes": 1, "settings": SMALL, "local": True}
    aalbot.evolve(examples / "plugged-in.toml", out=tmp_path / "unbroken", generations=2, **options)
    aalbot.evolve(examples / "plugged-in.toml", out=tmp_path / "moved", generations=1, **options)
    assert everything() == before
    shutil.rmtree(examples)

    assert machine.json("resume", "moved", "--generations", 2, "--cores", 1)["state"] == "finished"
    assert results(tmp_path / "moved") == results(tmp_path / "unbroken")
    for source in PLUGINS.glob("*.py"):
        assert (tmp_path / "moved/plugins" / source.name).read_text() == source.read_text()


def test_only_evolve_resume_and_the_option_execute_a_plugin(machine, tmp_path):
    run, witness = tmp_path / "run", tmp_path / "witness"
    source = (PLUGINS / "module.py").read_text() + f"open({str(witness)!r}, 'w').close()\n"
    (tmp_path / "mine.py").write_text(source, encoding="utf-8-sig", newline="\r\n")
    tiny_run(run, plugins=[tmp_path / "mine.py"], **{"evolve.slots": "gun", "robot.movement": "orbit"})
    witness.unlink()

    assert aalbot.stop(run).best.robot.startswith("# Bred with --plugin 'mine.py'")
    assert "If you trust their code" in aalbot.report(run).path.read_text()
    for opening in aalbot.compare, aalbot.load_robot, lambda run: aalbot.battle(run / "best.toml", "Walls"):
        with pytest.raises(aalbot.BadInput, match=r"--plugin|orbit"):
            opening(run)
    assert not witness.exists()

    machine.run("report", run, "--plugin", run / "plugins/mine.py")
    assert witness.exists()
    assert "data-film" in (run / "report.html").read_text()

    (run / "plugins/mine.py").write_text("# edited")
    with pytest.raises(aalbot.BadInput, match="differs from the run's plug-in"):
        aalbot.resume(run, generations=2, local=True)
    assert (run / "plugins/mine.py").read_text() == "# edited"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1 / 0", "bad.py, line 3: ZeroDivisionError"),
        ("def", r"SyntaxError.*bad.py, line 3"),
        ("plugin.sense('X', '', '1')", 'line 3: the name "X" is taken'),
        ("plugin.sense('a b', '', '1')", "a name starts with a letter"),
        ("plugin.sense('new', '', 'curentTime')", 'Did you mean "currentTime"'),
        ("plugin.opponent('walls', plugin.Script(''))", "is taken"),
        ("plugin.module('legs', 'new', '', plugin.Gun)", "unknown slot"),
        ("plugin.module('selection', 'new', '', plugin.Gun)", "subclass of plugin.Selection"),
    ],
)
def test_a_bad_plugin_is_named_and_leaves_nothing_behind(tmp_path, code, message):
    before = everything()
    (tmp_path / "bad.py").write_text(f"from aalbot import plugin\nplugin.sense('fine', '', '1')\n{code}")
    with pytest.raises(aalbot.BadInput, match=message):
        tiny_run(tmp_path / "run", plugins=[tmp_path / "bad.py"])
    assert everything() == before
    assert not (tmp_path / "run").exists()


def test_a_robot_with_a_plugins_word_is_not_exported(tmp_path):
    (tmp_path / "mine.toml").write_text('movement = "(ahead (clamp x 5))"')
    with (
        aalbot.plugins(PLUGINS / "primitive.py"),
        pytest.raises(aalbot.BadInput, match="clamp from a plug-in"),
    ):
        aalbot.export(tmp_path / "mine.toml", tmp_path / "out")


def test_the_regression_example_learns(tmp_path):
    first = aalbot.evolve(EXAMPLES / "regression.toml", out=tmp_path, seed=1, generations=1, local=True)
    last = aalbot.resume(tmp_path, generations=20, local=True)
    assert last.best.fitness > first.best.fitness + 3 * first.best.fitness_se
    assert 'class="tree"' in aalbot.report(tmp_path).path.read_text()
