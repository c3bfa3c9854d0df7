"""Hints for a misspelt name."""

import difflib
from collections.abc import Collection, Mapping


def did_you_mean(word: str, known: Collection[str], cutoff: float = 0.6) -> str:
    """Empty if no name is close. A mapping leads from each spelling to the name to suggest."""
    close = difflib.get_close_matches(word[:100], known, n=1, cutoff=cutoff)
    if not close:
        return ""
    return f'Did you mean "{known[close[0]] if isinstance(known, Mapping) else close[0]}"?'
