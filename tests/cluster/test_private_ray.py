"""`evolve` without --local or --address: a Ray of its own, which ends with the run."""

import ipaddress
import os
import re
import signal
import time
from pathlib import Path

import psutil
import pytest

import aalbot
from tests.cluster.harness import (
    Machine,
    SteeredRun,
    alive,
    family,
    finish,
    kill,
    results,
    snapshot,
    wait_until,
)

pytestmark = pytest.mark.needs("ray")


def ray_of(status):
    """The agent, which leads the session of all of Ray's processes, and those."""
    return family(os.getsid(status.controller.pid))


def test_one_seed_gives_the_same_tanks_locally_and_on_ray(tmp_path):
    small = {"breeding.population": 8, "migration.lag": 1, "validation.interval": 2}
    small |= {"fitness.battles": 1, "fitness.validation_battles": 2, "fitness.report_battles": 2}
    for name, local in (("local", True), ("ray", False)):
        run = aalbot.evolve(
            "quick", out=tmp_path / name, seed=3, demes=2, generations=2, settings=small, local=local
        )
        assert run.state == "finished"
    assert results(tmp_path / "ray") == results(tmp_path / "local")


def test_second_terminal_is_answered_and_ctrl_c_saves_and_leaves_no_process(machine):
    run = SteeredRun(machine.folder, hold=6)
    evolve = machine.start(*run.evolve, "--cores", 3)
    run.held()
    run.when(lambda status: status.generation == 5)
    processes = family(evolve.pid)

    status, best = machine.json("status", run.folder), machine.json("best", run.folder)
    assert status["state"] == "running"
    assert len({deme["pid"] for deme in status["demes"]} & {process.pid for process in processes}) == 3
    assert best == status["best"]

    evolve.send_signal(signal.SIGINT)
    assert "interrupted, generation 5" in finish(evolve, status=130).stdout
    assert not alive(processes)
    assert (run.folder / "best.toml").read_text() == best["robot"]

    run.release()
    machine.run("resume", run.folder, "--local")
    run.assert_undisturbed()


def test_sigkill_of_everything_then_resume(machine):
    run = SteeredRun(machine.folder, hold=6)
    evolve = machine.start(*run.evolve)
    run.held()
    processes = family(evolve.pid)
    kill(processes)
    evolve.communicate()
    wait_until(lambda: not alive(processes))
    assert machine.json("status", run.folder)["state"] == "interrupted"

    run.release()
    machine.run("resume", run.folder)
    run.assert_undisturbed()


def test_ray_ends_in_good_order_when_only_the_command_is_killed(machine):
    run = SteeredRun(machine.folder, hold=6)
    evolve = machine.start(*run.evolve)
    processes = ray_of(run.held())
    evolve.kill()
    wait_until(lambda: not alive(processes))
    assert run.status().state == "interrupted"
    assert "got a signal" in (run.folder / "run.json").read_text()


def test_detached_run_outlives_its_command_needs_a_token_and_takes_its_ray_along(machine):
    run = SteeredRun(machine.folder, hold=6)
    assert machine.json(*run.evolve, "--detach")["state"] == "running"
    processes = ray_of(run.held())
    token_file = Path(processes[0].environ()["RAY_AUTH_TOKEN_PATH"])
    token = token_file.read_bytes()
    assert token_file.stat().st_mode & 0o077 == 0
    assert [path for path, data in snapshot(token_file.parent).items() if token in data] == [token_file]

    sockets = gcs_of(processes).net_connections()
    [port] = {socket.laddr.port for socket in sockets if socket.status == psutil.CONN_LISTEN}
    assert "token" in machine.run("status", run.folder, "--address", f"127.0.0.1:{port}", status=1).stderr

    run.assert_undisturbed()
    wait_until(lambda: not alive(processes))
    assert not token_file.parent.exists()


def gcs_of(processes):
    [gcs] = [process for process in processes if process.name() == "gcs_server"]
    return gcs


def test_a_stall_of_ray_is_sat_out_and_its_death_interrupts_the_run(machine):
    run = SteeredRun(machine.folder, hold=3)
    evolve = machine.start(*run.evolve)
    processes = ray_of(run.held())
    gcs_of(processes).suspend()
    time.sleep(7)
    gcs_of(processes).resume()
    run.hold(6)
    run.when(lambda status: status.generation == 5)
    gcs_of(processes).kill()
    assert "processes have ended" in finish(evolve, status=1).stderr
    assert not alive(processes)
    assert (run.status().state, run.status().generation) == ("interrupted", 5)


def test_users_files_named_like_our_packages_shadow_nothing(machine):
    for name in ("robot", "sim", "gp"):
        (machine.folder / f"{name}.py").write_text("raise SystemExit('shadowed')")
    (machine.folder / "cluster").mkdir()
    (machine.folder / "cluster" / "__init__.py").write_text("raise SystemExit('shadowed')")
    run = SteeredRun(machine.folder)
    assert "2 of 5 cores stay idle" in machine.run(*run.evolve, "--cores", 5).stderr
    run.assert_undisturbed()


@pytest.mark.needs("strace")
def test_listens_on_loopback_only_and_contacts_no_other_host(tmp_path):
    calls = "trace=bind,connect,sendto,sendmsg,sendmmsg,listen"
    strace = ("strace", "-f", "--seccomp-bpf", "-yy", "-s", "0", "-e", calls, "-o", tmp_path / "trace")
    run = SteeredRun(tmp_path)
    with Machine(tmp_path, prefix=strace) as machine:
        machine.run(*run.evolve)
    run.assert_undisturbed()

    trace = (tmp_path / "trace").read_text()
    address = r'(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"'
    contacted = re.findall(rf"(?:connect|send\w+)\(.*?{address}", trace)
    listeners = re.findall(r"listen\(\d+<TCP(?:v6)?:\[\[?(.*?)\]?:\d+\]", trace)
    assert len(listeners) == len(re.findall(r"listen\(\d+<(?!UNIX)", trace))
    assert len(contacted) > 5 and len(listeners) > 5
    for host in map(ipaddress.ip_address, {*contacted, *listeners}):
        assert (getattr(host, "ipv4_mapped", None) or host).is_loopback, host
    assert "htons(53)" not in trace
