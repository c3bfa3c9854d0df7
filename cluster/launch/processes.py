"""Starts our child processes, each in a session of its own, and ends all that is in such a session."""

import contextlib
import os
import site
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import psutil


def start_module(module: str, *arguments: str, env: Mapping[str, str], **streams: Any) -> subprocess.Popen:
    """The child imports what we do, whatever its directory and its HOME, and gets no terminal's signals."""
    paths = [str(Path(path).absolute()) for path in env.get("PYTHONPATH", "").split(os.pathsep) if path]
    imports = {"PYTHONPATH": os.pathsep.join(paths), "PYTHONUSERBASE": site.getuserbase()}
    # -P keeps the working directory, where a user may have a robot.py, off the import path.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, env={**env, **imports}, start_new_session=True, **streams)


def end_session(leader: int) -> None:
    """Kill the session's processes, except this one. The leader must be us, or a child not yet waited for."""
    deadline = time.monotonic() + 10
    while (members := _members(leader)) and time.monotonic() < deadline:
        # Children go first, so that their parents collect them.
        parents = {member.info["ppid"] for member in members}
        for member in members:
            if member.pid not in parents or time.monotonic() > deadline - 9.5:
                with contextlib.suppress(psutil.NoSuchProcess):
                    member.kill()
        time.sleep(0.02)
    if leader == os.getpid():
        psutil.wait_procs(psutil.Process().children(), timeout=1)


def _members(leader: int) -> list[psutil.Process]:
    members = []
    for pid in psutil.pids():
        with contextlib.suppress(OSError, psutil.Error):
            if pid != os.getpid() and os.getsid(pid) == leader:
                process = psutil.Process(pid)
                process.info = process.as_dict(["ppid", "status"])
                if process.info["status"] != psutil.STATUS_ZOMBIE:
                    members.append(process)
    return members


def allowed_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
