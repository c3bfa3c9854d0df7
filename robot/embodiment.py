"""How a genome becomes a whole robot: as programs in some slots, or as a network that drives them."""

from collections.abc import Mapping, Sequence
from itertools import chain

from gp.language import Program, Token
from gp.neat.network import NetworkSpace
from gp.printer import indent, write
from gp.reader import ProgramError, read
from gp.task import Genome, TreeSpace
from robot.design import Design
from robot.files import BadRobot
from robot.genomes import Encoding
from robot.roster import Variant
from robot.task_settings import TaskSettings
from robot.vocabulary import language_of
from robot.wiring import BIAS, INPUTS, NETWORK, OUTPUTS, Wiring


class Trees:
    network = None

    def __init__(self, settings: TaskSettings) -> None:
        self._design = settings.robot.handing_over(settings.evolve.slots)
        self._fixed_programs = self._design.programs()
        self._encoding = Encoding(settings.evolve.slots, settings.evolve.vocabulary, settings.evolve.words)
        self.trees: Sequence[TreeSpace] = self._encoding.trees
        founders = [self._read_founder(texts) for texts in settings.founders]
        self.founders = [self._encoding.genome(programs) for programs in founders if programs]

    def _read_founder(self, texts: Mapping[str, str]) -> dict[str, Program] | None:
        """None if no evolved slot has a program. A slot without one starts idle."""
        slots = self._encoding.frames
        try:
            programs = {slot: read(texts.get(slot, "0"), language_of(slot)) for slot in slots}
        except ProgramError as error:
            raise BadRobot(f"founders: {error}") from None
        return programs if slots.keys() & texts.keys() else None

    def variant(self, genome: Genome) -> Variant:
        return Variant(self._design, self._fixed_programs | self._encoding.programs(genome))

    def line(self, genome: Genome) -> str:
        programs = self._encoding.programs(genome)
        texts = {slot: write(program, language_of(slot)) for slot, program in programs.items()}
        return " ".join(text if len(texts) == 1 else f"{slot}: {text}" for slot, text in texts.items())

    def design(self, genome: Genome) -> Design:
        programs = self._encoding.programs(genome)
        texts = {slot: indent(program, language_of(slot)) for slot, program in programs.items()}
        return self._design.model_copy(update=texts).completed()

    def possibilities(self) -> tuple[Design, Mapping[str, Program]]:
        """What all candidates share, and the words that each slot's program may come to hold."""
        slots = self._encoding.slot_of_tree
        words: dict[str, dict[Token, None]] = {slot: {} for slot in slots}
        for slot, tree, *founders in zip(slots, self.trees, *self.founders, strict=True):
            words[slot] |= dict.fromkeys(chain(tree.words, *founders))
        return self._design, self._fixed_programs | {slot: tuple(found) for slot, found in words.items()}


class Neurons:
    trees: Sequence[TreeSpace] = ()

    def __init__(self, settings: TaskSettings) -> None:
        """If the robot has a network already, that is the founder, and its inputs and activation stay."""
        robot, slots = settings.robot.handing_over(settings.evolve.slots), settings.evolve.slots
        self.founders: list[Genome] = [robot.network.network()] if robot.network_slots() else []
        if not self.founders and any(texts.keys() & set(slots) for texts in settings.founders):
            raise BadRobot("founders: a program cannot become a network. Start from a robot that has one.")
        fresh = Wiring(activation=settings.neat.activation, inputs=INPUTS[settings.evolve.inputs])
        self._wiring = robot.network if self.founders else fresh
        self._design = robot.model_copy(update=dict.fromkeys(slots, NETWORK) | {"network": self._wiring})
        self._programs = self._design.programs()
        self.network = NetworkSpace(len(self._wiring.inputs), len(OUTPUTS), settings.neat)

    def variant(self, genome: Genome) -> Variant:
        neurons, links = genome
        return Variant(self._design, self._programs, (neurons, links))

    def line(self, genome: Genome) -> str:
        return "; ".join(
            f"{neuron} = {weights[BIAS]:g}"
            + "".join(f" {weight:+g} {source}" for source, weight in weights.items() if source != BIAS)
            for neuron, weights in self.design(genome).network.neurons.items()
        )

    def design(self, genome: Genome) -> Design:
        neurons, links = genome
        return self._design.model_copy(update={"network": self._wiring.holding((neurons, links))}).completed()

    def possibilities(self) -> tuple[Design, Mapping[str, Program]]:
        return self._design, self._programs
