"""The page of `aalbot battle --replay`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aalbot.pages.film import MOST_ROUNDS, Film
from aalbot.pages.page import write_page
from robot.matches import fight
from robot.roster import Entrant
from sim.results import Rounds
from sim.rules import Arena


def fight_and_film(
    robots: Sequence[Entrant],
    arena: Arena,
    seed: int,
    battles: int,
    rounds: int,
    names: Sequence[str],
    path: Path,
) -> Iterator[Rounds]:
    """Yield what `fight` does, and write the page. Randomness is keyed, so both see the same rounds."""
    filmed = min(rounds, MOST_ROUNDS)
    film, is_whole = Film(robots, arena, seed, filmed), filmed == battles * rounds
    note = "" if is_whole else f"The first {filmed} of {battles * rounds:,} rounds."
    write_page(path, "replay.html", title=" vs ".join(names), seed=seed, film=film.packed(names), note=note)
    yield from film.rounds if is_whole else fight(robots, arena, seed, battles, rounds)
