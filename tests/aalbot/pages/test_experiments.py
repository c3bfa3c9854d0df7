import json

import numpy as np
import pytest

import aalbot
from aalbot.experiments import selection
from aalbot.experiments.chapter import Trial


@pytest.mark.needs("chromium")
def test_every_chapter_is_repeated_once_and_shown(machine, tmp_path, visit):
    done = aalbot.repeat_experiments(tmp_path / "out", brief=True)
    page = visit(done.page.path, 360)
    assert [page.locator(f"#chapter-{number} figure").count() for number in (11, 12, 13)] == [4, 4, 6]
    assert len(list(tmp_path.glob("out/runs/*/best.toml"))) == 5

    saved = tmp_path / "out/chapter-11.json"
    edited = json.loads(saved.read_text())
    assert min(edited["measured"]["damage"]["Tuned position net"]) > 0
    edited["measured"]["damage"]["Untrained position net"] = [7, 7]
    saved.write_text(json.dumps(edited))
    assert machine.json("experiments", "--brief", "--out", "out")["tables"]["11"][1][1] == "7.0 ± 0.0"
    with pytest.raises(aalbot.BadInput, match="another --seed"):
        aalbot.repeat_experiments(tmp_path / "out", brief=True, seed=2)


def test_the_tally_sees_a_preference_that_was_planted(monkeypatch, tmp_path):
    def preferring_the_nearest(design):
        table = np.broadcast_to(1000.0 * -np.arange(10), (10, 11, 10)).ravel().tolist()
        return design.learned.model_copy(update={"q_values": table, "q_visits": [1e6] * len(table)})

    monkeypatch.setattr(aalbot.Design, "untrained", preferring_the_nearest)
    measured = selection.measure(Trial(tmp_path, 1, brief=True, progress=lambda news: None))
    _, (nearest, farthest), _ = np.sum(measured["first"], axis=(0, 1))
    assert (nearest > 20, farthest) == (True, 0)
