"""Does tournament selection beat roulette? Usage: python examples/sweep.py [SEEDS [GENERATIONS]]"""

import sys
from pathlib import Path

import aalbot


def sweep(seeds: int = 4, generations: int = 6) -> None:
    runs = []
    for selection in "tournament", "roulette":
        for seed in range(seeds):
            runs.append(Path("runs", f"{selection}-{seed}"))
            status = aalbot.evolve(
                "quick",
                out=runs[-1],
                seed=seed,
                demes=1,
                generations=generations,
                settings={
                    "breeding.selection": selection,
                    "breeding.population": 60,
                    "validation.interval": 3,
                },
                resume_if_exists=True,
                local=True,
            )
            if status.state != "finished":
                sys.exit(f"{runs[-1]}: {status.error or status.state}")

    comparison = aalbot.compare(*runs, battles=200, seed=0, out="sweep.html")
    for group in comparison.groups:
        print(group.settings, f"mean {group.mean:.0f}, interval {group.interval}, p {group.p_value}")

    winner = max((run for group in comparison.groups for run in group.runs), key=lambda run: run.fitness)
    robot = aalbot.load_robot(winner.run)
    aalbot.save_robot(robot, "sweep-winner.toml")
    print(f"The winner takes {aalbot.battle(robot, 'Walls').robots[0].share:.0%} of the points from Walls.")


if __name__ == "__main__":
    sweep(*map(int, sys.argv[1:]))
