"""Lets candidates fight the same battles, and measures how they did."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gp.task import Effort
from robot.matches import batches
from robot.measures import worth
from robot.modules.data_age import DataAge
from robot.modules.habits import TRAITS, Habits
from robot.roster import Entrant, Roster
from robot.stack.module import Module
from robot.task_settings import FitnessSettings
from sim.arrays import Array
from sim.battles import Fixtures, play
from sim.rules import Arena
from sim.scores import Part


class Results(NamedTuple):
    """How one side did. Each array has shape [candidate, battle], or [seat, battle] straight from `play`."""

    points: Array
    at_stake: Array
    """What the points are divided by: everybody's points for a share, else the rounds."""
    penalty: Array
    traits: Array
    """Has a further last axis: the `TRAITS` if they were watched, else none."""

    def of(self, *index: Array | slice) -> "Results":
        return Results(*(field[index] for field in self))

    def fitness(self, kinds: int = 1) -> tuple[Array, Array]:
        """Each row's fitness and its standard error, where battle b is against opponent b % `kinds`.

        Each opponent counts the same, and the share against it is a ratio of sums, as in Robocode.
        """
        points, at_stake, penalty = (field.reshape(len(field), -1, kinds) for field in self[:3])
        count = points.shape[1]
        usual = np.maximum(at_stake.sum(axis=1, keepdims=True), 1.0) / count
        values = points / usual - penalty
        deviations = values - (points / usual).mean(axis=1, keepdims=True) * (at_stake / usual)
        variance = deviations.var(axis=1, ddof=1 if count > 1 else 0).mean(axis=1)
        return values.reshape(len(values), -1).mean(axis=1), np.sqrt(variance / (count * kinds))


class Contest:
    def __init__(self, settings: FitnessSettings, watch_habits: bool = False) -> None:
        self.settings, self.watch_habits = settings, watch_habits
        self.arena, self.opponents = Arena.parse(settings.arena), settings.robots()
        self.kinds = len(self.opponents) if settings.format == "duels" else 1
        """How many line-ups take turns."""

    def evenly(self, battles: int, least: int = 1) -> int:
        """Rounded up so that every line-up has as many, and at least `least`."""
        return max(-(-battles // self.kinds), least) * self.kinds

    def against_opponents(
        self, candidates: Sequence[Entrant], seed: int, battles: int
    ) -> tuple[Results, Effort]:
        numbers = np.arange(len(self.opponents))
        if self.settings.format == "melee":
            enemies = numbers[:, None].repeat(battles, axis=1)
        else:
            enemies = np.resize(numbers, (1, battles))
        return self.against(self.opponents, candidates, enemies, seed)

    def against(
        self, opponents: Sequence[Entrant], candidates: Sequence[Entrant], enemies: Array, seed: int
    ) -> tuple[Results, Effort]:
        """Each candidate meets all line-ups of `enemies`, shape [seat, battle], from the same starts."""
        battles = enemies.shape[1]
        candidate, start = np.divmod(np.arange(len(candidates) * battles), battles)
        lineups = np.vstack([candidate + len(opponents), enemies[:, start]])
        followed = 0 if self.settings.measure == "score" else None
        results, effort = self.play([*opponents, *candidates], lineups, seed, start, followed)
        return results.of(np.array(0), np.arange(start.size).reshape(-1, battles)), effort

    def play(
        self,
        entrants: Sequence[Entrant],
        lineups: Array,
        seed: int,
        start: Array,
        followed: int | None = None,
    ) -> tuple[Results, Effort]:
        """`lineups` has shape [seat, battle]. With a `followed` seat, only that one's results are whole."""
        settings = self.settings
        probes: dict[type[Module], object] = {DataAge: settings.data_age_penalty, Habits: self.watch_habits}
        roster = Roster(entrants, probes=[probe for probe, wanted in probes.items() if wanted])
        scores, outlasted, age = np.zeros((3, *lineups.shape))
        traits, turns = np.zeros((*lineups.shape, len(TRAITS) * self.watch_habits)), 0
        for lanes in batches(start.size, roster.most_battles(lineups[:, 0].tolist())):
            fixtures = Fixtures(
                self.arena,
                seed,
                lineups[:, lanes],
                start[lanes],
                settings.rounds,
                0,
                followed,
                settings.sudden_death,
            )
            points = np.zeros((lanes.size, len(lineups), len(Part)))
            for done in play(fixtures, roster):
                points[done.battle] += done.points
                outlasted[:, lanes[done.battle]] += done.points[:, :, Part.LAST_SURVIVOR].T > 0
                turns += int(done.turns.sum())
            scores[:, lanes] = worth(settings.measure, points)
            _read_probes(roster, lanes, age, traits)

        if settings.measure == "share":
            at_stake = np.broadcast_to(sum(scores), scores.shape)
        else:
            scores = scores + settings.last_survivor_bonus * outlasted * (settings.measure == "score")
            at_stake = np.full(scores.shape, float(settings.rounds))
        results = Results(scores, at_stake, settings.data_age_penalty * age, traits)
        return results, Effort(start.size * settings.rounds, turns)


def _read_probes(roster: Roster, lanes: Array, age: Array, traits: Array) -> None:
    """Fill in the roster's latest batch: the enemy data's mean age in turns, and the traits."""
    for stack in roster.stacks:
        ledger = stack.state.ledger
        seat, battle = np.divmod(ledger.tank, lanes.size)
        age[seat, lanes[battle]] = ledger.data_age / np.maximum(ledger.enemy_turns, 1)
        for module in stack.modules:
            if isinstance(module, Habits):
                traits[seat, lanes[battle]] = module.traits().T
