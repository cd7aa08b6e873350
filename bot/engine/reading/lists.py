"""What lists of heaps and of takes have in common: their items, their numbers and their dots."""

import re
from collections.abc import Iterator, Sequence

from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.take_rules import TakeRule, counts_under

# The rules whose takes are one fixed sequence, as the squares are.
SEQUENCES = [rule for rule in TakeRule if not rule.depends_on_heap]

_LONGEST = 1000
_END = "STONES? (?: [COMMA AND OR] | CLOSE? DOT $)* $"
# With only two numbers, a dash could mean a range.
_DASHED = pattern(f"NUMBER (?: DASH NUMBER){{2,}} {_END}")
_DOTS = pattern("DOTS | (?<= COMMA) TO (?= COMMA)")  # Two dots count if commas surround them.
_NUMBERS = "(?: NUMBER STONES? [COMMA AND OR PLUS]*)"
_DOTTED = pattern(f"(?P<first> {_NUMBERS}+) [DOTS TO] [COMMA AND OR PLUS]* {_NUMBERS}+ {_END}")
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


def short_list(tokens: Tokens, at: int, largest: int, field: Field) -> Sequence[int]:
    """Spell out a list such as `3-4-5` or `1, 3, ..., 9`. Any other list gives nothing."""
    if not (tokens.match(_DASHED, at) or tokens.search(_DOTS)):
        return ()
    numbers = [number_up_to(largest, tokens, n, field) for n in tokens.numbers(at, len(tokens))]
    if tokens.match(_DASHED, at):
        return numbers
    dotted = tokens.match(_DOTTED, at)
    gap = len(tokens.numbers(*dotted.span("first"))) if dotted else len(numbers)
    whole = fill_dots(numbers[:gap], numbers[gap:])
    if not whole:
        raise NotationError(field, Problem.DOTS, tokens.text)
    return whole


def fill_dots(first: list[int], last: list[int]) -> Sequence[int]:
    """Fill in the dots of `first, ..., last`, or give nothing unless just one pattern fits.

    >>> fill_dots([1, 3], [9]), fill_dots([1, 2, 4], [16]), fill_dots([1, 4], [25])
    ((1, 3, 5, 7, 9), (1, 2, 4, 8, 16), ())
    """
    step = first[1] - first[0] if len(first) > 1 else 1
    if not last or not step:
        return ()
    even = tuple(range(first[0], last[-1] + step, step))
    patterns = [even, *(tuple(counts_under(rule, last[-1])) for rule in SEQUENCES)]
    fitting = {
        whole
        for whole in patterns
        if len(whole) >= len(first + last)
        and [*whole[: len(first)], *whole[-len(last) :]] == first + last
    }
    if step == 1 and even in fitting:  # `1, 2, ..., 8` could be powers of 2, but never is.
        return even
    return fitting.pop() if len(fitting) == 1 and len(first) > 1 else ()
