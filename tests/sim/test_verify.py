import gzip
import json
from pathlib import Path

import pytest

from aalbot.errors import BadInput
from aalbot.traces import verify

TRACES = Path(__file__).parents[1] / "traces"


@pytest.mark.parametrize("path", sorted(TRACES.glob("*.gz")), ids=lambda path: path.name)
def test_follows_recorded_round(path):
    assert verify(path) is None


@pytest.fixture
def lines():
    return [
        json.loads(line)
        for line in gzip.decompress((TRACES / "brawl-shuffled.jsonl.gz").read_bytes()).split()
    ]


def written(folder, lines):
    path = folder / "trace.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


@pytest.mark.parametrize(
    ("line", "keys", "field"),
    [
        (0, ["robots", 1, "gun_heat"], "robots[1].gun_heat"),
        (59, ["robots", 2, "x"], "robots[2].x"),
        (59, ["robots", 0, "score", 4], "robots[0].score[4]"),
        (59, ["robots", 1, "remaining", 1], "robots[1].remaining[1]"),
        (59, ["events", 0, 1, "bearing"], "events[0][1].bearing"),
        (190, ["robots", 2, "heading"], "robots[2].heading"),
    ],
)
def test_names_the_turn_and_field_of_a_changed_number(tmp_path, lines, line, keys, field):
    holder = lines[line]
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] += 1e-5
    assert verify(written(tmp_path, lines))[:2] == (line, field)


def test_checks_bullets_and_the_final_scores(tmp_path, lines):
    lines[-1]["scores"][3]["bullet_damage"] += 1
    assert verify(written(tmp_path, lines)).field == "scores[3].bullet_damage"
    turn = next(line for line in lines[1:] if line["bullets"])
    turn["bullets"][0]["power"] += 0.001
    assert verify(written(tmp_path, lines))[:2] == (turn["turn"], "bullets[0].power")


def test_a_trace_cut_short_is_not_followed(tmp_path, lines):
    assert verify(written(tmp_path, [*lines[:100], lines[-1]])).field == "decided_turn"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: lines.pop(), "not a valid end line"),
        (lambda lines: lines[5].pop("robots"), "line 6"),
        (lambda lines: lines[5].update(move_order=[0, 0, 1, 2]), "move_order"),
        (lambda lines: lines[0].update(format=2), "format"),
        (lambda lines: [line.pop("commands") for line in lines[1:-1]], "no copy of"),
    ],
)
def test_refuses_what_is_no_trace(tmp_path, lines, spoil, message):
    spoil(lines)
    with pytest.raises(BadInput, match=message):
        verify(written(tmp_path, lines))


def test_command_exit_statuses(tmp_path, lines):
    from click.testing import CliRunner

    from aalbot.cli import main

    def status(path):
        return CliRunner().invoke(main, ["verify", str(path), "--json"]).exit_code

    assert status(written(tmp_path, lines)) == 0
    lines[7]["robots"][0]["y"] += 1
    assert status(written(tmp_path, lines)) == 1
    assert status(tmp_path / "missing.jsonl.gz") == 2
