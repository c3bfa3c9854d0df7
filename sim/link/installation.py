"""Finds Robocode and a Java that suits it, and compiles the link's Java side."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

JAVA_VERSIONS = range(17, 24)
"""Java 24 dropped the security manager, without which Robocode does not start."""

_SOURCES = Path(__file__).parent / "java"
_DEBIAN_JAR, _DEBIAN_HOME = Path("/usr/share/java/robocode.jar"), Path("/usr/share/games/robocode")
_WHAT_TO_INSTALL = (
    f"Install Robocode 1.9.3.9 or newer, and a JDK from {JAVA_VERSIONS[0]} to {JAVA_VERSIONS[-1]}"
    " (on Debian 12: apt install robocode openjdk-17-jdk). If they are installed elsewhere,"
    " set ROBOCODE_HOME and JAVA_HOME."
)
_PASSED_ON = ("PATH", "HOME", "DISPLAY", "XAUTHORITY", "LD_LIBRARY_PATH", "SYSTEMROOT", "TEMP", "TMP")
_TOOL_SECONDS = 120


class RobocodeError(RuntimeError):
    """Real Robocode is missing, or could not finish a battle."""


@dataclass(frozen=True)
class Installation:
    java: Path
    java_version: int
    jars: tuple[Path, ...]
    robots: Path
    """The folder with the sample robots."""

    @classmethod
    def find(cls, robocode_home: str | Path | None = None) -> "Installation":
        jars, robots = _find_robocode(robocode_home)
        return cls(*_find_java(), jars, robots)

    def compiled_link(self) -> Path:
        """The folder of the link's classes, which are compiled once for each version of everything."""
        sources = sorted(_SOURCES.rglob("*.java"))
        stamps = [(jar, jar.stat().st_size, jar.stat().st_mtime_ns) for jar in self.jars]
        digest = hashlib.sha256(repr((self.java_version, stamps, [*map(Path.read_bytes, sources)])).encode())
        cache = platformdirs.user_cache_path("aalbot")
        classes = cache / f"link-{digest.hexdigest()[:16]}"
        if classes.is_dir():
            return classes
        try:
            cache.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                fresh = Path(scratch, "classes")
                javac = self.java.with_stem("javac")
                _run(javac, "-nowarn", "-proc:none", "-cp", class_path(*self.jars), "-d", fresh, *sources)
                fresh.rename(classes)
        except OSError as error:
            # Another process may have got there first.
            if not classes.is_dir():
                raise RobocodeError(f"cannot compile the link into {cache}: {error}") from error
        return classes

    def compile_robots(self, sources: list[Path]) -> None:
        """Put classes beside their sources, for Java 8, which every Robocode in use can load."""
        options = "--release", "8", "-nowarn", "-proc:none", "-encoding", "UTF-8"
        _run(self.java.with_stem("javac"), *options, "-cp", class_path(*self.jars), *sources)


def class_path(*places: Path) -> str:
    return os.pathsep.join(map(str, places))


def java_environment() -> dict[str, str]:
    """Little of ours: robots can read it in newer Robocodes, and JAVA_TOOL_OPTIONS could switch security
    off. Java takes the encoding of file names from the locale."""
    return {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | {"LC_ALL": "C.UTF-8"}


def _find_robocode(home: str | Path | None) -> tuple[tuple[Path, ...], Path]:
    named = home or os.environ.get("ROBOCODE_HOME")
    places = [Path(named).absolute()] if named else [_DEBIAN_HOME, Path("~/robocode").expanduser()]
    for place in places:
        if (place / "libs" / "robocode.jar").is_file():
            return tuple(sorted((place / "libs").glob("*.jar"))), place / "robots"
        if place == _DEBIAN_HOME and _DEBIAN_JAR.is_file():
            return (_DEBIAN_JAR,), place / "robots"
    cause = f"{named} holds no libs/robocode.jar" if named else "Robocode was not found"
    raise RobocodeError(f"{cause}. {_WHAT_TO_INSTALL}")


def _find_java() -> tuple[Path, int]:
    home = os.environ.get("JAVA_HOME")
    found = shutil.which("java", path=Path(home, "bin") if home else None)
    if found is None:
        raise RobocodeError(f"Java was not found{f' in {home}' if home else ''}. {_WHAT_TO_INSTALL}")
    java = Path(found).resolve()
    match = re.search(r'version "(?:1\.)?(\d+)', _run(java, "-version"))
    if match is None:
        raise RobocodeError(f"{java} does not tell its version. {_WHAT_TO_INSTALL}")
    version = int(match[1])
    if version not in JAVA_VERSIONS:
        flaw = "too old" if version < JAVA_VERSIONS[0] else "too new: Robocode needs the security manager"
        raise RobocodeError(f"{java} is Java {version}, which is {flaw}. {_WHAT_TO_INSTALL}")
    if not java.with_stem("javac").is_file():
        raise RobocodeError(f"{java} comes without the compiler javac. {_WHAT_TO_INSTALL}")
    return java, version


def _run(*command: str | Path) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            env=java_environment(),
            timeout=_TOOL_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RobocodeError(f"{command[0]} cannot be run: {error}") from error
    if done.returncode:
        raise RobocodeError(f"{command[0]} failed: {done.stderr.strip()[:2000]}\n{_WHAT_TO_INSTALL}")
    return done.stderr
