"""What the language's forms compute, once their effects have become values."""

import numpy as np


def select(a: np.ndarray, b: np.ndarray, then: np.ndarray, otherwise: np.ndarray, out: np.ndarray) -> None:
    less = np.less(a, b)
    if out.size < 400:
        out[...] = otherwise
        np.putmask(out, less, then)
        return
    # On the bits, because a masked copy is five times slower when the mask is unpredictable.
    bits, other_bits = out.view(np.int64), otherwise.view(np.int64)
    np.bitwise_xor(then.view(np.int64), other_bits, bits)
    np.bitwise_xor(np.multiply(bits, less, bits), other_bits, bits)


def random(limit: np.ndarray, uniform: np.ndarray, out: np.ndarray) -> None:
    choices = np.add(np.floor(np.abs(limit, out), out), 1.0, out)
    np.copysign(np.floor(np.multiply(choices, uniform, out), out), limit, out)


def finite_or_zero(x: np.ndarray, out: np.ndarray) -> None:
    out[...] = x
    out[(~np.isfinite(x)).nonzero()] = 0.0
