"""Target selection by Q-learning over after-states: the chosen enemy's chance, energy and distance."""

from typing import TYPE_CHECKING

import numpy as np

from robot.modules.guns import Gun, plain_chances
from robot.modules.selection import Selection, lacks_target, with_drawn_targets
from robot.settings import AFTER_STATES
from robot.stack.state import WorldState, distances
from sim.arrays import Array, clamp, which
from sim.rules import bullet_damage

if TYPE_CHECKING:
    from robot.design import Design

_ENERGY_BIN_TOPS = np.array([5, *range(10, 100, 10)])
_UNDECIDED = -1


def after_state(chance: Array, energy: Array, distance: Array) -> Array:
    """10 bins of chance × 11 of energy × 10 of distance."""
    chance_bin, distance_bin = clamp(np.ceil(chance * 10) - 1, 0, 9), clamp(np.ceil(distance / 100) - 1, 0, 9)
    return (chance_bin * 110 + _ENERGY_BIN_TOPS.searchsorted(energy) * 10 + distance_bin).astype(np.intp)


class QTables:
    """One table for each slot, flat. It outlives the rows, so that training can collect it."""

    def __init__(self, design: "Design", slots: int) -> None:
        self.values = np.tile(np.array(design.learned.q_values, np.float32), slots)
        self.visits = np.tile(np.array(design.learned.q_visits, np.float32), slots)

    def learn(self, entry: Array, estimate: Array) -> None:
        """The update for non-deterministic worlds: each visit counts for less."""
        self.visits[entry] = visits = self.visits[entry] + 1
        self.values[entry] += (estimate - self.values[entry]) / visits


class QLearning(Selection):
    remembers = True

    def __init__(self, state: WorldState, design: "Design") -> None:
        super().__init__(state, design)
        self.settings = design.q_learning
        self.k = np.full(state.rows, self.settings.k)
        self.tables = QTables(design, state.rows)
        self.entry = np.zeros(state.rows, np.intp)
        """The after-state that each row is in, as a place in the tables."""
        self.reward = np.zeros(state.rows)
        self.chosen_at, self.decisions = np.zeros((2, state.rows), np.intp)

    def begin_round(self, state: WorldState, rows: Array) -> None:
        super().begin_round(state, rows)
        self.entry[rows], self.reward[rows], self.chosen_at[rows] = _UNDECIDED, 0.0, 0

    def choose(self, state: WorldState, gun: Gun | None) -> Array:
        own, known = state.own, state.enemies.known
        self._collect_rewards(state)
        can_choose = own.alive & known.any(axis=0)
        is_due = own.has_fired | (own.time - self.chosen_at >= self.settings.patience) | lacks_target(state)
        if (ending := which(~can_choose & (self.entry != _UNDECIDED))).size:
            self._settle(ending, np.zeros(ending.size))
        rows = which(can_choose & is_due)
        if not rows.size:
            return state.target

        known, energy = known.take(rows, axis=1), state.enemies.expected_energy.take(rows, axis=1)
        chance = gun.chances(state, rows) if gun else plain_chances(state, rows)
        entries = own.slot[rows] * AFTER_STATES + after_state(
            chance, energy, distances(state).take(rows, axis=1)
        )
        values = self.tables.values[entries].astype(np.float64)
        self._settle(rows, np.maximum.reduce(np.where(known, values, -np.inf), axis=0))

        k = self.k[rows] + self.settings.k_rise * self.decisions[rows]
        preference = np.where(known, values * np.log(k), -np.inf)
        target = with_drawn_targets(state, rows, np.exp(preference - np.maximum.reduce(preference, axis=0)))
        chosen = target[rows] // state.rows, np.arange(rows.size)
        self.entry[rows], self.chosen_at[rows] = entries[chosen], own.time[rows]
        self.decisions[rows] += 1
        return target

    def _collect_rewards(self, state: WorldState) -> None:
        own, settings = state.own, self.settings
        if (deaths := own.events(own.view.events.robot_deaths)).tank.size:
            was_target = own.column(deaths.tank, deaths.other) == state.target[deaths.tank]
            self.reward[deaths.tank[was_target]] += settings.kill_reward
        if settings.damage_reward and (hits := own.events(own.view.events.hits_dealt)).tank.size:
            was_target = own.column(hits.tank, hits.other) == state.target[hits.tank]
            np.add.at(self.reward, hits.tank, settings.damage_reward * bullet_damage(hits.power) * was_target)

    def _settle(self, rows: Array, best_next: Array) -> None:
        decided = which(self.entry[rows] != _UNDECIDED)
        estimate = self.reward[rows] + self.settings.discount * best_next
        self.tables.learn(self.entry[rows[decided]], estimate[decided])
        self.entry[rows], self.reward[rows] = _UNDECIDED, 0.0
