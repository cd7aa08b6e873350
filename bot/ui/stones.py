"""Heaps of stones in text and emoji."""

from math import ceil

from bot.engine.position import Position, letter
from bot.ui.language import _
from bot.ui.takes import brief_name

MOST_STONES = 7  # A row of more emoji than this wraps on a phone, so bigger heaps use dots.
MOST_SEGMENTS = 30  # Nobody counts more dots than this, so bigger heaps use bars.
BAR_LENGTH = 8


def heap_rows(position: Position, scale: int = 0) -> str:
    """Draw each heap on a line. In a sum of games, the heap's takes follow it.

    If any heap is too big to count, all are drawn as bars, and a full bar is `scale` stones.
    """
    largest, rules = max(position.heaps), position.rules
    scale, digits, rows = max(scale, largest), len(str(largest)), []
    stone = "🪨" if largest <= MOST_STONES and not rules.is_sum else "●"
    for heap, size in enumerate(position.heaps):
        if size == 0:
            drawn = _("empty")
        elif largest > MOST_SEGMENTS:
            drawn = "━" * ceil(size * BAR_LENGTH / scale)
        else:
            drawn = " ".join([stone * min(5, size - counted) for counted in range(0, size, 5)])
        if size and rules.is_sum:
            drawn += f" · **{brief_name(rules.takes_for(heap))}**"
        rows.append(f"`{letter(heap)} {str(size).rjust(digits)}` {drawn}")
    return "\n".join(rows)
