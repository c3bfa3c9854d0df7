"""Every module that a robot file can name. To add one, write its class and list it here."""

from collections.abc import Sequence
from typing import NamedTuple

from robot.modules.anti_gravity import AntiGravity
from robot.modules.destination.driver import DestinationProgram
from robot.modules.dodging import BulletDodging
from robot.modules.fire_power import PowerByRange
from robot.modules.guess_factor import GuessFactorGun
from robot.modules.guns import CircularGun, Gun, LinearGun
from robot.modules.mixed_gun import MixedGun
from robot.modules.neural.gun import AngleGun, HeadingGun, NeuralGun, PositionGun
from robot.modules.pattern_matcher import PatternMatcher
from robot.modules.programs import GunProgram, MovementProgram, PowerProgram, ProgramModule, RadarProgram
from robot.modules.q_learning import QLearning
from robot.modules.randomisation import Randomisation
from robot.modules.selection import RandomTarget, Selection, Weakest
from robot.modules.wall_avoidance import WallAvoidance
from robot.stack.module import Module
from robot.wiring import NETWORK


class Choice(NamedTuple):
    """What a name stands for: some modules, or a program."""

    meaning: str
    modules: Sequence[type[Module]] = ()
    program: str | None = None


_ON_SCAN = """
(iflessthan 0 targetKnown
  (iflessthan (abs (turnGunRight targetGunBearing)) 10 (fire (iflessthan 250 targetDistance 1 3)) 0)
  0)"""

_NETWORK = Choice("the outputs of the robot's `network`, as NEAT breeds it")

CATALOGUE: dict[str, dict[str, Choice]] = {
    "movement": {
        "anti-gravity": Choice(
            "flees enemies and walls, and swerves when a bullet may be near",
            [WallAvoidance, BulletDodging, AntiGravity, Randomisation],
        ),
        "still": Choice("stands still", program="0"),
        NETWORK: _NETWORK,
    },
    "destination": {"none": Choice("leaves the driving to `movement`; a program here takes its place")},
    "radar": {"spin": Choice("turns right at full speed", program="(turnRadarRight 360)"), NETWORK: _NETWORK},
    "gun": {
        "on-scan": Choice(
            "fires at the last scan, with power 3 within 250 px and 1 beyond", program=_ON_SCAN
        ),
        "head-on": Choice("aims at the last scan", [Gun]),
        "linear": Choice("expects the enemy to drive straight on", [LinearGun]),
        "circular": Choice("expects the enemy to keep turning", [CircularGun]),
        "guess-factor": Choice("fires at the angle that would have hit most often", [GuessFactorGun]),
        "pattern": Choice("expects what followed the same moves before", [PatternMatcher]),
        "mixed": Choice("one of the five guns above, drawn for each battle", [MixedGun]),
        "neural": Choice("uses whichever of the three nets is hitting that enemy best", [NeuralGun]),
        "neural-heading": Choice("a net predicts the next heading and velocity", [HeadingGun]),
        "neural-position": Choice("a net predicts the next position", [PositionGun]),
        "neural-angle": Choice("a net gives the chance of each firing angle", [AngleGun]),
        NETWORK: _NETWORK,
    },
    "selection": {
        "nearest": Choice("the nearest enemy", [Selection]),
        "weakest": Choice("the enemy with the least energy", [Weakest]),
        "random": Choice("any enemy, drawn again after each shot", [RandomTarget]),
        "q-learning": Choice("learns which chance, energy and distance pay", [QLearning]),
    },
    "power": {
        "by-range": Choice(
            "3 within 400 px, and less when far, weak or about to kill; gun programs choose their own",
            [PowerByRange],
        )
    },
}

PROGRAM_MODULES: dict[str, type[ProgramModule]] = {
    module.slot: module
    for module in (MovementProgram, DestinationProgram, RadarProgram, GunProgram, PowerProgram)
}
"""The slots that take a program."""
