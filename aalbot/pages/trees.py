"""Lays out a program as a tree. It goes by the brackets alone, so it needs no plug-in's words."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_NODES = 500
_LETTER, _PADDING, _GAP, _LEVEL = 7.3, 10, 6, 46


@dataclass
class Node:
    word: str
    y: int
    x: float = 0.0
    span: float = 0.0
    """The width that it takes with all below it."""
    children: list["Node"] = field(default_factory=list)

    @property
    def width(self) -> float:
        return round(len(self.word) * _LETTER + _PADDING)


class Tree(NamedTuple):
    nodes: list[Node]
    width: float
    height: int


def lay_out(program: str) -> Tree | None:
    """None if it is too large to take in."""
    nodes: list[Node] = []
    calls: list[Node] = []
    for bracket, word, closing in re.findall(r"(\(\s*)?([^\s()]+)|(\))", re.sub(";.*", "", program)):
        if closing:
            del calls[-1:]
            continue
        nodes.append(Node(word, len(calls) * _LEVEL))
        if calls:
            calls[-1].children.append(nodes[-1])
        if bracket:
            calls.append(nodes[-1])
    if not 0 < len(nodes) <= MOST_NODES:
        return None

    for node in reversed(nodes):
        node.span = max(node.width + _GAP, sum(child.span for child in node.children))
    nodes[0].x = nodes[0].span / 2
    for node in nodes:
        left = node.x - sum(child.span for child in node.children) / 2
        for child in node.children:
            child.x, left = left + child.span / 2, left + child.span
    for node in reversed(nodes):
        if node.children:
            middle, slack = (node.children[0].x + node.children[-1].x) / 2, (node.span - node.width) / 2
            node.x = min(max(middle, node.x - slack), node.x + slack)
    return Tree(nodes, nodes[0].span, max(node.y for node in nodes) + _LEVEL // 2)
