"""Starts and resumes runs."""

import os
import secrets
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from aalbot import config as configuration
from aalbot.errors import BadInput, as_bad_input
from cluster.launch import submit
from cluster.launch.addresses import Address
from cluster.launch.processes import allowed_cores
from cluster.local import run_locally
from cluster.settings import LIMITS, Config, Order
from cluster.storage.status import Status
from gp import plugins
from sim.rules import RULES_VERSION

Listener = Callable[[Status], None]
_VERSIONS = {"rules": str(RULES_VERSION)}


@plugins.restored_afterwards()
def evolve(
    config: str | Path = "quick",
    *,
    out: str | Path | None = None,
    seed: int | None = None,
    demes: int | None = None,
    generations: int | None = None,
    minutes: float | None = None,
    settings: Mapping[str, Any] | None = None,
    founder: str | Path | None = None,
    resume_if_exists: bool = False,
    local: bool = False,
    address: str | None = None,
    cores: int | None = None,
    detach: bool = False,
    on_status: Listener | None = None,
    on_config: Callable[[Config], None] | None = None,
) -> Status:
    """Run a preset or a configuration file until it ends or, with `detach`, until it is under way.

    `settings` maps dotted keys to values, and `founder` is a robot or a run. The run takes place in this
    process (`local`), on the cluster at `address`, or else on a private Ray with so many `cores`.
    Ctrl-C ends it in good order. How it ended is the `state` of the result.
    """
    if resume_if_exists and out is None:
        raise BadInput("--resume-if-exists needs --out, to know where to look.")
    overrides = {
        **(settings or {}),
        **_given(seed=seed, demes=demes, generations=generations, minutes=minutes),
    }
    loaded, seed_was_drawn = configuration.load(
        config, overrides, secrets.randbelow(10**9), None if founder is None else str(founder)
    )
    if on_config:
        on_config(loaded)
    fresh = Path("runs", f"{Path(config).stem}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")
    order = Order(
        folder=str(fresh if out is None else out),
        config=loaded,
        limits={limit: loaded[limit] for limit in LIMITS if limit in overrides},
        resume_if_exists=resume_if_exists,
        seed_was_drawn=seed_was_drawn,
        versions=_VERSIONS,
    )
    return _carry_out(order, local, address, cores, detach, on_status)


@plugins.restored_afterwards()
def resume(
    run: str | Path,
    *,
    generations: int | None = None,
    minutes: float | None = None,
    local: bool = False,
    address: str | None = None,
    cores: int | None = None,
    detach: bool = False,
    on_status: Listener | None = None,
) -> Status:
    """Go on from the newest intact checkpoint. `generations` is the total; `minutes` count from now."""
    limits = _given(generations=generations, minutes=minutes)
    for limit, value in limits.items():
        if not 0 < value < 2**63:
            raise BadInput(f"--{limit} should be greater than 0, but is {value}.")
    order = Order(folder=str(run), limits=limits, versions=_VERSIONS)
    return _carry_out(order, local, address, cores, detach, on_status)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _carry_out(
    order: Order,
    local: bool,
    address: str | None,
    cores: int | None,
    detach: bool,
    on_status: Listener | None,
) -> Status:
    if local + (address is not None) + (cores is not None) > 1:
        raise BadInput("--local, --address and --cores each say where to run. Give only one of them.")
    if cores is not None and cores < 1:
        raise BadInput(f"--cores should be at least 1, but is {cores}.")
    listener = on_status or (lambda _: None)
    if address is not None:
        return submit.run_on_cluster(order, Address.parse(address), detach, listener)
    order = order.model_copy(update={"folder": os.path.abspath(order.folder)})  # noqa: PTH100 - keeps links
    with as_bad_input():
        if not local:
            return submit.run_on_private_ray(order, cores or allowed_cores(), detach, listener)
        return (submit.run_locally_detached if detach else run_locally)(order, listener)
