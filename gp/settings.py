"""What the settings of an evolution have in common, and how one seed gives all of its randomness."""

import hashlib

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def stream(seed: int, purpose: str, *place: int) -> int:
    """A 64-bit key for one use of randomness, so that no generator's state has to be saved."""
    return int.from_bytes(hashlib.blake2b(repr((seed, purpose, place)).encode(), digest_size=8).digest())
