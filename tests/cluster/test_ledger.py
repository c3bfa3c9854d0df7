import random

import pytest

from cluster.ledger import Cut, Ledger
from cluster.settings import RunSettings
from cluster.steps import Result, Stepper, pack, read_result, unpack
from gp.deme import Candidate, Report, Summary
from tests.cluster.harness import STEERED


def evolve(config, timing, cut, last):
    """Finish the open steps in an order drawn from `timing`."""
    ledger, stepper = Ledger(RunSettings.within(config), cut, last), Stepper(config)
    steps, commits = [], []
    while not ledger.done:
        steps += ledger.take_steps()
        assert max(step.generation for step in steps) <= ledger.cut.generation + config["migration"]["lag"]
        step = steps.pop(timing.randrange(len(steps)))
        commits.append(ledger.receive(read_result(stepper(pack(step)))))
    return list(filter(None, commits)), ledger.cut


@pytest.mark.parametrize("lag", [1, 3])
@pytest.mark.parametrize("topology", ["ring", "full", "random", "none"])
def test_neither_timing_nor_a_break_changes_the_result(topology, lag):
    config = STEERED | {"migration": {"topology": topology, "lag": lag, "rate": 0.2}}
    commits, cut = evolve(config, random.Random(1), Cut.first(3), last=8)
    early, saved = evolve(config, random.Random(2), Cut.first(3), last=4)
    late, resumed = evolve(config, random.Random(3), Cut.from_plain(unpack(pack(saved.to_plain()))), last=8)
    assert early + late == commits
    assert pack(resumed.to_plain()) == pack(cut.to_plain())
    assert len(cut.in_transit) == lag


def result(generation, deme, candidates=(), emigrants=()):
    return Result(generation, deme, b"", Report(Summary(1, 1, 0, 0, 1, 1, ""), candidates, emigrants))


def test_migrants_arrive_after_the_lag():
    config = STEERED | {"migration": {"topology": "ring", "lag": 2, "rate": 0.05}}
    ledger, arrivals = Ledger(RunSettings.within(config), Cut.first(3)), {}
    for generation in (1, 2, 3):
        for step in ledger.take_steps():
            arrivals[step.generation, step.deme] = list(step.immigrants)
            ledger.receive(result(generation, step.deme, emigrants=[(generation, step.deme)]))
    assert {place: who for place, who in arrivals.items() if who} == {
        (3, 0): [(1, 2)],
        (3, 1): [(1, 0)],
        (3, 2): [(1, 1)],
    }


def test_merit_alone_chooses_the_champion_and_the_best_of_each_size():
    def candidate(nodes, merit, fitness):
        return Candidate((("x",) * nodes,), merit, fitness, 1.0, 1, 0)

    entrants = [candidate(5, float("nan"), 9), candidate(1, 2, 99), candidate(3, 5, 1), candidate(3, 4, 50)]
    ledger = Ledger(RunSettings.within(STEERED | {"demes": 1}), Cut.first(1))
    ledger.receive(result(1, 0, entrants))
    assert ledger.cut.champion == entrants[2]
    assert ledger.cut.hall_of_fame == {1: entrants[1], 3: entrants[2]}
