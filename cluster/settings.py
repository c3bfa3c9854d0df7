"""A run's settings, and the order that starts or continues it."""

import uuid
from collections.abc import Mapping
from typing import Annotated, Any, Self

import tomli_w
from pydantic import Field

from gp import plugins
from gp.deme import EvolutionSettings
from gp.settings import Settings
from gp.task import Task, find_task

Config = dict[str, Any]
"""The contents of a run's config.toml: the keys of `RunSettings`, and the task's own."""

LIMITS = ("generations", "minutes")
ADJUSTABLE = (*LIMITS, "checkpoint", "recovery")
"""The keys that change no generation's result, and so may differ between the stretches of a run."""

_PluginName = Annotated[str, Field(pattern=plugins.FILE_NAME)]


class CheckpointSettings(Settings):
    seconds: float = Field(
        default=5, ge=0, description="the least time between checkpoints; a new champion is saved at once"
    )
    keep: int = Field(default=3, ge=2, le=100, description="how many are kept")


class RecoverySettings(Settings):
    silence_seconds: float = Field(
        default=20, ge=1, description="on Ray, a deme that answers no probe for this long is replaced"
    )
    step_minutes: float = Field(
        default=120, gt=0, description="on Ray, a step that takes longer counts as an error"
    )


class RunSettings(EvolutionSettings):
    task: str = Field(description="the class that scores genomes, which is imported; tanks if left out")
    plugins: dict[_PluginName, str] | None = Field(
        None, description="Python files to execute; a run's own configuration holds their texts"
    )
    generations: int | None = Field(
        default=None, ge=1, lt=2**63, description="the last generation; 1 only scores the first"
    )
    minutes: float | None = Field(
        default=None, gt=0, description="the time limit; with neither limit, a run goes on until stopped"
    )
    checkpoint: CheckpointSettings = CheckpointSettings()
    recovery: RecoverySettings = RecoverySettings()

    @classmethod
    def within(cls, config: Config) -> Self:
        return cls.model_validate({key: value for key, value in config.items() if key in cls.model_fields})


def config_text(config: Config) -> str:
    return tomli_w.dumps(config, multiline_strings=True)


def build_task(config: Config) -> Task:
    plugins.activate(config.get("plugins", {}))
    own = {key: value for key, value in config.items() if key not in RunSettings.model_fields}
    return find_task(config["task"])(own)


def with_limits(config: Config, limits: Mapping[str, float]) -> Config:
    """Any limit that is given replaces both of the configuration's."""
    if not limits:
        return config
    return {key: value for key, value in config.items() if key not in LIMITS} | dict(limits)


class Order(Settings):
    """One stretch of a run. A controller that restarts carries on with the same order."""

    folder: str
    config: Config | None = None
    """The settings of a new run. Without them, the folder's run is resumed."""
    limits: dict[str, int | float] = Field(default_factory=dict)
    resume_if_exists: bool = False
    seed_was_drawn: bool = False
    versions: dict[str, str] = Field(default_factory=dict)
    """What the results depend on besides the libraries, such as the version of the game's rules."""
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
