"""The regime `league`: a race through duels and melees, against opponents that keep the pressure up.

Everybody fights the duels, and only the better part goes on to the melees. Opponents that still win are
drawn more often, and the best of earlier generations join them.
"""

from collections.abc import Callable, Sequence

import numpy as np

from gp.settings import stream
from gp.task import Effort, Genome, Plain, Scores, Verdict
from robot.fitness import Contest, Results
from robot.roster import Variant
from sim.arrays import Array
from sim.randomness import root_key, uniform

MELEE_ENEMIES = 3
_PAST_CHAMPIONS = 3
_GENERATIONS_PER_CHAMPION = 5
_PAST_CHAMPION_THREAT = 0.25
_THREAT_MEMORY = 0.7


class League:
    """Fitness is the mean of the duels' measure and the melees'."""

    def __init__(self, contest: Contest, variant: Callable[[Genome], Variant]) -> None:
        self.contest, self.variant, self.settings = contest, variant, contest.settings

    def score(self, genomes: Sequence[Genome], key: int, state: Plain) -> Scores:
        """The state holds the past champions, and each opponent's threat: its share against finalists."""
        count = len(self.contest.opponents)
        state = state or {"generation": 0, "threats": [0.5] * count, "champions": []}
        champions = [tuple(map(tuple, genome)) for genome in state["champions"]]
        opponents = [*self.contest.opponents, *map(self.variant, champions)]
        odds = np.array([*state["threats"], *[_PAST_CHAMPION_THREAT] * len(champions)]) ** 2 + 0.01
        candidates = [*map(self.variant, genomes)]

        rivals = _drawn(odds, 1, self.settings.battles, stream(key, "duels"))
        duels, duel_effort = self.contest.against(opponents, candidates, rivals, key)
        in_duels = duels.fitness()[0]
        finalists = np.argsort(-in_duels, kind="stable")[
            : max(round(len(genomes) * self.settings.finalists), 1)
        ]
        crowds = _drawn(odds[:count], MELEE_ENEMIES, self.settings.battles, stream(key, "melees"))
        melees, melee_effort = self.contest.against(
            opponents, [candidates[place] for place in finalists], crowds, key
        )
        # Those who dropped out count as the worst finalist, so they stay behind all finalists.
        in_melees = np.full(len(genomes), melees.fitness()[0].min())
        in_melees[finalists] = melees.fitness()[0]
        fitness = (in_duels + in_melees) / 2

        generation = int(state["generation"]) + 1
        if generation % _GENERATIONS_PER_CHAMPION == 0:
            champions = [*champions, genomes[int(fitness.argmax())]][-_PAST_CHAMPIONS:]
        threats = _new_threats(state["threats"], rivals[0], duels.of(finalists))
        state = {"generation": generation, "threats": threats, "champions": champions}
        return Scores(fitness, duel_effort.plus(melee_effort), state)

    def validate(self, genomes: Sequence[Genome], key: int) -> tuple[list[Verdict], Effort]:
        """Against the opponents alone, all equally often."""
        opponents, candidates = self.contest.opponents, [*map(self.variant, genomes)]
        choosing, battles = self.settings.validation_battles, self.settings.report_battles
        merit, fitness, variance = np.zeros((3, len(genomes)))
        effort = Effort(0, 0)
        for enemies in 1, MELEE_ENEMIES:
            even = np.ones(len(opponents))
            lineups = np.hstack(
                [_drawn(even, enemies, n, stream(key, "panel", i)) for i, n in enumerate((choosing, battles))]
            )
            results, more = self.contest.against(opponents, candidates, lineups, key)
            reported, error = results.of(slice(None), slice(choosing, None)).fitness()
            merit += results.of(slice(None), slice(choosing)).fitness()[0] / 2
            fitness += reported / 2
            variance += (error / 2) ** 2
            effort = effort.plus(more)
        return [
            Verdict(*map(float, verdict)) for verdict in zip(merit, fitness, variance**0.5, strict=True)
        ], effort


def _drawn(odds: Array, seats: int, battles: int, key: int) -> Array:
    """Opponents for shape [seat, battle]. Evenly spaced draws give each its due number of seats."""
    draws = uniform(root_key(key), np.arange(seats * battles + 1))
    spaced = (draws[1:].argsort() + draws[0]) / (seats * battles)
    return np.searchsorted(np.cumsum(odds)[:-1] / odds.sum(), spaced).reshape(seats, battles)


def _new_threats(threats: Sequence[float], rivals: Array, duels: Results) -> list[float]:
    updated = list(threats)
    for opponent in np.unique(rivals[rivals < len(threats)]).tolist():
        theirs = 1 - duels.points[:, rivals == opponent].sum() / max(
            duels.at_stake[:, rivals == opponent].sum(), 1
        )
        updated[opponent] = float(_THREAT_MEMORY * threats[opponent] + (1 - _THREAT_MEMORY) * theirs)
    return updated
