"""`aalbot best --against`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from aalbot.commands import battle_output, run_output
from aalbot.ranking import Contender, Ranking, rank
from aalbot.saving import save_robot


def show_ranking(run: str, against: tuple[str, ...], save: str | None, as_json: bool, **options: Any) -> None:
    with tqdm(unit=" rounds", delay=1, leave=False, disable=None) as bar:

        def advance(rounds: int, total: int) -> None:
            bar.total = total
            bar.update(rounds)

        ranking = rank(run, against, progress=advance, **options)
    winner = ranking.contenders[0].best
    if as_json:
        places = [_place(contender) for contender in ranking.contenders]
        click.echo(
            json.dumps(winner.model_dump() | {"ranking": places, "hall_of_fame": ranking.hall_of_fame})
        )
    else:
        click.echo(_table(ranking))
        run_output.print_champion(winner)
    for contender in ranking.contenders:
        battle_output.warn_of_mishaps(contender.battle)
    if save is not None:
        save_robot(winner.robot, Path(save))
        click.echo(f"Saved to {save}", err=True)


def _place(contender: Contender) -> dict[str, Any]:
    own = contender.battle.robots[0]
    figures = {"size": contender.size, "share": own.share, "share_se": own.share_se}
    return contender.best.model_dump() | figures | {"battle": asdict(contender.battle)}


def _table(ranking: Ranking) -> str:
    rows = [["rank", "share", "firsts", "size", "generation", "fitness"]]
    for place, contender in enumerate(ranking.contenders, 1):
        own, best = contender.battle.robots[0], contender.best
        share = battle_output.share(own, contender.battle)
        rows.append(
            [*map(str, (place, share, own.firsts, contender.size, best.generation, round(best.fitness)))]
        )
    fought = ranking.contenders[0].battle
    opponents = ", ".join(robot.name for robot in fought.robots[1:])
    summary = (
        f"{len(ranking.contenders)} of the {ranking.hall_of_fame} in the hall of fame,"
        f" {fought.rounds:,} rounds each against {opponents}, seed {fought.seed}"
    )
    return "\n".join([*battle_output.aligned(rows), summary])
