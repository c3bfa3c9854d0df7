"""Demes, their controller and the run folder, in one process or on Ray."""
