"""Reads a round recorded from the real engine. docs/simulator.md describes the format."""

import gzip
import zlib
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sim.rules import Arena, BadBattle

MAX_TRACE_BYTES = 200 * 2**20

Value = float | bool | str
Seat = Annotated[int, Field(ge=0)]


class BadTrace(ValueError):
    """A file that is no recording."""


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Robot(_Record):
    state: Literal["active", "hit_wall", "hit_robot", "dead"]
    x: float
    y: float
    heading: float
    gun_heading: float
    radar_heading: float
    velocity: float
    energy: float
    gun_heat: float
    remaining: tuple[float, float, float, float] | None = None
    score: tuple[float, float, float, float, float, float]


class Commands(BaseModel, extra="forbid"):
    ahead: float | None = None
    turn: float | None = None
    gun: float | None = None
    radar: float | None = None
    fire: float | None = None
    max_velocity: float | None = None
    max_turn_rate_deg: float | None = None
    adjust: tuple[bool, bool, bool] | None = None
    scan: bool = False


class Bullet(_Record):
    owner: Seat
    id: int
    state: Literal["moving", "hit_wall", "hit_bullet", "hit_victim"]
    x: float
    y: float
    heading: float
    power: float
    victim: Seat | None = None


class Header(_Record):
    type: Literal["header"]
    format: Literal[1]
    arena: tuple[int, int]
    gun_cooling: Annotated[float, Field(ge=0.1, le=0.1)]
    inactivity_turns: Literal[450]
    names: list[str]
    robots: list[Robot]


class Turn(_Record):
    type: Literal["turn"]
    turn: int
    commands: list[Commands | None] | None = None
    bullet_order: list[int]
    move_order: list[int]
    robots: list[Robot]
    bullets: list[Bullet]
    events: list[list[dict[str, Value]]] | None = None


class End(_Record):
    type: Literal["end"]
    decided_turn: int
    scores: list[dict[str, Value]]


class Trace(NamedTuple):
    arena: Arena
    header: Header
    turns: list[Turn]
    end: End

    @property
    def has_commands(self) -> bool:
        """Without them, copies of the robots must choose."""
        return self.turns[0].commands is not None


def read_trace(path: Path) -> Trace:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            text = file.read(MAX_TRACE_BYTES + 1)
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        raise BadTrace(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    if len(text) > MAX_TRACE_BYTES:
        raise BadTrace(f"{path}: a trace may hold at most {MAX_TRACE_BYTES // 2**20} MiB of text")
    lines = [(f"{path}, line {n}", line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) < 3:
        raise BadTrace(f"{path}: a trace needs a header line, turn lines and an end line")

    header, end = _parse(Header, *lines[0]), _parse(End, *lines[-1])
    seats = len(header.names)
    try:
        arena = Arena(*header.arena)
        arena.check_seats(seats)
    except BadBattle as error:
        raise BadTrace(f"{path}: {error}") from None
    if not len(header.robots) == len(end.scores) == seats:
        raise BadTrace(f"{path}: the header and the end must list all {seats} robots")
    return Trace(arena, header, [_parse_turn(*line, seats) for line in lines[1:-1]], end)


_Model = TypeVar("_Model", bound=BaseModel)


def _parse(model: type[_Model], place: str, line: str) -> _Model:
    try:
        return model.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        raise BadTrace(
            f"{place}: not a valid {model.__name__.lower()} line: {field} {fault['msg']}"
        ) from None


def _parse_turn(place: str, line: str, seats: int) -> Turn:
    turn = _parse(Turn, place, line)
    if any(
        len(listed) != seats for listed in (turn.robots, turn.commands, turn.events) if listed is not None
    ):
        raise BadTrace(f"{place}: robots, commands and events must list all {seats} seats")
    for name, order, count in (
        ("move", turn.move_order, seats),
        ("bullet", turn.bullet_order, len(turn.bullets)),
    ):
        if sorted(order) != list(range(count)):
            raise BadTrace(f"{place}: {name}_order must list each of 0 to {count - 1} once")
    return turn
