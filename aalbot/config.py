"""Reads a preset or a configuration file, applies the command line to it, and checks the result."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError, create_model

from aalbot.complaints import explain, suggestion
from aalbot.errors import BadInput, as_bad_input
from cluster.settings import Config, RunSettings, build_task, config_text
from cluster.storage.names import BEST
from gp import plugins
from gp.task import find_task
from gp.toml_files import TomlKind

MAX_BYTES = 16 * 2**20
_PRESETS = Path(__file__).with_name("presets")
TANKS = "robot.task:TankTask"
CONFIGURATION = TomlKind("a configuration", "generations = 10", MAX_BYTES, BadInput)


def presets() -> dict[str, str]:
    """Each preset's name and description, which is the first line of its file."""
    return {
        path.stem: path.read_text(encoding="utf-8").partition("\n")[0].removeprefix("#").strip()
        for path in sorted(_PRESETS.glob("*.toml"))
    }


def parse_assignment(text: str) -> tuple[str, Any]:
    """KEY=VALUE, with the value in TOML. A bare word needs no quotes, which a shell would remove."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not equals or not key:
        raise BadInput(f'--set takes KEY=VALUE, such as breeding.population=100, and not "{text}".')
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key, value


def load(
    source: str | Path, overrides: Mapping[str, Any], default_seed: int, founder: str | None = None
) -> tuple[Config, bool]:
    """Every setting, as plain data that needs no other file; and whether the default seed was used."""
    path = _find(str(source))
    with as_bad_input():
        raw, folder = CONFIGURATION.read(path), Path.cwd() if path.parent == _PRESETS else path.parent
        sources = _plugins(raw.pop("plugins", []), folder) | _plugins(overrides.get("plugins", []), Path())
        sources |= plugins.active()
        plugins.activate(sources)
        raw = _with_founder(raw, founder) if founder else raw
        for key, value in overrides.items():
            _assign(raw, key, value)
        unseeded = "seed" not in raw
        raw = {"task": TANKS, "seed": default_seed} | raw | {"plugins": sources or None}
        model = _model(str(raw["task"]))
        try:
            checked = model.model_validate(raw, context={"folder": folder})
        except ValidationError as error:
            raise BadInput(explain(error, model, str(source), overrides)) from None
        # Read back from text, it is the very same as the run's config.toml will give.
        config = tomllib.loads(config_text(checked.model_dump(mode="json", exclude_none=True)))
        build_task(config)
    return config, unseeded


def _find(source: str) -> Path:
    known = presets()
    if source.lower() in known:
        return _PRESETS / f"{source.lower()}.toml"
    if Path(source).exists():
        return Path(source)
    raise BadInput(
        f'"{source}" is neither a file nor a preset.{suggestion(source, list(known))} '
        f"The presets are {', '.join(known)}."
    )


def _plugins(named: Any, folder: Path) -> dict[str, str]:
    """A user names files. A run's config.toml holds their texts."""
    if isinstance(named, dict) and all(isinstance(text, str) for text in named.values()):
        return named
    names = named if isinstance(named, list | tuple) else [named]
    if not all(isinstance(name, str | Path) for name in names):
        raise BadInput(f'plugins: should be a list of files, such as ["mine.py"], but is {named!r:.60}.')
    return plugins.read_plugins(folder / name for name in names)


def _assign(raw: dict[str, Any], key: str, value: Any) -> None:
    *tables, last = key.split(".")
    for name in tables:
        raw = raw.setdefault(name, {})
        if not isinstance(raw, dict):
            raise BadInput(f'--set {key}: "{name}" is a single setting, and has none below it.')
    raw[last] = value


def _with_founder(raw: dict[str, Any], founder: str) -> dict[str, Any]:
    from robot.task_settings import with_founder

    if Path(founder).is_dir():
        if not Path(founder, BEST).exists():
            raise BadInput(f"--from {founder}: this folder holds no run that has a champion.")
        founder = str(Path(founder, BEST))
    return with_founder(raw, founder)


def _model(task: str) -> type[BaseModel]:
    """The run's settings and the task's own share the top level of a file."""
    if task == TANKS:
        from robot.task_settings import TaskSettings

        return create_model("Config", __base__=(TaskSettings, RunSettings))
    return create_model("Config", __base__=(find_task(task).Settings, RunSettings))
