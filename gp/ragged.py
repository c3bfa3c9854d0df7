"""Index arithmetic for pieces of unequal length, laid end to end."""

import numpy as np


def starts_of(lengths: np.ndarray) -> np.ndarray:
    """Where each of consecutive pieces starts, and where the last ends."""
    starts = np.zeros(len(lengths) + 1, dtype=np.intp)
    np.cumsum(lengths, out=starts[1:])
    return starts


def ranges_from(firsts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges from each of `firsts`, end to end."""
    starts = starts_of(lengths)
    return np.repeat(firsts - starts[:-1], lengths) + np.arange(starts[-1])
