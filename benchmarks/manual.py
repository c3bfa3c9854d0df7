"""Runs the README's and the tutorial's commands as they stand: python -m benchmarks.manual [PAGE...]

The README's run in a fresh clone, and include `make test`. Any other page's run in an empty folder.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.docs.commands import script, steps

ROOT = Path(__file__).parents[1]


def follow(page: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        commands, programs = list(steps(page)), Path(sys.executable).parent
        if page.name == "README.md":
            subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
            programs = Path(folder, ".venv/bin")
        environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        for command in commands:
            started = time.perf_counter()
            subprocess.run(["bash", "-c", script([command])], cwd=folder, env=environment, check=True)
            print(f"[{time.perf_counter() - started:.0f} s]\n", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or [ROOT / "README.md", ROOT / "docs/tutorial.md"]:
        follow(Path(name))
