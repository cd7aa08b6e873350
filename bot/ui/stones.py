"""Heaps of stones in text and emoji, and the words of any game that is played with them."""

from math import ceil

from bot.engine.position import AnyMove, Position, letter
from bot.engine.reading.move_forms import playable_heaps
from bot.language import _, ngettext
from bot.ui import words
from bot.ui.presenter import Presenter
from bot.ui.takes import brief_name

MOST_STONES = 7  # A row of more emoji than this wraps on a phone, so bigger heaps use dots.
MOST_SEGMENTS = 30  # Nobody counts more dots than this, so bigger heaps use bars.
BAR_LENGTH = 8


def _heap_rows(position: Position, scale: int) -> str:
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
            takes = _("(take {takes})").format(takes=brief_name(rules.takes_for(heap)))
            drawn = f"{takes} {drawn}"
        rows.append(f"`{letter(heap)} {str(size).rjust(digits)}` {drawn}")
    return "\n".join(rows)


def listed_sizes(position: Position) -> str:
    """Give each heap's letter and size on one line, for a position that is too big to draw."""
    rules, each = position.rules, []
    for heap, size in enumerate(position.heaps):
        takes = f" ({brief_name(rules.takes_for(heap))})" if rules.is_sum else ""
        each.append(f"**{letter(heap)}**\xa0{size}{takes}")
    return " · ".join(each)


class StonesPresenter(Presenter):
    """A game whose moves take stones from heaps."""

    def rows(self, position: Position, start: Position) -> str:
        return _heap_rows(position, scale=max(start.heaps))

    def label(self, move: AnyMove) -> str:
        return _("Take {move}").format(move=words.spoken(move))

    def menu_title(self, position: Position, heap: int) -> str:
        return _("Take from {heap} ({size})").format(heap=letter(heap), size=position.heaps[heap])

    def played(self, player: str, move: AnyMove) -> str:
        text = _("you took {move}") if isinstance(player, words.You) else _("{player} took {move}")
        return text.format(player=player, move=words.spoken(move))

    def suggestions(self, position: Position) -> dict[str, str]:
        def label(heap: int, size: int) -> str:
            text = ngettext("{heap} ({size} stone)", "{heap} ({size} stones)", size)
            return text.format(heap=letter(heap), size=size)

        return {letter(h): label(h, position.heaps[h]) for h in playable_heaps(position)}

    def choices(self, position: Position) -> str:
        """The heaps that can be taken from, for the middle of a sentence."""
        each = (f"{letter(heap)} ({position.heaps[heap]})" for heap in playable_heaps(position))
        return words.listing(each, "or")

    def which_heap(self, position: Position) -> str:
        return _("Which heap? Add `heap` and choose {heaps}.").format(heaps=self.choices(position))

    def wrong_count(self, stones: int, heap: int, size: int) -> str:
        """Why so many stones cannot be taken from a heap of this size."""
        if stones < 1:
            return _("A move takes at least one stone.")
        if stones <= size:
            return _("This game does not allow taking {stones}.").format(stones=stones)
        text = ngettext(
            "Heap {heap} has only {size} stone.", "Heap {heap} has only {size} stones.", size
        )
        return text.format(heap=letter(heap), size=size)

    def where(self, position: Position, move: AnyMove) -> str:
        return _("Take from heap {heap}.").format(heap=letter(move.heap))
