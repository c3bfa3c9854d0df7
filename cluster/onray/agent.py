"""The child process that does all that a command needs of Ray: `cluster.launch.link` is its other end.

It answers one line of JSON with another. If it has started a node, the node ends with it.
"""

import contextlib
import json
import os
import select
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import Any

import ray
from ray._private.services import find_node_ids
from ray.exceptions import AuthenticationError, RayError

from cluster import versions
from cluster.errors import BadInput, Failure
from cluster.launch.processes import end_session
from cluster.launch.scratch import Scratch
from cluster.onray.board import NAMESPACE, UNANSWERED, Board
from cluster.onray.node import Node

_ON_HEAD = {"num_cpus": 0, "resources": {"node:__internal_head__": 0.001}}
_CHECKPOINT_SECONDS = 10
_HOW_TO_JOIN = "Join it first: aalbot cluster join {address} --cores 0 --token-file COPY_OF_THE_HEADS_TOKEN"


class Agent:
    """Each public method is a request."""

    def __init__(self) -> None:
        self._node: Node | None = None
        self._scratch: Scratch | None = None
        self._address = self._ip = ""
        self._lingering = self._terminated = False
        self._catch_sigterm()

    def _catch_sigterm(self) -> None:
        signal.signal(signal.SIGTERM, lambda *_: setattr(self, "_terminated", True))

    def is_started(self) -> bool:
        return True

    def connect(self, address: str, ip: str) -> None:
        self._address, self._ip = address, ip
        self._board = Board(address)
        self._board.get("build")

    def start_head(self, ip: str, port: int, cores: int, scratch: str) -> str:
        self._scratch = Scratch(Path(scratch))
        self._node = Node(ip, cores, scratch, None, port)
        self.connect(self._node.gcs_address, ip)
        self._board.put("build", versions.build())
        return self._address

    def join(self, cores: int, scratch: str) -> None:
        self._scratch = Scratch(Path(scratch))
        if (build := self._board.get("build")) not in (None, versions.build()):
            raise BadInput(
                f"{os.uname().nodename} is refused: it has Aalbot {versions.build()}, "
                f"and the head at {self._address} has {build}. Install the same on both."
            )
        self._node = Node(self._ip, cores, scratch, self._address, 0)

    def is_member(self) -> bool:
        return any(self._node and node["id"] == self._node.node_id for node in self._board.nodes())

    def overview(self) -> dict[str, Any]:
        return {"nodes": self._board.nodes(), "runs": self._board.runs()}

    def submit(self, order: dict[str, Any], cwd: str) -> str:
        """Returns the run's name."""
        # Imported late: it brings numpy, which a question about a run has no need of.
        from cluster.onray.controller_actor import ControllerActor

        on_head = self._become_driver()["head"]
        if not order["config"] and (known := self._board.status(order["folder"])):
            order["folder"] = known["run"]
        elif on_head:
            order["folder"] = os.path.abspath(Path(cwd, order["folder"]))  # noqa: PTH100 - keeps links, drops ".."
        name = Path(order["folder"]).name
        if name in ("", ".."):
            raise BadInput(f'"{order["folder"]}" must end in a name for the run.')
        self._await_free_name(name)
        self._board.put(f"order/{order['id']}", json.dumps(order))
        remote: Any = ray.remote(ControllerActor)
        options = {"name": name, "lifetime": "detached", "max_restarts": -1, "enable_task_events": False}
        actor = remote.options(**options, **_ON_HEAD).remote(
            order["id"], None if self._node else versions.build()
        )
        try:
            refusal = ray.get(actor.refusal.options(max_task_retries=3).remote())
        except RayError as error:
            refusal = f"The head cannot run a controller: {str(error).splitlines()[-1]}"
        if refusal:
            ray.kill(actor, no_restart=True)
            self._board.close_order(order["id"])
            raise BadInput(refusal)
        return name

    def _await_free_name(self, name: str) -> None:
        """A controller that has just ended holds its name a moment longer."""
        for _ in range(50):
            if name not in ray.util.list_named_actors():
                return
            if (self._board.status(name) or {}).get("state") == "running":
                break
            time.sleep(0.1)
        raise BadInput(f'A run named "{name}" is running on this cluster. Stop it, or choose another --out.')

    def _become_driver(self) -> dict[str, Any]:
        """Returns the node through which we are connected."""
        ours = {self._node.node_id} if self._node else find_node_ids()
        nodes = [node for node in self._board.nodes() if node["id"] in ours]
        if not nodes:
            how = _HOW_TO_JOIN.format(address=self._address)
            raise Failure(f"This machine is not part of the cluster at {self._address}. {how}")
        node = max(nodes, key=lambda node: (node["ip"] == self._ip, node["head"]))
        if not ray.is_initialized():
            # Ray puts the driver's directory first on every worker's import path, where a user's
            # robot.py would shadow our package. The standard library's is there already.
            os.chdir(Path(os.__file__).parent)
            ray.init(self._address, namespace=NAMESPACE, log_to_driver=False, _node_ip_address=node["ip"])
            self._catch_sigterm()
        return node

    def status(self, run: str) -> dict[str, Any]:
        status = self._board.status(Path(run).name)
        if status is None:
            from cluster.onray.controller_actor import read_folder

            self._become_driver()
            status = ray.get(ray.remote(read_folder).options(**_ON_HEAD).remote(run))
        if status is None:
            known = ", ".join(self._board.runs()) or "none"
            raise BadInput(f'The cluster at {self._address} has no run "{run}". Its runs: {known}.')
        return status

    def halt(self, order: str, reason: str) -> None:
        self._board.put(f"halt/{order}", reason)

    def linger(self) -> None:
        """Outlive the command, for as long as a run is going."""
        self._lingering = True

    def _answer(self, line: bytes) -> dict[str, Any]:
        request, arguments = json.loads(line)
        try:
            return {"answer": getattr(self, request)(**arguments)}
        except BadInput as error:
            return {"bad_input": str(error)}
        except Failure as error:
            return {"failure": str(error)}
        except AuthenticationError:
            how = _HOW_TO_JOIN.format(address=self._address)
            return {
                "bad_token": f"The cluster at {self._address} wants a token that this machine lacks. {how}"
            }
        except UNANSWERED:
            return {"no_answer": f"The head at {self._address} does not answer."}
        except Exception as error:
            traceback.print_exc()
            return {"failure": f"Ray failed: {error}"}

    def _is_wanted(self) -> bool:
        return not self._terminated and (self._node is None or self._node.tend())

    def _serve(self, replies: int) -> None:
        while self._is_wanted():
            if select.select([sys.stdin], [], [], 0.5)[0]:
                line = sys.stdin.buffer.readline()
                if not line:
                    break
                with contextlib.suppress(BrokenPipeError), open(replies, "w", closefd=False) as pipe:
                    print(json.dumps(self._answer(line)), file=pipe)
        while self._lingering and self._is_wanted():
            time.sleep(0.5)
            with contextlib.suppress(*UNANSWERED):
                self._lingering = bool(self._board.open_orders())
        if self._node and self._node.head and self._node.tend():
            self._let_runs_checkpoint()

    def _let_runs_checkpoint(self) -> None:
        deadline = time.monotonic() + _CHECKPOINT_SECONDS
        while (orders := self._board.open_orders()) and time.monotonic() < deadline:
            for order in orders:
                self.halt(order, "interrupted")
            time.sleep(0.1)

    def _end(self) -> None:
        if self._scratch:
            end_session(os.getpid())
            self._scratch.remove()
        else:
            ray.shutdown()


def main() -> None:
    # Ray prints, and its processes inherit what is open.
    replies = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    agent = Agent()
    try:
        agent._serve(replies)
    except Exception:
        traceback.print_exc()
    agent._end()
    # Ray's exit handlers would wait for processes that are gone.
    os._exit(0)


if __name__ == "__main__":
    main()
