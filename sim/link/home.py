"""The folder in which one run of Robocode lives. The engine writes there, so it gets copies of the robots."""

import os
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from sim.rules import BadBattle

MAX_FILES = 50_000
MAX_BYTES = 500 * 2**20
"""Of one robot's jar or class folder."""

_OUR_CLASS = "aalbotlink.Aalbot"
_NAME = re.compile(r"[\w$]+(\.[\w$]+)*( [\w.+-]+)?\*?")
# The CPU constant is the nanoseconds that a robot gets for a turn. At an hour, neither Python's pauses nor
# a busy machine cost anybody a turn. The date keeps the window from looking for updates on the internet.
_SETTINGS = r"""
robocode.cpu.constant=3600000000000
robocode.options.common.enableReplayRecording=false
robocode.options.common.showResults=false
robocode.versionchecked=01/01/2999 0\:00\:00
"""


def is_robot_name(name: str) -> bool:
    return len(name) <= 200 and _NAME.fullmatch(name) is not None


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.robots = path / "robots"
        self.our_jar = self.robots / f"{path.name}.jar"
        self.robots.mkdir()
        (path / "config").mkdir()
        (path / "config" / "robocode.properties").write_text(_SETTINGS)

    def add_our_robot(self, classes: Path) -> None:
        """In a jar of its own, which no other robot's class loader can see into."""
        stem = _OUR_CLASS.replace(".", "/")
        with zipfile.ZipFile(self.our_jar, "w") as jar:
            jar.writestr(f"{stem}.class", (classes / f"{stem}.class").read_bytes())
            jar.writestr(f"{stem}.properties", f"robot.classname={_OUR_CLASS}\n")

    def add_robot(self, name: str, folders: Iterable[Path]) -> None:
        """Copy a robot from the first of `folders` that has it. `name` may end in a version."""
        if not is_robot_name(name):
            raise BadBattle(f"{name[:200]!r} is not a Java robot's class name, such as sample.Walls")
        entry = name.partition(" ")[0].removesuffix("*").replace(".", "/") + ".class"
        for folder in folders:
            try:
                if files := list(_files_of(entry, folder)):
                    return self._copy(files, folder)
            except OSError as error:
                raise BadBattle(f"cannot read the robot {name}: {error}") from error
            if (folder / entry).with_suffix(".java").is_file():
                raise BadBattle(f"{name} is in {folder} as source only. Compile it first")
        raise BadBattle(
            f'no Java robot "{name}" was found.'
            f" The folder given as --robots-dir must hold {entry}, or a jar that does"
        )

    def reset_data(self) -> None:
        """Give the robots the data files that they came with, and none from an earlier battle."""
        data = self.robots / ".data"
        if data.exists():
            shutil.rmtree(data)
        # The engine itself unpacks those in jars.
        for folder in list(self.robots.rglob("*.data")):
            if folder.is_dir():
                shutil.copytree(folder, data / folder.relative_to(self.robots), dirs_exist_ok=True)

    def _copy(self, files: list[Path], folder: Path) -> None:
        if sum(file.stat().st_size for file in files) > MAX_BYTES:
            raise BadBattle(f"a robot in {folder} is larger than {MAX_BYTES >> 20} MB")
        for file in files:
            copy = self.robots / file.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def _files_of(entry: str, folder: Path) -> Iterator[Path]:
    """The jars that hold this class file. If it lies loose: its package, and all classes that it may use."""
    for jar in sorted(folder.glob("*.[jJ][aA][rR]")):
        try:
            with zipfile.ZipFile(jar) as archive:
                if entry in archive.namelist():
                    yield jar
        except (zipfile.BadZipFile, IsADirectoryError) as error:
            # Jars are named after their robots. Another robot's broken jar is no reason to refuse.
            if jar.name.startswith(entry.removesuffix(".class").replace("/", ".")):
                raise BadBattle(f"{jar} is not a jar: {error}") from error
    if (folder / entry).is_file():
        package = (folder / entry).parent
        for file in _walk(folder):
            in_package = package != folder and file.is_relative_to(package)
            if (in_package or file.suffix == ".class") and file.is_file():
                yield file


def _walk(folder: Path) -> list[Path]:
    def entries() -> Iterator[Path]:
        for parent, folders, files in os.walk(folder, followlinks=True):
            folders[:] = [name for name in folders if not name.startswith(".")]
            yield from (Path(parent, name) for name in folders + files)

    found = list(islice(entries(), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise BadBattle(f"{folder} holds more than {MAX_FILES:,} files. Name a folder with only robots in it")
    return found
