"""The process that Robocode runs in, and the messages to and from it. Pipe.java is the other end."""

import struct
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum

from sim.link.home import Home
from sim.link.installation import Installation, RobocodeError, class_path, java_environment
from sim.rules import BadBattle

_START_SECONDS = 60
_TICK = 0.25
_HEADER = struct.Struct(">ii")
JAVA_OPTIONS = (
    "-Xmx1g",
    "-XX:+UseSerialGC",
    "-XX:+DisableExplicitGC",
    "-XX:-UsePerfData",
    # Standard output belongs to the link.
    "-Xlog:disable",
    "-XX:+DisplayVMOutputToStderr",
    "-Djava.security.manager=allow",
    # Otherwise a class folder's data goes to its path with "%20" for each space, outside our folder.
    "-DALWAYSUSECACHEFORDATA=true",
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
    "--add-opens=java.desktop/javax.swing.text=ALL-UNNAMED",
    "--add-opens=java.desktop/sun.awt=ALL-UNNAMED",
)


class Kind(IntEnum):
    READY = 0
    TURN = 1
    ROUND = 2
    BATTLE_OVER = 3
    HEARTBEAT = 4
    REFUSED = 5
    FAILED = 6


class Jvm:
    """Java ends robots that hang, and itself once nobody hears its heartbeat. We end a Java that hangs."""

    def __init__(
        self, found: Installation, home: Home, robots: Sequence[str | None], time_limit: float, display: bool
    ) -> None:
        """`robots` has a class name for each seat, or None for ours."""
        classes = found.compiled_link()
        home.add_our_robot(classes)
        self._log = home.path / "java.log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [
                    found.java,
                    *JAVA_OPTIONS,
                    *([] if display else ["-Djava.awt.headless=true"]),
                    f"-DWORKINGDIRECTORY={home.path}",
                    *("-cp", class_path(*found.jars, classes), "aalbot.link.Launcher"),
                    *(home.our_jar, str(time_limit), str(display)),
                    *(name or "-" for name in robots),
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=home.path,
                env=java_environment(),
            )
        assert self._process.stdin and self._process.stdout
        self._to_java, self._from_java = self._process.stdin, self._process.stdout
        self._time_limit = time_limit
        self._ready = self._listening = self._hung = False
        self._silence = 0.0
        self._closed = threading.Event()
        threading.Thread(target=self._end_if_silent, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._process.kill()
        self._process.wait()
        self._from_java.close()
        with suppress(OSError):
            self._to_java.close()

    def send(self, *numbers: float) -> None:
        # If Java is gone, `receive` will say why.
        with suppress(OSError):
            self._to_java.write(struct.pack(f">i{len(numbers)}d", len(numbers), *numbers))
            self._to_java.flush()

    def receive(self) -> tuple[int, tuple[float, ...]]:
        self._listening = True
        kind = Kind.HEARTBEAT
        while kind == Kind.HEARTBEAT:
            kind, length = _HEADER.unpack(self._read(_HEADER.size))
            if not 0 <= kind < len(Kind):
                raise RobocodeError("Java wrote something on its standard output that is not ours")
            payload = self._read(length)
            self._ready |= kind == Kind.READY
            if self._ready:
                self._silence = 0.0
        self._listening = False
        if kind in (Kind.REFUSED, Kind.FAILED):
            # A robot's own words may be in it, and must not steer the terminal.
            text = "".join(filter(str.isprintable, payload.decode(errors="replace"))).strip()
            raise BadBattle(text) if kind == Kind.REFUSED else RobocodeError(text)
        return kind, struct.unpack(f">{length // 8}d", payload)

    def _read(self, size: int) -> bytes:
        data = self._from_java.read(size)
        if len(data) == size:
            return data
        if self._hung:
            raise RobocodeError(f"Java did not answer for {self._silence:.0f} s, and was ended")
        lines = self._log.read_text(errors="replace").splitlines()
        last_words = [line for line in lines if not line.startswith("WARNING:")][-10:]
        raise RobocodeError("\n".join(["Java ended in the middle of its work.", *last_words]))

    def _end_if_silent(self) -> None:
        # Counted in ticks, so that a suspended machine is not taken for a hang.
        while not self._closed.wait(_TICK):
            self._silence += _TICK * self._listening
            if self._silence > self._time_limit + (0 if self._ready else _START_SECONDS):
                self._hung = True
                self._process.kill()
                return
