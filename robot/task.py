"""Breeding robots, as a task for the demes."""

from collections.abc import Mapping, Sequence
from typing import Any

from gp import plugins
from gp.novelty import blend
from gp.task import Effort, Genome, Plain, Scores, Verdict
from robot.embodiment import Neurons, Trees
from robot.files import design_text
from robot.fitness import Contest
from robot.league import League
from robot.regimes import REGIMES
from robot.task_settings import TaskSettings


class TankTask:
    Settings = TaskSettings

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.settings = checked = TaskSettings.model_validate(
            {key: settings[key] for key in TaskSettings.model_fields if key in settings}
        )
        self.body = Neurons(checked) if checked.evolve.genome == "network" else Trees(checked)
        self.trees, self.network, self.founders = self.body.trees, self.body.network, self.body.founders
        self.contest = Contest(checked.fitness, watch_habits=checked.novelty.weight > 0)
        self.panel = Contest(checked.fitness.model_copy(update={"sudden_death": 0}))
        self.league = League(self.contest, self.body.variant) if checked.fitness.regime == "league" else None

    def score(self, genomes: Sequence[Genome], key: int, state: Plain) -> Scores:
        """The state is the archive of novelty search, or the league's own."""
        if self.league:
            return self.league.score(genomes, key, state)
        regime = REGIMES[self.settings.fitness.regime]
        fitness, appeal, behaviour, effort = regime(self.contest, [*map(self.body.variant, genomes)], key)
        if self.contest.watch_habits:
            appeal, state = blend(appeal, behaviour, state, self.settings.novelty)
        return Scores(fitness, effort, state, appeal)

    def validate(self, genomes: Sequence[Genome], key: int) -> tuple[list[Verdict], Effort]:
        """Against the opponents, whatever the regime."""
        if self.league:
            return League(self.panel, self.body.variant).validate(genomes, key)
        panel, settings = self.panel, self.settings.fitness
        choosing, reporting = (
            panel.evenly(settings.validation_battles),
            panel.evenly(settings.report_battles, 2),
        )
        results, effort = panel.against_opponents(
            [*map(self.body.variant, genomes)], key, choosing + reporting
        )
        merit, _ = results.of(slice(None), slice(choosing)).fitness(panel.kinds)
        fitness, error = results.of(slice(None), slice(choosing, None)).fitness(panel.kinds)
        return [Verdict(*map(float, verdict)) for verdict in zip(merit, fitness, error, strict=True)], effort

    def program_text(self, genome: Genome) -> str:
        return self.body.line(genome)

    def champion_text(self, genome: Genome) -> str:
        hint = "".join(f"# Bred with --plugin {name!r}, which it may need.\n" for name in plugins.active())
        return hint + design_text(self.body.design(genome))
