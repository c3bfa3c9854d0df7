"""The cluster's notice board, in Ray's key-value store.

Reading it needs no Ray driver, which takes seconds to connect, and no answer from a busy controller.
"""

import json
from typing import Any

from ray._raylet import GcsClient  # type: ignore[attr-defined]
from ray.core.generated.gcs_pb2 import GcsNodeInfo
from ray.exceptions import GetTimeoutError, RpcError

NAMESPACE = "aalbot"
UNANSWERED = (RpcError, GetTimeoutError)
"""What the board raises when the head is gone, or only stalls. A stall must not end a week's run."""
_TIMEOUT = 5


def node_name(hostname: str, node_id: str) -> str:
    return f"{hostname}/{node_id[:6]}"


class Board:
    """Holds `build`, `status/RUN`, and for each open order `order/ID` and perhaps `halt/ID`."""

    def __init__(self, address: str) -> None:
        self._gcs = GcsClient(address=address)

    def put(self, key: str, text: str) -> None:
        self._gcs.internal_kv_put(key.encode(), text.encode(), True, NAMESPACE.encode(), _TIMEOUT)

    def get(self, key: str) -> str | None:
        value = self._gcs.internal_kv_get(key.encode(), NAMESPACE.encode(), _TIMEOUT)
        return None if value is None else value.decode()

    def close_order(self, order: str) -> None:
        for key in (f"order/{order}", f"halt/{order}"):
            self._gcs.internal_kv_del(key.encode(), False, NAMESPACE.encode(), _TIMEOUT)

    def status(self, run: str) -> dict[str, Any] | None:
        return json.loads(self.get(f"status/{run}") or "null")

    def runs(self) -> dict[str, dict[str, Any]]:
        keys = self._gcs.internal_kv_keys(b"status/", NAMESPACE.encode(), _TIMEOUT)
        names = sorted(key.decode().removeprefix("status/") for key in keys)
        return {name: status for name in names if (status := self.status(name))}

    def open_orders(self) -> list[str]:
        return [status["order"] for status in self.runs().values() if status["state"] == "running"]

    def nodes(self) -> list[dict[str, Any]]:
        return [
            {
                "id": node.node_id.hex(),
                "node": node_name(node.node_manager_hostname, node.node_id.hex()),
                "ip": node.node_manager_address,
                "cores": int(node.resources_total.get("CPU", 0)),
                "head": node.is_head_node,
            }
            for node in self._gcs.get_all_node_info(timeout=_TIMEOUT).values()
            if node.state == GcsNodeInfo.GcsNodeState.ALIVE
        ]
