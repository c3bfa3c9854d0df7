"""The two methods that predict one step of the enemy's path, and repeat it until the bullet arrives.

Each net gives the change from the step before, so an untrained one expects more of the same.
"""

from abc import abstractmethod

import numpy as np

from robot.modules.ballistics import Shot, within
from robot.modules.neural.method import Method
from robot.modules.neural.nets import Shape, forward
from robot.settings import NeuralSettings
from robot.stack.state import WorldState
from robot.stack.tracks import Points
from sim.angles import as_bearing
from sim.arrays import Array, clamp, select, which
from sim.rules import MAX_BODY_TURN, MAX_SPEED

STEP = 8
"""Turns between samples: one circle of a spinning radar."""
_MOST_STEPS = 12
_FEW_ARRIVED = 60
"""Carrying so many shots along is cheaper than dropping them."""
_LONGEST_MOVE = STEP * MAX_SPEED
_SHARPEST_TURN = STEP * MAX_BODY_TURN
_CLOCKWISE, _ANTICLOCKWISE = np.array([[1, -1], [-1, 1]], np.float32)[..., None, None]
_MOST_ERROR = 0.04
"""A larger miss teaches no more. Else one reversal, which no net foresees, undoes all that it has learned."""


def _samples(state: WorldState, column: Array, time: Array, count: int) -> Points:
    return state.use_tracks().read(column, time - STEP * np.arange(count)[:, None])


class PathMethod(Method):
    """A history has shape [2, step, column], newest first. A frame makes it look alike wherever it points."""

    @staticmethod
    def shape(settings: NeuralSettings) -> Shape:
        return Shape(2 * (settings.history - 1), settings.hidden, 2)

    @abstractmethod
    def steps_between(self, points: Points) -> Array:
        """The history, scaled to about −1..1."""

    @abstractmethod
    def frame(self, newest: Array) -> Array: ...

    @abstractmethod
    def framed(self, steps: Array, frame: Array, undo: bool = False) -> Array: ...

    @abstractmethod
    def move(self, heading: Array, last: Array, step: Array) -> tuple[Array, Array, Array]:
        """The new heading, and the distance east and north."""

    def _inputs(self, history: Array) -> Array:
        # Shrinking long histories keeps the report's learning rate stable.
        return history.reshape(-1, history.shape[-1]) * history.shape[1] ** -0.5

    def learn(self, state: WorldState, recent: Shot, time: Array) -> None:
        # Both methods learn from the same points, and reading them is mostly waiting for memory.
        if PathMethod not in state.cache:
            state.cache[PathMethod] = _samples(state, recent.column, time, self.settings.history + 1)
        steps = self.steps_between(state.cache[PathMethod])
        steps = self.framed(steps, self.frame(steps[:, 1:2]))
        wanted = steps[:, 0] - steps[:, 1]
        is_whole = time - 2 * STEP >= state.use_tracks().since.ravel()[recent.column]
        rate = is_whole * np.float32(self.settings.rate)
        self.nets.teach(
            recent.column,
            self._inputs(steps[:, 1:]),
            lambda change, part: clamp(change - wanted[:, part], -_MOST_ERROR, _MOST_ERROR) * rate[part],
        )

    def aim(self, state: WorldState, shot: Shot, seen_at: Array) -> Array:
        points = _samples(state, shot.column, seen_at, self.settings.history)
        history, weights = self.steps_between(points), self.nets.weights_of(shot.column)
        x, y, heading = points.x[0], points.y[0], points.heading[0]
        aim_x, aim_y, early = x.copy(), y.copy(), np.maximum(shot.turns_to(x, y), 0)
        flying, pending = shot, np.arange(x.size)
        for steps_done in range(1, _MOST_STEPS + 1):
            step = self._next_step(weights, history)
            heading, east, north = self.move(heading, history[:, 0], step[:, 0])
            history = np.concatenate([step, history[:, :-1]], axis=1)

            # Follow the enemy through this step, or as far into it as the bullet leaves time for.
            next_x, next_y = within(state.arena, x + east, y + north)
            still_early = flying.turns_to(next_x, next_y) - steps_done * STEP
            part = early / (early + np.maximum(-still_early, 1e-6))
            aim_x[pending] += part * (next_x - x)
            aim_y[pending] += part * (next_y - y)

            x, y, early = next_x, next_y, still_early * ((still_early > 0) & (early > 0))
            going = which(early > 0)
            if not going.size:
                break
            if x.size - going.size > _FEW_ARRIVED:
                x, y, heading, early, pending = (a[going] for a in (x, y, heading, early, pending))
                flying, history, weights = (
                    select(flying, going),
                    history.take(going, 2),
                    weights.take(going, 0),
                )
        return shot.heading_to(aim_x, aim_y)

    def _next_step(self, weights: Array, history: Array) -> Array:
        frame = self.frame(history[:, :1])
        framed = self.framed(history, frame)
        step = framed[:, :1] + forward(self.nets.shape, weights, self._inputs(framed)).outputs[:, None]
        return clamp(self.framed(step, frame, undo=True), -1.0, 1.0)


class NextPosition(PathMethod):
    """Steps are moves east and north, turned so that the newest points straight ahead."""

    def steps_between(self, points: Points) -> Array:
        return np.array([points.x[:-1] - points.x[1:], points.y[:-1] - points.y[1:]]) / _LONGEST_MOVE

    def frame(self, newest: Array) -> Array:
        """The sine and the cosine of its direction."""
        squares = newest * newest
        return newest / (np.sqrt(squares[0] + squares[1]) + 1e-4)

    def framed(self, steps: Array, frame: Array, undo: bool = False) -> Array:
        turned = steps[::-1] * (frame[0] * (_CLOCKWISE if undo else _ANTICLOCKWISE))
        turned += steps * frame[1]
        return turned

    def move(self, heading: Array, last: Array, step: Array) -> tuple[Array, Array, Array]:
        return heading, step[0] * _LONGEST_MOVE, step[1] * _LONGEST_MOVE


class NextHeading(PathMethod):
    """Steps are a change of heading and a velocity, mirrored so that the newest goes right and forwards."""

    def steps_between(self, points: Points) -> Array:
        turned = as_bearing(points.heading[:-1] - points.heading[1:])
        return np.array([turned / _SHARPEST_TURN, points.velocity[:-1] / MAX_SPEED])

    def frame(self, newest: Array) -> Array:
        return np.copysign(1, newest)

    def framed(self, steps: Array, frame: Array, undo: bool = False) -> Array:
        return steps * frame

    def move(self, heading: Array, last: Array, step: Array) -> tuple[Array, Array, Array]:
        turn = step[0] * _SHARPEST_TURN
        chord = (last[1] + step[1]) * (_LONGEST_MOVE / 2) * (1 - turn * turn / 24)
        course = heading + turn / 2
        return heading + turn, chord * np.sin(course), chord * np.cos(course)
