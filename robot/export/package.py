"""Names an exported robot, fills in its source, and packs its jar."""

import io
import re
import string
import tempfile
import textwrap
import zipfile
from dataclasses import dataclass
from pathlib import Path

from robot.design import Design
from robot.export.brain import brain
from robot.export.obstacles import obstacles
from robot.files import BadRobot
from sim.link.installation import Installation

DEFAULT_PACKAGE = "evolved"

_TEMPLATE = Path(__file__).with_name("template.java")
_LONGEST = 32
"""Robocode ignores a robot whose class or package has a longer name."""
_PART = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_VERSION = re.compile(r"[A-Za-z0-9]+(\.[A-Za-z0-9]+)*")
_FORBIDDEN_STARTS = "java.", "javax.", "sun.", "robocode", "net.sf.robocode"
_KEYWORDS = """
abstract assert boolean break byte case catch char class const continue default do double else enum extends
false final finally float for goto if implements import instanceof int interface long native new null package
private protected public return short static strictfp super switch synchronized this throw throws transient
true try void volatile while"""


@dataclass(frozen=True)
class Identity:
    """Checked so strictly that each part is safe in Java, in a .properties file and in a file's name."""

    package: str
    name: str
    version: str

    @classmethod
    def parse(cls, name: str, version: str) -> "Identity":
        package, dot, last = name.rpartition(".")
        identity = cls(package if dot else DEFAULT_PACKAGE, last, version)
        if flaw := identity._flaw():
            raise BadRobot(f"--name {name[:100]!r}: {flaw} A good name is {DEFAULT_PACKAGE}.MyTank.")
        if len(version) > _LONGEST or not _VERSION.fullmatch(version):
            raise BadRobot(
                f"--version {version[:100]!r}: use up to {_LONGEST} letters, digits and dots, as in 1.0."
            )
        return identity

    def _flaw(self) -> str | None:
        parts = [*self.package.split("."), self.name]
        if not all(map(_PART.fullmatch, parts)):
            return "each part starts with a letter, and holds only A to Z, a to z, digits and _."
        if max(len(self.package), len(self.name)) > _LONGEST:
            return f"Robocode allows {_LONGEST} characters each for the package and the class."
        if reserved := [part for part in parts if part in _KEYWORDS.split()]:
            return f'"{reserved[0]}" is a keyword of Java.'
        if self.class_name.lower().startswith(_FORBIDDEN_STARTS):
            return "Robocode loads no robot from a package that starts like its own or Java's."
        if _is_taken(self.name):
            return f'the robot\'s own code needs the name "{self.name}".'
        return None

    @property
    def class_name(self) -> str:
        return f"{self.package}.{self.name}"

    @property
    def path(self) -> str:
        return self.class_name.replace(".", "/")

    @property
    def stem(self) -> str:
        """As RoboRumble wants a jar to be named."""
        return f"{self.class_name}_{self.version}"


def class_name_for(title: str) -> str:
    """A name for a robot that has only a file's, such as GpChampion for gp-champion."""
    name = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", title))
    return (name if _PART.fullmatch(name) and not _is_taken(name) else f"Tank{name}")[:_LONGEST]


def _is_taken(name: str) -> bool:
    code = re.sub(r"/\*.*?\*/|//.*", "", _TEMPLATE.read_text(encoding="utf-8"))
    return name in re.findall(r"(?<![\w.])[A-Z][a-z]\w*", code)


def source(design: Design, identity: Identity) -> str:
    if found := obstacles(design):
        raise BadRobot(
            f"this robot cannot be exported: {'; '.join(found)}. "
            "It can still fight in real Robocode: use `aalbot battle --engine robocode`."
        )
    return string.Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        package=identity.package, name=identity.name, brain=textwrap.indent("\n".join(brain(design)), " " * 8)
    )


def jar(java: str, identity: Identity, installation: Installation) -> bytes:
    """The classes for Java 8, their source and the .properties file. The same robot gives the same bytes."""
    properties = {
        "robot.classname": identity.class_name,
        "robot.version": identity.version,
        "robot.description": "Exported by Aalbot.",
        "robot.java.source.included": "true",
        "robocode.version": "1.9.3.9",
    }
    with tempfile.TemporaryDirectory(prefix="aalbot-export-") as scratch:
        file = Path(scratch, f"{identity.path}.java")
        file.parent.mkdir(parents=True)
        file.write_text(java, encoding="utf-8")
        file.with_suffix(".properties").write_text("".join(f"{k}={v}\n" for k, v in properties.items()))
        installation.compile_robots([file])
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for member in sorted(file.parent.iterdir()):
                entry = zipfile.ZipInfo(member.relative_to(scratch).as_posix())
                archive.writestr(entry, member.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
