"""The words that every language shares. Angles are in degrees."""

import math

import numpy as np

from gp.language import Form, Function, Primitive, Sense

# As arrays, since numpy takes as long to convert a Python number as to run a small operation.
_ZERO, _ONE, _MINUS_ONE, _TWO, _FULL_TURN = map(np.array, (0.0, 1.0, -1.0, 2.0, 360.0))
_TO_HALF_RADIANS, _TO_DEGREES = np.array(math.pi / 360), np.array(180 / math.pi)


def _divide(x: np.ndarray, y: np.ndarray, out: np.ndarray) -> None:
    np.divide(x, y, out)
    out[np.equal(y, _ZERO).nonzero()] = _ZERO


def _sqrt(x: np.ndarray, out: np.ndarray) -> None:
    np.sqrt(np.abs(x, out), out)


def _tan_of_half(x: np.ndarray, out: np.ndarray) -> np.ndarray:
    """Sine and cosine come from this, because numpy has a SIMD `tan` for float64 but no SIMD `sin`."""
    return np.tan(np.multiply(x, _TO_HALF_RADIANS, out), out)


def _sin(x: np.ndarray, out: np.ndarray) -> None:
    tan = _tan_of_half(x, out)
    np.divide(_TWO, np.add(tan, np.divide(_ONE, tan), out), out)


def _cos(x: np.ndarray, out: np.ndarray) -> None:
    squared = np.square(_tan_of_half(x, out), out)
    np.subtract(np.divide(_TWO, np.add(squared, _ONE, out), out), _ONE, out)


def _asin(x: np.ndarray, out: np.ndarray) -> None:
    x.clip(_MINUS_ONE, _ONE, out=out)
    np.multiply(np.arcsin(out, out), _TO_DEGREES, out)


def _atan2(x: np.ndarray, y: np.ndarray, out: np.ndarray) -> None:
    np.multiply(np.arctan2(x, y, out), _TO_DEGREES, out)


def _wrap(x: np.ndarray, out: np.ndarray) -> None:
    turns = np.rint(np.divide(x, _FULL_TURN, out), out)
    np.subtract(x, np.multiply(turns, _FULL_TURN, out), out)


CORE: tuple[Primitive, ...] = (
    Function("+", 2, "the sum", np.add),
    Function("-", 2, "the first minus the second", np.subtract),
    Function("*", 2, "the product", np.multiply),
    Function("/", 2, "the first divided by the second, or 0 if that is 0", _divide),
    Form("sequence", 2, "runs both in order, and gives the second"),
    Form("iflessthan", 4, "runs the third if the first is less than the second, else the fourth"),
    Form("random", 1, "a random whole number from 0 to the argument, both included"),
    Form("execute", 0, "drops the wishes made after it in this turn, and gives 0"),
    Function("abs", 1, "the magnitude", np.abs),
    Function("neg", 1, "the argument with its sign flipped", np.negative),
    Function("min", 2, "the smaller", np.minimum),
    Function("max", 2, "the larger", np.maximum),
    Function("sign", 1, "-1, 0 or 1", np.sign),
    Function("sqrt", 1, "the square root of the magnitude", _sqrt),
    Function("sin", 1, "the sine of an angle", _sin),
    Function("cos", 1, "the cosine of an angle", _cos),
    Function("asin", 1, "the angle with this sine, which is first limited to -1..1", _asin),
    Function("atan2", 2, "the compass direction of the vector x, y, in -180..180", _atan2),
    Function("wrap", 1, "the same angle, in -180..180", _wrap),
    Sense("pi", "3.14159...", formula=repr(math.pi)),
    Sense("e", "2.71828...", formula=repr(math.e)),
)

CORE_SPELLINGS = {
    "Plus": "+",
    "Add": "+",
    "Minus": "-",
    "Sub": "-",
    "Mul": "*",
    "Mult": "*",
    "Times": "*",
    "Div": "/",
}
