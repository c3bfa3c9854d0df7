"""Novelty search: rewards behaving unlike the rest of the generation, and unlike an archive of the past."""

import numpy as np
from pydantic import Field

from gp.settings import Settings
from gp.task import Plain

_PAIRS_AT_ONCE = 2**20


class NoveltySettings(Settings):
    weight: float = Field(0.0, ge=0, le=1, description="0 selects by fitness alone, and 1 by novelty alone")
    neighbours: int = Field(15, ge=1, le=1000, description="novelty is the mean distance to so many nearest")
    archive: int = Field(500, ge=0, le=10_000, description="behaviours remembered; the oldest leave first")
    archived: int = Field(3, ge=0, le=1000, description="of each generation's most novel enter the archive")


def novelty(behaviour: np.ndarray, archive: np.ndarray, neighbours: int) -> np.ndarray:
    """From shapes [genome, trait] and [entry, trait] to shape [genome]."""
    known = np.concatenate([behaviour, archive])
    count = min(neighbours, len(known) - 1)
    parts = []
    for part in np.array_split(behaviour, -(-len(behaviour) * len(known) // _PAIRS_AT_ONCE)):
        distances = np.linalg.norm(part[:, None] - known, axis=2)
        # The nearest of all is the genome itself, at no distance.
        parts.append(np.sort(distances, axis=1)[:, : count + 1].sum(axis=1) / max(count, 1))
    return np.concatenate(parts)


def blend(
    fitness: np.ndarray, behaviour: np.ndarray, archive: Plain, settings: NoveltySettings
) -> tuple[np.ndarray, Plain]:
    """What to select by, shape [genome], and the next archive. The first archive is None.

    Novelty is stretched over the range of the fitness, so the weight means the same for any measure.
    """
    past = np.reshape(archive or (), (-1, behaviour.shape[1]))
    novel = novelty(behaviour, past, settings.neighbours)
    stretched = fitness.min() + (np.ptp(fitness) or 1.0) * (novel - novel.min()) / (np.ptp(novel) or 1.0)
    entries = np.concatenate([past, behaviour[np.argsort(-novel, kind="stable")[: settings.archived]]])
    kept = entries[max(len(entries) - settings.archive, 0) :]
    return (1 - settings.weight) * fitness + settings.weight * stretched, kept.tolist()
