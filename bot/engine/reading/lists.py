"""What lists of heaps and of takes have in common: their items, their numbers and their dots."""

import re
from collections.abc import Iterator, Sequence

from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.tokens import Tokens, pattern

# The dots of `1, 2, ..., 10`, with the comma after them. Two dots count if commas surround them.
DOTS = "(?: DOTS | (?<= COMMA) TO (?= COMMA)) [COMMA AND OR]*"

_LONGEST = 1000
_NEGATIVE = pattern("NEGATIVE")
# An item that begins with one of these is refused for what comes after it.
_GOOD_BEGINNING = pattern(
    "(?: HEAP? LETTER | HEAP NUMBER) [COLON HOLDS] (?= .) | UP_TO (?! NUMBER | $)"
)


def short_tokens(text: str, field: Field) -> Tokens:
    """Split text that is read on the event loop, refusing thousands of characters unread."""
    text = " ".join(text.split())
    if len(text) > _LONGEST and not text.isdecimal():
        raise NotationError(field, Problem.TOO_LONG, text)
    return Tokens(text)


def number_up_to(largest: int, tokens: Tokens, at: int, field: Field) -> int:
    if tokens.number(at) > largest:
        raise NotationError(field, Problem.TOO_LARGE, tokens[at], largest)
    return tokens.number(at)


def why_not_a_number(tokens: Tokens, at: int) -> Problem:
    return Problem.NEGATIVE if tokens.match(_NEGATIVE, at) else Problem.UNREADABLE


def items(tokens: Tokens, at: int, item: re.Pattern[str], field: Field) -> Iterator[re.Match[str]]:
    """Yield every item from `at` to the end of the text, and refuse anything else there."""
    while at < len(tokens):
        found = tokens.match(item, at)
        if not found:
            at = tokens.skip(_GOOD_BEGINNING, at)
            raise NotationError(field, why_not_a_number(tokens, at), tokens.word(at))
        yield found
        at = found.end()


def fills_dots(whole: Sequence[int], first: list[int], last: list[int]) -> bool:
    """Say whether `whole` could be the list that was typed as `first, ..., last`."""
    ends = list(whole[: len(first)]), list(whole[-len(last) :])
    return len(whole) >= len(first) + len(last) and ends == (first, last)


def even_steps(first: list[int], last: list[int]) -> range | None:
    """Fill in the dots of `first, ..., last` with equal steps, by default of 1, if those fit.

    >>> list(even_steps([1, 3], [9]))
    [1, 3, 5, 7, 9]
    """
    step = first[1] - first[0] if len(first) > 1 else 1
    whole = range(first[0], last[-1] + step, step) if step else range(0)
    return whole if fills_dots(whole, first, last) else None
