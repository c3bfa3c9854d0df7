"""How a genome's trees become a robot's programs."""

from collections.abc import Mapping, Sequence

from gp.language import Language, Program
from gp.task import Genome, TreeSpace
from robot.recipes import VOCABULARIES
from robot.vocabulary import language_of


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
