"""A head and a worker with networks, process tables, names and mounts of their own, joined by one cable."""

import contextlib
import subprocess

import psutil
import pytest

from tests.cluster.harness import DEMES, Machine, SteeredRun, wait_until

pytestmark = pytest.mark.needs("ray", "root", "ip", "nsenter")

HEAD, WORKER = "192.0.2.1", "192.0.2.2"
THERE = ("--address", f"{HEAD}:6379")


@contextlib.contextmanager
def host(folder):
    namespaces = ["--net", "--mount", "--uts", "--pid"]
    init = ["sh", "-c", f"hostname {folder.name} && ip link set lo up && echo && {{ sleep 600 & wait; }}"]
    command = ["unshare", *namespaces, "--fork", "--mount-proc", "--kill-child", *init]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as holder:
        try:
            assert holder.stdout.readline()
            [inside] = psutil.Process(holder.pid).children()
            with Machine(
                folder, ("nsenter", f"--target={inside.pid}", *namespaces, f"--wd={folder}")
            ) as machine:
                machine.pid = inside.pid
                yield machine
        finally:
            holder.kill()


def shell(machine, script):
    return subprocess.run([*machine.prefix, "sh", "-ec", script], check=True, capture_output=True).stdout


def test_one_evolution_on_two_hosts_without_a_shared_run_folder(tmp_path):
    run = SteeredRun(tmp_path, hold=6, name="shared")
    run.folder.parent.mkdir()
    with host(tmp_path / "head") as head, host(tmp_path / "worker") as worker:
        cable = f"ip link add cable netns {head.pid} type veth peer name cable netns {worker.pid}"
        subprocess.run(cable.split(), check=True)
        for machine, ip in ((head, HEAD), (worker, WORKER)):
            shell(machine, f"ip address add {ip}/24 dev cable; ip link set cable up")
        shell(worker, f"mount -t tmpfs none {run.folder.parent}")

        token = head.json("cluster", "start", *THERE, "--cores", 1)["token_file"]
        assert "aalbot cluster join" in worker.run("status", "shared", *THERE, status=1).stderr
        worker.run("cluster", "join", THERE[1], "--token-file", token, "--cores", 2)
        worker.run(*run.evolve, *THERE, "--detach")

        wait_until(lambda: run.tally()[6] == DEMES)
        status = worker.json("status", "shared", *THERE)
        assert sorted(deme["node"].partition("/")[0] for deme in status["demes"]) == [
            "head",
            "worker",
            "worker",
        ]
        assert shell(worker, f"ls -A {run.folder.parent}") == b""
        run.release()
        assert worker.json("status", "shared", *THERE, "--watch")["state"] == "finished"
        worker.run("best", "shared", *THERE, "--save", "champion.toml")

        shell(head, "ip link set cable down")
        assert f"No cluster answers at {HEAD}:6379" in worker.run("status", "shared", *THERE, status=1).stderr
    run.assert_undisturbed()
    assert (worker.folder / "champion.toml").read_text() == (run.folder / "best.toml").read_text()
