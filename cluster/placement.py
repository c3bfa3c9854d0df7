"""Shares demes out among nodes in proportion to their cores, and moves as few as it can."""

from collections import Counter
from collections.abc import Mapping, Sequence


def share_out(homes: Sequence[str | None], cores: Mapping[str, int]) -> list[str | None]:
    """Each deme's new node, given its present one. Of nodes that tie, the first in `cores` wins."""
    if not cores:
        return [None] * len(homes)
    present = Counter(homes)
    quota = dict.fromkeys(cores, 0)
    for _ in homes:
        quota[
            min(cores, key=lambda node: ((quota[node] + 1) / cores[node], quota[node] >= present[node]))
        ] += 1

    staying: list[str | None] = []
    for home in homes:
        stays = home is not None and quota.get(home, 0) > 0
        if home is not None and stays:
            quota[home] -= 1
        staying.append(home if stays else None)
    vacancies = Counter(quota).elements()
    return [home or next(vacancies) for home in staying]


def idle_cores_note(cores: int, demes: int) -> str | None:
    if cores <= demes:
        return None
    return f"{cores - demes} of {cores} cores stay idle, as a deme uses one; --demes {cores} would use all"
