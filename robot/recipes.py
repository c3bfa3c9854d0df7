"""The words and constants that each slot's programs are bred from."""

from collections.abc import Sequence
from typing import NamedTuple


class Recipe(NamedTuple):
    actions: Sequence[str]
    """One tree is bred for each, as its argument. With none, one tree is the whole program."""
    words: str
    constants: Sequence[float]


_REPORT_CORE = "+ - * / random sequence iflessthan execute enemyCount"
_REPORT_CONSTANTS = 0, 1, 3, 5, 10, 20, 30, 50, 180, 360


def _numbered(fields: str) -> str:
    return " ".join(f"enemy{number}_{field}" for number in (1, 2, 3) for field in fields.split())


_ARITHMETIC = "+ - * / iflessthan min max abs"
_CONSTANTS = -1, 0, 0.5, 1, 2, 5, 10, 20, 45, 90, 100, 200

VOCABULARIES: dict[str, dict[str, Recipe]] = {
    # Steering needs both a distance and a turn. A tree for each breeds far better than actions in one tree.
    "default": {
        "movement": Recipe(
            ["ahead", "turnRight"],
            f"{_ARITHMETIC} sin velocity direction roomAhead roomBehind wallDistance centreBearing x y "
            "currentTime sinceWall sinceRam sinceHit nearestBearing nearestAbeam nearestDistance "
            "nearestEnergy nearestAcross nearestSinceShot targetBearing targetDistance enemyCount "
            "forceBearing",
            _CONSTANTS,
        ),
        "radar": Recipe(
            ["turnRadarRight"],
            f"{_ARITHMETIC} sign enemyCount enemiesSpotted gunHeat stalestAge stalestRadarBearing "
            "stalestLikelyBearing targetAge targetRadarBearing",
            _CONSTANTS,
        ),
        "destination": Recipe(
            [],
            "+ + + - - - * / iflessthan min max spotDistance spotWall spotStraight spotReverses "
            "spotAcross spotNearest spotTarget spotCrowding spotExposure spotTrail spotGuessFactor "
            "spotDanger spotDanger waveTurns enemyCount aalbotHealth targetEnergy",
            (0.1, 0.3, 0.5, 2, 3, 10, 50, 100, 400),
        ),
        "power": Recipe(
            [],
            "+ - * / iflessthan min max aalbotHealth targetEnergy targetDistance enemyCount",
            (0.1, 0.5, 1, 1.5, 2, 2, 3, 5, 20, 200, 600),
        ),
        "gun": Recipe(
            ["turnGunRight", "fire"],
            f"{_ARITHMETIC} sin asin aalbotHealth gunHeat targetGunBearing targetDistance targetAcross "
            "targetAway targetEnergy targetAge targetTurnRate",
            _CONSTANTS,
        ),
    },
    # For a whole robot against one enemy. Every word can be exported to Java.
    "duel": {
        "movement": Recipe(
            ["ahead", "turnRight"],
            f"{_ARITHMETIC} sin cos pi e velocity direction room roomAhead roomBehind wallDistance "
            "centreBearing currentTime sinceWall sinceHit aalbotHealth targetBearing targetAbeam "
            "targetDistance targetEnergy targetAcross targetSinceShot",
            _CONSTANTS,
        ),
        "radar": Recipe(
            ["turnRadarRight"], f"{_ARITHMETIC} sign targetKnown targetAge targetRadarBearing", _CONSTANTS
        ),
        "gun": Recipe(
            ["turnGunRight", "fire"],
            f"{_ARITHMETIC} sin cos pi e aalbotHealth velocity targetAim targetLead targetDistance "
            "targetAway targetEnergy targetAge targetTurnRate",
            _CONSTANTS,
        ),
    },
    "paper": {
        "movement": Recipe(
            [],
            f"{_REPORT_CORE} {_numbered('x y heading distance')} aalbotHeading aalbotHealth currentTime "
            "ahead back turnRight turnLeft stop resume",
            _REPORT_CONSTANTS,
        ),
        "radar": Recipe(
            [],
            f"{_REPORT_CORE} enemiesSpotted {_numbered('x y heading distance lastSeen')} "
            "turnRadarLeft turnRadarRight",
            _REPORT_CONSTANTS,
        ),
    },
}
