"""Check the simulator against rounds recorded from real Robocode."""

from pathlib import Path

import numpy as np

from aalbot.errors import BadInput, as_bad_input
from robot.roster import Roster
from robot.scripts.samples import SAMPLES
from sim.trace import read_trace
from sim.verify import Mismatch, first_mismatch


def verify(path: str | Path) -> Mismatch | None:
    """The first turn and field that differ, or None if the whole round is followed."""
    with as_bad_input():
        trace = read_trace(Path(path))
    if trace.has_commands:
        return first_mismatch(trace)
    copies = {f"sample.{name}": script for name, script in SAMPLES.items()}
    if missing := [name for name in trace.header.names if name not in copies]:
        raise BadInput(
            f'{path}: it records no commands, and Aalbot has no copy of "{missing[0]}" to give them.'
        )
    roster = Roster([copies[name] for name in trace.header.names])
    return first_mismatch(trace, roster(np.arange(len(roster.entrants))[:, None], trace.arena))
