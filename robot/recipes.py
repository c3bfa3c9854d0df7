"""The words and constants that each slot's programs are bred from."""

from collections.abc import Sequence
from typing import NamedTuple

TREE, WEIGHT = "_", "w"
WEIGHTS = -3.0, -1.0, -0.3, -0.1, -0.03, 0.03, 0.1, 0.3, 1.0


class Recipe(NamedTuple):
    frame: str
    """The program, with a hole for each tree that is bred. A `WEIGHT` is a product of constants."""
    words: str
    constants: Sequence[float]

    def frame_tokens(self) -> list[str]:
        return self.frame.replace("(", " ").replace(")", " ").split()


_REPORT_CORE = "+ - * / random sequence iflessthan execute enemyCount"
_REPORT_CONSTANTS = 0, 1, 3, 5, 10, 20, 30, 50, 180, 360


def _numbered(fields: str) -> str:
    return " ".join(f"enemy{number}_{field}" for number in (1, 2, 3) for field in fields.split())


_STEERING, _SHOOTING = "(sequence (ahead _) (turnRight _))", "(sequence (turnGunRight _) (fire _))"
_ARITHMETIC = "+ - * / iflessthan min max abs"
_CONSTANTS = -1, 0, 0.5, 1, 2, 5, 10, 20, 45, 90, 100, 200

VOCABULARIES: dict[str, dict[str, Recipe]] = {
    # Steering needs both a distance and a turn. A tree for each breeds far better than actions in one tree.
    "default": {
        "movement": Recipe(
            _STEERING,
            f"{_ARITHMETIC} sin velocity direction roomAhead roomBehind wallDistance centreBearing x y "
            "currentTime sinceWall sinceRam sinceHit nearestBearing nearestAbeam nearestDistance "
            "nearestEnergy nearestAcross nearestSinceShot targetBearing targetDistance enemyCount "
            "forceBearing",
            _CONSTANTS,
        ),
        # A radar must swing past where it expects an enemy, so a bearing is of use only with a factor.
        "radar": Recipe(
            "(turnRadarRight (* _ _))",
            f"{_ARITHMETIC} sign enemyCount enemiesSpotted gunHeat stalestAge stalestRadarBearing "
            "stalestLikelyBearing targetAge targetRadarBearing",
            _CONSTANTS,
        ),
        # In a weighted sum a new concern can be tried, or an old one weighed anew, without harming the rest.
        "destination": Recipe(
            "(+ (* w _) (+ (* w _) (+ (* w _) (+ (* w _) (+ (* w _) (* w _))))))",
            "- * min max spotDistance spotWall spotStraight spotReverses spotAcross spotNearest spotTarget "
            "spotCrowding spotExposure spotTrail spotGuessFactor spotDanger enemyCount",
            (50, 100, 400),
        ),
        "power": Recipe(
            TREE,
            "+ - * / iflessthan min max aalbotHealth targetEnergy targetDistance enemyCount",
            (0.1, 0.5, 1, 1.5, 2, 2, 3, 5, 20, 200, 600),
        ),
        "gun": Recipe(
            _SHOOTING,
            f"{_ARITHMETIC} sin asin aalbotHealth gunHeat targetGunBearing targetDistance targetAcross "
            "targetAway targetEnergy targetAge targetTurnRate",
            _CONSTANTS,
        ),
    },
    # For a whole robot against one enemy. Every word can be exported to Java.
    "duel": {
        "movement": Recipe(
            _STEERING,
            f"{_ARITHMETIC} sin cos pi e velocity direction room roomAhead roomBehind wallDistance "
            "centreBearing currentTime sinceWall sinceHit aalbotHealth targetBearing targetAbeam "
            "targetDistance targetEnergy targetAcross targetSinceShot",
            _CONSTANTS,
        ),
        "radar": Recipe(
            "(turnRadarRight _)", f"{_ARITHMETIC} sign targetKnown targetAge targetRadarBearing", _CONSTANTS
        ),
        "gun": Recipe(
            _SHOOTING,
            f"{_ARITHMETIC} sin cos pi e aalbotHealth velocity targetAim targetLead targetDistance "
            "targetAway targetEnergy targetAge targetTurnRate",
            _CONSTANTS,
        ),
    },
    "paper": {
        "movement": Recipe(
            TREE,
            f"{_REPORT_CORE} {_numbered('x y heading distance')} aalbotHeading aalbotHealth currentTime "
            "ahead back turnRight turnLeft stop resume",
            _REPORT_CONSTANTS,
        ),
        "radar": Recipe(
            TREE,
            f"{_REPORT_CORE} enemiesSpotted {_numbered('x y heading distance lastSeen')} "
            "turnRadarLeft turnRadarRight",
            _REPORT_CONSTANTS,
        ),
    },
}
