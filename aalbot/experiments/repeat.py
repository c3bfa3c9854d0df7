"""Repeats chapters, keeps their measurements, and sets them beside the report's figures in one page."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aalbot.errors import BadInput
from aalbot.experiments import evolution, selection, targeting
from aalbot.experiments.chapter import Findings, Measurements, Trial
from aalbot.pages.page import Page, page_path, save, write_page

_CHAPTERS = {11: targeting, 12: selection, 13: evolution}


@dataclass(frozen=True)
class Repetition:
    page: Page
    chapters: dict[int, Findings]


def repeat_experiments(
    out: str | Path = "experiments",
    *,
    chapters: Sequence[int] = (),
    seed: int = 1,
    brief: bool = False,
    progress: Callable[[int, str], object] = lambda chapter, news: None,
) -> Repetition:
    """All chapters, unless some are named. What the folder `out` holds already is kept, and not repeated."""
    if not set(chapters) <= _CHAPTERS.keys() or not 0 <= seed < 2**63:
        raise BadInput("The chapters are 11, 12 and 13, and the seed is a whole number from 0 up.")
    folder, terms = Path(out), {"seed": seed, "brief": brief}
    page, files = page_path(folder / "index.html"), {n: folder / f"chapter-{n}.json" for n in _CHAPTERS}
    measured = {number: _saved(path, terms) for number, path in files.items() if path.exists()}
    for number in chapters or _CHAPTERS:
        if number not in measured:
            measured[number] = _CHAPTERS[number].measure(
                Trial(folder, seed, brief, partial(progress, number))
            )
            save(files[number], json.dumps({"terms": terms, "measured": measured[number]}).encode())
    findings = {number: _CHAPTERS[number].present(measured[number]) for number in sorted(measured)}
    title = "The Aalborg report's experiments, repeated"
    return Repetition(write_page(page, "experiments.html", title=title, chapters=findings, **terms), findings)


def _saved(path: Path, terms: dict[str, int]) -> Measurements:
    try:
        saved = json.loads(path.read_bytes())
        if saved["terms"] == terms:
            return saved["measured"]
    except (OSError, ValueError, KeyError, TypeError):
        raise BadInput(f"{path} is damaged, or not one of Aalbot's. Choose another --out.") from None
    raise BadInput(f"{path} was measured with another --seed or --brief. Choose another --out.")
