"""Runs that cost next to nothing."""

import shutil

import numpy as np

import aalbot
from cluster.storage.tables import to_csv

MARKUP = "<img src=x onerror=alert(1)><b>&amp;\"'{{7}}"
TINY = {
    "breeding.population": 4,
    "fitness.opponents": "RamFire",
    "fitness.battles": 1,
    "fitness.validation_battles": 2,
    "fitness.report_battles": 2,
}
"""A RamFire ends a duel quickly."""


def tiny_run(folder, config="quick", seed=1, demes=1, generations=1, **settings):
    options = {"seed": seed, "demes": demes, "generations": generations, "settings": TINY | settings}
    status = aalbot.evolve(config, out=folder, local=True, **options)
    assert status.state == "finished", status.error
    return folder


def enlarged(run, folder, generations, demes):
    """A copy of a run, with the logs of a far longer one. The noise is the worst case for a plot's size."""
    shutil.copytree(run, folder)
    status, noise = aalbot.status(run), np.random.default_rng(0).normal
    places = [status.demes[0].model_copy(update={"id": deme}) for deme in range(demes)]
    status = status.model_copy(update={"generation": generations, "demes": places})
    (folder / "status.json").write_text(status.model_dump_json())

    steps = [(g, deme) for g in range(1, generations + 1) for deme in range(demes)]
    program = "(+ x " * 100 + "x" + ")" * 100
    logs = {
        "history": [
            (g, d, 4000, 3 * 10**6, noise(700, 20), noise(300 + g**0.8, 20), 30, noise(30, 3), program)
            for g, d in steps
        ],
        "migrations": [(g, g + 2, deme, (deme + 1) % demes, 12) for g, deme in steps],
        "progress": [(g, noise(4.0 * g, 0.5), 500 + g**0.7, 9.0) for g in range(1, generations + 1)],
    }
    for name, rows in logs.items():
        header = (run / f"{name}.csv").read_text().partition("\n")[0].split(",")
        (folder / f"{name}.csv").write_bytes(to_csv([header, *rows]))
    return folder
