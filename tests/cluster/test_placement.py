from collections import Counter

from cluster.placement import share_out


def test_demes_are_shared_in_proportion_to_cores():
    assert Counter(share_out([None] * 12, {"a": 1, "b": 2, "c": 3})) == {"a": 2, "b": 4, "c": 6}


def test_a_new_node_takes_its_share_and_no_other_deme_moves():
    assert share_out(["a", "b", "a", "b", "a", "b"], {"a": 2, "b": 2, "c": 2}) == [
        "a",
        "b",
        "a",
        "b",
        "c",
        "c",
    ]


def test_only_a_lost_nodes_demes_move():
    assert share_out(["a", "b", "c", "b"], {"a": 1, "c": 1}) == ["a", "a", "c", "c"]


def test_no_deme_moves_for_nothing():
    assert share_out(["b", "c", "c"], {"a": 1, "b": 1, "c": 1}) == ["b", "c", "a"]
    assert share_out(["b"], {"a": 1, "b": 1}) == ["b"]


def test_without_nodes_demes_wait():
    assert share_out(["a", None], {}) == [None, None]
