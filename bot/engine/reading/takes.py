"""Reading the takes of one heap, or those that all heaps share."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.lists import DOTS, even_steps, fills_dots, items, number_up_to, short_tokens
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.take_rules import TakeRule, counts_under
from bot.engine.takes import ANY, Takes

LARGEST_TAKE = 25

_SEPARATORS = "(?: [COMMA AND OR] | CLOSE? DOT $)*"
_OPENING = pattern(
    "[TAKE TOOK]? COLON? OPEN? (?: FROM (?= NUMBER [TO UP_TO DASH LETTER] | [^ NUMBER]))? COMMA*"
)
_CHAIN = pattern(f"NUMBER (?: [DASH TO] NUMBER){{2,}} {_SEPARATORS} $")  # 1-3-4
_BOUNDS = [
    pattern("(?P<low> NUMBER)? [UP_TO TO] COLON? (?P<high> NUMBER) STONES? DOT? $"),
    pattern("BETWEEN (?P<low> NUMBER) AND (?P<high> NUMBER) STONES? DOT? $"),
]
_RANGE = pattern(f"(?P<low> NUMBER) (?: [DASH TO] (?P<high> NUMBER))? STONES? {_SEPARATORS}")
_DOTTED = pattern(
    f"(?P<first> (?: NUMBER COMMA?)+) {DOTS} (?P<last> (?: NUMBER [COMMA AND OR]*)*)"
    f"STONES? {_SEPARATORS} $"
)
_HAS_DOTS = pattern(DOTS)
_SEQUENCES = [rule for rule in TakeRule if not rule.depends_on_heap]


def folded(name: str) -> str:
    """Strip a name of its case, accents, spaces and hyphens, and of what encloses it."""
    plain = unicodedata.normalize("NFD", name.casefold())
    return re.sub(r"""[\u0300-\u036f\s(){}\[\],:"'“”‘’]|(?<=\w)-|\.$""", "", plain)


_NAMED = {folded(rule): Takes(rule=rule) for rule in TakeRule} | {"any": ANY}


def learn_takes_names(takes: Takes, names: Iterable[str]) -> None:
    _NAMED.update(dict.fromkeys(map(folded, names), takes))


def parse_takes(text: str) -> Takes:
    """Read takes such as `1-3`, `up to 3`, `1 3 4`, `{1, 2, ..., 10}`, `squares` or `any`."""
    tokens = short_tokens(text, Field.TAKES)
    at = tokens.skip(_OPENING, 0)
    if at == len(tokens):
        raise NotationError(Field.TAKES, Problem.EMPTY)
    for name in tokens.text, tokens.quote(at, len(tokens)):
        if folded(name) in _NAMED:
            return _NAMED[folded(name)]
    if not tokens.search(_HAS_DOTS):
        return _listed(tokens, _ranges(tokens, at))
    dotted = tokens.match(_DOTTED, at)
    if not dotted:
        raise NotationError(Field.TAKES, Problem.DOTS, tokens.text)
    first = [tokens.number(each) for each in tokens.numbers(*dotted.span("first"))]
    if not dotted["last"]:
        return _endless(tokens, first)
    last = [_take(tokens, each) for each in tokens.numbers(*dotted.span("last"))]
    return _listed(tokens, [_filled_in(tokens, first, last)])


def _take(tokens: Tokens, at: int) -> int:
    return number_up_to(LARGEST_TAKE, tokens, at, Field.TAKES)


def _ranges(tokens: Tokens, at: int) -> list[Sequence[int]]:
    """Read each item of a list as the numbers that it stands for."""
    if tokens.match(_CHAIN, at):
        return [[_take(tokens, each)] for each in tokens.numbers(at, len(tokens))]
    bounds = [found for form in _BOUNDS if (found := tokens.match(form, at))]
    ranges: list[Sequence[int]] = []
    for item in bounds or items(tokens, at, _RANGE, Field.TAKES):
        high = _take(tokens, item.start("high" if item["high"] else "low"))
        low = _take(tokens, item.start("low")) if item["low"] else min(1, high)
        if low > high:
            text = tokens.quote(item.start(), item.end("high"))
            raise NotationError(Field.TAKES, Problem.BACKWARDS, text)
        ranges.append(range(low, high + 1))
    return ranges


def _listed(tokens: Tokens, ranges: list[Sequence[int]]) -> Takes:
    """Join the items of a list. If they overlap, they were probably meant for different heaps."""
    takes: list[int] = []
    for item in ranges:
        if list(item) != takes[-1:]:  # A number typed twice running is only a slip.
            takes += item
    if 0 in takes:
        raise NotationError(Field.TAKES, Problem.ZERO_TAKE, tokens.text)
    if len(set(takes)) < len(takes):
        raise NotationError(Field.TAKES, Problem.OVERLAP, tokens.text)
    return Takes(tuple(sorted(takes)))


def _filled_in(tokens: Tokens, first: list[int], last: list[int]) -> Sequence[int]:
    """Fill in the dots of `first, ..., last`, if just one pattern fits them."""
    even = even_steps(first, last)
    if even and even.step == 1:
        return even
    fitting = {tuple(even)} if even else set()
    for rule in _SEQUENCES:
        whole = tuple(counts_under(rule, last[-1]))
        if len(first) > 1 and fills_dots(whole, first, last):
            fitting.add(whole)
    if len(fitting) != 1:
        raise NotationError(Field.TAKES, Problem.DOTS, tokens.text)
    return fitting.pop()


def _endless(tokens: Tokens, first: list[int]) -> Takes:
    """Name the rule that a list such as `1, 4, 9, ...` begins."""
    # Two numbers show no pattern, and primes that stop at 5 could be Fibonacci's numbers.
    if len(first) > 2:
        if first == list(range(1, len(first) + 1)):
            return ANY
        for rule in _SEQUENCES:
            if first[-1] != 5 and list(counts_under(rule, first[-1])) == first:
                return Takes(rule=rule)
    raise NotationError(Field.TAKES, Problem.DOTS, tokens.text)
