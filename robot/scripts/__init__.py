"""Robots written as Robocode's samples are: blocking calls and nested event handlers, run in a batch."""
