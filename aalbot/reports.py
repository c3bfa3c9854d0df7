"""Reports on a run, in one page."""

import datetime
from pathlib import Path
from typing import Any

import tomli_w

from aalbot.errors import BadInput, as_bad_input
from aalbot.pages.film import Film
from aalbot.pages.page import Page, number, page_path, write_page
from aalbot.pages.run_plots import run_plots
from aalbot.pages.trees import lay_out
from aalbot.records import Record
from cluster.storage.status import Status
from gp.settings import stream
from robot.roster import Roster
from sim.rules import Arena

_FILMED_ROUNDS = 3


def report(run: str | Path, out: str | Path | None = None) -> Page:
    """Write a page that works offline, by default `report.html` in the run's folder."""
    record = Record(run)
    path = page_path(record.folder / "report.html" if out is None else out)
    champion = record.champion_table()
    texts = {slot: value for slot, value in champion.items() if isinstance(value, str)}
    programs = {slot: (text, lay_out(text)) for slot, text in texts.items() if "(" in text}
    return write_page(
        path,
        "report.html",
        title=record.folder.resolve().name,
        status=record.status,
        facts=_facts(record.status),
        plots=list(run_plots(record)),
        programs=programs,
        modules={slot: text for slot, text in texts.items() if slot not in programs},
        network=tomli_w.dumps({"network": champion["network"]}) if "network" in champion else "",
        settings=tomli_w.dumps(_without_weights(record.config), multiline_strings=True),
        **_replay(record),
    )


def _facts(status: Status) -> dict[str, str]:
    best = status.best
    return {
        "Champion's fitness": f"{number(best.fitness)} ± {number(best.fitness_se, best.fitness)}"
        if best
        else "none yet",
        "Generations": f"{status.generation:,}",
        "Demes": f"{len(status.demes):,}",
        "Rounds": f"{status.rounds:,}",
        "Time": str(datetime.timedelta(seconds=round(status.seconds))),
        "State": status.state,
    }


def _without_weights(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_weights(inner) for key, inner in value.items() if key != "learned"}
    return [*map(_without_weights, value)] if isinstance(value, list) else value


def _replay(record: Record) -> dict[str, str]:
    if not (record.breeds_robots and record.status.best):
        return {"film": "", "note": ""}
    try:
        champion, settings = record.champion(), record.fitness_settings()
    except BadInput as error:
        return {"film": "", "note": str(error)}
    seats = len(settings.opponents) if settings.format == "melee" else 1
    robots = [champion, *settings.robots()[:seats]]
    names = [
        name if isinstance(name, str) else f"opponent {n}" for n, name in enumerate(settings.opponents, 1)
    ]
    # The rounds of a robot that learns cannot be played side by side, and each takes a second or more.
    rounds = 1 if Roster(robots).remembers else _FILMED_ROUNDS
    with as_bad_input():
        film = Film(robots, Arena.parse(settings.arena), stream(record.status.seed, "report"), rounds)
    return {"film": film.packed(["champion", *names[:seats]]), "note": "Fresh rounds, shown as they fell."}
