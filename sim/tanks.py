"""The state of every tank in a batch, and the commands that a robot can give.

Each field is flat, by seat and then by battle. At first a tank's number is `seat * battles + battle`.
"""

from typing import NamedTuple

import numpy as np

from sim import rules
from sim.arrays import Array, clamp, which
from sim.sines import sin_and_cos


class Renumbering(NamedTuple):
    """How tanks are numbered once some have left the batch."""

    tanks: Array
    """The old number of each tank that stays."""
    new_tank: Array
    """For each old tank its new number, or −1."""
    battle: Array
    """The new number of each staying tank's battle."""


_AT_START: dict[str, float | bool | np.float32] = {
    "x": 0.0,
    "y": 0.0,
    "heading": 0.0,
    "gun_heading": 0.0,
    "radar_heading": 0.0,
    "velocity": 0.0,
    "energy": rules.START_ENERGY,
    "gun_heat": rules.START_GUN_HEAT,
    "alive": True,
    "distance_remaining": 0.0,
    "turn_remaining": 0.0,
    "gun_remaining": 0.0,
    "radar_remaining": 0.0,
    "max_speed": rules.MAX_SPEED,
    "max_turn": rules.MAX_BODY_TURN,
    "gun_for_body": False,
    "radar_for_gun": False,
    "radar_for_body": False,
    "advanced": True,
    "fire_power": 0.0,
    "assisted_heading": np.nan,
    "wants_scan": False,
    "sin": 0.0,
    "cos": 1.0,
    "box_x": np.float32(0),
    "box_y": np.float32(0),
    "absence": np.float32(0),
    "presence": 1.0,
    "stale_box": False,
    "rammed": False,
    "overdrive": False,
    "radar_was_along_gun": True,
    "shots": 0,
}


class Tanks:
    # What a robot can read about itself.
    x: Array
    y: Array
    heading: Array
    gun_heading: Array
    radar_heading: Array
    velocity: Array
    energy: Array
    gun_heat: Array
    alive: Array
    sin: Array
    cos: Array
    """Of the heading. They are slow to compute, so they are kept."""

    # Standing orders. Set the remaining amounts through the methods below.
    distance_remaining: Array
    turn_remaining: Array
    gun_remaining: Array
    radar_remaining: Array
    max_speed: Array
    max_turn: Array
    gun_for_body: Array
    radar_for_gun: Array
    radar_for_body: Array
    advanced: Array
    """An `AdvancedRobot` takes wall damage."""

    # Orders for the next turn only.
    fire_power: Array
    assisted_heading: Array
    """Where aim assist would send the ordered shot, or NaN."""
    wants_scan: Array

    # The engine's own.
    box_x: Array
    box_y: Array
    """The box's bottom left corner, in float32 as in Robocode. NaN for the dead, so nothing meets them."""
    absence: Array
    """0 for the living and NaN for the dead: adding it to a box is quicker than masking."""
    presence: Array
    """1 for the living and 0 for the dead, which multiplies faster than `alive`."""
    stale_box: Array
    rammed: Array
    overdrive: Array
    radar_was_along_gun: Array
    shots: Array

    def __init__(self, seats: int, battles: int) -> None:
        self.seats = seats
        self._number(np.ones((seats, battles), bool))
        self.slot = np.arange(seats * battles)
        """Each tank's number at first."""
        for name, value in _AT_START.items():
            setattr(self, name, np.full(seats * battles, value))

    def _number(self, present: Array, stand_in: int = 0) -> None:
        self.battles = present.shape[1]
        cells = which(present)
        self.seat, self.battle = np.divmod(cells, self.battles)
        self.grid = np.full(present.shape, cells.searchsorted(stand_in))
        """Shape [seat, battle]. One dead tank stands in for all that have left."""
        self.grid.ravel()[cells] = np.arange(cells.size)

    def by_seat(self, field: Array) -> Array:
        """Shape [seat, battle]."""
        return field.take(self.grid)

    def of(self, battles: Array) -> Array:
        """The tanks of these battles, shape [seat, battle]."""
        return self.grid.take(battles, axis=1)

    def place(self, who: Array, x: Array, y: Array, heading: Array) -> None:
        """Put fresh tanks at their starts."""
        for name, value in _AT_START.items():
            getattr(self, name)[who] = value
        self.x[who], self.y[who] = x, y
        self.box_x[who], self.box_y[who] = x - rules.HALF_TANK, y - rules.HALF_TANK
        self.gun_heading[who] = self.radar_heading[who] = heading
        self.face(who, heading)

    def face(self, who: Array, heading: Array) -> None:
        self.heading[who] = heading
        self.sin[who], self.cos[who] = sin_and_cos(heading)

    def remove(self, who: Array) -> None:
        """Take tanks out of play. They keep their last pose."""
        self.alive[who] = False
        self.absence[who] = self.box_x[who] = self.box_y[who] = np.nan
        self.energy[who] = self.distance_remaining[who] = self.turn_remaining[who] = 0.0
        self.gun_remaining[who] = self.radar_remaining[who] = self.presence[who] = 0.0

    def keep(self, battles: Array, needed: Array) -> Renumbering:
        """`needed` has shape [seat, battle], for these battles. The other tanks must be dead."""
        present, stand_in = needed.copy(), int(needed.argmin())
        present.ravel()[stand_in] = True
        tanks = self.of(battles)[present]
        new_tank = np.full(self.seat.size, -1)
        new_tank[tanks] = np.arange(tanks.size)
        for name in (*_AT_START, "slot"):
            setattr(self, name, getattr(self, name)[tanks])
        self._number(present, stand_in)
        return Renumbering(tanks, new_tank, self.battle)

    def drive(self, who: Array, distance: Array | float) -> None:
        _order(self.distance_remaining, who, distance, self.energy[who] > 0)

    def turn(self, who: Array, angle: Array | float) -> None:
        _order(self.turn_remaining, who, angle, self.energy[who] > 0)

    def turn_gun(self, who: Array, angle: Array | float) -> None:
        _order(self.gun_remaining, who, angle, self.alive[who])

    def turn_radar(self, who: Array, angle: Array | float) -> None:
        _order(self.radar_remaining, who, angle, self.alive[who])

    def fire(self, who: Array, power: Array | float) -> None:
        """Order a shot for the next turn. A power of 0 is a shot too."""
        self.fire_power[who] = clamp(np.asarray(power, np.float64), rules.MIN_POWER, rules.MAX_POWER)
        self.assisted_heading[who] = np.nan

    def limit_speed(self, who: Array, speed: Array | float) -> None:
        self.max_speed[who] = np.minimum(np.abs(speed), rules.MAX_SPEED)

    def limit_turn(self, who: Array, angle: Array | float) -> None:
        self.max_turn[who] = np.minimum(np.abs(angle), rules.MAX_BODY_TURN)


def _order(remaining: Array, who: Array, amount: Array | float, obeyed: Array) -> None:
    if np.count_nonzero(obeyed) == obeyed.size:
        remaining[who] = amount
        return
    deaf = who[~obeyed]
    standing = remaining[deaf]
    remaining[who] = amount
    remaining[deaf] = standing
