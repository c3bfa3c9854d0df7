import csv
import shutil
from pathlib import Path

import pytest

import aalbot
from aalbot.comparisons import Rescored, summarise
from aalbot.differences import differences
from tests.aalbot.samples import MARKUP, tiny_run


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    return [
        tiny_run(folder / f"={MARKUP}", seed=1),
        tiny_run(folder / "b", seed=2, **{"checkpoint.keep": 5}),
        tiny_run(folder / "c", seed=1, **{"breeding.population": 5}),
    ]


def test_runs_are_grouped_and_play_rounds_that_do_not_depend_on_the_company(runs):
    first, second = aalbot.compare(*runs, battles=8, seed=1).groups
    assert (first.settings, second.settings) == ({"breeding.population": "4"}, {"breeding.population": "5"})
    assert ([run.seed for run in first.runs], second.interval) == ([1, 2], None)
    [alone] = aalbot.compare(runs[1], battles=8, seed=1).groups
    assert alone.runs == first.runs[1:]
    assert aalbot.compare(runs[1], battles=8, seed=2).groups[0].mean != alone.mean


def test_programs_and_networks_meet_under_the_first_runs_measure(runs, tmp_path):
    neat = tiny_run(tmp_path / "neat", "neat")
    comparison = aalbot.compare(neat, runs[0], battles=4)
    assert comparison.test == "share in 4 fresh duels against RamFire"
    assert [group.settings["evolve.genome"] for group in comparison.groups] == ["network", "trees"]
    assert all(0 <= group.mean <= 1 for group in comparison.groups)


def test_the_statistics_are_the_textbooks():
    samples = [1, 2, 3, 4], [5, 6, 7, 8], [1, 2, 3, 4]
    base, better, same = summarise([({}, [Rescored("", 0, 0, x, 0) for x in sample]) for sample in samples])
    assert base.interval == pytest.approx((0.4457, 4.5543), abs=1e-4)
    # 2 of the 70 ways to split 8 ranks are as extreme, and there are 2 tests.
    assert (base.p_value, better.p_value, same.p_value) == (None, pytest.approx(2 * 2 / 70), 1)


def test_long_values_that_start_alike_stay_apart():
    one, other = differences([{"robot": {"learned": {"q_values": [0] * 99 + [last]}}} for last in (1, 2)])
    assert one != other
    assert len(one["robot.learned"]) < 60


def test_a_copy_of_a_run_is_no_evidence(runs, tmp_path):
    with pytest.raises(aalbot.BadInput, match="same settings and seed"):
        aalbot.compare(runs[0], shutil.copytree(runs[0], tmp_path / "copy"))


def test_a_users_table_is_not_replaced(runs, tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(aalbot.BadInput, match=r"results\.csv exists"):
        aalbot.compare(*runs, out=tmp_path / "results.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.needs("chromium")
def test_names_stay_text_in_the_page_and_the_table(runs, tmp_path, monkeypatch, visit):
    monkeypatch.chdir(runs[0].parent)
    comparison = aalbot.compare(*(Path(run.name) for run in runs), battles=4, out=tmp_path / "out.html")
    page = visit(tmp_path / "out.html", 360)
    assert f"={MARKUP}" in page.locator("td").all_text_contents()
    assert not page.query_selector("b, img[src=x]")
    row, _ = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert row["runs"] == f"'={MARKUP}; b"
    assert float(row["mean"]) == pytest.approx(comparison.groups[0].mean, abs=1e-4)
