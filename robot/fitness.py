"""Lets candidates fight the same battles, and measures how they did."""

from collections.abc import Sequence

import numpy as np

from gp.task import Effort
from robot.matches import batches
from robot.modules.sensors import DataAge
from robot.roster import Entrant, Roster
from robot.task_settings import FitnessSettings
from sim.arrays import Array
from sim.battles import Fixtures, play
from sim.rules import Arena
from sim.scores import Part


class Contest:
    def __init__(self, settings: FitnessSettings) -> None:
        self.settings = settings
        self.arena, self.opponents = Arena.parse(settings.arena), settings.robots()

    def against_opponents(
        self, candidates: Sequence[Entrant], seed: int, starts: Array
    ) -> tuple[Array, Effort]:
        """The fitness of each candidate from each start, shape [candidate, start]."""
        candidate, start = (
            grid.ravel() for grid in np.meshgrid(np.arange(len(candidates)), starts, indexing="ij")
        )
        count = len(self.opponents)
        opponents = (
            np.arange(count)[:, None] + 0 * start if self.settings.format == "melee" else [start % count]
        )
        lineups = np.vstack([candidate + count, opponents])
        fitness, effort = self.play([*self.opponents, *candidates], lineups, seed, start)
        return fitness.reshape(len(candidates), starts.size), effort

    def play(
        self, entrants: Sequence[Entrant], lineups: Array, seed: int, start: Array
    ) -> tuple[Array, Effort]:
        """The fitness of seat 0 in each battle. `lineups` has shape [seat, battle]."""
        settings = self.settings
        roster = Roster(entrants, probes=[DataAge] if settings.data_age_penalty else [])
        fitness, turns = np.empty(start.size), 0
        for lanes in batches(start.size, roster.most_battles(lineups[:, 0].tolist())):
            followed = 0 if settings.measure == "score" else None
            fixtures = Fixtures(
                self.arena, seed, lineups[:, lanes], start[lanes], settings.rounds, 0, followed
            )
            points = np.zeros((lanes.size, len(lineups), len(Part)))
            outlasted = np.zeros(lanes.size)
            for done in play(fixtures, roster):
                points[done.battle] += done.points
                outlasted[done.battle] += done.points[:, 0, Part.LAST_SURVIVOR] > 0
                turns += int(done.turns.sum())
            fitness[lanes] = self._measure(points.sum(axis=2), outlasted)
            if settings.data_age_penalty:
                fitness[lanes] -= settings.data_age_penalty * mean_data_age(roster, lanes.size)
        return fitness, Effort(start.size * settings.rounds, turns)

    def _measure(self, scores: Array, outlasted: Array) -> Array:
        if self.settings.measure == "share":
            return scores[:, 0] / np.maximum(scores.sum(axis=1), 1.0)
        return (scores[:, 0] + self.settings.last_survivor_bonus * outlasted) / self.settings.rounds


def mean_data_age(roster: Roster, battles: int) -> Array:
    """Of seat 0 in each battle of the roster's latest batch, in turns."""
    age = np.zeros(battles)
    for stack in roster.stacks:
        ledger = stack.state.ledger
        first_seat = ledger.tank < battles
        age[ledger.tank[first_seat]] = (ledger.data_age / np.maximum(ledger.enemy_turns, 1))[first_seat]
    return age
