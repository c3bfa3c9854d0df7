"""HTML pages that work offline: replays, reports, comparisons and experiments."""
