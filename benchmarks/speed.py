"""How many times as fast as real Robocode is each command? Linux only.

    python benchmarks/speed.py [CASE]...

Both sides are pinned to one core and measured back to back. Robocode's JVM is warm; our figure is `turns`
over the whole command's wall time. Exits with 1 if a case misses its floor or its memory limit.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click

from sim.link.home import Home
from sim.link.installation import Installation, class_path, java_environment
from sim.link.jvm import JAVA_OPTIONS

MELEE = "SpinBot Crazy MyFirstRobot Walls"
DUEL = "Walls SpinBot"
BRAWL = "RamFire Fire Tracker TrackFire"
ONE_DEME = "--local --demes 1 --generations"
TWO_DEME_FLOOR = 1.7


class Case(NamedTuple):
    command: str
    yardstick: str
    floor: float
    megabytes: int = 1000


CASES = {
    "melee": Case(f"battle {MELEE} --rounds 1 --battles 16000", MELEE, 35),
    "duel": Case(f"battle {DUEL} --rounds 1 --battles 16000", DUEL, 50),
    "brawl": Case(f"battle {BRAWL} --rounds 1 --battles 16000", BRAWL, 30),
    "movement": Case(f"evolve movement {ONE_DEME} 8", MELEE, 20),
    "aalbot": Case(f"evolve aalbot {ONE_DEME} 4", MELEE, 12, 1500),
    "whole-robot": Case(f"evolve whole-robot {ONE_DEME} 4", DUEL, 12),
    "neat": Case(f"evolve neat {ONE_DEME} 4", DUEL, 12),
}


def pinned() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def robocode_rate(robots: list[str], seconds: float) -> float:
    found, names = Installation.find(), [f"sample.{robot}" for robot in robots]
    with tempfile.TemporaryDirectory() as scratch:
        home, classes = Home(Path(scratch)), class_path(*found.jars, found.compiled_link(), Path(scratch))
        for name in names:
            home.add_robot(name, [found.robots])
        source = Path(__file__).with_name("Yardstick.java")
        subprocess.run([found.java.with_stem("javac"), "-cp", classes, "-d", scratch, source], check=True)
        options = [*JAVA_OPTIONS, "-Djava.awt.headless=true", f"-DWORKINGDIRECTORY={scratch}", "-cp", classes]
        command = [found.java, *options, "aalbot.link.Yardstick", str(seconds), *names]
        done = subprocess.run(
            command, capture_output=True, check=True, env=java_environment(), preexec_fn=pinned
        )
    return float(done.stdout.split()[-1])


def our_rate(command: str, seed: int, one_core: bool = True) -> tuple[float, float]:
    """Turns per second, and the peak memory in MB."""
    arguments = [sys.executable, "-m", "aalbot", *command.split(), "--seed", str(seed), "--json"]
    with tempfile.TemporaryDirectory() as scratch:
        started = time.perf_counter()
        with subprocess.Popen(
            arguments,
            cwd=scratch,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            preexec_fn=pinned if one_core else None,
        ) as process:
            assert process.stdout
            turns = json.load(process.stdout)["turns"]
            usage = os.wait4(process.pid, 0)[2]
        return turns / (time.perf_counter() - started), usage.ru_maxrss / 1000


@click.command(help=__doc__)
@click.argument("cases", nargs=-1, type=click.Choice([*CASES, "two-demes"]))
@click.option("--seed", default=1, show_default=True)
@click.option("--seconds", default=10.0, show_default=True, help="For each measurement of Robocode.")
def main(cases: tuple[str, ...], seed: int, seconds: float) -> None:
    click.echo("| Command | Turns/s | Robocode | Ratio | Floor | MB |\n" + "|---" * 6 + "|")
    met = True
    for case in (case for name, case in CASES.items() if name in (cases or CASES)):
        theirs = robocode_rate(case.yardstick.split(), seconds)
        ours, megabytes = our_rate(case.command, seed)
        met &= ours >= case.floor * theirs and megabytes < case.megabytes
        figures = f"{ours:,.0f} | {theirs:,.0f} | {ours / theirs:.0f}× | {case.floor}× | {megabytes:.0f}"
        click.echo(f"| `{case.command}` | {figures} |")
    if not cases or "two-demes" in cases:
        one, two = (our_rate(f"evolve movement --generations 8 --demes {n}", seed, False)[0] for n in (1, 2))
        met &= two >= TWO_DEME_FLOOR * one
        click.echo(f"\nOn Ray, one deme plays {one:,.0f} turns/s and two {two:,.0f}: {two / one:.2f}×.")
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
