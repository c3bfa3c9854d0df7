"""Finds the settings in which runs differ."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

from cluster.settings import Config

_NO_TREATMENT = "seed", "checkpoint", "recovery"
_LONGEST = 60


def differences(configs: Sequence[Config]) -> list[dict[str, str]]:
    """For each configuration, its values of the keys that are not the same in all."""
    flat = [
        dict(_flattened({k: v for k, v in config.items() if k not in _NO_TREATMENT})) for config in configs
    ]
    keys = dict.fromkeys(key for settings in flat for key in settings)
    varied = [key for key in keys if any(settings.get(key) != flat[0].get(key) for settings in flat)]
    return [{key: _shown(settings.get(key, "none")) for key in varied} for settings in flat]


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and key != "learned":
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _shown(value: Any) -> str:
    """A long value is cut, and a digest keeps it apart from others that start alike."""
    text = value if isinstance(value, str) and value.isprintable() else json.dumps(value, default=str)
    if len(text) <= _LONGEST:
        return text
    return f"{text[: _LONGEST // 2]}… #{hashlib.sha256(text.encode()).hexdigest()[:8]}"
