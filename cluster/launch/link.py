"""Our end of the line to `cluster.onray.agent`.

Ray reads its settings from the environment when it is imported. In a child we can set them, and the
caller's own environment, and any Ray of its own, stay as they are.
"""

import contextlib
import importlib.util
import json
import os
import select
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any, Self

from cluster.blas import ONE_BLAS_THREAD
from cluster.errors import BadInput, Failure
from cluster.launch.addresses import Address
from cluster.launch.processes import end_session, start_module
from cluster.launch.scratch import Scratch
from cluster.launch.tokens import write_new_token

START_SECONDS = 180
_CONNECT_SECONDS = 7
_ASK_SECONDS = 30
_END_SECONDS = 15

_NO_OUTSIDE_CONTACT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled",
    # Otherwise Ray looks up a route to a public DNS server, and swaps 127.0.0.1 for the address it finds.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    # Otherwise, under `uv run`, Ray uploads the working directory.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}
_OWN_NODE = {
    **ONE_BLAS_THREAD,
    "RAY_ROTATION_MAX_BYTES": str(5 * 2**20),
    "RAY_ROTATION_BACKUP_COUNT": "1",
    "RAY_enable_metrics_collection": "0",
    # Five missed checks mark a node as dead. Its demes wait for that.
    "RAY_health_check_period_ms": "1000",
}
_OF_ANOTHER_CLUSTER = (
    "RAY_AUTH_",
    "RAY_ADDRESS",
    "RAY_REDIS_ADDRESS",
    "RAY_JOB_CONFIG",
    "RAY_GCS_SERVER_PORT",
)


class BadToken(Failure):
    """The cluster turned our token down, or we had none."""


class LinkLost(Failure):
    """The agent has ended or hangs."""


class NoAnswer(Failure):
    """The head is gone, or stalls."""


_ERRORS = {"bad_input": BadInput, "bad_token": BadToken, "no_answer": NoAnswer, "failure": Failure}


def require_ray() -> None:
    if importlib.util.find_spec("ray") is None:
        raise BadInput("Ray is not installed; it has no build for some platforms. Run with --local instead.")


def _has_token_for_ray() -> bool:
    path = Path(os.environ.get("RAY_AUTH_TOKEN_PATH") or Path.home() / ".ray" / "auth_token")
    with contextlib.suppress(OSError):
        return bool(os.environ.get("RAY_AUTH_TOKEN") or path.read_bytes().strip())
    return False


class Link:
    def __init__(self, token_file: Path | None, scratch: Scratch | None = None) -> None:
        """Without a token file, the user's own RAY_AUTH_ variables apply."""
        require_ray()
        self._scratch, self._abandoned = scratch, False
        env = dict(os.environ) | _NO_OUTSIDE_CONTACT
        if token_file:
            env = {name: value for name, value in env.items() if not name.startswith(_OF_ANOTHER_CLUSTER)}
            env |= {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN_PATH": str(token_file)}
        elif not _has_token_for_ray():
            # Ray would abort for lack of a token. This way the cluster decides whether it wants one.
            env = {name: value for name, value in env.items() if name != "RAY_AUTH_TOKEN_PATH"}
            env["RAY_AUTH_MODE"] = "disabled"
        if scratch:
            # With this file in its home, Ray does not ask cloud metadata services where it is.
            (scratch.path / "ray_bootstrap_config.yaml").write_text("{}")
            env |= _OWN_NODE | {"HOME": str(scratch.path), "RAY_TMPDIR": str(scratch.path)}
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the link
        self._agent = start_module(
            "cluster.onray.agent", env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors
        )

    @classmethod
    def for_node(cls, token_file: Path | None) -> Self:
        """A link whose agent will start a node. Without a token file, the node gets a token of its own."""
        require_ray()
        scratch = Scratch.create()
        return cls(token_file or write_new_token(scratch.path / "token"), scratch)

    @property
    def scratch(self) -> str:
        assert self._scratch
        return str(self._scratch.path)

    def connect(self, address: Address, ip: str) -> None:
        # Importing Ray may be slow on a busy machine, and says nothing about the address.
        self.ask("is_started", START_SECONDS)
        try:
            self.ask("connect", _CONNECT_SECONDS, address=str(address), ip=ip)
        except (LinkLost, NoAnswer):
            raise Failure(
                f"Something listens at {address}, but does not answer as a Ray cluster would."
            ) from None

    def ask(self, request: str, timeout: float = _ASK_SECONDS, **arguments: Any) -> Any:
        assert self._agent.stdin and self._agent.stdout
        with contextlib.suppress(BrokenPipeError):
            self._agent.stdin.write(json.dumps([request, arguments]).encode() + b"\n")
            self._agent.stdin.flush()
        if not select.select([self._agent.stdout], [], [], timeout)[0]:
            self._abandoned = True
            raise LinkLost(f"Ray has not answered for {timeout:g} s.")
        line = self._agent.stdout.readline()
        if not line.endswith(b"\n"):
            self._errors.seek(0)
            last_words = self._errors.read().decode(errors="replace").strip().splitlines()[-1:]
            raise LinkLost(" ".join(["Ray's processes have ended.", *last_words]))
        [(kind, content)] = json.loads(line).items()
        if kind != "answer":
            raise _ERRORS[kind](content)
        return content

    def let_go(self) -> None:
        """Leave the agent and its node to end with their run."""
        self.ask("linger")
        self._hang_up()
        threading.Thread(target=self._agent.wait, daemon=True).start()
        self._scratch = None

    def close(self) -> None:
        """End the agent and all that it started, unless it was let go."""
        if self._errors.closed:
            return
        assert self._agent.stdin and self._agent.stdout
        with contextlib.suppress(BrokenPipeError):
            self._agent.stdin.close()
        if not self._abandoned:
            # Its end of the pipe closes when it exits. Until we wait for it, its id cannot be reused.
            select.select([self._agent.stdout], [], [], _END_SECONDS)
        end_session(self._agent.pid)
        self._agent.wait()
        self._hang_up()
        if self._scratch:
            self._scratch.remove()

    def _hang_up(self) -> None:
        for stream in (self._agent.stdin, self._agent.stdout, self._errors):
            if stream:
                stream.close()
