"""Heaps of stones in text and emoji."""

from math import ceil

from bot.engine.position import Position, letter
from bot.ui.language import _

MOST_STONES = 7  # more emoji than this wrap on a phone
MOST_SEGMENTS = 30
BAR_LENGTH = 8


def heap_rows(position: Position, scale: int = 0) -> str:
    """One line a heap. If any is big, all are bars, a full one standing for `scale` stones."""
    largest = max(position.heaps)
    scale, digits, rows = max(scale, largest), len(str(largest)), []
    stone = "🪨" if largest <= MOST_STONES else "●"
    for heap, size in enumerate(position.heaps):
        if size == 0:
            drawn = _("empty")
        elif largest > MOST_SEGMENTS:
            drawn = "━" * ceil(size * BAR_LENGTH / scale)  # solid, so that nobody counts it
        else:
            drawn = " ".join([stone * min(5, size - counted) for counted in range(0, size, 5)])
        rows.append(f"`{letter(heap)} {str(size).rjust(digits)}` {drawn}")
    return "\n".join(rows)
