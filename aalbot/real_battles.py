"""Seats our robots and Java robots in real Robocode."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from aalbot.errors import Failure
from robot.design import Design
from robot.files import Robot, built_in_name, load_robot
from robot.matches import batches
from robot.roster import Roster
from robot.scripts.samples import SAMPLES
from sim.battles import Fixtures
from sim.link.engine import Mishaps, Robocode, play
from sim.link.home import is_robot_name
from sim.link.installation import RobocodeError
from sim.results import Rounds
from sim.rules import Arena

_BATTLES_PER_JVM = 10_000


def entrant(robot: str | Path | Design) -> Robot | str:
    """One of our robots, or the name of a Java robot. A sample robot is Robocode's own, not our copy."""
    if isinstance(robot, Design):
        return robot.completed()
    if isinstance(robot, str):
        known = built_in_name(robot)
        if known in SAMPLES:
            return f"sample.{known}"
        if not known and is_robot_name(robot) and not robot.endswith(".toml") and not Path(robot).is_file():
            return robot
    return load_robot(robot)


def fight_for_real(
    robots: Sequence[Robot | str],
    arena: Arena,
    seed: int,
    battles: int,
    rounds: int,
    robocode: Robocode,
    mishaps: Mishaps,
) -> Generator[Rounds, None, None]:
    """Yield all rounds in order, and add to `mishaps`. Close the iterator if you leave it early."""
    java_robots = {seat: robot for seat, robot in enumerate(robots) if isinstance(robot, str)}
    roster = Roster([robot for robot in robots if not isinstance(robot, str)])
    place_in_roster = np.cumsum([not isinstance(robot, str) for robot in robots]) - 1
    try:
        for numbers in batches(battles, _BATTLES_PER_JVM):
            entrants = place_in_roster[:, None].repeat(numbers.size, axis=1)
            fixtures = Fixtures(arena, seed, entrants, numbers, rounds)
            with closing(play(fixtures, roster, java_robots, robocode, mishaps)) as played:
                yield from (done._replace(battle=numbers[done.battle]) for done in played)
    except RobocodeError as error:
        raise Failure(str(error)) from error
