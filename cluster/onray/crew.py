"""Keeps one live actor for each deme, on the nodes that there are, and runs their steps."""

import contextlib
import heapq
import queue
import random
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError

from cluster import versions
from cluster.errors import Failure
from cluster.onray.board import UNANSWERED, Board
from cluster.onray.deme_actor import start_deme
from cluster.placement import idle_cores_note, share_out
from cluster.settings import Config, RunSettings
from cluster.steps import Result, Step, pack, read_result

_ROUND_SECONDS = 1.0
_WAIT_SECONDS = 0.2
_START_SECONDS = 120
_ERRORS_ALLOWED = 3
_DEATHS_ALLOWED = 10
"""Machines die for reasons of their own, so a step gets more chances after a death than after an error."""


@dataclass
class _Node:
    id: str
    name: str
    cores: int
    busy: int = 0
    failed_starts: int = 0
    waiting: list[tuple[int, int]] = field(default_factory=list)
    """A heap of (generation, deme). Starting an actor counts as generation 0."""


@dataclass
class _Seat:
    deme: int
    home: str | None = None
    """The node on which the deme belongs. It moves there between two steps."""
    node: _Node | None = None
    actor: Any = None
    pid: int | None = None
    ready: bool = False
    step: Step | None = None
    busy_since: float | None = None
    probed_at: float | None = None
    errors: int = 0
    deaths: int = 0


_Handler = Callable[[_Seat, Any], Result | None]


