"""Breeding robots, as a task for the demes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gp.language import Program
from gp.printer import indent, write
from gp.reader import ProgramError, read
from gp.task import Effort, Genome, Plain, Scores, Verdict
from robot.files import BadRobot, design_text
from robot.fitness import Contest
from robot.genomes import Encoding
from robot.roster import Variant
from robot.task_settings import TaskSettings
from robot.vocabulary import language_of


class TankTask:
    Settings = TaskSettings

    def __init__(self, settings: Mapping[str, Any]) -> None:
        checked = TaskSettings.model_validate(
            {key: settings[key] for key in TaskSettings.model_fields if key in settings}
        )
        self.design, self.fitness = checked.robot, checked.fitness
        self.contest = Contest(checked.fitness)
        self.encoding = Encoding(checked.evolve.slots, checked.evolve.vocabulary, checked.evolve.words)
        self.trees = self.encoding.trees
        self._fixed_programs = self.design.programs()
        founders = [self._read_founder(texts) for texts in checked.founders]
        self.founders = [self.encoding.genome(programs) for programs in founders if programs]

    def _read_founder(self, texts: Mapping[str, str]) -> dict[str, Program] | None:
        """None if no evolved slot has a program. A slot without one starts idle."""
        slots = self.encoding.actions
        try:
            programs = {slot: read(texts.get(slot, "0"), language_of(slot)) for slot in slots}
        except ProgramError as error:
            raise BadRobot(f"founders: {error}") from None
        return programs if slots.keys() & texts.keys() else None

    def _variants(self, genomes: Sequence[Genome]) -> list[Variant]:
        return [
            Variant(self.design, self._fixed_programs | self.encoding.programs(genome)) for genome in genomes
        ]

    def score(self, genomes: Sequence[Genome], key: int, state: Plain) -> Scores:
        # Twins would play the very same battles.
        distinct: dict[Genome, int] = {}
        place = [distinct.setdefault(genome, len(distinct)) for genome in genomes]
        starts = np.arange(self.fitness.battles)
        fitness, effort = self.contest.against_opponents(self._variants(list(distinct)), key, starts)
        return Scores(fitness.mean(axis=1)[place], effort)

    def validate(self, genomes: Sequence[Genome], key: int) -> tuple[list[Verdict], Effort]:
        choosing, reporting = self.fitness.validation_battles, self.fitness.report_battles
        fitness, effort = self.contest.against_opponents(
            self._variants(genomes), key, np.arange(choosing + reporting)
        )
        verdicts = [
            Verdict(
                float(row[:choosing].mean()), float(report.mean()), float(report.std(ddof=1) / reporting**0.5)
            )
            for row, report in zip(fitness, fitness[:, choosing:], strict=True)
        ]
        return verdicts, effort

    def program_text(self, genome: Genome) -> str:
        texts = {
            slot: write(program, language_of(slot))
            for slot, program in self.encoding.programs(genome).items()
        }
        return " ".join(text if len(texts) == 1 else f"{slot}: {text}" for slot, text in texts.items())

    def champion_text(self, genome: Genome) -> str:
        texts = {
            slot: indent(program, language_of(slot))
            for slot, program in self.encoding.programs(genome).items()
        }
        return design_text(self.design.model_copy(update=texts).completed())
