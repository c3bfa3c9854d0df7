"""Says in a user's terms what is wrong with a configuration."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from gp.spelling import did_you_mean


def explain(
    errors: ValidationError, model: type[BaseModel], source: str, overrides: Mapping[str, Any]
) -> str:
    # A misspelt key is the likeliest cause of any other complaint.
    error = max(errors.errors(), key=lambda error: error["type"] == "extra_forbidden")
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        if isinstance(error["input"], dict) and len(error["input"]) == 1:
            key = f"{key}.{next(iter(error['input']))}"
        keys = list(_keys(model))
        spellings = {name.rpartition(".")[2]: name for name in keys} | {name: name for name in keys}
        problem = f"unknown key.{suggestion(key, spellings) or suggestion(key.rpartition('.')[2], spellings)}"
    elif error["type"] == "value_error":
        problem = str(error["ctx"]["error"])
    else:
        expected = "Input should be a table" if error["type"] == "model_type" else error["msg"]
        problem = f"{expected.replace('Input should', 'should')}, but is {error['input']!r:.60}."
    given = any(f"{name}.".startswith(f"{key}.") or key.startswith(f"{name}.") for name in overrides)
    return ": ".join(filter(None, ["command line" if given else source, key, problem]))


def _keys(model: type[BaseModel], prefix: str = "") -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield prefix + name
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from _keys(field.annotation, f"{prefix}{name}.")


def suggestion(word: str, known: Collection[str]) -> str:
    hint = did_you_mean(word.lower(), known, cutoff=0.75)
    return hint and f" {hint}"
