import os
import subprocess
import zipfile
from pathlib import Path

import pytest

from sim.link.installation import Installation, RobocodeError, class_path


@pytest.fixture(scope="session")
def installation():
    try:
        return Installation.find()
    except RobocodeError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def robots_dir(installation, tmp_path_factory):
    """The robots of `robots/`, with the Diarist in a jar."""
    folder = tmp_path_factory.mktemp("mine små robotter")
    sources = sorted((Path(__file__).parent / "robots").rglob("*.java"))
    libraries = class_path(*installation.jars, installation.compiled_link())
    javac = installation.java.with_stem("javac")
    subprocess.run([javac, "-cp", libraries, "-d", ".", *sources], cwd=folder, check=True)
    (folder / "trial/Missing.class").unlink()
    with zipfile.ZipFile(folder / "dagbog på én.jar", "w") as jar:
        jar.write(folder / "trial/Diarist.class", "trial/Diarist.class")
        jar.writestr("trial/Diarist.properties", "robot.classname=trial.Diarist\nrobot.version=2.0\n")
    return folder
