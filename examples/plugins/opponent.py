"""Adds an opponent, written with Robocode's blocking calls as the sample robots are."""

import numpy as np

from aalbot import plugin
from aalbot.plugin import calls

plugin.opponent(
    "Square",
    plugin.Script(
        "Drives in squares, and fires hard at close range.",
        run=plugin.Forever([calls.ahead(150), calls.turn(90), calls.turn_gun(360)]),
        on_scan=calls.fire(lambda robot: np.where(robot.distance < 200, 3, 1)),
        on_hit_wall=calls.turn(180),
    ),
)
