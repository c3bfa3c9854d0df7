"""The language of each slot: the core words, the senses, and the slot's own actions."""

from collections.abc import Mapping
from functools import cache

from gp.language import Action, Language, Primitive, Sense
from gp.primitives import CORE, CORE_SPELLINGS
from robot.modules.destination.spots import SPOT_SENSES, SpotSense
from robot.senses import RAW_SENSES, SUBJECTS, TRAIT_SENSES, RawSense


def _room(east: str, north: str) -> str:
    def along(step: str, place: str, side: str) -> str:
        return f"(/ (iflessthan {step} 0 (- {place} 18) (- (- {side} 18) {place})) (max (abs {step}) 1e-9))"

    return f"(min {along(east, 'x', 'arenaWidth')} {along(north, 'y', 'arenaHeight')})"


def _bearing(x: str, y: str, part: str) -> str:
    return f"(wrap (- (atan2 (- {x} x) (- {y} y)) {part}))"


def _length(east: str, north: str) -> str:
    return f"(sqrt (+ (* {east} {east}) (* {north} {north})))"


def _about(it: str, who: str) -> list[Sense]:
    east, north = f"(- {it}X x)", f"(- {it}Y y)"
    course = f"(- {it}Heading {it}Direction)"
    # The offset keeps the chord of a straight path from being 0 / 0.
    turns, half_rate = f"(+ (/ {it}Distance 11) {it}Age)", f"(+ (/ {it}TurnRate 2) 0.001)"
    chord = f"(* {it}Velocity (/ (sin (* {half_rate} {turns})) (* {half_rate} (/ pi 180))))"
    return [
        Sense(f"{it}Distance", f"the distance to {who}", _length(east, north)),
        Sense(f"{it}Direction", f"the compass direction of {who}", f"(atan2 {east} {north})"),
        Sense(f"{it}Bearing", f"the turn that would face {who}", f"(wrap (- {it}Direction aalbotHeading))"),
        Sense(
            f"{it}Abeam", f"the least turn that puts {who} abeam", f"(/ (wrap (+ (* 2 {it}Bearing) 180)) 2)"
        ),
        Sense(f"{it}GunBearing", f"the gun's turn onto {who}", f"(wrap (- {it}Direction gunHeading))"),
        Sense(f"{it}RadarBearing", f"the radar's turn onto {who}", f"(wrap (- {it}Direction radarHeading))"),
        Sense(
            f"{it}LikelyBearing",
            f"the radar's turn to where the target map expects {who}",
            _bearing(f"{it}LikelyX", f"{it}LikelyY", "radarHeading"),
        ),
        Sense(f"{it}Across", f"how fast {who} moves to our right", f"(* {it}Velocity (sin {course}))"),
        Sense(f"{it}Away", f"how fast {who} moves away", f"(* {it}Velocity (cos {course}))"),
        Sense(
            f"{it}Lead",
            f"how far a bullet of power 3 must lead {who}, if that keeps its speed and its turn",
            f"(asin (/ (* {chord} (sin (+ {course} (* {half_rate} {turns})))) {it}Distance))",
        ),
        Sense(
            f"{it}Aim", f"the gun's turn onto {who}, with that lead", f"(wrap (+ {it}GunBearing {it}Lead))"
        ),
    ]


DERIVED_SENSES = [
    Sense("roomAhead", "how far the robot can drive forwards before a wall", _room("headingX", "headingY")),
    Sense("roomBehind", "how far it can drive backwards", _room("(neg headingX)", "(neg headingY)")),
    Sense("room", "the room in its direction of travel", "(iflessthan direction 0 roomBehind roomAhead)"),
    Sense(
        "wallDistance",
        "the gap to the nearest wall",
        "(- (min (min x (- arenaWidth x)) (min y (- arenaHeight y))) 18)",
    ),
    Sense(
        "centreBearing",
        "the turn that would face the arena's centre",
        _bearing("(/ arenaWidth 2)", "(/ arenaHeight 2)", "aalbotHeading"),
    ),
    Sense("force", "the size of the gravity map's net force", _length("forceX", "forceY")),
    Sense("forceBearing", "the turn that would follow it", "(wrap (- (atan2 forceX forceY) aalbotHeading))"),
    *(sense for subject, (who, _) in SUBJECTS.items() for sense in _about(subject, who)),
]

HALT = "halt"
"""The channel of `stop` (1) and `resume` (−1)."""
SPEED = "speed"
RESUME_SENSES = [
    Sense("savedDistance", "the drive that `resume` would take up"),
    Sense("savedTurn", "the turn that `resume` would take up"),
]


def _both_ways(
    positive: str, negative: str, channel: str, meaning: str, ways: tuple[str, str]
) -> list[Action]:
    return [
        Action(positive, 1, meaning.format(ways[0]), {channel: "x"}),
        Action(negative, 1, meaning.format(ways[1]), {channel: "(neg x)"}),
    ]


_SIDES = "right", "left"
ACTIONS = {
    "movement": [
        *_both_ways("ahead", "back", "drive", "drives this far {}", ("forwards", "backwards")),
        *_both_ways("turnRight", "turnLeft", "turn", "turns the body this far {}", _SIDES),
        Action(
            "stop",
            0,
            "stops driving and turning, and saves what was left",
            {"drive": "0", "turn": "0", HALT: "1"},
        ),
        Action(
            "resume",
            0,
            "takes up what `stop` saved",
            {"drive": "savedDistance", "turn": "savedTurn", HALT: "-1"},
        ),
    ],
    "destination": [Action("cruise", 1, "limits the speed on the way to this spot", {SPEED: "(abs x)"})],
    "radar": _both_ways("turnRadarRight", "turnRadarLeft", "radar", "turns the radar this far {}", _SIDES),
    "gun": [
        *_both_ways("turnGunRight", "turnGunLeft", "gun", "turns the gun this far {}", _SIDES),
        Action("fire", 1, "fires with this power, if it is above 0 and the gun is cold", {"fire": "x"}),
    ],
}

_REPORT_SPELLINGS = {"Time": "currentTime", "MyHeading": "aalbotHeading", "MyHealth": "aalbotHealth"}
_REPORT_SPELLINGS |= {"MyEnergy": "aalbotHealth", "heading": "aalbotHeading", "energy": "aalbotHealth"}
_REPORT_SPELLINGS |= {
    robot + suffix: f"enemy{number}_{field}"
    for number, robot in enumerate(("SpinBot", "MyFirstRobot", "Crazy"), 1)
    for suffix, field in (
        ("X", "x"),
        ("Y", "y"),
        ("Heading", "heading"),
        ("Dist", "distance"),
        ("LastSeen", "lastSeen"),
    )
}

PLUGGED_IN: dict[str, Primitive] = {}


def _declared(senses: Mapping[str, RawSense | SpotSense]) -> list[Sense]:
    return [Sense(name, sense.meaning) for name, sense in senses.items()]


_OWN_SENSES = {
    "movement": RESUME_SENSES,
    "destination": _declared({**SPOT_SENSES, **TRAIT_SENSES}),
    "power": _declared(TRAIT_SENSES),
}


@cache
def language_of(slot: str) -> Language:
    own: list[Primitive] = [*ACTIONS.get(slot, []), *_OWN_SENSES.get(slot, [])]
    return Language(
        [*CORE, *_declared(RAW_SENSES), *DERIVED_SENSES, *own, *PLUGGED_IN.values()],
        CORE_SPELLINGS | _REPORT_SPELLINGS,
    )
