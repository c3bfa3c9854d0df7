"""Loads, makes and saves robots."""

from pathlib import Path
from typing import Any

from aalbot import queries, saving
from aalbot.errors import BadInput, as_bad_input
from cluster.storage.names import STATUS
from robot.design import Design
from robot.files import check_design, design_text, load_design, parse_design


def load_robot(robot: str | Path | queries.Best) -> Design:
    """From a robot file, a built-in name such as `aalbot`, a run's folder, or a champion."""
    if not isinstance(robot, queries.Best) and Path(robot, STATUS).exists():
        if not (champion := queries.best(robot)):
            raise BadInput(f"{robot} has no champion before its first generation is complete.")
        robot = champion
    with as_bad_input():
        return parse_design(robot.robot) if isinstance(robot, queries.Best) else load_design(robot)


def make_robot(**keys: Any) -> Design:
    """From the keys of a robot file, such as `movement="(ahead 100)"`."""
    with as_bad_input():
        return check_design(keys, "robot")


def save_robot(robot: Design, path: str | Path) -> None:
    """Write its robot file, with all that it has learned."""
    saving.save_robot(design_text(robot.completed()), Path(path))
