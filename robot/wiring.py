"""A network as a robot file holds it: named inputs, and for each neuron its weights by source."""

from graphlib import CycleError, TopologicalSorter
from typing import Annotated, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from gp.language import Program
from gp.neat.network import MAX_LINKS, Activation, Network, network_of, sums
from gp.reader import ProgramError, read
from gp.settings import Settings
from robot.settings import Bounded
from robot.vocabulary import language_of

NETWORK = "network"
"""What a slot says to be driven by the network."""
BIAS = "bias"

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9]{0,39}$")]


class Output(NamedTuple):
    slot: str
    action: str
    scale: float
    """The action's argument when the neuron gives 1."""


OUTPUTS = {
    "drive": Output("movement", "ahead", 100.0),
    "turn": Output("movement", "turnRight", 10.0),
    "radar": Output("radar", "turnRadarRight", 45.0),
    "gun": Output("gun", "turnGunRight", 20.0),
    "fire": Output("gun", "fire", 3.0),
}
"""By the actuator that each one drives."""


def _while_scanned(sense: str, scale: int) -> str:
    return f"(iflessthan targetAge targetKnown (/ {sense} {scale}) 0)"


INPUTS = {
    # Each angle is in units of the turn that it calls for, so a weight near 1 steers well.
    "relative": {
        "aim": "(/ targetAim 20)",
        "lead": "(/ targetLead 20)",
        "radarBearing": "(/ targetRadarBearing 45)",
        "stale": "(min (/ targetAge 4) 4)",
        "abeam": "(/ targetAbeam 30)",
        "approach": "(* direction (sin targetBearing))",
        "distance": "(- (/ targetDistance 250) 1)",
        "away": "(/ targetAway 8)",
        "enemyTurn": "(/ targetTurnRate 10)",
        "enemyShot": "(iflessthan targetSinceShot 3 1 0)",
        "enemyEnergy": "(- (/ targetEnergy 50) 1)",
        "energy": "(- (/ aalbotHealth 50) 1)",
        "direction": "direction",
        "wallAhead": "(max (- 2 (/ roomAhead 30)) 0)",
        "wallBehind": "(max (- 2 (/ roomBehind 30)) 0)",
        "centre": "(* direction (sin centreBearing))",
    },
    # Liang and Zhao's, for whom the enemy is all zeros unless it was scanned in this turn.
    "paper": {
        "x": "(/ x arenaWidth)",
        "y": "(/ y arenaHeight)",
        "energy": "(/ aalbotHealth 100)",
        "speed": "(/ velocity 8)",
        "radarHeading": "(/ radarHeading 360)",
        "gunHeading": "(/ gunHeading 360)",
        "enemyX": _while_scanned("targetX", 800),
        "enemyY": _while_scanned("targetY", 600),
        "enemyEnergy": _while_scanned("targetEnergy", 100),
        "enemySpeed": _while_scanned("targetVelocity", 8),
        "enemyHeading": _while_scanned("targetHeading", 360),
        "enemyBearing": _while_scanned("targetBearing", 180),
    },
}


class Wiring(Settings):
    activation: Activation = Field("clamped", description="of every neuron")
    inputs: dict[Name, str] = Field({}, max_length=100, description="a formula over senses for each")
    neurons: dict[Name, dict[Name, Bounded]] = Field(
        {}, max_length=MAX_LINKS // 2, description="for each, its bias and its weights by source"
    )

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        self.formulas()
        if self.neurons and not self.inputs:
            raise ValueError("there are neurons, but no inputs.")
        if clash := [name for name in self.inputs if name in (BIAS, *OUTPUTS, *self.neurons)]:
            raise ValueError(f'an input cannot be called "{clash[0]}". Rename it.')
        if BIAS in self.neurons:
            raise ValueError(f'a neuron cannot be called "{BIAS}". Rename it.')
        if sum(len(weights.keys() - {BIAS}) for weights in self.neurons.values()) > MAX_LINKS:
            raise ValueError(f"a network may have {MAX_LINKS} links at most.")
        known = {BIAS, *self._numbers()}
        for neuron, weights in self.neurons.items():
            if unknown := [source for source in weights if source not in known]:
                raise ValueError(f'neurons.{neuron}: "{unknown[0]}" is neither an input nor a neuron.')
        try:
            TopologicalSorter(self.neurons).prepare()
        except CycleError as error:
            raise ValueError(f"the neurons {' -> '.join(error.args[1])} form a loop.") from None
        return self

    def formulas(self) -> dict[str, Program]:
        formulas = {}
        for name, text in self.inputs.items():
            try:
                formulas[name] = read(text, language_of(NETWORK))
            except ProgramError as error:
                raise ValueError(f"inputs.{name}, {error}") from None
            if "execute" in formulas[name]:
                raise ValueError(f"inputs.{name}: an input makes no wishes, so it cannot `execute`.")
        return formulas

    def _numbers(self) -> dict[str, int]:
        neurons = dict.fromkeys([*OUTPUTS, *self.neurons])
        numbers = {name: -place for place, name in enumerate(self.inputs, 1)}
        return numbers | {name: place for place, name in enumerate(neurons)}

    def names(self) -> dict[int, str]:
        """Of the inputs and neurons of `network`."""
        return {number: name for name, number in self._numbers().items()}

    def network(self) -> Network:
        numbers = self._numbers()
        neurons = {name: self.neurons.get(name, {}) for name in (*OUTPUTS, *self.neurons)}
        return network_of(
            ((numbers[name], weights.get(BIAS, 0.0)) for name, weights in neurons.items()),
            (
                (numbers[name], numbers[source], weight, True)
                for name, weights in neurons.items()
                for source, weight in weights.items()
                if source != BIAS
            ),
        )

    def holding(self, network: Network) -> Self:
        """These inputs, with the parts of `network` that can affect an output."""
        used = sorted(sums(network, len(OUTPUTS)))
        taken = set(self.inputs)
        spare = (name for n in range(1, len(used) + len(taken)) if (name := f"hidden{n}") not in taken)
        names = self.names() | {total.neuron: next(spare) for total in used[len(OUTPUTS) :]}
        neurons = {
            names[total.neuron]: {BIAS: total.bias}
            | {names[source]: weight for source, weight in total.terms}
            for total in used
        }
        return self.model_copy(update={"neurons": neurons})
