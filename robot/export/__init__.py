"""Turns a robot of programs or a network into Java that runs in any Robocode."""
