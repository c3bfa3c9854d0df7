"""The module that lets a network drive. Each row may run another one, over the same inputs."""

from collections.abc import Collection, Sequence
from functools import cache

from gp.language import Action, Language, Program
from gp.neat.batch import Networks
from gp.neat.network import Network
from robot.modules.programs import ProgramModule
from robot.stack.module import Layer
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes
from robot.vocabulary import language_of
from robot.wiring import NETWORK, OUTPUTS, Wiring
from sim.arrays import Array


class NetworkDriver(ProgramModule):
    """Its program hands each input's formula to a channel of its own, from which the networks read."""

    slot, number, layer = NETWORK, 8, Layer.REFLEXES

    def __init__(
        self,
        state: WorldState,
        wiring: Wiring,
        slots: Collection[str],
        networks: Sequence[Network],
        network_of_row: Array,
    ) -> None:
        formulas = list(wiring.formulas().values())
        self.channels = _channels(len(formulas))
        self.networks = Networks(networks, len(formulas), len(OUTPUTS), wiring.activation)
        self.network_of_row, self.slots = network_of_row, slots
        feeding: Program = ()
        for channel, formula in zip(self.channels, formulas, strict=True):
            feeding += ("sequence", channel, *formula)
        super().__init__(state, [(*feeding, 0.0)], 0 * network_of_row)

    def language(self) -> Language:
        return _language(len(self.channels))

    def bind(self) -> None:
        super().bind()
        self.networks.bind(self.network_of_row)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        inputs = self.evaluate(state)
        values = self.networks.run([inputs[channel] for channel in self.channels])
        results = {
            actuator: output.scale * value
            for (actuator, output), value in zip(OUTPUTS.items(), values, strict=True)
            if output.slot in self.slots
        }
        self.make_wishes(wishes, results)


def _channels(inputs: int) -> list[str]:
    return [f"(input {place})" for place in range(inputs)]


@cache
def _language(inputs: int) -> Language:
    feeds = [Action(channel, 1, "feeds an input", {channel: "x"}) for channel in _channels(inputs)]
    return Language([*language_of(NETWORK).primitives.values(), *feeds])
