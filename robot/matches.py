"""Any number of battles between the same robots, in batches of bounded size."""

from collections.abc import Iterator, Sequence

import numpy as np

from robot.roster import Entrant, Roster
from robot.stack.module import Module
from sim.battles import Fixtures, Spectator, play
from sim.results import Rounds
from sim.rules import Arena


def batches(count: int, most: int) -> Iterator[np.ndarray]:
    """The numbers below `count`, in runs of nearly equal length: each batch pays for its own long tail."""
    size = -(-count // -(-count // most))
    for first in range(0, count, size):
        yield np.arange(first, min(first + size, count))


def fight(
    robots: Sequence[Entrant],
    arena: Arena,
    seed: int,
    battles: int,
    rounds: int,
    probes: Sequence[type[Module]] = (),
    spectator: Spectator | None = None,
) -> Iterator[Rounds]:
    """Yield all rounds, in the order in which they finish."""
    arena.check_seats(len(robots))
    roster, seats = Roster(robots, probes), np.arange(len(robots))
    in_sequence = rounds if roster.remembers else 1
    side_by_side = rounds // in_sequence
    for lanes in batches(battles * side_by_side, roster.most_battles(seats.tolist())):
        battle, first_round = np.divmod(lanes, side_by_side)
        entrants = seats[:, None].repeat(lanes.size, axis=1)
        fixtures = Fixtures(arena, seed, entrants, battle, in_sequence, first_round)
        for done in play(fixtures, roster, spectator):
            yield done._replace(battle=battle[done.battle], round=first_round[done.battle] + done.round)
