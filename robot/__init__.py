"""Everything that drives a tank."""
