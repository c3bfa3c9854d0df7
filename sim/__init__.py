"""Robocode 1.9.3.9 over a batch of battles, and the link to the real engine."""
