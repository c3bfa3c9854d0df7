"""Robot files and built-in names."""

import textwrap
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

from gp.reader import ProgramError
from gp.spelling import did_you_mean
from gp.toml_files import TomlKind
from robot.design import BUILT_IN, Design
from robot.scripts.samples import SAMPLES, WIDE_SPIN_BOT
from robot.scripts.script import Script

MAX_FILE_BYTES = 8 * 2**20

Robot = Script | Design

SCRIPTS: dict[str, Script] = {**SAMPLES, "WideSpinBot": WIDE_SPIN_BOT}


class BadRobot(ValueError):
    """A name or file that gives no robot."""


_ROBOT_FILE = TomlKind("a robot file", 'movement = "still"', MAX_FILE_BYTES, BadRobot)


def built_in_robots() -> dict[str, str]:
    """Each name and its meaning, which for a file is its first line."""
    files = {path.stem: path.read_text(encoding="utf-8") for path in sorted(BUILT_IN.glob("*.toml"))}
    meanings = {name: text.partition("\n")[0].removeprefix("# ") for name, text in files.items()}
    return {name: script.meaning for name, script in SCRIPTS.items()} | meanings


def built_in_name(name: str) -> str | None:
    """The proper spelling of a built-in robot's name."""
    names = [*SCRIPTS, *(path.stem for path in BUILT_IN.glob("*.toml"))]
    spellings = {known.lower(): known for known in names} | {
        f"sample.{known}".lower(): known for known in SAMPLES
    }
    return spellings.get(name.strip().lower())


def load_robot(name: str | Path, folder: Path = Path()) -> Robot:
    """A built-in robot, or else a file, which a relative path finds in `folder`."""
    if isinstance(name, str) and (known := built_in_name(name)):
        return SCRIPTS.get(known) or read_design(BUILT_IN / f"{known}.toml")
    path = folder / name
    if isinstance(name, str) and name.replace(".", "").replace("-", "").isalnum() and not path.exists():
        hint = did_you_mean(name.removeprefix("sample."), list(built_in_robots()))
        hint = hint or "`aalbot list` shows the built-in ones."
        raise BadRobot(f'"{name}" is neither a file nor a built-in robot. {hint}')
    return read_design(path)


def load_design(name: str | Path, folder: Path = Path()) -> Design:
    robot = load_robot(name, folder)
    if isinstance(robot, Script):
        raise BadRobot(f"{name} is a copy of a Java robot, and has no slots. Give a robot file, or `aalbot`.")
    return robot


def read_design(path: Path) -> Design:
    if path.is_dir():
        raise BadRobot(f"{path} is a folder. A run's champion is {path / 'best.toml'}.")
    return check_design(_ROBOT_FILE.read(path), str(path))


def parse_design(text: str, source: str = "robot") -> Design:
    return check_design(_ROBOT_FILE.parse(text, source), source)


def check_design(table: dict[str, Any], source: str) -> Design:
    try:
        return Design.model_validate(table).completed()
    except ValidationError as errors:
        raise BadRobot(f"{source}: {_explain(errors.errors()[0])}") from None


def _explain(error: Any) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        model: Any = Design
        for table in error["loc"][:-1]:
            model = model.model_fields[table].annotation
        keys = list(model.model_fields)
        hint = did_you_mean(error["loc"][-1].lower(), keys) or f"The keys are {', '.join(keys)}."
        return f'unknown key "{key}". {hint}'
    if error["type"] == "value_error":
        cause = error["ctx"]["error"]
        return f"{key}{', ' if isinstance(cause, ProgramError) else ': '}{cause}" if key else str(cause)
    return f"{key}: {error['msg'].replace('Input should', 'should')}, but is {error['input']!r:.60}."


def design_table(design: Design) -> dict[str, Any]:
    """Everything that decides how the robot acts, so that it stays the same when defaults change."""
    used = {
        "neural": bool(design.net_names()),
        "q_learning": design.has_q_table(),
        "network": design.network_slots(),
        "destination": design.destination != "none",
        "movement": design.destination == "none",
        "power": design.choice("gun").modules,
    }
    table = design.model_dump(exclude={"learned", *(key for key, is_used in used.items() if not is_used)})
    learned = design.learned.model_dump(exclude_defaults=True)
    return table | ({"learned": learned} if learned else {})


def design_text(design: Design) -> str:
    table = design_table(design)
    learned = table.pop("learned", {})
    nets = {f"nets.{name}": weights for name, weights in learned.pop("nets", {}).items()}
    # tomli_w would give each number a line of its own.
    arrays = [f"{key} = [\n{_wrapped(numbers)}\n]\n" for key, numbers in (learned | nets).items()]
    return (
        tomli_w.dumps(table, multiline_strings=True) + ("\n[learned]\n" if arrays else "") + "".join(arrays)
    )


def _wrapped(numbers: list[float]) -> str:
    listed = ", ".join(repr(number).removesuffix(".0") for number in numbers)
    return textwrap.fill(listed, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
