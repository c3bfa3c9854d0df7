"""Runs battles in real Robocode, with our controllers in any of the seats."""
