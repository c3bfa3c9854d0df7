"""Writes a robot's programs and network as Java methods, followed by the senses and actions that they use."""

from collections.abc import Iterable
from typing import NamedTuple

from gp.language import Action, Language, Program, Sense
from gp.neat.network import sums
from gp.reader import read
from robot.design import Design
from robot.export.obstacles import SLOTS
from robot.export.senses import JAVA_SENSES
from robot.vocabulary import language_of
from robot.wiring import NETWORK, OUTPUTS, Wiring

Lines = list[str]

_WIDTH = 80
_INFIX = "+", "-", "*"


class _Code(NamedTuple):
    """A subtree, in both of the ways in which Java may need it."""

    expression: Lines
    statements: Lines
    """Its effects alone. Empty if it has none."""
    bracketed: bool = False

    @property
    def bare(self) -> Lines:
        """The expression, for a place that needs no brackets around it."""
        if not self.bracketed:
            return self.expression
        lines = [self.expression[0][1:], *self.expression[1:]]
        return [*lines[:-1], lines[-1][:-1]]


def brain(design: Design) -> Lines:
    """The body of the class `Brain`."""
    writer, programs = _Writer(), design.programs()
    parts = {
        slot: ["executed = false;", *writer.code(programs[slot], language_of(slot)).statements]
        for slot in SLOTS
        if slot in programs
    }
    if slots := design.network_slots():
        parts = {NETWORK: ["executed = false;", *writer.network(design.network, slots)], **parts}
    methods = [
        _block("void think()", [f"{name}();" for name in parts]),
        *(_block(f"void {name}()", body) for name, body in parts.items()),
        *writer.definitions.values(),
    ]
    return [line for method in methods for line in ("", *method)][1:]


class _Writer:
    def __init__(self) -> None:
        self.definitions: dict[str, Lines] = {}
        """A method for each sense and action met so far."""

    def code(self, program: Program, language: Language, in_action: bool = False) -> _Code:
        """Java evaluates arguments from left to right and only the branch taken, as the language does."""
        stack: list[_Code] = []
        for token in reversed(program):
            if not isinstance(token, str):
                stack.append(_Code([repr(float(token))], []))
            elif in_action and token == "x":
                stack.append(_Code(["amount"], []))
            else:
                word = language.primitives[token]
                if isinstance(word, Sense | Action):
                    self._define(word, language)
                arguments = [stack.pop() for _ in range(word.arity)]
                stack.append(_combine(token, arguments, isinstance(word, Action) or token == "execute"))
        return stack.pop()

    def network(self, wiring: Wiring, slots: Iterable[str]) -> Lines:
        # The prefixes keep a user's names apart from Java's.
        names = {n: f"{'input' if n < 0 else 'neuron'}_{name}" for n, name in wiring.names().items()}
        neurons = sums(wiring.network(), len(OUTPUTS))
        used = {names[source] for neuron in neurons for source, _ in neuron.terms}
        lines: Lines = []
        for place, formula in enumerate(wiring.formulas().values(), 1):
            if names[-place] in used:
                value = self.code(formula, language_of(NETWORK)).bare
                lines += _between(f"double {names[-place]} = finite(", value, ");")
        for neuron in neurons:
            terms = [[f"{weight!r} * {names[source]}"] for source, weight in neuron.terms] or [["0.0"]]
            total = _joined(terms, [" + "] * len(terms))
            lines += _between(
                f"double {names[neuron.neuron]} = {wiring.activation}(", total, f" + {neuron.bias!r});"
            )
        for number, output in enumerate(OUTPUTS.values()):
            if output.slot in slots:
                self.code((output.action, 0.0), language_of(output.slot))
                lines.append(f"{output.action}({output.scale!r} * {names[number]});")
        return lines

    def _define(self, word: Sense | Action, language: Language) -> None:
        if word.name in self.definitions:
            return
        if isinstance(word, Action):
            body: Lines = []
            for channel, formula in word.wishes.items():
                value = self.code(read(formula, language), language, in_action=True).bare
                body += _between(f"wish({channel}Wish, ", value, ");")
            body.append("return amount;" if word.arity else "return 0;")
        elif word.formula:
            body = _between("return ", self.code(read(word.formula, language), language).bare, ";")
        else:
            body = [f"return {JAVA_SENSES[word.name]};"]
        head = f"double {word.name}({'double amount' * word.arity})"
        self.definitions[word.name] = [f"/** {word.meaning} */", *_block(head, body)]


def _combine(word: str, arguments: list[_Code], acts: bool) -> _Code:
    effects = [line for argument in arguments for line in argument.statements]
    operands = [argument.expression for argument in arguments]
    if word in _INFIX:
        return _Code(_between("(", _joined(operands, [f" {word} "]), ")"), effects, bracketed=True)
    if word == "iflessthan":
        test = _joined(operands[:2], [" < "])
        choice = _between("(", _joined([test, *operands[2:]], [" ? ", " : "]), ")")
        then, otherwise = (argument.statements for argument in arguments[2:])
        if then or otherwise:
            alternative = ["} else {", *_indented(otherwise)] if otherwise else []
            effects = [*_between("if (", test, ") {"), *_indented(then), *alternative, "}"]
        return _Code(choice, effects, bracketed=True)
    listed = _joined([argument.bare for argument in arguments], [", "] * len(arguments))
    call = _between(f"{'divide' if word == '/' else word}(", listed, ")")
    return _Code(call, _between("", call, ";") if acts else effects)


def _joined(parts: list[Lines], separators: list[str]) -> Lines:
    """On one line if that is short. Else a line ends with a comma, and starts with an operator."""
    fits = all(len(part) == 1 for part in parts) and sum(len(part[0]) + 3 for part in parts) <= _WIDTH
    lines = [*parts[0]] if parts else [""]
    for separator, part in zip(separators, parts[1:], strict=False):
        if fits:
            lines[-1] += separator + part[0]
        elif separator == ", ":
            lines[-1] += ","
            lines += _indented(part)
        else:
            lines += _indented(_between(separator.lstrip(), part, ""))
    return lines


def _between(before: str, lines: Lines, after: str) -> Lines:
    lines = [before + lines[0], *lines[1:]]
    lines[-1] += after
    return lines


def _indented(lines: Lines) -> Lines:
    return [f"    {line}" for line in lines]


def _block(head: str, body: Lines) -> Lines:
    return [f"{head} {{", *_indented(body), "}"]
