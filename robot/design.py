"""One of our robots, as its file describes it."""

import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from gp.language import Program
from gp.reader import ProgramError, read
from gp.settings import Settings
from gp.spelling import did_you_mean
from robot.modules.catalogue import CATALOGUE, PROGRAM_MODULES, Choice
from robot.modules.neural.gun import METHODS, NeuralGun
from robot.modules.q_learning import QLearning
from robot.settings import AFTER_STATES, Learned, NeuralSettings, QSettings
from robot.stack.module import Module
from robot.vocabulary import language_of
from robot.wiring import NETWORK, Wiring

FORMAT = 1
BUILT_IN = Path(__file__).with_name("builtin")


class Design(Settings):
    format: int = Field(FORMAT, description="the version of the file's format")
    movement: str = Field("anti-gravity", description="a module or a program")
    destination: str = Field("none", description="a program that scores places to drive to, as the movement")
    radar: str = Field("spin", description="a module or a program")
    gun: str = Field("on-scan", description="a module or a program")
    selection: str = Field("nearest", description="a module")
    power: str = Field("by-range", description="a module or a program")
    neural: NeuralSettings = NeuralSettings()
    q_learning: QSettings = QSettings()
    network: Wiring = Wiring()
    learned: Learned = Learned()

    @model_validator(mode="before")
    @classmethod
    def _is_readable(cls, table: Any) -> Any:
        # First, since a newer file may be wrong in any other way too.
        if isinstance(table, dict) and str(found := table.get("format", FORMAT)) != str(FORMAT):
            raise ValueError(
                f"format is {found!r}, but this Aalbot reads format {FORMAT}. A newer one may read it."
            )
        return table

    @model_validator(mode="before")
    @classmethod
    def _has_one_driver(cls, table: Any) -> Any:
        if not isinstance(table, dict) or str(table.get("destination", "none")).strip().lower() == "none":
            return table
        if str(table.get("movement", "still")).strip().lower() != "still":
            raise ValueError(
                'movement and destination would both drive. Remove one, or set destination = "none".'
            )
        return table | {"movement": "still"}

    @field_validator(*CATALOGUE)
    @classmethod
    def _is_module_or_program(cls, text: str, info: ValidationInfo) -> str:
        slot, name = str(info.field_name), text.strip().lower()
        if name in CATALOGUE[slot]:
            return name
        try:
            if slot in PROGRAM_MODULES:
                read(text, language_of(slot))
                return text
        except ProgramError:
            if "(" in text:
                raise
        hint = did_you_mean(name, list(CATALOGUE[slot])) or f"The modules are {', '.join(CATALOGUE[slot])}."
        raise ValueError(f'unknown module "{text[:100]}". {hint}')

    @model_validator(mode="after")
    def _learned_fits(self) -> Self:
        learned = self.learned
        if unknown := learned.nets.keys() - METHODS.keys():
            raise ValueError(f'learned.nets has no "{min(unknown)}". The nets are {", ".join(METHODS)}.')
        sizes = {f"nets.{name}": METHODS[name].shape(self.neural).size for name in learned.nets}
        found = {f"nets.{name}": weights for name, weights in learned.nets.items()}
        if learned.q_values or learned.q_visits:
            sizes |= {"q_values": AFTER_STATES, "q_visits": AFTER_STATES}
            found |= {"q_values": learned.q_values, "q_visits": learned.q_visits}
        for key, size in sizes.items():
            if len(found[key]) != size:
                raise ValueError(
                    f"learned.{key} has {len(found[key])} numbers, but these settings need {size}. "
                    "Remove it, and run `aalbot train` to learn it anew."
                )
        return self

    @model_validator(mode="after")
    def _has_its_network(self) -> Self:
        if (slots := self.network_slots()) and not self.network.neurons:
            raise ValueError(f'{slots[0]} is "network", but there is no table [network.neurons].')
        return self

    def handing_over(self, slots: Collection[str]) -> Self:
        """Ready for these slots to be evolved: whatever else would drive steps aside."""
        rivals = {"movement": {"destination": "none"}, "destination": {"movement": "still"}}
        return self.model_copy(
            update={key: name for slot in slots for key, name in rivals.get(slot, {}).items()}
        )

    def network_slots(self) -> list[str]:
        return [slot for slot in CATALOGUE if getattr(self, slot) == NETWORK]

    def choice(self, slot: str) -> Choice:
        text = getattr(self, slot)
        return CATALOGUE[slot].get(text) or Choice("a program", program=text)

    def programs(self) -> dict[str, Program]:
        texts = {slot: self.choice(slot).program for slot in CATALOGUE}
        return {slot: read(text, language_of(slot)) for slot, text in texts.items() if text is not None}

    def modules(self) -> list[type[Module]]:
        return [module for slot in CATALOGUE for module in self.choice(slot).modules]

    def net_names(self) -> list[str]:
        return [name for module in self.modules() if issubclass(module, NeuralGun) for name in module.uses]

    def has_q_table(self) -> bool:
        return any(issubclass(module, QLearning) for module in self.modules())

    def untrained(self) -> Learned:
        table = [0.0] * AFTER_STATES * self.has_q_table()
        nets = {name: METHODS[name].shape(self.neural).untrained() for name in self.net_names()}
        return Learned.model_validate({"q_values": table, "q_visits": table, "nets": nets})

    def completed(self) -> Self:
        """With all that its modules need to have learned: its own, else the shipped, else a blank."""
        own, blank = self.learned, self.untrained()
        if blank == Learned():
            return self.model_copy(update={"learned": blank})
        shipped = _shipped()
        table = (
            blank if not blank.q_values else own if own.q_values else shipped if shipped.q_values else blank
        )
        fitting = {
            name: net for name, net in shipped.nets.items() if len(net) == len(blank.nets.get(name, ()))
        }
        nets = {name: (blank.nets | fitting | own.nets)[name] for name in blank.nets}
        return self.model_copy(update={"learned": table.model_copy(update={"nets": nets})})


@cache
def _shipped() -> Learned:
    table = tomllib.loads((BUILT_IN / "aalbot.toml").read_text(encoding="utf-8"))
    return Learned.model_validate(table.get("learned", {}))
