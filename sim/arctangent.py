"""The arc tangent with Java's last bits.

numpy's differs in about one result of five. Robots test bearings for equality, and two bullets aimed along
one line collide or not by the last bit, so that would soon lead a round astray.
"""

import numpy as np

from sim.angles import PI
from sim.arrays import Array, constants, polynomial

# Java reduces a slope t to (p·t − q) / (p + q·t), whose angle is measured from that of q / p.
_SIXTEENTHS = 7, 11, 19, 39
"""Of the slope, where the next reduction takes over."""
_REDUCTIONS = np.array(
    [
        # p, q, the angle of q / p, and what float64 cuts off that angle
        [1.0, 0.0, 0.0, 0.0],
        [2.0, 1.0, 4.63647609000806093515e-01, 2.26987774529616870924e-17],
        [1.0, 1.0, 7.85398163397448278999e-01, 3.06161699786838301793e-17],
        [1.0, 1.5, 9.82793723247329054082e-01, 1.39033110312309984516e-17],
        [0.0, 1.0, 1.57079632679489655800e00, 6.12323399573676603587e-17],
    ]
)
_BY_SIXTEENTH = _REDUCTIONS[np.searchsorted(_SIXTEENTHS, range(_SIXTEENTHS[-1] + 1), "right")].T.copy()
# Its series has two interleaved halves. Highest power first.
_ODD_TERMS = constants(
    1.62858201153657823623e-02,
    4.97687799461593236017e-02,
    6.66107313738753120669e-02,
    9.09088713343650656196e-02,
    1.42857142725034663711e-01,
    3.33333333333329318027e-01,
)
_EVEN_TERMS = constants(
    -3.65315727442169155270e-02,
    -5.83357013379057348645e-02,
    -7.69187620504482999495e-02,
    -1.11111104054623557880e-01,
    -1.99999999998764832476e-01,
)
_REST_OF_PI = 1.2246467991473531772e-16


def compass_direction(east: Array, north: Array) -> Array:
    """`Math.atan2(east, north)`, for lengths up to those of an arena."""
    slope = np.abs(east) / np.maximum(np.abs(north), 1e-100)
    p, q, base, base_rest = _BY_SIXTEENTH.take(
        np.minimum(slope * 16, _SIXTEENTHS[-1]).astype(np.intp), axis=1
    )
    slope = (p * slope - q) / (p + q * slope)
    square = slope * slope
    fourth = square * square
    series = square * polynomial(_ODD_TERMS, fourth) + fourth * polynomial(_EVEN_TERMS, fourth)
    angle = base - ((slope * series - base_rest) - slope)
    return np.copysign(np.where(north < 0, PI - (angle - _REST_OF_PI), angle), east)
