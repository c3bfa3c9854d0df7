"""The fast formulas against plain ones."""

import math

import numpy as np
import pytest

from sim.arctangent import compass_direction
from sim.arrays import one_per_group, sort_stably
from sim.events import nearest_first
from sim.geometry import beam_meets_box
from sim.order import in_passes
from sim.sines import sin_and_cos


def test_compass_direction_is_the_arc_tangent():
    east, north = np.random.default_rng(1).normal(0, 300, (2, 5000))
    east[:3], north[:3] = [0, 5, 0], [-4, 0, 0]
    np.testing.assert_allclose(compass_direction(east, north), np.arctan2(east, north), atol=1e-15, rtol=0)


def test_tabled_sines_seldom_differ_from_the_librarys_and_then_in_the_last_bit():
    headings = np.random.default_rng(1).uniform(0, math.tau, 20_000)
    headings[:5] = np.arange(5) * math.pi / 2
    exact = np.array([np.sin(headings), np.cos(headings)])
    np.testing.assert_allclose(sin_and_cos(headings), exact, atol=1.2e-16, rtol=0)
    assert (sin_and_cos(headings) != exact).mean() < 0.01


def test_a_beam_meets_a_box_if_it_holds_a_point_of_its_outline():
    rng, count = np.random.default_rng(4), 4000
    direction, distance = rng.uniform(0, math.tau, count), rng.choice([70, 300, 1200], count)
    corner = (distance + rng.uniform(-25, 25, count)) * np.array([np.sin(direction), np.cos(direction)]) - 18
    middle = direction + rng.normal(0, 40 / distance) + math.pi * (rng.random(count) < 0.2)
    half_width = rng.choice([0, 0.02, 0.6], count)

    side, ends = np.linspace(0, 36, 145), np.repeat([0, 36], 145)
    outline = np.concatenate([[np.tile(side, 2), ends], [ends, np.tile(side, 2)]], axis=1)
    x, y = corner[:, None] + outline[:, :, None]
    reach, off = np.hypot(x, y), np.abs((np.arctan2(x, y) - middle + math.pi) % math.tau - math.pi)
    outside = np.maximum((off - half_width) * reach, reach - 1200).min(axis=0)

    meets = beam_meets_box(middle - half_width, middle + half_width, corner)
    assert meets[outside <= 0].all()
    assert not meets[outside > 0.3].any()
    assert 0.2 < meets.mean() < 0.8


@pytest.mark.parametrize("limit", [5, 2**30])
def test_sorting_is_stable(limit):
    values = np.random.default_rng(1).integers(5, size=1000) * (limit // 5)
    ordered, places = sort_stably(values, limit)
    assert places.tolist() == values.argsort(kind="stable").tolist()
    assert ordered.tolist() == sorted(values)


def test_nearer_scans_come_first_but_after_other_events():
    queue, order = np.array([0, 0, 0, 0, 0, 1, 1]), np.array([0, 1, 2, 3, 4, 5, 6])
    nearest_first(queue, order, 1, np.array([900, 400, 300, 200, 100, 50.5, 50]))
    assert order.tolist() == [0, 4, 3, 2, 1, 5, 6]


def test_passes_take_one_item_of_each_group():
    passes = one_per_group(np.array([2, 2, 2, 5, 7, 7]))
    assert [positions.tolist() for positions in passes] == [[0, 3, 4], [1, 5], [2]]


def test_a_battles_items_take_their_passes_by_rank():
    passes = in_passes(np.array([7, 2, 5, 2, 7, 2]), lambda rivals: [-rivals])
    assert [sorted(places) for places in passes] == [[2, 4, 5], [0, 3], [1]]
