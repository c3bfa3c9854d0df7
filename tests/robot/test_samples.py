import json
from pathlib import Path

import numpy as np
import pytest

from aalbot.battles import battle
from robot.roster import Roster
from robot.scripts.samples import SAMPLES
from sim.battles import Fixtures, play
from sim.rules import Arena

LINEUPS = json.loads((Path(__file__).parents[1] / "traces/sample_scores.json").read_text())["lineups"]


@pytest.mark.parametrize("real", LINEUPS, ids=lambda lineup: "-".join(lineup["robots"]))
def test_shares_and_round_length_match_real_robocode(real):
    # Corners remembers, and the real figures are from one long battle.
    rounds = 6 if "Corners" in real["robots"] else 1
    ours = battle(
        *real["robots"], rounds=rounds, battles=300 // rounds, seed=5, arena=real.get("arena", "800x600")
    )
    for robot, share, error in zip(ours.robots, real["share"], real["share_se"], strict=True):
        assert abs(robot.share - share) < 4 * np.hypot(robot.share_se, error)
    assert abs(ours.turns / ours.rounds - real["mean_turns"]) < 4 * np.hypot(
        ours.mean_turns_se, real["mean_turns_se"]
    )


def test_corners_tries_the_next_corner_after_each_lost_duel():
    machines = []

    def hire(entrants, arena):
        machines.extend(Roster([SAMPLES["Corners"], SAMPLES["Tracker"]])(entrants, arena))
        return machines

    rounds = list(play(Fixtures(Arena(), 3, np.array([[0], [1]]), np.array([0]), rounds=3), hire))
    losses = sum(int(done.outlived_by[0, 0]) for done in rounds)
    assert losses
    assert machines[0].registers.variables["corner"][0] == [0, 90, 180, -90][losses]
