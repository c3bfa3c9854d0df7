"""NEAT: neat-python breeds the networks, and numpy runs a whole population of them at once."""
