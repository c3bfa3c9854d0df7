"""What the settings of an evolution have in common, and how one seed gives all of its randomness."""

import hashlib
import typing

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _choice_in_any_case(cls, value: object, info: ValidationInfo) -> object:
        is_choice = typing.get_origin(cls.model_fields[str(info.field_name)].annotation) is typing.Literal
        return value.strip().lower() if is_choice and isinstance(value, str) else value


def stream(seed: int, purpose: str, *place: int) -> int:
    """A 64-bit key for one use of randomness, so that no generator's state has to be saved."""
    return int.from_bytes(hashlib.blake2b(repr((seed, purpose, place)).encode(), digest_size=8).digest())
