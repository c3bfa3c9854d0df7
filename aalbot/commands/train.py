"""`aalbot train`."""

import json
import secrets
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from aalbot.commands import options
from aalbot.saving import check_can_save, save_robot
from aalbot.training import OPPONENTS, train
from robot.files import design_text


@click.command("train")
@click.argument("robot")
@click.option("--save", metavar="FILE", required=True, type=Path, help="Write the trained robot here.")
@click.option(
    "--against",
    metavar="ROBOT",
    multiple=True,
    help=f"An opponent; repeat it for more.  [default: {', '.join(OPPONENTS)}]",
)
@click.option(
    "--enemies",
    type=int,
    multiple=True,
    help="How many opponents a battle draws. If repeated, the epochs take turns.  [default: 3, or all]",
)
@click.option("--epochs", default=30, show_default=True, help="Batches of battles.")
@click.option("--battles", default=500, show_default=True, help="Battles in an epoch.")
@click.option("--arena", metavar="WxH", default="800x600", show_default=True)
@click.option(
    "--smoothing", default=300.0, show_default=True, help="Visits that a Q-value's neighbours count as."
)
@click.option("--fresh", is_flag=True, help="Start from nothing, not from what the robot already knows.")
@click.option("--seed", type=int, help="Fixes the result. One is drawn if left out.")
@options.plugin
@options.as_json
def command(robot: str, save: Path, seed: int | None, as_json: bool, **settings: Any) -> None:
    """Learn a robot's Q-table and its nets' starting weights.

    \b
    Example:
      aalbot train aalbot --save trained.toml --against Walls --against Crazy
    """
    check_can_save(save)
    seed = secrets.randbelow(2**31) if seed is None else seed
    shares: list[float] = []
    with tqdm(total=settings["epochs"], unit=" epochs", desc=f"seed {seed}", delay=0.5, leave=False) as bar:

        def note(share: float) -> None:
            shares.append(share)
            bar.set_postfix(share=f"{share:.3f}", refresh=False)
            bar.update()

        design = train(robot, seed=seed, progress=note, **settings)
    save_robot(design_text(design), save)
    summary = (
        f"Share {shares[0]:.3f} in the first epoch and {shares[-1]:.3f} in the last, seed {seed}. "
        f"Saved to {save}"
    )
    click.echo(json.dumps({"file": str(save), "seed": seed, "shares": shares}) if as_json else summary)
