"""A deme's step as msgpack messages. Local runs use them too, so that both see the very same data."""

from collections.abc import Sequence
from typing import NamedTuple

import msgpack

from cluster.settings import Config, RunSettings, build_task
from gp.deme import Candidate, DemeState, Evolution, Report, Summary
from gp.task import Genome, Plain


class Step(NamedTuple):
    """Steps sort by urgency: the oldest generation holds up all the others."""

    generation: int
    deme: int
    state: bytes
    """A packed `DemeState`, which the controller passes on and saves without reading it."""
    immigrants: Sequence[Genome]


class Result(NamedTuple):
    generation: int
    deme: int
    state: bytes
    report: Report


def pack(message: Plain) -> bytes:
    return msgpack.packb(message)


def unpack(message: bytes) -> Plain:
    """Arrays come back as tuples, which is what genomes are made of."""
    return msgpack.unpackb(message, use_list=False)


def read_result(message: bytes) -> Result:
    generation, deme, state, (summary, candidates, emigrants) = unpack(message)
    report = Report(Summary(*summary), [Candidate(*candidate) for candidate in candidates], emigrants)
    return Result(generation, deme, state, report)


class Stepper:
    """Turns a packed `Step` into a packed `Result`."""

    def __init__(self, config: Config) -> None:
        self._evolution = Evolution(build_task(config), RunSettings.within(config))

    def __call__(self, message: bytes) -> bytes:
        step = Step(*unpack(message))
        state, report = self._evolution.step(step.deme, DemeState(*unpack(step.state)), step.immigrants)
        return pack(Result(step.generation, step.deme, pack(state), report))
