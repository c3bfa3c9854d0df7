"""Exports robots to Java."""

from dataclasses import dataclass
from pathlib import Path

from aalbot.errors import BadInput, Failure, as_bad_input
from cluster.settings import Config, build_task
from robot.export import package
from robot.export.obstacles import obstacles_to_champions
from robot.files import load_design
from robot.task import TankTask
from sim.link.installation import Installation, RobocodeError


@dataclass(frozen=True)
class Export:
    name: str
    """The class, with its package."""
    version: str
    jar: Path
    source: Path


def export(robot: str | Path, out: str | Path, *, name: str | None = None, version: str = "1.0") -> Export:
    """Write a robot's jar and Java source into the folder `out`. Nothing there is overwritten."""
    with as_bad_input():
        design = load_design(robot)
        identity = package.Identity.parse(
            package.class_name_for(Path(robot).stem) if name is None else name, version
        )
        java = package.source(design, identity)
    folder = Path(out)
    jar, sources = folder / f"{identity.stem}.jar", folder / f"{identity.stem}-source"
    for path in jar, sources:
        if path.exists():
            raise BadInput(f"{path} exists already. Give another --version, --name or --out.")
    if blocked := [path for path in (folder, *folder.parents) if path.exists() and not path.is_dir()]:
        raise BadInput(f"--out {folder}: {blocked[0]} is not a folder.")
    try:
        packed = package.jar(java, identity, Installation.find())
    except RobocodeError as error:
        raise Failure(str(error)) from error

    source = sources / f"{identity.path}.java"
    source.parent.mkdir(parents=True)
    source.write_text(java, encoding="utf-8")
    with jar.open("xb") as file:
        file.write(packed)
    return Export(identity.class_name, version, jar, source)


def forecast(config: Config) -> str | None:
    """Whether the champion of a run will export. None if the run breeds no robots."""
    task = build_task(config)
    if not isinstance(task, TankTask):
        return None
    if found := obstacles_to_champions(task):
        return (
            f"Do not count on exporting the champion to Java: {'; '.join(found)}. "
            "It can still fight in real Robocode, with `aalbot battle --engine robocode`."
        )
    return "The champion will export to Java, with `aalbot export`."
