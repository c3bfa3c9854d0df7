"""What a run's folder survives, and what it refuses."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

import aalbot
from cluster import versions
from cluster.storage import checkpoints
from tests.cluster.harness import GENERATIONS, Machine, SteeredRun, results, snapshot


@pytest.fixture
def run(tmp_path):
    """Half way, with the checkpoints of generations 4, 5 and 6."""
    run = SteeredRun(tmp_path)
    aalbot.evolve(run.config, out=run.folder, generations=6, local=True)
    return run


def resume(run):
    return aalbot.resume(run.folder, generations=GENERATIONS, local=True)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: data[:99] + bytes([data[99] ^ 4]) + data[100:]]
)
def test_a_damaged_checkpoint_is_passed_over_with_a_message(run, machine, damage):
    newest = checkpoints.newest_first(run.folder)[0]
    newest.write_bytes(damage(newest.read_bytes()))
    message = machine.run("resume", run.folder, "--generations", GENERATIONS, "--local").stderr
    assert f"{newest.name} is damaged; using the previous checkpoint, of generation 5" in message
    run.assert_undisturbed()


def test_with_every_checkpoint_damaged_nothing_is_touched(run):
    for path in checkpoints.newest_first(run.folder):
        path.write_bytes(b"")
    before = snapshot(run.folder)
    with pytest.raises(aalbot.BadInput, match="Every checkpoint"):
        resume(run)
    assert snapshot(run.folder) == before


def test_a_newer_format_is_refused_and_nothing_is_touched(run, machine):
    newest = checkpoints.newest_first(run.folder)[0]
    newest.write_bytes(checkpoints.encode(checkpoints.decode(newest.read_bytes()), checkpoints.FORMAT + 1))
    before = snapshot(run.folder)
    assert "Upgrade Aalbot" in machine.run("resume", run.folder, "--local", status=2).stderr
    assert snapshot(run.folder) == before


def test_a_second_writer_is_refused(machine):
    run = SteeredRun(machine.folder, hold=3)
    machine.start(*run.evolve, "--local")
    run.held()
    assert "in use by a running evolution" in machine.run("resume", run.folder, "--local", status=2).stderr
    run.assert_undisturbed()


def test_files_other_than_checkpoints_and_logs_are_written_anew(run):
    before = results(run.folder)
    for name in ("config.toml", "run.json", "status.json", "best.toml", "hall_of_fame.csv"):
        (run.folder / name).unlink()
    assert aalbot.resume(run.folder, local=True).generation == 6
    assert results(run.folder) == before


def test_a_changed_setting_is_refused_but_a_changed_limit_is_taken(run):
    config = run.folder / "config.toml"
    text = config.read_text()
    config.write_text(text.replace("population = 20", "population = 21"))
    with pytest.raises(aalbot.BadInput, match="differs from the run in breeding"):
        resume(run)
    config.write_text(text.replace("generations = 6", "generations = 7"))
    assert aalbot.resume(run.folder, local=True).generation == 7


def test_resuming_under_other_versions_is_announced_and_recorded(run, monkeypatch):
    elsewhere = versions.environment() | {"cpu": "Darwin arm64"}
    monkeypatch.setattr(versions, "environment", lambda: elsewhere)
    [note] = resume(run).notes
    assert "cpu is Darwin arm64" in note.text
    first, second = json.loads((run.folder / "run.json").read_text())["stretches"]
    assert first["versions"]["cpu"] != second["versions"]["cpu"]
    assert {"aalbot", "rules", "numpy", "deap"} <= first["versions"].keys()
    assert first["reason"] == "reached its generation limit"


@pytest.mark.parametrize("writes_left", range(1, 40, 3))
def test_a_disk_that_fills_at_any_write_loses_no_checkpoint(run, monkeypatch, writes_left):
    writes = iter(range(writes_left))

    def fsync(_):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        try:
            message = resume(run).error
        except aalbot.Failure as failure:
            message = str(failure)
    assert "No space left on device" in message
    checkpoint, damaged = checkpoints.load(run.folder)
    assert checkpoint.cut.generation >= 6 and not damaged
    resume(run)
    run.assert_undisturbed()


@pytest.mark.needs("root")
def test_a_really_full_disk_stops_the_run_and_says_so(tmp_path):
    disk, run = tmp_path / "disk", SteeredRun(tmp_path, hold=10**9)
    disk.mkdir()
    script = 'mount -t tmpfs -o size=500k none disk; "$@"; status=$?; cp -a disk/run kept; exit $status'
    with Machine(tmp_path, ("unshare", "--mount", "sh", "-c", script, "sh")) as machine:
        status = machine.json(
            "evolve", run.config, "--out", disk / "run", "--generations", 10**5, "--local", status=1
        )
    assert "No space left on device" in status["error"]
    assert aalbot.status(tmp_path / "kept").state == "failed"
    checkpoint, damaged = checkpoints.load(tmp_path / "kept")
    assert (checkpoint.cut.generation, damaged) == (status["generation"], [])

    last = status["generation"] + 2
    aalbot.resume(tmp_path / "kept", generations=last, local=True)
    aalbot.evolve(run.config, out=run.folder, generations=last, local=True)
    assert results(tmp_path / "kept") == results(run.folder)


def test_a_folder_of_format_1_is_resumed(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "run")
    history, champion = (folder / "history.csv").read_text(), aalbot.best(folder)
    assert aalbot.resume(folder, local=True).best == champion
    status = aalbot.resume(folder, generations=10, local=True)
    assert (status.state, status.generation) == ("finished", 10)
    assert (folder / "history.csv").read_text().startswith(history)
    assert len((folder / "history.csv").read_text().splitlines()) == 1 + 2 * 10
