"""What a run's results depend on besides its settings."""

import functools
import hashlib
import importlib.metadata
import importlib.util
import platform
from pathlib import Path

_PACKAGES = ("aalbot", "cluster", "gp", "robot", "sim")
_LIBRARIES = ("numpy", "deap", "msgpack")


@functools.cache
def build() -> str:
    """Aalbot's version, and a digest of its source: two clones can share a number and still differ."""
    digest = hashlib.sha256()
    for package in _PACKAGES:
        spec = importlib.util.find_spec(package)
        for folder in (spec and spec.submodule_search_locations) or ():
            for source in sorted(Path(folder).rglob("[!.]*.py")):
                digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return f"{importlib.metadata.version('aalbot')}+{digest.hexdigest()[:8]}"


def environment() -> dict[str, str]:
    import numpy as np

    # numpy picks its sine and its sums by the CPU's vector instructions, and they round differently.
    instructions = np.show_config(mode="dicts").get("SIMD Extensions", {}).get("found", [])
    return {
        "aalbot": build(),
        "python": platform.python_version(),
        **{library: importlib.metadata.version(library) for library in _LIBRARIES},
        "cpu": " ".join([platform.system(), platform.machine(), *instructions]),
    }


def differences(expected: dict[str, str], found: dict[str, str]) -> str:
    return "; ".join(
        f"{name} is {found[name]}, not {expected[name]}"
        for name in expected
        if name in found and found[name] != expected[name]
    )
