"""Configurations and robot files as people really save them."""

import pytest

import aalbot
from aalbot import config

ROBOT = 'format = 1\nmovement = """\n(ahead\n  currentTime)"""\ngun = "linear"\n'
CONFIG = '[breeding]\nselection = "roulette"\n[fitness]\nmeasure = "share"\nopponents = ["Walls", "{}"]\n'


def as_a_person_would(text):
    for name in "roulette", "share", "Walls", "linear", "ahead", "currentTime":
        text = text.replace(name, name.upper())
    text = "# Première\n" + text.replace("AHEAD", "AHEAD ; déjà").replace("= 1", '= "1"  # quoted')
    return text.replace("\n", "\r\n").encode("utf-8-sig")


def test_they_mean_the_same(tmp_path):
    folder = tmp_path / "mes expériences"
    folder.mkdir()
    (folder / "plain.toml").write_text(ROBOT)
    (folder / "plain-run.toml").write_text(CONFIG.format("plain.toml"))
    (folder / "mon rivé.toml").write_bytes(as_a_person_would(ROBOT))
    (folder / "été 1.TOML").write_bytes(as_a_person_would(CONFIG.format("mon rivé.toml")))

    plain, saved = (config.load(folder / name, {}, 1)[0] for name in ("plain-run.toml", "été 1.TOML"))
    for loaded in plain, saved:
        rival = loaded["fitness"]["opponents"][1]
        rival["movement"] = aalbot.make_robot(**rival).programs()
    assert saved == plain


@pytest.mark.parametrize("read", [aalbot.load_robot, lambda path: config.load(path, {}, 1)])
@pytest.mark.parametrize(
    ("text", "cause"),
    [("\nformat =\xa01", r"'format =\xa01'"), ("gun = “linear”", r"\u201c"), ("# all gone\n", "is empty")],
)
def test_what_cannot_be_read_is_shown(tmp_path, read, text, cause):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(aalbot.BadInput) as refusal:
        read(tmp_path / "mine.toml")
    assert cause in str(refusal.value)
