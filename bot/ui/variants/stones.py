"""Heaps of stones in text and emoji."""

from math import ceil

from bot.nim.position import Position, letter
from bot.ui.language import _

MOST_STONES = 7  # more emoji than this wrap on a phone
MOST_SEGMENTS = 30
BAR_LENGTH = 8


def heap_rows(position: Position, scale: int = 0) -> str:
    """One line a heap. If any is big, all are bars, a full one standing for `scale` stones."""
    largest = max(position.heaps)
    scale = max(scale, largest)

    def drawn(size: int) -> str:
        if size == 0:
            return _("empty")
        if largest > MOST_SEGMENTS:
            return "━" * ceil(size * BAR_LENGTH / scale)  # solid, so that nobody counts it
        stone = "🪨" if largest <= MOST_STONES else "●"
        return " ".join(stone * min(5, size - counted) for counted in range(0, size, 5))

    return "\n".join(
        f"`{letter(heap)} {size:>{len(str(largest))}}` {drawn(size)}"
        for heap, size in enumerate(position.heaps)
    )
