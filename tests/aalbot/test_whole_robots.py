"""Whole robots through the commands: where a run takes place, and whether it is killed, changes nothing."""

import pytest

from tests.cluster.harness import alive, family, kill, results, wait_until

SMALL = (
    *("breeding.population=8", "fitness.opponents=RamFire", "fitness.battles=1", "fitness.group=4"),
    *("fitness.validation_battles=1", "fitness.report_battles=2", "fitness.arena=400x400"),
    *("validation.candidates=1", "migration.lag=1", "migration.rate=0.25", "checkpoint.seconds=0"),
)


@pytest.mark.needs("ray")
@pytest.mark.parametrize(
    ("preset", "regime", "novelty"),
    [("neat", "tournaments", 0.3), ("whole-robot", "self-play", 0.3)],
)
def test_a_run_killed_on_ray_and_resumed_equals_a_local_one(machine, preset, regime, novelty):
    settings = [f"--set={one}" for one in (*SMALL, f"fitness.regime={regime}", f"novelty.weight={novelty}")]
    evolve = "evolve", preset, "--seed", 1, "--generations", 3, *settings
    assert "will export" in machine.run(*evolve, "--out", "local", "--local").stderr

    on_ray = machine.start(*evolve, "--out", "ray")
    wait_until(lambda: (machine.folder / "ray" / "best.toml").exists())
    kill(processes := family(on_ray.pid))
    on_ray.communicate()
    wait_until(lambda: not alive(processes))
    assert machine.json("status", "ray")["state"] == "interrupted"
    machine.run("resume", "ray")
    assert results(machine.folder / "ray") == results(machine.folder / "local")
