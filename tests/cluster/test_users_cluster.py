"""`--address` with a cluster that the user made with Ray's own command."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from cluster.launch.processes import end_session
from tests.cluster.harness import Machine, SteeredRun, another_version, free_address, wait_until

pytestmark = pytest.mark.needs("ray")

OFF_THE_NETWORK = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}


@pytest.fixture
def user(tmp_path):
    token = tmp_path / "token"
    token.write_text("the user's own token, of some length".replace(" ", "-"))
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    with (
        Machine(tmp_path, RAY_AUTH_MODE="token", RAY_AUTH_TOKEN_PATH=str(token)) as user,
        tempfile.TemporaryDirectory(dir="/tmp") as scratch,
    ):
        user.address = free_address()
        options = "--head --block --include-dashboard=false --num-cpus=1 --num-gpus=0 --min-worker-port=0"
        command = [
            sys.executable,
            "-m",
            "ray.scripts.scripts",
            "start",
            *options.split(),
            "--max-worker-port=0",
        ]
        command += [
            '--resources={"TPU": 0}',
            f"--port={user.address.partition(':')[2]}",
            f"--temp-dir={scratch}",
        ]
        command += [f"--object-store-memory={100 * 2**20}"]
        env = user.env | OFF_THE_NETWORK | {"HOME": str(tmp_path)}
        ray = subprocess.Popen(command, env=env, start_new_session=True, stdout=subprocess.DEVNULL)
        try:
            wait_until(Path(scratch, "ray_current_cluster").exists)
            yield user
            assert ray.poll() is None
        finally:
            end_session(ray.pid)
            ray.wait()


def test_a_run_uses_it_refuses_its_node_of_another_version_and_leaves_it_running(user, tmp_path):
    with Machine(tmp_path / "stranger", **another_version(tmp_path)) as stranger:
        stranger.run("cluster", "join", user.address, "--token-file", tmp_path / "token", "--cores", 2)
        nodes = user.json("cluster", "status", "--address", user.address)["nodes"]
        [name] = [node["node"] for node in nodes if not node["head"]]
        run = SteeredRun(tmp_path)
        assert (
            f"node {name} is refused: it has Aalbot"
            in user.run(*run.evolve, "--address", user.address).stderr
        )
    run.assert_undisturbed()
    assert user.json("cluster", "stop") == {"stopped": []}
