"""The tables of a configuration that say what is evolved, in which robot, against whom."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_serializer, field_validator, model_validator

from gp.neat.network import NeatSettings
from gp.novelty import NoveltySettings
from gp.settings import Settings
from robot.design import Design
from robot.files import SCRIPTS, built_in_name, design_table, load_design, load_robot
from robot.measures import known_measure
from robot.modules.catalogue import PROGRAM_MODULES
from robot.recipes import VOCABULARIES
from robot.scripts.script import Script
from robot.vocabulary import language_of
from robot.wiring import OUTPUTS
from sim.rules import Arena


def _folder(info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", ""))


class EvolveSettings(Settings):
    slots: list[str] = Field(["movement"], min_length=1, description="the slots whose programs are bred")
    genome: Literal["trees", "network"] = Field("trees", description="programs by GP, or a network by NEAT")
    inputs: Literal["relative", "paper"] = Field("relative", description="what a network senses")
    vocabulary: str = Field("default", description=f"the words to breed with: {', '.join(VOCABULARIES)}")
    words: dict[str, list[str]] = Field({}, description="for a slot, the words to use instead")

    @field_validator("slots", mode="before")
    @classmethod
    def _one_or_more(cls, slots: Any) -> Any:
        return [slots] if isinstance(slots, str) else slots

    @model_validator(mode="after")
    def _can_be_bred(self) -> Self:
        if self.vocabulary not in VOCABULARIES:
            raise ValueError(f'unknown vocabulary "{self.vocabulary}". There are {", ".join(VOCABULARIES)}.')
        known = VOCABULARIES[self.vocabulary].keys() & PROGRAM_MODULES.keys()
        if self.genome == "network":
            known = {output.slot for output in OUTPUTS.values()}
        for slot in [*self.slots, *self.words]:
            if slot not in known or self.slots.count(slot) > 1:
                raise ValueError(
                    f'cannot evolve "{slot}". Name each at most once: {", ".join(sorted(known))}.'
                )
        if {"movement", "destination"} <= set(self.slots):
            raise ValueError("movement and destination would both drive. Evolve one of them.")
        for slot, words in self.words.items():
            found = [language_of(slot).find(word) for word in words]
            if None in found:
                raise ValueError(
                    f'words.{slot}: unknown name "{words[found.index(None)]}". See `aalbot list`.'
                )
            if not any(primitive and primitive.arity for primitive in found):
                raise ValueError(f"words.{slot}: needs at least one function.")
        return self


class FitnessSettings(Settings):
    opponents: list[str | Design] = Field(
        ["SpinBot", "MyFirstRobot", "Crazy"],
        min_length=1,
        max_length=100,
        description="built-in names or robot files",
    )
    regime: Literal["fixed", "self-play", "tournaments", "league"] = Field(
        "fixed",
        description="whom a generation fights: the opponents, itself, them and then its groups, or a race",
    )
    finalists: float = Field(0.3, gt=0, le=1, description="the share that goes on to a league's melees")
    rivals: int = Field(100, ge=2, le=1000, description="the most that each individual meets in self-play")
    group: int = Field(10, ge=2, le=100, description="neighbours in rank who play a tournament")
    format: Literal["melee", "duels"] = Field("melee", description="all opponents at once, or one at a time")
    measure: Annotated[str, AfterValidator(known_measure)] = Field(
        "score", description="`score` per round, the `share` of all points, or a plug-in's fitness function"
    )
    arena: str = Field("800x600", description="width and height")
    battles: int = Field(16, ge=1, le=5_000, description="for each individual in a generation")
    rounds: int = Field(1, ge=1, le=1000, description="in a battle; learning carries over between them")
    sudden_death: int = Field(
        0,
        ge=0,
        le=1_000_000,
        description="the turn from which a round's weakest robots are zapped; 0 is never",
    )
    last_survivor_bonus: float = Field(250.0, ge=0, le=1e6, description="points added to the measure `score`")
    data_age_penalty: float = Field(
        0.0, ge=0, le=1e6, description="taken off per turn of enemy data's mean age"
    )
    validation_battles: int = Field(320, ge=1, le=100_000, description="that choose among candidates")
    report_battles: int = Field(400, ge=2, le=100_000, description="that give a candidate's reported fitness")

    @field_validator("opponents", mode="before")
    @classmethod
    def _inline_files(cls, opponents: Any, info: ValidationInfo) -> Any:
        """Workers may not see our files, and shipped designs may change."""
        listed = [name.strip() for name in opponents.split(",")] if isinstance(opponents, str) else opponents
        if not isinstance(listed, list):
            return listed
        robots = [load_robot(name, _folder(info)) if isinstance(name, str) else name for name in listed]
        return [built_in_name(n) if isinstance(r, Script) else r for n, r in zip(listed, robots, strict=True)]

    @field_serializer("opponents")
    def _as_tables(self, opponents: list[str | Design]) -> list[Any]:
        return [robot if isinstance(robot, str) else design_table(robot) for robot in opponents]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        seats = 1 + len(self.opponents) if self.format == "melee" else 2
        Arena.parse(self.arena).check_seats(4 if self.regime == "league" else seats)
        if self.regime == "league" and self.measure != "share":
            raise ValueError('a league compares duels with melees, so it needs measure = "share".')
        return self

    def robots(self) -> list[Script | Design]:
        return [SCRIPTS[robot] if isinstance(robot, str) else robot.completed() for robot in self.opponents]


class TaskSettings(Settings):
    evolve: EvolveSettings = EvolveSettings()
    fitness: FitnessSettings = FitnessSettings()
    neat: NeatSettings = NeatSettings()
    novelty: NoveltySettings = NoveltySettings()
    robot: Design = Field(
        Design(), description="the other slots, as in a robot file; `base` names one to start from"
    )
    founders: list[dict[str, str]] = Field([], max_length=1000, description="programs by slot, to start with")

    @field_validator("robot", mode="before")
    @classmethod
    def _on_its_base(cls, table: Any, info: ValidationInfo) -> Any:
        table = {"base": table} if isinstance(table, str) else table
        if not isinstance(table, dict) or "base" not in table:
            return table
        changes = dict(table)
        base = design_table(load_design(str(changes.pop("base")), _folder(info)))
        for key, value in changes.items():
            base[key] = (
                base.get(key, {}) | value if isinstance(value, dict) and key not in PROGRAM_MODULES else value
            )
        return base

    @field_validator("robot")
    @classmethod
    def _completed(cls, design: Design) -> Design:
        return design.completed()

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.fitness.regime == "league" and self.novelty.weight:
            raise ValueError("a league has no novelty search. Set novelty.weight = 0, or another regime.")
        driven = set(self.robot.network_slots())
        if self.founders and self.evolve.genome == "trees" and driven and driven <= set(self.evolve.slots):
            raise ValueError("founders: a network cannot become programs. Go on with the preset `neat`.")
        return self

    @field_serializer("robot")
    def _as_table(self, design: Design) -> dict[str, Any]:
        return design_table(design)


def with_founder(config: dict[str, Any], robot: str) -> dict[str, Any]:
    """Start from a whole robot: its programs join the first generation, and it fills the other slots."""
    design = load_design(robot)
    programs = {slot: text for slot in PROGRAM_MODULES if (text := design.choice(slot).program) is not None}
    return config | {"robot": design_table(design), "founders": [programs, *config.get("founders", [])]}
