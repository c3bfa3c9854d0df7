from collections import Counter

import numpy as np
import pytest

from gp.deme import REMEMBERED_CANDIDATES, DemeState, Evolution, EvolutionSettings
from gp.migration import MigrationSettings, routes
from gp.regression import RegressionTask
from gp.task import UnknownTask, find_task

STRANGER = (("*", 123.0, "x"),)


class Watched(RegressionTask):
    def __init__(self, founders=()):
        super().__init__({})
        self.founders, self.scored, self.validated = founders, [], []

    def score(self, genomes, key, state):
        self.scored.append((genomes, key))
        return super().score(genomes, key, state)

    def validate(self, genomes, key):
        self.validated.append((genomes, key))
        return super().validate(genomes, key)


def evolution(task, **settings):
    return Evolution(task, EvolutionSettings(**{"seed": 1, "breeding": {"population": 40}} | settings))


def evolve(evolution, generations, deme=0):
    state, reports = DemeState(), []
    for _ in range(generations):
        state, report = evolution.step(deme, state, ())
        reports.append(report)
    return state, reports


def test_a_step_depends_on_its_arguments_alone():
    first, second = evolution(Watched()), evolution(Watched())
    state, _ = evolve(first, 3)
    assert first.step(0, state, [STRANGER]) == second.step(0, state, [STRANGER])
    assert first.step(0, state, ()) != first.step(1, state, ())
    assert first.step(0, state, ()) != evolution(Watched(), seed=2).step(0, state, ())


def test_evolution_learns():
    _, reports = evolve(evolution(Watched(), breeding={"population": 100}), 25)
    assert (
        max(one.fitness for one in reports[-1].candidates)
        > max(one.fitness for one in reports[0].candidates) + 10
    )


def test_each_generation_has_new_cases_and_validation_keeps_one_panel():
    task = Watched()
    _, reports = evolve(evolution(task, validation={"interval": 3, "candidates": 2}), 7)
    assert [len(report.candidates) for report in reports] == [2, 0, 2, 0, 0, 2, 0]
    assert len({key for _, key in task.scored + task.validated}) == 7 + 1
    assert len({genome for genomes, _ in task.validated for genome in genomes}) == 6
    assert reports[0].summary.rounds > reports[1].summary.rounds


def test_the_memory_of_candidates_is_bounded():
    state, _ = evolve(evolution(Watched(), validation={"interval": 1, "candidates": 40}), 20)
    assert len(state.validated) == REMEMBERED_CANDIDATES


def test_immigrants_are_scored_again():
    task = Watched()
    steps = evolution(task)
    steps.step(0, evolve(steps, 1)[0], [STRANGER])
    assert STRANGER in task.scored[-1][0]
    assert len(task.scored[-1][0]) == 40


def test_a_founder_is_validated_however_it_scores():
    _, [report] = evolve(evolution(Watched(founders=[STRANGER])), 1)
    assert STRANGER in [candidate.genome for candidate in report.candidates]


@pytest.mark.parametrize("choice", ["selected", "best", "random"])
def test_emigrants_leave_at_the_rate_and_interval(choice):
    migration = {"emigrants": choice, "rate": 0.1, "interval": 2}
    state, reports = evolve(evolution(Watched(), migration=migration), 4)
    assert [len(report.emigrants) for report in reports] == [0, 4, 0, 4]
    assert set(reports[-1].emigrants) <= set(state.genomes)
    if choice == "best":
        assert reports[-1].emigrants[0] == state.genomes[np.argmax(state.fitness)]


def test_the_history_passes_over_fitness_that_is_not_a_number_and_ignores_the_size_penalty():
    class Broken(Watched):
        def score(self, genomes, key, state):
            return super().score(genomes, key, state)._replace(fitness=np.array([np.nan, np.inf, 1, 3]))

    _, reports = evolve(evolution(Broken(), breeding={"population": 4, "size_penalty": 9}), 2)
    assert (reports[-1].summary.best_fitness, reports[-1].summary.mean_fitness) == (3, 2)


@pytest.mark.parametrize("topology", ["ring", "full", "random"])
@pytest.mark.parametrize("demes", [2, 4, 30])
def test_every_deme_receives_its_share_from_others(topology, demes):
    received = Counter()
    for route in routes(MigrationSettings(topology=topology), 1, 3, demes, headcount=5):
        assert route.source != route.destination
        received[route.destination] += route.migrants
    assert received == dict.fromkeys(range(demes), 5)


@pytest.mark.parametrize(("topology", "senders"), [("ring", 1), ("full", 5), ("random", 5), ("none", 0)])
def test_who_sends_to_a_deme_over_time(topology, senders):
    settings = MigrationSettings(topology=topology)
    journeys = [
        route for g in range(1, 60) for route in routes(settings, 1, g, 6, settings.headcount(g, 6, 40))
    ]
    assert len({route.source for route in journeys if route.destination == 0}) == senders


@pytest.mark.parametrize("path", ["os:system", "subprocess:Popen", "no.such:Task", "not a path"])
def test_a_path_from_a_file_can_only_name_a_task(path):
    with pytest.raises(UnknownTask):
        find_task(path)
