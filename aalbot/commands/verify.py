"""`aalbot verify`."""

import json

import click
from tqdm import tqdm

from aalbot.traces import verify


@click.command("verify")
@click.argument("traces", metavar="TRACE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(traces: tuple[str, ...], as_json: bool) -> None:
    """Replay rounds recorded from real Robocode, and name the first turn and field that differ.

    \b
    Example:
      aalbot verify tests/traces/brawl-shuffled.jsonl.gz
    """
    results = []
    for path in tqdm(traces, unit=" traces", delay=1, leave=False, disable=None):
        mismatch = verify(path)
        results.append({"trace": path, "followed": not mismatch, **(mismatch._asdict() if mismatch else {})})
        if not as_json:
            tqdm.write(f"{path}: {mismatch or 'followed'}")
    followed = all(result["followed"] for result in results)
    if as_json:
        click.echo(json.dumps({"followed": followed, "traces": results}, default=lambda value: value.item()))
    click.get_current_context().exit(0 if followed else 1)
