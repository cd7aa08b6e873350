"""Heaps of stones in text and emoji."""

from math import ceil

from bot.engine.position import Position, letter
from bot.language import _
from bot.ui.takes import brief_name

MOST_STONES = 7  # A row of more emoji than this wraps on a phone, so bigger heaps use dots.
MOST_SEGMENTS = 30  # Nobody counts more dots than this, so bigger heaps use bars.
BAR_LENGTH = 8


def heap_rows(position: Position, scale: int) -> str:
    """Draw each heap on a line. In a sum of games, its takes stand before its stones.

    If any heap is too big to count, all are drawn as bars, and a full bar is `scale` stones.
    """
    largest, rules = max(position.heaps), position.rules
    scale, digits, rows = max(scale, largest), len(str(largest)), []
    # In a sum the takes use up some of the line, so its stones are the narrowest.
    stone = "•" if rules.is_sum else "🪨" if scale <= MOST_STONES else "●"
    for heap, size in enumerate(position.heaps):
        if size == 0:
            drawn = _("empty")
        elif largest > MOST_SEGMENTS:
            drawn = "━" * ceil(size * BAR_LENGTH / scale)
        else:
            drawn = " ".join([stone * min(5, size - counted) for counted in range(0, size, 5)])
        if size and rules.is_sum:
            drawn = (
                _("(take {takes})").format(takes=brief_name(rules.takes_for(heap))) + f" {drawn}"
            )
        rows.append(f"`{letter(heap)} {str(size).rjust(digits)}` {drawn}")
    return "\n".join(rows)


def listed_sizes(position: Position) -> str:
    """Give each heap's letter and size on one line, for a position that is too big to draw."""
    rules, each = position.rules, []
    for heap, size in enumerate(position.heaps):
        takes = f" ({brief_name(rules.takes_for(heap))})" if rules.is_sum else ""
        each.append(f"**{letter(heap)}**\xa0{size}{takes}")
    return " · ".join(each)
