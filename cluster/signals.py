"""Turns Ctrl-C, SIGTERM and a closed terminal into a call, for as long as a run needs to end in order."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def on_termination(react: Callable[[], None]) -> Iterator[bool]:
    """Yields whether `react` is installed: only the main thread can handle signals."""
    if threading.current_thread() is not threading.main_thread():
        yield False
        return
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup, a closed terminal is meant to go unnoticed.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, lambda *_: react()) for number in numbers}
    try:
        yield True
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
