import csv
import itertools
import json
import shutil
import sys

import pytest

import aalbot
from aalbot.pages.trees import MOST_NODES, lay_out
from aalbot.records import Record
from tests.aalbot.samples import MARKUP, enlarged, tiny_run
from tests.cluster.harness import SteeredRun

in_a_browser = pytest.mark.needs("chromium")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return tiny_run(tmp_path_factory.mktemp("report") / MARKUP, demes=2, generations=2)


@pytest.fixture
def copy(run, tmp_path):
    return shutil.copytree(run, tmp_path / "copy")


@in_a_browser
def test_it_shows_everything_at_any_width_and_names_stay_text(run, visit):
    path, best = aalbot.report(run).path, aalbot.best(run)
    for width in 1200, 360:
        page = visit(path, width)
        assert page.text_content("h1") == MARKUP
        assert not page.query_selector("b, img[src=x]")
    assert page.locator("figure h3").all_text_contents() == [
        *("Fitness", "Size", "Best fitness by deme", "Mean fitness by deme", "Mean size by deme"),
        *("Migrations", "Throughput", "Hall of fame"),
    ]
    assert f"{best.fitness:.1f} ± {best.fitness_se:.1f}" == page.text_content(".facts dd")
    program = aalbot.load_robot(best).movement
    assert page.text_content("pre") == program
    assert page.locator(".tree text").all_text_contents() == program.replace("(", "").replace(")", "").split()
    assert page.locator(".player .name").all_text_contents() == ["champion", "RamFire"]


@in_a_browser
def test_a_network_is_shown_and_replayed(tmp_path, visit):
    page = visit(aalbot.report(tiny_run(tmp_path / "neat", "neat")).path)
    assert "[network.neurons" in page.text_content("pre")
    assert page.query_selector(".player")


@in_a_browser
def test_markup_in_a_strangers_files_stays_text(copy, visit):
    status = json.loads((copy / "status.json").read_text())
    status["error"] = f"</script>{MARKUP}"
    status["best"]["robot"] = f"movement = '''(</text></svg>{MARKUP} 1)'''\ngun = '<b>'"
    (copy / "status.json").write_text(json.dumps(status))
    page = visit(aalbot.report(copy).path)
    assert page.text_content("pre") == f"(</text></svg>{MARKUP} 1)"
    assert not page.query_selector("b, img[src=x]")


def test_a_thousand_generations_of_sixteen_demes_fit_into_15_mb(run, tmp_path):
    large = enlarged(run, tmp_path / "large", 1000, 16)
    assert aalbot.attach(large).history()["mean_fitness"].shape == (1000, 16)
    assert aalbot.report(large).path.stat().st_size < 15 * 10**6


def test_the_champions_curve_ends_at_the_champion(run):
    progress = Record(run).progress()
    assert progress["generation"].tolist() == [1, 2]
    assert progress["champion_fitness"][-1] == pytest.approx(aalbot.best(run).fitness, abs=1e-4)


@pytest.mark.parametrize("hold", [1, 5])
def test_it_works_during_a_run(machine, tmp_path, hold):
    steered = SteeredRun(tmp_path, hold=hold)
    machine.start(*steered.evolve, "--local")
    steered.when(lambda status: status.generation == hold - 1)
    text = aalbot.report(steered.folder).path.read_text()
    assert "<dd>running</dd>" in text
    assert ("Plot: Fitness" in text) == (hold > 1)


def test_a_generation_that_is_half_written_is_left_out(copy):
    history = copy / "history.csv"
    history.write_bytes(history.read_bytes()[:-5])
    [first, second, *_] = csv.DictReader(history.read_text().splitlines())
    means = [float(first["mean_fitness"]), float(second["mean_fitness"])]
    assert aalbot.attach(copy).history()["mean_fitness"].tolist() == [means]


def test_a_damaged_log_is_named(copy):
    (copy / "history.csv").write_text("generation;deme\n1;0\n")
    with pytest.raises(aalbot.BadInput, match=r"history\.csv is damaged"):
        aalbot.report(copy)


def test_the_task_that_a_run_names_is_not_imported(copy, tmp_path, monkeypatch):
    (tmp_path / "strangers_task.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    config = copy / "config.toml"
    config.write_text(config.read_text().replace("robot.task:", "strangers_task:"))
    aalbot.report(copy)
    with pytest.raises(aalbot.BadInput, match="does not breed robots"):
        aalbot.compare(copy)
    assert "strangers_task" not in sys.modules


def test_no_nodes_of_a_tree_overlap():
    tree = lay_out("(sequence (turnRadarRight (+ 1 2)) ; a (comment\n (+ (execute) (turnRadarRight 1)))")
    assert [len(node.children) for node in tree.nodes] == [2, 1, 2, 0, 0, 2, 0, 1, 0]
    for one, other in itertools.combinations(tree.nodes, 2):
        assert one.y != other.y or abs(one.x - other.x) >= (one.width + other.width) / 2
    assert lay_out("(abs " * MOST_NODES + "1" + ")" * MOST_NODES) is None
