import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from sim.link.installation import Installation, RobocodeError
from sim.rules import Arena, BadBattle
from tests.sim.link.scripted import fight

pytestmark = pytest.mark.skipif(os.name != "posix", reason="stands in for Java with a shell script")


@pytest.mark.parametrize(
    ("version", "message"),
    [
        (None, "Java was not found"),
        ("1.8.0_402", "is Java 8, which is too old"),
        ("25.0.1", "is Java 25, which is too new"),
        ("21", "without the compiler javac"),
    ],
)
def test_an_unsuitable_java_is_explained(version, message, tmp_path, monkeypatch):
    for folder in ("libs", "bin"):
        (tmp_path / folder).mkdir()
    (tmp_path / "libs/robocode.jar").touch()
    if version:
        (tmp_path / "bin/java").write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
        (tmp_path / "bin/java").chmod(0o700)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(RobocodeError, match=f"{message}.*Install Robocode .* and a JDK from 17 to 23"):
        Installation.find(tmp_path)


def test_a_missing_robocode_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("ROBOCODE_HOME", str(tmp_path))
    with pytest.raises(RobocodeError, match=r"holds no libs/robocode\.jar\. Install Robocode"):
        Installation.find()


def test_two_first_uses_at_once_share_one_build(installation, tmp_path, monkeypatch):
    cache = tmp_path / "gemt væk"
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: cache)
    with ThreadPoolExecutor() as pool:
        builds = set(pool.map(Installation.compiled_link, [installation] * 2))
    assert builds == set(cache.iterdir())
    assert (builds.pop() / "aalbot/link/Relay.class").is_file()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"arena": Arena(300, 800)}, "from 400 to 5000"),
        ({"robots_dir": "no such place"}, "is not a folder"),
        ({"time_limit": float("nan")}, "from 1 to 3600"),
    ],
)
def test_bad_options_are_refused_before_java_is_looked_for(options, message):
    with pytest.raises(BadBattle, match=message):
        fight([None, None], **options)
