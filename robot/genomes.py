"""How a genome's trees become a robot's programs."""

from collections.abc import Iterator, Mapping, Sequence

from gp.language import Language, Program
from gp.task import Genome, TreeSpace
from robot.recipes import TREE, VOCABULARIES, WEIGHT, WEIGHTS
from robot.vocabulary import ACTIONS, language_of

_DROP_WISHES = "sequence", "execute", "execute"


class Encoding:
    """The trees of the evolved slots, one slot after the other."""

    def __init__(self, slots: Sequence[str], vocabulary: str, words: Mapping[str, Sequence[str]]) -> None:
        self.frames = {slot: VOCABULARIES[vocabulary][slot].frame_tokens() for slot in slots}
        self.trees: list[TreeSpace] = []
        self.slot_of_tree: list[str] = []
        for slot, frame in self.frames.items():
            recipe, language = VOCABULARIES[vocabulary][slot], language_of(slot)
            names = [
                found.name for word in words.get(slot, recipe.words.split()) if (found := language.find(word))
            ]
            spaces = {
                TREE: TreeSpace(language, names, [*map(float, recipe.constants)]),
                WEIGHT: TreeSpace(language, ["*"], WEIGHTS),
            }
            self.trees += [spaces[hole] for hole in _holes(frame)]
            self.slot_of_tree += [slot] * len(_holes(frame))

    def programs(self, genome: Genome) -> dict[str, Program]:
        trees = iter(genome)
        return {slot: _filled(frame, trees) for slot, frame in self.frames.items()}

    def genome(self, programs: Mapping[str, Program]) -> Genome:
        """A genome that acts exactly as these programs do."""
        return tuple(
            tree
            for slot, frame in self.frames.items()
            for tree in _split(frame, programs[slot], language_of(slot))
            or _carrying(frame, programs[slot], slot)
        )


def _holes(frame: Sequence[str]) -> list[str]:
    return [token for token in frame if token in (TREE, WEIGHT)]


def _filled(frame: Sequence[str], trees: Iterator[Program]) -> Program:
    parts = [next(trees) if token in (TREE, WEIGHT) else (token,) for token in frame]
    first = parts[frame.index(TREE)]
    if len(frame) > 1 and first[0] == "sequence" and first[-3:] == _DROP_WISHES:
        return first[1:-3]
    return tuple(token for part in parts for token in part)


def _split(frame: Sequence[str], program: Program, language: Language) -> list[Program] | None:
    """None if the program has another shape."""
    trees, start = [], 0
    for token in frame:
        end = start + 1
        if token in (TREE, WEIGHT):
            wanted = language.arity(program[start])
            while wanted:
                end, wanted = end + 1, wanted - 1 + language.arity(program[end])
            trees.append(program[start:end])
        elif program[start] != token:
            return None
        start = end
    return trees


def _carrying(frame: Sequence[str], program: Program, slot: str) -> list[Program]:
    """Any program can ride in the first tree. If the frame acts, `execute` drops the wishes around it."""
    holes = _holes(frame)
    trees: list[Program] = [(1.0,) if hole == WEIGHT else (0.0,) for hole in holes]
    acts = any(action.name in frame for action in ACTIONS.get(slot, []))
    trees[holes.index(TREE)] = ("sequence", *program, *_DROP_WISHES) if acts else program
    return trees
