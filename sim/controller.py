"""How robots plug into a battle, in the simulator and in the real engine alike."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from sim.arrays import Array
from sim.events import Events
from sim.rules import Arena
from sim.tanks import Renumbering, Tanks

BEAT = 16
"""Rounds start only every so many turns, so all clocks of a batch agree modulo this."""


class View(NamedTuple):
    """What robots know. A controller reads and commands its own tanks only, and heeds only their events."""

    arena: Arena
    tanks: Tanks
    events: Events
    time: Array
    """Shape [battle]: the turn within the round."""
    survivors: Array
    """Shape [battle]: robots alive."""
    key: Array
    """Shape [battle]: the round's key, from which to derive random numbers."""
    beat: int
    """`time % BEAT`, which is the same in all battles. Costly work can be done on some beats only."""


class Controller(Protocol):
    """Drives any number of tanks, in any seats and battles. One is made for each batch."""

    def begin_round(self, view: View, starting: Array) -> None:
        """Prepare for time 0 in the battles of the mask `starting`. `act` follows at once."""

    def act(self, view: View) -> None:
        """Give commands for the next turn. Also called in the deciding turn, and while tanks are dead."""

    def keep(self, kept: Renumbering) -> None:
        """Tanks that will not fight again have left the batch. Called between `act` and the next turn."""


Hire = Callable[[Array, Arena], Sequence[Controller]]
"""Makes the controllers for a table of entrants, shape [seat, battle]. A negative entrant is nobody's."""
