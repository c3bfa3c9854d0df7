"""What the settings of an evolution have in common, and how one seed gives all of its randomness."""

import hashlib
import re
import typing

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _choice_in_any_case(cls, value: object, info: ValidationInfo) -> object:
        is_choice = typing.get_origin(cls.model_fields[str(info.field_name)].annotation) is typing.Literal
        return value.strip().lower() if is_choice and isinstance(value, str) else value


def toml_complaint(text: str, error: Exception) -> str:
    """With the line itself, in which a character that merely looks like a space or a quote shows."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1].removesuffix("\r") if place else None
    return f"not valid TOML: {error}" + ("." if line is None else f": {line[:80]!a}")


def stream(seed: int, purpose: str, *place: int) -> int:
    """A 64-bit key for one use of randomness, so that no generator's state has to be saved."""
    return int.from_bytes(hashlib.blake2b(repr((seed, purpose, place)).encode(), digest_size=8).digest())
