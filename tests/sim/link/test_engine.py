import os
import signal
import subprocess
import sys
import threading

import numpy as np
import psutil
import pytest

import sim.battles
import sim.link.home
from sim.arrays import joined
from sim.link.installation import RobocodeError
from sim.rules import Arena, BadBattle
from tests.sim.link.scripted import Brawler, fight

pytestmark = pytest.mark.usefixtures("installation")


def javas(parent=None):
    return [child for child in psutil.Process(parent).children() if child.name().startswith("java")]


@pytest.fixture(autouse=True)
def no_java_is_left():
    yield
    assert not javas()


def agree(real, simulated):
    return real.keys() == simulated.keys() and all(
        np.allclose(real[name], simulated[name], rtol=0, atol=1e-6) for name in real
    )


def order_can_matter(seen):
    hits = [name for name in seen if name[0] in ("hits_taken", "hits_dealt")]
    return ("robot_collisions", 0) in seen or ("bullet_collisions", 0) in seen or len(hits) > 1


def test_a_controller_sees_the_same_rounds_in_both_engines(monkeypatch):
    """Only the order of the robots and bullets within a turn is drawn differently."""
    rounds = 12
    real, mishaps, drivers, fixtures = fight([None] * 3, rounds=rounds, arena=Arena(1000, 800))
    starts = iter(
        [[[driver.rounds[number][0][name]] for driver in drivers] for name in ("x", "y", "heading")]
        for number in range(rounds)
    )
    monkeypatch.setattr(sim.battles, "draw_starts", lambda *_: np.array(next(starts)))
    twins = [Brawler(np.where(np.arange(3) == seat, 0, -1)) for seat in range(3)]
    simulated = joined(*sim.battles.play(fixtures, lambda *_: twins))

    whole, kinds = 0, set()
    for number in range(rounds):
        turns = [
            (seen, twin_seen)
            for driver, twin in zip(drivers, twins, strict=True)
            for seen, twin_seen in zip(driver.rounds[number], twin.rounds[number], strict=False)
        ]
        parting = min((seen["time"] for seen, twin in turns if not agree(seen, twin)), default=np.inf)
        kinds |= {name[0] for seen, _ in turns if seen["time"] < parting for name in seen if name[-1] == 0}
        if parting < np.inf:
            assert any(order_can_matter(seen) for pair in turns for seen in pair if seen["time"] == parting)
        else:
            whole += 1
            for real_column, column in zip(real, simulated, strict=True):
                np.testing.assert_allclose(real_column[number], column[number], atol=1e-6)
    assert whole >= 2
    assert len(kinds) == 8
    assert not mishaps.counts.any()


def test_a_seed_fixes_battles_with_java_robots_in_several_seats():
    robots = ["sample.Corners", None, "sample.Corners", "sample.Tracker"]
    first, again, other = (fight(robots, rounds=2, battles=2, seed=seed)[0] for seed in (5, 5, 6))
    assert (first.battle.tolist(), first.round.tolist()) == ([0, 0, 1, 1], [0, 1, 0, 1])
    assert first.points.shape == (4, 4, 6)
    assert (first.outlived_by.min(axis=1) == 0).all()
    np.testing.assert_array_equal(first.points, again.points)
    assert len({*first.points.sum(axis=(1, 2)), *other.points.sum(axis=(1, 2))}) == 8


@pytest.mark.parametrize("robot", ["trial.Diarist 2.0", "trial.Diarist*"])
def test_robots_remember_between_rounds_but_not_between_battles(robot, robots_dir, tmp_path, monkeypatch):
    (scratch := tmp_path / "midlertidig én").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    before = sorted(robots_dir.rglob("*"))
    _, mishaps, drivers, _ = fight([robot, None], rounds=2, battles=2, robots_dir=robots_dir)
    assert mishaps.crashes.tolist() == [2, 0]
    assert [len(driver.rounds) for driver in drivers] == [2, 2]
    assert sorted(robots_dir.rglob("*")) == before
    assert list(tmp_path.rglob("*")) == [scratch]


