import numpy as np
import pytest

from aalbot.battles import battle
from aalbot.errors import BadInput
from aalbot.experiments.selection import tally_choices
from aalbot.training import train
from robot.files import check_design, design_text, load_robot, parse_design
from robot.modules.neural import angles
from robot.modules.neural.gun import METHODS
from robot.modules.neural.nets import Shape, forward, gradient
from robot.modules.q_learning import QTables, after_state
from robot.roster import Roster
from robot.settings import AFTER_STATES, Learned
from sim.battles import Fixtures, play
from sim.rules import Arena

RNG = np.random.default_rng(3)
HINTS, WANTED = RNG.random((2, len(angles.ANGLES), 1)), RNG.dirichlet(np.ones(len(angles.ANGLES)))[:, None]


@pytest.mark.parametrize(
    ("outputs", "loss", "slope"),
    [
        (2, lambda out: ((out - 0.3) ** 2).sum() / 2, lambda out: out - 0.3),
        (
            len(angles.ANGLES) + 2,
            lambda out: -(WANTED * np.log(angles.chances(out, HINTS))).sum(),
            lambda out: angles.output_slope(out, HINTS, WANTED),
        ),
    ],
    ids=["squared error", "cross-entropy"],
)
def test_gradient_agrees_with_finite_differences(outputs, loss, slope):
    shape = Shape(5, 4, outputs)
    weights, inputs = RNG.normal(0, 0.5, (1, shape.size)), RNG.normal(size=(5, 1))
    seen = forward(shape, weights, inputs)
    nudges = np.eye(shape.size)[:, None] * 1e-6
    differences = [
        loss(forward(shape, weights + n, inputs).outputs) - loss(forward(shape, weights - n, inputs).outputs)
        for n in nudges
    ]
    np.testing.assert_allclose(
        gradient(shape, weights, seen, slope(seen.outputs))[0], np.divide(differences, 2e-6), atol=1e-6
    )


def played(design, opponents, battles, rounds=1):
    roster = Roster([design, *map(load_robot, opponents)])
    lineups = np.arange(len(roster.entrants))[:, None].repeat(battles, 1)
    list(play(Fixtures(Arena(), 8, lineups, np.arange(battles), rounds), roster))
    return roster.stacks[0]


def hit_rate(design, rounds=1):
    ledger = played(design, ["WideSpinBot"], 12, rounds).state.ledger
    return ledger.hits.sum() / ledger.shots.sum()


@pytest.fixture(scope="module")
def head_on_rate():
    return hit_rate(check_design({"movement": "still", "gun": "head-on"}, "test"))


@pytest.mark.parametrize("gun", ["neural-heading", "neural-position", "neural-angle", "circular"])
def test_gun_hits_more_often_than_head_on(gun, head_on_rate):
    assert hit_rate(check_design({"movement": "still", "gun": gun}, "test")) > 2 * head_on_rate


@pytest.mark.parametrize("gun", ["neural-heading", "neural-position", "neural-angle"])
def test_wrong_nets_learn_during_a_battle(gun):
    def blank(settings):
        design = check_design({"movement": "still", "gun": gun, "neural": settings}, "test")
        ((name, weights),) = design.untrained().nets.items()
        weights = np.array(weights)[None]
        # All zeros would already suit a circling enemy, so the outputs start with a wrong bias.
        outputs = METHODS[name].shape(design.neural).layers(weights)[1][0]
        outputs[:-1], outputs[-1] = 0, -0.3
        return design.model_copy(update={"learned": Learned(nets={name: weights.ravel().tolist()})})

    assert hit_rate(blank({}), rounds=2) > 1.3 * hit_rate(blank({"rate": 0, "angle_rate": 0}))


def test_the_angle_net_learns_from_the_longest_shots():
    far_away = {"destination": "spotNearest", "gun": "neural-angle", "power": "3"}
    contender = load_robot("contender")
    design = check_design(far_away | {"neural": contender.neural, "learned": contender.learned}, "test")
    assert battle(design, "Target", rounds=1, battles=60, seed=1).robots[0].firsts == 60


def test_after_states_are_the_reports_bins():
    chance, energy, distance = np.meshgrid(
        np.linspace(0, 1, 41), np.arange(0, 140, 2.5), np.arange(0, 1300, 50)
    )
    assert np.unique(after_state(chance, energy, distance)).tolist() == list(range(AFTER_STATES))
    assert after_state(*np.array([[0.1, 0.11], [5, 5.1], [100, 101]])).tolist() == [0, 121]


def test_a_q_value_is_the_mean_of_its_estimates():
    design = check_design({"selection": "q-learning"}, "test")
    tables = QTables(design.model_copy(update={"learned": design.untrained()}), 2)
    for estimate in 10, 0, 2:
        tables.learn(np.array([7]), np.array([estimate]))
    assert tables.values[7] == pytest.approx(4)
    assert np.count_nonzero(tables.values) == 1


def test_q_learning_prefers_weak_enemies_and_a_k_below_one_does_not():
    choices = tally_choices(load_robot("aalbot"), [1.5, 0.5], battles=20, rounds=1, seed=8).choices
    weakest, strongest = choices[:, 0, 0].reshape(2, 20, 2).sum(axis=1).T
    assert weakest[0] / strongest[0] > 1.5 > 1 > weakest[1] / strongest[1]


def test_training_is_seeded_improves_the_gun_and_survives_saving():
    design = check_design({"gun": "neural-angle", "selection": "q-learning", "movement": "still"}, "test")
    shares = []
    settings = {"seed": 1, "against": ["WideSpinBot"], "epochs": 3, "battles": 20, "fresh": True}
    trained = train(design, progress=shares.append, **settings)
    assert len(shares) == 3
    assert trained == train(design, **settings) == parse_design(design_text(trained))
    assert max(trained.learned.q_values) > 0
    assert hit_rate(trained) > hit_rate(design.model_copy(update={"learned": design.untrained()}))


def test_a_robot_that_cannot_learn_is_refused():
    with pytest.raises(BadInput, match="nothing to learn"):
        train(check_design({"gun": "linear"}, "test"), seed=1)


def test_aalbot_2003_wins_the_reports_melee():
    shares = [
        robot.share
        for robot in battle(
            "aalbot-2003", "SpinBot", "MyFirstRobot", "Crazy", rounds=1, battles=30, seed=1
        ).robots
    ]
    assert shares[0] > 1.5 * max(shares[1:])
