import ast
import functools
import importlib
import pkgutil
import runpy
import subprocess
import sys
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import aalbot
from tests.aalbot.samples import TINY
from tests.cluster.harness import ROOT, SteeredRun
from tests.cluster.test_users_cluster import OFF_THE_NETWORK

WITH_MY_OWN_RAY = """
import os, sys, tempfile
import aalbot, ray

with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
    mine = ray.init(
        address="local", include_dashboard=False, num_cpus=1, num_gpus=0, resources={"TPU": 0},
        object_store_memory=100 * 2**20, _temp_dir=scratch,
    )
    before, address = dict(os.environ), ray.get_runtime_context().gcs_address
    status = aalbot.evolve(sys.argv[1], out="there", generations=2, address=address)
    assert status.state == "finished", status
    assert aalbot.attach("there", address=address).history()["generation"].max() == 2
    assert dict(os.environ) == before
    assert ray.get(ray.remote(lambda: 7).remote()) == 7
    ray.shutdown()
"""


def test_type_checkers_see_the_same_names_and_no_module_shadows_one():
    nodes = ast.walk(ast.parse(Path(aalbot.__file__).read_text()))
    typed = {node.asname for node in nodes if isinstance(node, ast.alias) and node.asname}
    assert typed == set(aalbot.__all__)
    for module in pkgutil.iter_modules(aalbot.__path__):
        importlib.import_module(f"aalbot.{module.name}")
    assert not [name for name in typed if isinstance(getattr(aalbot, name), types.ModuleType)]


def test_a_battle_imports_no_plotting_statistics_or_ray(machine):
    machine.env["PYTHONPROFILEIMPORTTIME"] = "1"
    log = machine.run("battle", "RamFire", "Tracker", "--rounds", 1).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"jinja2", "matplotlib", "scipy", "ray"}


def test_a_robot_is_saved_and_loaded_unchanged(tmp_path):
    robot = aalbot.make_robot(movement="(ahead 5)", gun="Neural", neural={"history": 3})
    aalbot.save_robot(robot, tmp_path / "mine.toml")
    assert aalbot.load_robot(tmp_path / "mine.toml") == robot
    with pytest.raises(aalbot.BadInput, match='Did you mean "movement"'):
        aalbot.make_robot(movment="still")


def test_a_run_in_a_thread_is_attached_to_stopped_and_resumed(tmp_path):
    steered = SteeredRun(tmp_path, hold=4)
    with ThreadPoolExecutor() as pool:
        evolving = pool.submit(aalbot.evolve, steered.config, out=steered.folder, local=True)
        try:
            steered.held()
            run = aalbot.attach(steered.folder)
            assert run.status().state == "running"
            assert run.best().generation <= 3
        finally:
            steered.release()
        assert run.wait().state == run.stop().state == evolving.result().state == "finished"
    assert run.resume(generations=13, local=True).generation == len(run.history()["deme"]) == 13
    with pytest.raises(aalbot.BadInput, match="There is no run"):
        aalbot.attach(tmp_path)


@pytest.mark.needs("ray")
def test_a_ray_that_the_caller_started_is_used_and_left_working(machine, tmp_path):
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    command = [sys.executable, "-c", WITH_MY_OWN_RAY, ROOT / "examples/regression.toml"]
    env = machine.env | OFF_THE_NETWORK | {"HOME": str(tmp_path), "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def with_tiny_runs(tmp_path, monkeypatch):
    def tiny(evolve, *arguments, settings=None, **options):
        return evolve(*arguments, settings=(settings or {}) | TINY, **options)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(vars(aalbot), "evolve", functools.partial(tiny, aalbot.evolve))


def test_the_sweep_example(with_tiny_runs, capsys):
    runpy.run_path(ROOT / "examples/sweep.py")["sweep"](seeds=2, generations=1)
    assert "{'breeding.selection': 'roulette'} mean" in capsys.readouterr().out
    assert aalbot.load_robot("sweep-winner.toml").gun == "on-scan"


def test_the_manuals_example(with_tiny_runs):
    exec((ROOT / "docs/python.md").read_text().split("```python")[1].partition("```")[0], {})
    assert aalbot.status("runs/first").generation == 3
    assert Path("runs/first/report.html").exists()
