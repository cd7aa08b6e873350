"""A position as the numbers that paste into a command."""

from collections.abc import Sequence

_MOST_NUMBERS = 40  # A position has more only in a typed game whose moves keep splitting rows.


def spaced(heaps: Sequence[int]) -> str:
    """Heaps in the form that pastes into a command."""
    return " ".join(map(str, heaps[:_MOST_NUMBERS])) + " …" * (len(heaps) > _MOST_NUMBERS)


def span(heaps: Sequence[int]) -> str:
    return f"`{spaced(heaps)}`"
