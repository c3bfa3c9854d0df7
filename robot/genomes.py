"""How a genome's trees become a robot's programs, and the words that they are bred from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gp.language import Language, Program
from gp.task import Genome, TreeSpace
from robot.vocabulary import language_of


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


class Encoding:
    """The trees of the evolved slots, one slot after the other."""

    def __init__(self, slots: Sequence[str], vocabulary: str, words: Mapping[str, Sequence[str]]) -> None:
        self.actions = {slot: VOCABULARIES[vocabulary][slot].actions for slot in slots}
        self.trees: list[TreeSpace] = []
        for slot in slots:
            recipe, language = VOCABULARIES[vocabulary][slot], language_of(slot)
            names = [
                found.name for word in words.get(slot, recipe.words.split()) if (found := language.find(word))
            ]
            self.trees += [TreeSpace(language, names, [*map(float, recipe.constants)])] * (
                len(recipe.actions) or 1
            )

    def programs(self, genome: Genome) -> dict[str, Program]:
        trees = iter(genome)
        return {
            slot: _joined(actions, [next(trees) for _ in range(len(actions) or 1)])
            for slot, actions in self.actions.items()
        }

    def genome(self, programs: Mapping[str, Program]) -> Genome:
        """A genome that acts exactly as these programs do."""
        return tuple(
            tree
            for slot, actions in self.actions.items()
            for tree in _split(actions, programs[slot], language_of(slot))
        )


def _joined(actions: Sequence[str], trees: Sequence[Program]) -> Program:
    if not actions:
        return trees[0]
    if trees[0][0] == "sequence" and trees[0][-1] == "execute" and trees[0][-2] == "execute":
        return trees[0][1:-3]
    program: Program = (actions[-1], *trees[-1])
    for action, tree in zip(actions[-2::-1], trees[-2::-1], strict=True):
        program = ("sequence", action, *tree, *program)
    return program


def _split(actions: Sequence[str], program: Program, language: Language) -> list[Program]:
    trees, rest = [], program
    for place, action in enumerate(actions, 1):
        head = (action,) if place == len(actions) else ("sequence", action)
        if rest[: len(head)] != head:
            # Any other program rides in the first tree, where `execute` drops the wishes around it.
            return [("sequence", *program, "sequence", "execute", "execute"), *[(0.0,)] * (len(actions) - 1)]
        end, wanted = len(head), 1
        while wanted:
            end, wanted = end + 1, wanted - 1 + language.arity(rest[end])
        trees.append(rest[len(head) : end])
        rest = rest[end:]
    return trees or [program]
