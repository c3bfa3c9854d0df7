"""Times the report on a large run, and --help: python -m benchmarks.pages

The run is a real one whose logs were replaced by those of 1,000 generations of 16 demes.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.aalbot.samples import enlarged, tiny_run

REPORT_SECONDS, REPORT_BYTES, HELP_SECONDS = 10, 15 * 10**6, 0.3


def timed(repeats: int, *arguments: str | Path) -> float:
    """The median of the wall time. CPU time is printed too, since it holds on a busy machine."""
    walls, before = [], sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    for _ in range(repeats):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "aalbot", *arguments], check=True, stdout=subprocess.DEVNULL)
        walls.append(time.perf_counter() - started)
    cpu = (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) / repeats
    print(f"aalbot {arguments[0]}: {statistics.median(walls):.2f} s, with {cpu:.2f} s of CPU")
    return statistics.median(walls)


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        melee = {"fitness.opponents": ["SpinBot", "MyFirstRobot", "Crazy"]}
        run = enlarged(tiny_run(Path(folder, "small"), demes=2, **melee), Path(folder, "large"), 1000, 16)
        seconds, size = timed(3, "report", run), (run / "report.html").stat().st_size
    print(f"report.html: {size / 10**6:.2f} MB")
    return timed(9, "--help") < HELP_SECONDS and seconds < REPORT_SECONDS and size < REPORT_BYTES


if __name__ == "__main__":
    sys.exit(0 if main() else "A target was missed.")
