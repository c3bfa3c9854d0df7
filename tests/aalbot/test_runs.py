"""The run commands, without Ray."""

import csv
import signal
import subprocess
import sys
import tomllib

import pytest

import aalbot
from tests.cluster.harness import DEMES, GENERATIONS, SteeredRun, finish, results, snapshot

WITHOUT_RAY = "import sys; sys.modules['ray'] = None; from aalbot.cli import main; main()"


@pytest.fixture
def run(tmp_path):
    return SteeredRun(tmp_path)


def test_the_json_and_the_folder_hold_what_scripts_rely_on(run, machine):
    status = machine.json(*run.evolve, "--local")
    assert status == machine.json("status", run.folder) == machine.json("stop", run.folder)
    assert (status["run"], status["state"], status["generation"]) == (
        str(run.folder),
        "finished",
        GENERATIONS,
    )
    assert status["demes"] == [{"id": deme, "generation": GENERATIONS} for deme in range(DEMES)]
    assert status["best"].keys() == {"robot", "fitness", "fitness_se", "generation", "deme"}
    assert machine.json("best", run.folder, "--save", "new/champion.toml") == status["best"]
    assert (machine.folder / "new/champion.toml").read_text() == status["best"]["robot"]

    history = list(csv.DictReader((run.folder / "history.csv").read_text().splitlines()))
    assert len(history) == DEMES * GENERATIONS
    assert {"best_fitness", "mean_fitness", "best_size", "mean_size", "best_program"} < history[0].keys()
    assert sum(int(row["rounds"]) for row in history) == status["rounds"]
    migrations = list(csv.DictReader((run.folder / "migrations.csv").read_text().splitlines()))
    assert [row["migrants"] for row in migrations] == ["4"] * DEMES * GENERATIONS
    famous = [path.read_text() for path in (run.folder / "hall_of_fame").iterdir()]
    assert status["best"]["robot"] in famous and len(famous) > 1
    assert len(list(run.folder.glob("*.msgpack"))) == 3


def test_a_seed_and_a_folder_are_drawn_and_config_toml_repeats_the_run(machine):
    (machine.folder / "toy.toml").write_text('task = "gp.regression:RegressionTask"\ngenerations = 2')
    output = machine.run("evolve", "toy.toml", "--local", "--set", "breeding.population=9")
    [folder] = (machine.folder / "runs").iterdir()
    assert f"seed {tomllib.loads((folder / 'config.toml').read_text())['seed']}" in output.stderr
    assert f"aalbot best runs/{folder.name} --save champion.toml" in output.stdout
    aalbot.evolve(folder / "config.toml", out=machine.folder / "again", local=True)
    assert results(machine.folder / "again") == results(folder)


def test_a_time_limit_replaces_the_generation_limit_and_only_chooses_the_last_generation(run, tmp_path):
    status = aalbot.evolve(run.config, out=run.folder, minutes=1e-9, local=True)
    assert (status.state, status.generation, status.generations) == ("finished", 1, None)
    aalbot.resume(run.folder, generations=GENERATIONS, local=True)
    run.assert_undisturbed()


def test_a_finished_run_is_never_shortened(run):
    aalbot.evolve(run.config, out=run.folder, local=True)
    assert aalbot.resume(run.folder, generations=2, local=True).generation == GENERATIONS
    run.assert_undisturbed()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_ends_a_run_mid_step_and_the_same_command_carries_on(run, machine, number):
    run.config.write_text(run.config.read_text().replace("seed = 7\n", ""))
    run.hold(6)
    command = (*run.evolve, "--local", "--resume-if-exists")
    evolve = machine.start(*command, "--seed", 7)
    run.held()
    evolve.send_signal(number)
    finish(evolve, status=-number if number == signal.SIGKILL else 130)
    assert run.status().state == "interrupted"
    run.release()
    machine.run(*command)
    run.assert_undisturbed()
    assert "differs from the run in seed" in machine.run(*command, "--seed", 8, status=2).stderr


def test_a_detached_local_run_is_stopped_mid_step(run, machine):
    run.hold(1)
    assert machine.json(*run.evolve, "--local", "--detach")["best"] is None
    assert machine.json("best", run.folder)["robot"] is None
    assert "no champion" in machine.run("best", run.folder, "--save", "early.toml", status=1).stderr
    run.hold(6)
    run.held()
    assert "Last progress: " in machine.run("status", run.folder).stdout
    status = machine.json("stop", run.folder)
    assert (status["state"], status["generation"]) == ("stopped", 5)
    run.release()
    aalbot.resume(run.folder, local=True)
    run.assert_undisturbed()


def test_a_failing_step_fails_the_run_with_its_error(tmp_path, machine):
    run = SteeredRun(tmp_path, raise_in=3)
    assert "this step always fails" in machine.run(*run.evolve, "--local", status=1).stderr
    assert (run.status().state, run.status().generation) == ("failed", 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--set", "migration.rte=0.1"), 'Did you mean "migration.rate"'),
        (("--set", "nonsense"), "KEY=VALUE"),
        (("--set", "task=os:system"), "is not a class"),
        (("--generations", 0), "generations: should be greater"),
        (("--local", "--address", "127.0.0.1:1"), "only one"),
        (("--cores", 0), "at least 1"),
    ],
)
def test_bad_input_gets_one_message_and_makes_no_folder(run, machine, arguments, message):
    refused = machine.run(*run.evolve, *arguments, status=2)
    assert message in refused.stderr and len(refused.stderr.splitlines()) == 1
    assert not run.folder.parent.exists()


def test_nothing_is_overwritten(run, tmp_path):
    aalbot.evolve(run.config, out=run.folder, generations=1, local=True)
    before = snapshot(tmp_path)
    for out, cause in (
        (run.folder, "a run"),
        (run.config.parent, "config.toml"),
        (run.config, "File exists"),
    ):
        with pytest.raises(aalbot.BadInput, match=cause):
            aalbot.evolve(run.config, out=out, local=True)
    with pytest.raises(aalbot.BadInput, match="belongs to a run"):
        aalbot.best(run.folder, save=run.folder / "config.toml")
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("command", [("status",), ("best",), ("stop",), ("resume", "--local")])
def test_a_folder_without_a_run_is_bad_input(machine, command):
    assert "no run" in machine.run(*command, "nowhere", status=2).stderr
    assert not (machine.folder / "nowhere").exists()


def test_without_ray_local_runs_work_and_the_error_says_so(run, machine):
    def without_ray(*arguments):
        command = [sys.executable, "-c", WITHOUT_RAY, *arguments]
        return subprocess.run(command, env=machine.env, capture_output=True, text=True, check=False)

    refused = without_ray(*run.evolve)
    assert refused.returncode == 2 and "--local" in refused.stderr
    assert not run.folder.exists()
    for command in ((*run.evolve, "--local"), ("status", run.folder), ("best", run.folder)):
        assert without_ray(*command).returncode == 0
