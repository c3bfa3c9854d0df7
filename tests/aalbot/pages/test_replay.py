import base64
import gzip
import json
import re
import shutil

import pytest

import aalbot
from robot.design import BUILT_IN
from tests.aalbot.samples import MARKUP

in_a_browser = pytest.mark.needs("chromium")


@pytest.fixture(scope="module")
def fought(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay")
    robot = shutil.copy(BUILT_IN / "aalbot.toml", folder / f"{MARKUP}.toml")
    return aalbot.battle(robot, "RamFire", rounds=2, seed=1, replay=folder / "a.html"), folder / "a.html"


def film_of(path):
    return json.loads(gzip.decompress(base64.b64decode(re.search('data-film="(.+?)"', path.read_text())[1])))


def picture(page):
    return hash(page.evaluate("document.querySelector('canvas').toDataURL()"))


def test_filming_changes_nothing_and_holds_every_turn_and_point(fought):
    result, path = fought
    assert aalbot.battle(result.robots[0].name, "RamFire", rounds=2, seed=1).robots == result.robots
    rounds = film_of(path)["rounds"]
    assert sum(len(filmed["frames"]) - 1 for filmed in rounds) == result.turns
    for seat, robot in enumerate(result.robots):
        assert sum(filmed["scores"][seat] for filmed in rounds) == pytest.approx(robot.score, abs=1)


def test_a_long_match_films_its_first_rounds_which_were_played_side_by_side(tmp_path):
    robots = "Tracker", "RamFire"
    whole = aalbot.battle(*robots, rounds=12, battles=2, seed=1, replay=tmp_path / "a.html")
    first = aalbot.battle(*robots, rounds=10, seed=1)
    assert whole.rounds == 24
    assert sum(len(filmed["frames"]) - 1 for filmed in film_of(tmp_path / "a.html")["rounds"]) == first.turns


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("mine.toml", {}, "should end in .html"),
        ("mine.html", {}, "not an earlier result"),
        ("new.html", {"engine": "robocode"}, "--display"),
    ],
)
def test_a_replay_replaces_nothing_else(tmp_path, name, options, cause):
    for mine in "mine.toml", "mine.html":
        (tmp_path / mine).write_text("mine")
    with pytest.raises(aalbot.BadInput, match=cause):
        aalbot.battle("Walls", "Crazy", replay=tmp_path / name, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine", "mine"]


@in_a_browser
@pytest.mark.parametrize("width", [1200, 360])
def test_names_stay_text(fought, visit, width):
    page = visit(fought[1], width)
    for place in "h1", ".name", "[name=mind] option":
        assert MARKUP in page.text_content(place)
    assert not page.query_selector("img, b")


@in_a_browser
def test_scrubbing_draws_each_tank_where_it_was(fought, visit):
    page, frames = visit(fought[1]), film_of(fought[1])["rounds"][0]["frames"]

    def is_drawn_as_in(turn):
        x, y = frames[turn]["tanks"][1][:2]
        pixels = page.evaluate(
            """([x, y]) => {
                const copy = new OffscreenCanvas(60, 60).getContext("2d");
                copy.drawImage(document.querySelector("canvas"), -x, -y);
                return [...copy.getImageData(0, 0, 60, 60).data];
            }""",
            [x // 5 - 30, 1200 - y // 5 - 30],
        )
        return sum(pixels[i : i + 3] == [0xFF, 0x9F, 0x43] for i in range(0, len(pixels), 4)) > 500

    assert (is_drawn_as_in(0), is_drawn_as_in(100)) == (True, False)
    page.fill("[name=turn]", "100")
    assert (is_drawn_as_in(0), is_drawn_as_in(100)) == (False, True)


@in_a_browser
def test_the_keyboard_does_everything(fought, visit):
    page = visit(fought[1])

    def after(keys, control):
        for key in keys.split():
            page.keyboard.press(key)
        return page.input_value(f"[name={control}]")

    assert after("Shift+ArrowRight " * 6 + "ArrowLeft", "turn") == "59"
    pictures = {picture(page)}
    for overlay in "mga":
        page.keyboard.press(overlay)
        pictures.add(picture(page))
    assert len(pictures) == 4
    assert after("+ + -", "speed") == "2"
    assert after("n", "round") == "Round 2"
    assert after("End", "turn") == page.get_attribute("[name=turn]", "max")
    assert "points" in page.text_content(".energy")
    assert after("p Home", "turn") == "0"

    page.keyboard.press("Space")
    page.wait_for_function("() => document.querySelector('[name=turn]').valueAsNumber > 5")
    paused_at = after("Space", "turn")
    page.wait_for_timeout(200)
    assert after("", "turn") == paused_at


@in_a_browser
def test_a_notebook_shows_a_page_in_place(fought, visit, tmp_path):
    cell = tmp_path / "notebook.html"
    cell.write_text(aalbot.Page(fought[1])._repr_html_())
    assert MARKUP in visit(cell).frame_locator("iframe").locator(".name").first.text_content()
