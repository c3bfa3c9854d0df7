import os
import socket
import subprocess
import sys

import pytest

from cluster.errors import BadInput
from cluster.launch.addresses import Address
from cluster.launch.tokens import copy_token
from tests.cluster.harness import SteeredRun, free_address


@pytest.mark.parametrize("text", ["", ":6379", "head:port", "head:70000", "head:0", "ray://head:1", "a..b:1"])
def test_a_malformed_address_is_bad_input(text):
    with pytest.raises(BadInput, match="HOST:PORT"):
        Address.parse(text)


def test_a_token_saved_by_an_editor_is_copied_clean_and_private(tmp_path):
    (tmp_path / "saved").write_bytes(b"\xef\xbb\xbf0123456789abcdef\r\n")
    copy = copy_token(tmp_path / "saved", tmp_path / "copy")
    assert copy.read_bytes() == b"0123456789abcdef"
    assert copy.stat().st_mode & 0o077 == 0


def test_an_empty_token_is_refused(tmp_path):
    (tmp_path / "empty").write_text("\n")
    with pytest.raises(BadInput, match="holds no token"):
        copy_token(tmp_path / "empty", tmp_path / "copy")


@pytest.mark.needs("ray")
def test_an_address_without_a_cluster_is_named(machine):
    address, run = free_address(), SteeredRun(machine.folder)
    for command in (("status", "some"), run.evolve):
        assert (
            f"No cluster answers at {address}" in machine.run(*command, "--address", address, status=1).stderr
        )
    assert not run.folder.exists()


@pytest.mark.needs("ray")
def test_a_port_that_another_program_holds_is_named(machine):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        there = ("--address", f"127.0.0.1:{silent.getsockname()[1]}")
        assert "Cannot listen on" in machine.run("cluster", "start", *there, status=2).stderr
        assert "does not answer as a Ray cluster" in machine.run("status", "some", *there, status=1).stderr


@pytest.mark.needs("ray")
def test_the_oldest_logs_are_pruned(tmp_path):
    for age in range(6):
        (tmp_path / f"{age}.log").write_bytes(bytes(10))
        os.utime(tmp_path / f"{age}.log", (0, 1000 - age))
    # In a child, because this process must not import Ray.
    prune = "import pathlib; from cluster.onray.node import prune_logs; prune_logs(pathlib.Path(), {}, {})"
    for most_bytes, most_files, left in ((1000, 5, 5), (35, 5, 3)):
        subprocess.run([sys.executable, "-c", prune.format(most_bytes, most_files)], cwd=tmp_path, check=True)
        assert sorted(path.stem for path in tmp_path.iterdir()) == [str(age) for age in range(left)]
