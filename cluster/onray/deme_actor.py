"""The Ray actor that steps one deme. It holds nothing that the controller could not send again."""

import os
from typing import Any

import msgpack
import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from cluster import versions
from cluster.steps import Stepper


class DemeActor:
    def greet(self) -> dict[str, Any]:
        """Every version of Aalbot answers this alike, so that a stranger can be refused by name."""
        return {"pid": os.getpid(), "versions": versions.environment()}

    def load(self, config: bytes) -> None:
        self._stepper = Stepper(msgpack.unpackb(config))

    def step(self, message: bytes) -> bytes:
        return self._stepper(message)

    def probe(self) -> None:
        """Runs on a second thread, so a long step does not pass for a hung process."""


# An actor that asked for a CPU would wait for ever once all are taken; the crew rations cores instead.
# Ray must not restart or retry, which it would do on blank state and without a word.
_Remote: Any = ray.remote(num_cpus=0, max_concurrency=2, enable_task_events=False)(DemeActor)


def start_deme(node_id: str) -> Any:
    return _Remote.options(scheduling_strategy=NodeAffinitySchedulingStrategy(node_id, soft=False)).remote()
