"""Where earlier hits landed: for each enemy and each pace of ours, a danger at each guess factor."""

import numpy as np

from robot.stack.state import WorldState
from sim.arrays import Array, clamp, one_per_group, which

_FACTORS = np.linspace(-1.2, 1.2, 37, dtype=np.float32)
_PACE_LIMITS = np.array([2.5, 6.0])
_PACES = len(_PACE_LIMITS) + 1
_FADING = 0.8
_AT_OTHER_PACES = 0.35
_TURNS_OFF = 5.0
"""A hit belongs to a wave that was due this near to it."""


def _bump(factor: Array) -> Array:
    return 1 / (1 + ((_FACTORS - factor[..., None]) / 0.14) ** 2)


class Scars:
    """Indexed by `Own.slot`. Before the first hit, it fears head-on and linear aim a little."""

    def __init__(self, state: WorldState) -> None:
        state.use_waves()
        feared = 0.3 * _bump(np.zeros(_PACES)) + 0.15 * _bump(np.array([0.1, 0.5, 0.85]))
        self.danger = np.tile(feared.astype(np.float32), (state.rows * state.enemies.count, 1, 1))

    def note_hits(self, state: WorldState) -> None:
        own, waves = state.own, state.use_waves()
        hits = own.events(own.view.events.hits_taken)
        if not hits.tank.size:
            return
        enemy = own.column(hits.tank, hits.other) // state.rows
        off = np.abs(waves.turns_until(own.x, own.y, own.time).take(hits.tank, axis=1) - 1)
        off += 1e3 * (waves.enemy.take(hits.tank, axis=1) != enemy)
        matched = which(off.min(axis=0) < _TURNS_OFF)
        matched = matched[hits.tank[matched].argsort(kind="stable")]
        for positions in one_per_group(hits.tank[matched]):
            hit = matched[positions]
            wave = off[:, hit].argmin(axis=0) * state.rows + hits.tank[hit]
            record, pace = self._place(state, wave, hits.tank[hit])
            weight = np.where(np.arange(_PACES) == pace[:, None], 1.0, _AT_OTHER_PACES)
            scar = weight[:, :, None] * _bump(waves.guess_factor(wave, hits.heading[hit]))[:, None]
            self.danger[record] = self.danger[record] * _FADING + scar

    def at(self, state: WorldState, wave: Array, factor: Array) -> Array:
        """`wave` has shape [row] and `factor` [..., row]."""
        record, pace = self._place(state, wave, state.own.row)
        step = clamp((factor - _FACTORS[0]) / (_FACTORS[1] - _FACTORS[0]) + 0.5, 0, len(_FACTORS) - 1)
        return self.danger.ravel()[(record * _PACES + pace) * len(_FACTORS) + step.astype(np.intp)]

    def _place(self, state: WorldState, wave: Array, rows: Array) -> tuple[Array, Array]:
        waves = state.use_waves()
        record = state.own.slot[rows] * state.enemies.count + waves.enemy.ravel()[wave]
        return record, _PACE_LIMITS.searchsorted(waves.pace.ravel()[wave])
