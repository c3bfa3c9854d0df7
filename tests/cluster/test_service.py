"""Runs on a lasting cluster, and what they survive. The tests share one head."""

import os
import signal
import socket
from pathlib import Path

import psutil
import pytest

from cluster import versions
from tests.cluster.harness import (
    DEMES,
    GENERATIONS,
    Machine,
    SteeredRun,
    alive,
    another_version,
    family,
    finish,
    free_address,
    kill,
    snapshot,
    wait_until,
)

pytestmark = [pytest.mark.needs("ray"), pytest.mark.xdist_group("service")]


@pytest.fixture(scope="module")
def head(tmp_path_factory):
    with Machine(tmp_path_factory.mktemp("head")) as head:
        head.address = free_address()
        head.started = head.json("cluster", "start", "--address", head.address, "--cores", DEMES)
        head.there = ("--address", head.address)
        head.token = ("--token-file", head.started["token_file"])
        yield head


def held_run(head, tmp_path, **settings):
    run = SteeredRun(tmp_path, hold=6, **settings)
    head.run(*run.evolve, *head.there, "--detach")
    run.held()
    return run, run.when(lambda status: status.generation == 5)


def notes(run):
    return " ".join(note.text for note in run.status().notes)


def test_sigkill_of_a_deme(head, tmp_path):
    run, status = held_run(head, tmp_path)
    os.kill(status.demes[1].pid, signal.SIGKILL)
    run.assert_undisturbed()
    assert "deme 1" in notes(run)


def test_sigstop_of_a_deme_while_long_steps_are_left_alone(head, tmp_path):
    run, before = held_run(head, tmp_path, recovery={"silence_seconds": 4})
    frozen = psutil.Process(before.demes[1].pid)
    frozen.suspend()
    after = run.when(lambda status: status.demes[1].pid not in (None, frozen.pid))
    assert after.demes[::2] == before.demes[::2]
    run.assert_undisturbed()
    wait_until(lambda: not alive([frozen]))


def test_sigkill_of_the_controller(head, tmp_path):
    run, status = held_run(head, tmp_path)
    demes = [psutil.Process(deme.pid) for deme in status.demes]
    os.kill(status.controller.pid, signal.SIGKILL)
    assert "in use" in head.run("resume", run.folder, "--local", status=2).stderr
    run.assert_undisturbed()
    assert "restarted from the checkpoint of generation 5" in notes(run)
    wait_until(lambda: not alive(demes))


def test_a_node_joins_midway_gets_its_share_and_is_killed(head, machine):
    run, before = held_run(head, machine.folder)
    worker = machine.json("cluster", "join", head.address, *head.token, "--cores", 2 * DEMES)
    wait_until(lambda: "has joined" in notes(run))
    run.hold(9)
    status = run.when(lambda status: status.generation == 8 and all(deme.pid for deme in status.demes))
    assert sum(deme.node != before.demes[0].node for deme in status.demes) == 2
    assert all(run.tally()[generation] == DEMES for generation in range(1, 9))

    kill(family(worker["pid"]))
    run.assert_undisturbed()


def test_a_step_that_always_raises_fails_the_run(head, tmp_path):
    run = SteeredRun(tmp_path, raise_in=3, demes=1)
    status = head.json(*run.evolve, *head.there, status=1)
    assert (status["state"], status["generation"]) == ("failed", 2)
    assert "this step always fails" in status["error"]
    assert run.tally()[3] == 3


def test_a_step_that_always_kills_its_process_fails_the_run(head, tmp_path):
    run = SteeredRun(tmp_path, die_in=2, demes=1)
    assert "died in generation 2" in head.run(*run.evolve, *head.there, status=1).stderr
    assert run.tally()[2] == 10


def test_a_step_that_never_ends_fails_the_run(head, tmp_path):
    run = SteeredRun(tmp_path, hold=1, demes=1, recovery={"step_minutes": 0.01})
    assert "recovery.step_minutes" in head.run(*run.evolve, *head.there, status=1).stderr