class RayCrew:
    def __init__(self, config: Config, board: Board, note: Callable[[str], None]) -> None:
        settings = RunSettings.within(config)
        self._config, self._board, self._note = pack(config), board, note
        self._recovery = settings.recovery
        self._versions = versions.environment()
        self._seats = [_Seat(deme) for deme in range(settings.demes)]
        self._offered: dict[str, dict[str, Any]] = {}
        self._nodes: dict[str, _Node] = {}
        self._refused: dict[str, str] = {}
        self._greeted: set[str] = set()
        self._replies: queue.SimpleQueue[tuple[_Seat, Any, _Handler, Future]] = queue.SimpleQueue()
        self._next_round = 0.0
        self._surveyed = self._ever_ready = False

    def submit(self, step: Step) -> None:
        seat = self._seats[step.deme]
        seat.step, seat.errors, seat.deaths = step, 0, 0
        if seat.ready:
            self._line_up(seat)

    def places(self) -> Mapping[int, tuple[str, int]]:
        return {seat.deme: (seat.node.name, seat.pid) for seat in self._seats if seat.node and seat.pid}

    def collect(self) -> Result | None:
        if time.monotonic() >= self._next_round:
            self._make_round()
        for node in self._nodes.values():
            while node.waiting and node.busy < node.cores:
                self._occupy(self._seats[heapq.heappop(node.waiting)[1]], node)
        try:
            seat, actor, handler, reply = self._replies.get(timeout=_WAIT_SECONDS)
        except queue.Empty:
            return None
        if actor is not seat.actor:
            return None
        try:
            return handler(seat, reply.result())
        except RayTaskError as error:
            self._replace(seat, f"failed with {error.cause!r}", to_blame=True)
        except RayError as error:
            if getattr(error, "actor_init_failed", False):
                self._replace(seat, f"cannot start: {str(error).splitlines()[-1]}", to_blame=True)
            else:
                self._replace(seat, "died")
        return None

    def _line_up(self, seat: _Seat) -> None:
        if seat.node and seat.node.id != seat.home:
            self._dismiss(seat)
        if seat.home and not seat.ready:
            heapq.heappush(self._nodes[seat.home].waiting, (0, seat.deme))
        elif seat.home and seat.step:
            heapq.heappush(self._nodes[seat.home].waiting, (seat.step.generation, seat.deme))

    def _occupy(self, seat: _Seat, node: _Node) -> None:
        # A seat that was replaced while it waited is in line twice.
        if seat.busy_since is not None or (seat.ready and not seat.step):
            return
        node.busy += 1
        seat.busy_since = time.monotonic()
        if seat.ready:
            self._await(seat, seat.actor.step.remote(pack(seat.step)), self._stepped)
        else:
            seat.node, seat.actor = node, start_deme(node.id)
            self._await(seat, seat.actor.greet.remote(), self._greeted_by)

    def _vacate(self, seat: _Seat) -> None:
        if seat.node and seat.busy_since is not None:
            seat.node.busy -= 1
        seat.busy_since = None

    def _await(self, seat: _Seat, call: Any, handler: _Handler) -> None:
        # A callback costs the same however many calls are open, which ray.wait does not.
        actor = seat.actor
        call.future().add_done_callback(lambda reply: self._replies.put((seat, actor, handler, reply)))

    def _greeted_by(self, seat: _Seat, greeting: dict[str, Any]) -> None:
        assert seat.node
        found = greeting["versions"]
        # On our own node the files can only differ by an edit made since the run began.
        if seat.node.id != ray.get_runtime_context().get_node_id():
            if found["aalbot"] != self._versions["aalbot"]:
                return self._refuse(
                    seat.node, f"it has Aalbot {found['aalbot']}, not {self._versions['aalbot']}"
                )
            if seat.node.id not in self._greeted and (changes := versions.differences(self._versions, found)):
                self._note(f"node {seat.node.name} may compute other results than the head: {changes}")
        self._greeted.add(seat.node.id)
        seat.pid = greeting["pid"]
        return self._await(seat, seat.actor.load.remote(self._config), self._loaded)

    def _loaded(self, seat: _Seat, _: None) -> None:
        assert seat.node
        self._vacate(seat)
        seat.ready, seat.node.failed_starts, self._ever_ready = True, 0, True
        self._line_up(seat)

    def _stepped(self, seat: _Seat, message: bytes) -> Result:
        self._vacate(seat)
        seat.step = None
        return read_result(message)

    def _probed(self, seat: _Seat, _: None) -> None:
        seat.probed_at = None

    def _make_round(self) -> None:
        now = time.monotonic()
        # If this process was itself held up, the answers that it waits for may be just behind.
        punctual = now - self._next_round < _ROUND_SECONDS
        self._next_round = now + _ROUND_SECONDS
        self._survey_nodes()
        for seat in self._seats:
            busy = 0 if seat.busy_since is None else now - seat.busy_since
            if not seat.ready and busy > _START_SECONDS and punctual:
                self._replace(seat, f"did not start within {_START_SECONDS} s")
            elif not seat.pid:
                continue
            elif seat.ready and busy > 60 * self._recovery.step_minutes:
                self._replace(seat, "took longer than recovery.step_minutes", to_blame=True)
            elif seat.probed_at is None:
                seat.probed_at = now
                self._await(seat, seat.actor.probe.remote(), self._probed)
            elif now - seat.probed_at > self._recovery.silence_seconds and punctual:
                self._replace(seat, f"was silent for {self._recovery.silence_seconds:g} s")

    def _replace(self, seat: _Seat, what: str, to_blame: bool = False) -> None:
        assert seat.node
        node, stepping, starting = seat.node, seat.ready and seat.busy_since is not None, not seat.ready
        self._dismiss(seat)
        if stepping and seat.step:
            seat.errors += to_blame
            seat.deaths += not to_blame
            what = f"{what} in generation {seat.step.generation}"
            if seat.errors >= _ERRORS_ALLOWED or seat.deaths >= _DEATHS_ALLOWED:
                raise Failure(f"deme {seat.deme} {what}, on the last of {seat.errors + seat.deaths} attempts")
        node.failed_starts += starting
        self._line_up(seat)
        if starting and (to_blame or node.failed_starts >= _DEATHS_ALLOWED * node.cores):
            self._refuse(node, f"a deme {what}")
        else:
            self._note(f"deme {seat.deme} on {node.name} {what}; replacing it")
            self._survey_nodes()

    def _dismiss(self, seat: _Seat) -> None:
        ray.kill(seat.actor)
        self._vacate(seat)
        seat.node = seat.actor = seat.pid = seat.probed_at = None
        seat.ready = False

    def _refuse(self, node: _Node, reason: str) -> None:
        self._refused[node.id] = f"node {node.name} is refused: {reason}"
        self._note(self._refused[node.id])
        self._survey_nodes()

    def _survey_nodes(self) -> None:
        with contextlib.suppress(*UNANSWERED):
            self._offered = {node["id"]: node for node in self._board.nodes() if node["cores"]}
        usable = {id: node for id, node in self._offered.items() if id not in self._refused}
        first, self._surveyed = not self._surveyed, True
        if usable.keys() == self._nodes.keys() and not first:
            return
        for gone in self._nodes.keys() - usable.keys() - self._refused.keys():
            self._note(f"node {self._nodes[gone].name} is gone")
        self._nodes = {id: node for id, node in self._nodes.items() if id in usable}
        new = usable.keys() - self._nodes.keys()
        # In random order, so that small runs which share a cluster do not all choose the same nodes.
        for id in random.sample(sorted(new), len(new)):
            self._nodes[id] = _Node(id, usable[id]["node"], usable[id]["cores"])
            if not first:
                self._note(f"node {self._nodes[id].name} has joined")
        if not self._nodes:
            # A refused worker may be followed by a sound one, but nothing will mend the head's own node.
            head_is_refused = ray.get_runtime_context().get_node_id() in self._refused
            if head_is_refused or (self._refused and not self._ever_ready):
                raise Failure("; ".join(self._refused.values()))
            self._note("waiting for a node with cores to join")
        if idle := idle_cores_note(sum(node.cores for node in self._nodes.values()), len(self._seats)):
            self._note(idle)
        self._rehouse()

    def _rehouse(self) -> None:
        homes = share_out(
            [seat.home for seat in self._seats], {id: node.cores for id, node in self._nodes.items()}
        )
        for node in self._nodes.values():
            node.waiting.clear()
        for seat, home in zip(self._seats, homes, strict=True):
            seat.home = home
            if seat.node and seat.node.id not in self._nodes:
                self._dismiss(seat)
            if seat.busy_since is None:
                self._line_up(seat)