def test_other_robots_cannot_use_the_link(robots_dir):
    robots = ["trial.Intruder", None, "aalbotlink.Aalbot"]
    played, mishaps, (driver,), _ = fight(robots, robots_dir=robots_dir)
    times = [seen["time"] for seen in driver.rounds[0]]
    assert times == list(range(played.turns.item() + 1))
    assert not mishaps.counts.any()


@pytest.mark.parametrize(
    ("robot", "message"),
    [
        ("trial.Nobody", 'no Java robot "trial.Nobody"'),
        ("../trial.Hanger", "not a Java robot's class name"),
        ("trial.Diarist", 'more than once.*"trial.Diarist 2.0", "trial.Diarist\\*"'),
        ("trial.Incomplete", "could not be loaded.*trial.Incomplete"),
        ("trial.Stillborn", "trial.Stillborn.* could not be started.*no fuel"),
        ("trial.Stumbler", "crashed before its first turn.*tripped"),
        ("trial.Snoop", "trial.Snoop.* broke Robocode's security rules"),
    ],
)
def test_a_robot_that_cannot_fight_is_an_error(robots_dir, robot, message, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-DNOSECURITY=true -verbose:class")
    with pytest.raises(BadBattle, match=message):
        fight([None, robot], robots_dir=robots_dir)


def test_a_robot_that_hangs_is_named(robots_dir):
    with pytest.raises(RobocodeError, match=r"^trial.Hanger\S* held up the battle"):
        fight([None, "trial.Hanger"], robots_dir=robots_dir, time_limit=3)


@pytest.mark.parametrize(
    ("mishap", "message"),
    [(psutil.Process.suspend, "Java did not answer"), (psutil.Process.kill, "Java ended in the middle")],
)
def test_a_java_that_hangs_or_dies_is_an_error(mishap, message, monkeypatch):
    monkeypatch.setattr(Brawler, "act", lambda *_: [mishap(java) for java in javas()])
    with pytest.raises(RobocodeError, match=message):
        fight([None, "sample.Walls"], time_limit=2)


def test_a_slow_controller_loses_no_turn(monkeypatch):
    act = Brawler.act

    def dawdle(self, view):
        threading.Event().wait(3.5 * (view.time[0] == 5))
        act(self, view)

    monkeypatch.setattr(Brawler, "act", dawdle)
    _, mishaps, (driver,), _ = fight([None, "sample.Walls"], time_limit=3)
    assert [seen["time"] for seen in driver.rounds[0][:9]] == list(range(9))
    assert not mishaps.counts.any()


def test_skipped_turns_and_wiped_scores_are_counted(monkeypatch):
    """With a short allowance for each turn, as Robocode has by default."""
    monkeypatch.setattr(sim.link.home, "_SETTINGS", "robocode.cpu.constant=20000000")

    def shoot_then_dawdle(self, view):
        view.tanks.turn_gun(self.me, 0.1)
        view.tanks.fire(self.me, 1.0)
        threading.Event().wait(2 * view.events.hits_dealt.tank.size)

    monkeypatch.setattr(Brawler, "act", shoot_then_dawdle)
    played, mishaps, _, _ = fight([None, *["sample.SittingDuck"] * 5])
    assert mishaps.skipped_turns[0] > 30
    assert mishaps.wiped_scores[0] == 1
    assert not played.points[0, 0].any()


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_java_ends_with_python(name, pytestconfig, tmp_path):
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from tests.sim.link.scripted import *;"
        "Brawler.act = lambda *_: (print(flush=True), signal.pause());"
        "fight([None, 'sample.Walls'])"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(
        command, cwd=pytestconfig.rootpath, env=environment, stdout=subprocess.PIPE
    ) as python:
        python.stdout.readline()
        (java,) = javas(python.pid)
        python.send_signal(getattr(signal, name))
    for _ in range(100):
        try:
            if java.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        threading.Event().wait(0.1)
    java.kill()
    pytest.fail("Java outlived Python")
