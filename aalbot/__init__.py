"""Evolve Robocode tanks on Ray."""
