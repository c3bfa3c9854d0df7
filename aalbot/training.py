"""Train the parts of a robot that learn."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path

from aalbot.errors import BadInput, as_bad_input
from robot import training
from robot.design import Design
from robot.files import load_design, load_robot
from robot.settings import Learned
from sim.rules import Arena

OPPONENTS = "SpinBot", "Crazy", "MyFirstRobot", "Walls", "VelociRobot", "Tracker"


def train(
    robot: str | Path | Design,
    *,
    seed: int,
    against: Sequence[str | Path] = (),
    enemies: Sequence[int] = (),
    epochs: int = 30,
    battles: int = 500,
    arena: str = "800x600",
    smoothing: float = 300,
    fresh: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> Design:
    """The robot with a new Q-table and starting weights. `progress` is told each epoch's share.

    `enemies` is how many of the opponents a battle draws. With several numbers, the epochs take turns.
    Each Q-value leans towards its neighbours, which count as `smoothing` visits.
    """
    if epochs < 1 or battles < 1:
        raise BadInput("epochs and battles must be at least 1.")
    if not 0 <= smoothing <= 1e6:
        raise BadInput(f"smoothing must be from 0 to 1,000,000, not {smoothing}.")
    with as_bad_input():
        design = robot.completed() if isinstance(robot, Design) else load_design(robot)
        opponents, field = [load_robot(name) for name in against or OPPONENTS], Arena.parse(arena)
        counts = enemies or [min(len(opponents), 3)]
        if not 1 <= min(counts) <= max(counts) <= len(opponents):
            raise BadInput(
                f"a battle can have 1 to {len(opponents)} enemies, as many as there are opponents."
            )
        field.check_seats(max(counts) + 1)
    if design.learned == Learned():
        raise BadInput('this robot has nothing to learn. Give it gun = "neural" or selection = "q-learning".')
    if fresh:
        design = design.model_copy(update={"learned": design.untrained()})
    for trained, share in training.train(
        design, opponents, field, seed, battles, islice(cycle(counts), epochs), smoothing
    ):
        design = trained
        progress(share)
    return design
