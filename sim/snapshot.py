"""A batch of one, in the terms of a trace, so that the two can be compared."""

from typing import Any

import numpy as np

from sim.arrays import select, sort_stably
from sim.events import nearest_first
from sim.scores import Part
from sim.world import World

Record = dict[str, Any]

POSE = ("x", "y", "heading", "gun_heading", "radar_heading", "velocity", "gun_heat")


def robot_record(world: World, seat: int) -> Record:
    tanks = world.tanks
    state = "hit_wall" if seat in world.events.wall_collisions.tank else "active"
    state = "hit_robot" if tanks.rammed[seat] else state
    record: Record = {"state": state if tanks.alive[seat] else "dead"}
    record |= {name: getattr(tanks, name)[seat] for name in POSE}
    record["score"] = list(world.scores.points[:, seat])
    if tanks.alive[seat]:
        amounts = tanks.distance_remaining, tanks.turn_remaining, tanks.gun_remaining, tanks.radar_remaining
        record |= {"energy": tanks.energy[seat], "remaining": [amount[seat] for amount in amounts]}
    return record


def bullet_records(world: World) -> list[Record]:
    """All that flew in the last turn, oldest first. The pool must have been swept before it."""
    bullets, events = world.bullets, world.events
    endings: dict[tuple[int, int], Record] = {}
    for miss in _records(events.misses):
        endings[miss["tank"], miss["bullet"]] = {"state": "hit_wall"}
    for collision in _records(events.bullet_collisions):
        endings[collision["tank"], collision["bullet"]] = {"state": "hit_bullet"}
    for hit in _records(events.hits_dealt):
        endings[hit["tank"], hit["bullet"]] = {"state": "hit_victim", "victim": hit["robot"]}
    records = []
    for row in range(bullets.count):
        owner, number = bullets.owner[row], bullets.number[row]
        flight = {"state": "moving", "x": bullets.head[0, row], "y": bullets.head[1, row]}
        record = {"owner": owner, "id": number, "heading": bullets.heading[row], "power": bullets.power[row]}
        records.append(record | endings.get((owner, number), flight))
    return records


def event_records(world: World, seat: int) -> list[Record]:
    """A seat's events in the order of delivery."""
    events = world.events
    rams, scans = events.robot_collisions, events.scans
    receiver, scan_order = sort_stably(scans.tank, world.tanks.seats)
    nearest_first(receiver, scan_order, 0, scans.distance)
    tables = {
        "robot_death": events.robot_deaths,
        "bullet_missed": events.misses,
        "bullet_hit_bullet": events.bullet_collisions,
        "bullet_hit": events.hits_dealt,
        "hit_robot": select(rams, np.argsort(rams.my_fault == 0, kind="stable")),
        "hit_wall": events.wall_collisions,
        "hit_by_bullet": events.hits_taken,
        "scanned_robot": select(scans, scan_order),
    }
    records: list[Record] = []
    if world.decided.size:
        records += [{"type": "round_ended"}, *[{"type": "win"}] * bool(world.tanks.alive[seat])]
    for kind, table in tables.items():
        records += [{"type": kind, **record} for record in _records(table) if record.pop("tank") == seat]
    for record in records:
        if record["type"] == "bullet_hit":
            del record["power"]
    return records + [{"type": "death"}] * (seat in events.died)


def score_record(world: World, seat: int) -> Record:
    points, place = world.scores.points[:, seat], world.scores.outlived_by[seat]
    placings = {name: int(place == rank) for rank, name in enumerate(("firsts", "seconds", "thirds"))}
    return {part.name.lower(): points[part] for part in Part} | {"score": points.sum()} | placings


def _records(table: Any) -> list[Record]:
    names = ["robot" if name == "other" else name for name in table._fields]
    return [dict(zip(names, row, strict=True)) for row in zip(*(c.tolist() for c in table), strict=True)]
