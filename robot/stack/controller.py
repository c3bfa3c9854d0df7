"""Runs the layers of one design for all tanks that have it."""

from collections.abc import Sequence
from itertools import groupby

from robot.stack.module import Module
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes, arbitrate
from sim.arrays import Array, which
from sim.controller import View
from sim.tanks import Renumbering


class Stack:
    def __init__(self, state: WorldState, modules: Sequence[Module]) -> None:
        self.state, self.modules = state, sorted(modules, key=lambda module: module.layer)
        self.layers = [(layer, list(members)) for layer, members in groupby(self.modules, lambda m: m.layer)]

    def begin_round(self, view: View, starting: Array) -> None:
        state = self.state
        rows = which(starting[state.own.battle])
        if not rows.size:
            return
        tanks, who = view.tanks, state.own.tank[rows]
        tanks.gun_for_body[who] = tanks.radar_for_gun[who] = tanks.radar_for_body[who] = True
        state.begin_turn(view)
        state.begin_round(rows)
        for module in self.modules:
            module.begin_round(state, rows)

    def act(self, view: View) -> None:
        state = self.state
        if not state.rows:
            return
        state.begin_turn(view)
        wishes = Wishes()
        for wishes.layer, modules in self.layers:
            for module in modules:
                module.run(state, wishes)
            state.fulfil(wishes)
        state.end_turn()
        arbitrate(wishes, view.tanks, state.own.tank)

    def keep(self, kept: Renumbering) -> None:
        rows = which(kept.new_tank[self.state.own.tank] >= 0)
        if rows.size < self.state.rows:
            for part in self.state, *self.modules:
                part.keep(rows)
        self.state.own.renumber(kept)