def test_named_runs_share_the_cluster_and_are_watched_stopped_and_resumed(head, tmp_path):
    first, _ = held_run(head, tmp_path, name="first")
    second = SteeredRun(tmp_path, name="second")
    assert head.json(*second.evolve, *head.there)["generation"] == GENERATIONS
    runs = {run["name"]: run["state"] for run in head.json("cluster", "status")["runs"]}
    assert (runs["first"], runs["second"]) == ("running", "finished")
    namesake = ("evolve", first.config, "--out", tmp_path / "first", *head.there)
    assert '"first" is running' in head.run(*namesake, status=2).stderr
    assert "already holds a run" in head.run(*second.evolve, *head.there, status=2).stderr

    watcher = head.start("status", "first", "--watch", *head.there)
    assert "seed 7" in watcher.stderr.readline()
    assert head.json("stop", "first", *head.there)["state"] == "stopped"
    assert "stopped" in finish(watcher).stdout
    first.release()
    head.run("resume", "first", *head.there)
    first.assert_undisturbed()
    assert head.json("best", "first", *head.there)["robot"] == (second.folder / "best.toml").read_text()


def test_a_run_from_before_the_cluster_is_found_in_its_folder(head):
    run = SteeredRun(head.folder, name="earlier")
    head.run(*run.evolve, "--local")
    assert head.json("status", "earlier", *head.there)["state"] == "finished"
    assert 'no run "other"' in head.run("status", "other", *head.there, status=2).stderr


def test_another_version_is_refused_by_name(head, tmp_path):
    with Machine(tmp_path, **another_version(tmp_path)) as stranger:
        message = stranger.run("cluster", "join", head.address, *head.token, status=1).stderr
        stranger.env["RAY_AUTH_TOKEN_PATH"] = head.started["token_file"]
        submitted = stranger.run(*SteeredRun(tmp_path).evolve, *head.there, status=2).stderr
    assert f"The head has Aalbot {versions.build()}" in submitted
    assert f"{socket.gethostname()} is refused" in message
    assert versions.build() in message


def test_a_wrong_or_missing_token_gets_nothing(head, machine):
    (machine.folder / "wrong").write_text("0123456789abcdef" * 4)
    assert "--token-file" in machine.run("cluster", "join", head.address, status=2).stderr
    assert "token" in machine.run("cluster", "join", head.address, "--token-file", "wrong", status=1).stderr
    run = SteeredRun(machine.folder)
    for token in ({}, {"RAY_AUTH_TOKEN_PATH": str(machine.folder / "wrong")}):
        machine.env |= token
        for command in (("best", "first"), ("stop", "first"), ("cluster", "status"), run.evolve):
            refused = machine.run(*command, *head.there, status=1)
            assert "aalbot cluster join" in refused.stderr
            assert not refused.stdout
    assert not run.folder.exists()


def test_the_token_is_private_and_in_no_log_run_or_command_line(head, tmp_path):
    run, _ = held_run(head, tmp_path)
    token_file = Path(head.started["token_file"])
    token = token_file.read_text()
    assert not any(token in " ".join(process.cmdline()) for process in alive(family(head.started["pid"])))
    run.ended()
    files = snapshot(Path(head.started["logs"]).parents[1]) | snapshot(tmp_path) | snapshot(head.folder)
    holders = [path for path, data in files.items() if token.encode() in data]
    assert token_file in holders
    assert all(path.name.endswith("token") and path.stat().st_mode & 0o077 == 0 for path in holders)


def test_join_waits_for_its_head_and_stop_ends_only_our_own(head, tmp_path):
    address = free_address()
    with Machine(tmp_path / "second") as second, Machine(tmp_path / "worker") as worker:

        def start_head_and_await_worker():
            started = second.json("cluster", "start", "--address", address, *head.token, "--cores", 0)
            wait_until(lambda: len(second.json("cluster", "status")["nodes"]) == 2)
            return started

        assert worker.json("cluster", "join", address, *head.token, "--cores", DEMES)["state"] == "waiting"
        started = start_head_and_await_worker()
        run = SteeredRun(tmp_path, hold=6)
        second.run(*run.evolve, "--address", address, "--detach")
        run.held()
        processes = family(started["pid"])
        second.run("cluster", "stop")
        assert not alive(processes)
        assert "got a signal" in (run.folder / "run.json").read_text()
        assert head.json("cluster", "status")["nodes"]

        start_head_and_await_worker()
        run.release()
        second.run("resume", run.folder, "--address", address)
        run.assert_undisturbed()
