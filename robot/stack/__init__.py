"""The frame of our own robot: world state, layers of modules, wishes and the arbitrator."""
