"""Reading takes: one set for all the heaps, or a set for each, as in a sum of games."""

import re
from collections.abc import Sequence

from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.lists import SEQUENCES, items, number_up_to, short_list, short_tokens
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.reading.words import english_name
from bot.engine.rules import PLAY
from bot.engine.take_rules import TakeRule, counts_under
from bot.engine.takes import ANY, Takes

LARGEST_TAKE = 25

# A heap's label needs no colon at the start or after a comma: `A 1-3, B 1-5`.
_LABEL = pattern(
    "(?: HEAP? (?= LETTER [COLON CLOSE]) | HEAP (?= [LETTER NUMBER] [COLON HOLDS TOOK] | LETTER)"
    "  | WHO? (?= ORDINAL HEAP) | (?: ^ | (?<= COMMA)) (?= LETTER [NUMBER OPEN WORD SQUARE UP_TO]))"
    "(?P<heap> .) (?: (?<= ORDINAL) HEAP)? [COLON HOLDS CLOSE]?"
)
_SEPARATOR = pattern("[COMMA AND DOT]")
# Lists are set apart by semicolons or bars, or each has its own brackets: `{1, 2}, {1, 3}`.
_BETWEEN_LISTS = re.compile(r"[;|]|(?<=[})\]]) ?[,+]? ?(?=[{(\[])")
_SET_WITH_A_NAME = re.compile(r"[a-zA-Z] ?(?:[=∈]|:? ?(?=[{(\[]))")  # S = {1, 3, 4}

_OPENING = pattern(
    "[TAKE TOOK]? COLON? OPEN? (?: FROM (?= NUMBER [TO UP_TO DASH LETTER] | [^ NUMBER]))? COMMA*"
)
_RANGE = pattern(  # 3, or 1-3, or up to 3, or between 1 and 3
    "(?: BETWEEN NUMBER AND | NUMBER [DASH TO UP_TO] COLON?"
    "  | (?<! [COMMA AND OR]) (?P<from_one> [TO UP_TO]) COLON?)?"
    "NUMBER STONES? (?: [COMMA AND OR] | CLOSE? DOT $)*"
)
_ENDLESS = pattern("(?: NUMBER COMMA?){3,} DOTS STONES? [COMMA CLOSE DOT]* $")


def parse_each_heaps_takes(text: str, heap_count: int | None) -> tuple[Takes, ...]:
    """Read one set of takes for all the heaps, or one for each.

    `heap_count` is None if the heaps are yet to be drawn. The takes then say how many there are.
    """
    tokens = short_tokens(text, Field.TAKES)
    labels = _labels(tokens)
    if not labels:
        return _in_order(tokens.text, heap_count)
    set_name = _SET_WITH_A_NAME.match(tokens.text)
    if set_name and len(labels) == 1 and tokens.heap(0) >= max(heap_count or 0, PLAY.heaps):
        return (parse_takes(tokens.text[set_name.end() :]),)
    return _by_label(tokens, labels, heap_count)


def _labels(tokens: Tokens) -> list[re.Match[str]]:
    """Find the heaps' labels, if the text opens with one."""
    labels, found = [], tokens.match(_LABEL)
    while found:
        labels.append(found)
        found = tokens.search(_LABEL, found.end())
    return labels


def _by_label(
    tokens: Tokens, labels: list[re.Match[str]], heap_count: int | None
) -> tuple[Takes, ...]:
    """Read `A: 1-3, C: squares`, in which a heap that is not named has any takes."""
    named: dict[int, Takes] = {}
    most = heap_count or PLAY.heaps
    ends = [*(label.start() for label in labels[1:]), len(tokens)]
    for label, end in zip(labels, ends, strict=True):
        heap = tokens.heap(label.start("heap"))
        name = tokens.quote(label.start(), label.end("heap"))
        if not 0 <= heap < most:
            raise NotationError(Field.TAKES, Problem.NO_SUCH_HEAP, name, most)
        if heap in named:
            raise NotationError(Field.TAKES, Problem.REPEATED, name)
        while end > label.end() and tokens.match(_SEPARATOR, end - 1):
            end -= 1
        if end == label.end():
            raise NotationError(Field.TAKES, Problem.NO_TAKES, name)
        named[heap] = parse_takes(tokens.quote(label.end(), end))
    # One heap alone would be no sum, so at least two are drawn.
    return tuple(named.get(heap, ANY) for heap in range(heap_count or max(2, max(named) + 1)))


def _in_order(text: str, heap_count: int | None) -> tuple[Takes, ...]:
    """Read `1-3; 1-5; 1-7`, which has a list for each heap, or else a single list."""
    parts = [part for part in _BETWEEN_LISTS.split(text) if part.strip()]
    if len(parts) < 2 or any(part.strip(" }).") in ("", "…") for part in parts):
        return (parse_takes(text),)  # Dots between semicolons belong to one list.
    lists = tuple(map(parse_takes, parts))
    if re.search("[;|]", text) and _are_one_list(lists, heap_count):
        return (Takes(tuple(sorted(take for each in lists for take in each.listed))),)
    if not heap_count and len(lists) > PLAY.heaps:
        raise NotationError(Field.HEAPS, Problem.TOO_MANY, str(len(lists)), PLAY.heaps)
    if heap_count and heap_count != len(lists):
        raise NotationError(Field.TAKES, Problem.LISTS_AND_HEAPS, str(len(lists)), heap_count)
    return lists


def _are_one_list(lists: tuple[Takes, ...], heap_count: int | None) -> bool:
    """Say whether the semicolons stand for commas, as in `1; 3; 4`.

    So they do in `1-3; 5`, unless there are exactly two heaps to give those lists to.
    """
    numbers = [take for each in lists for take in each.listed]
    if not all(each.listed for each in lists) or len(set(numbers)) < len(numbers):
        return False
    longer = sum(len(each.listed) > 1 for each in lists)
    return longer == 0 or (longer == 1 and heap_count != len(lists))


def parse_takes(text: str) -> Takes:
    """Read takes such as `1-3`, `up to 3`, `1 3 4`, `{1, 2, ..., 10}`, `squares` or `any`."""
    tokens = short_tokens(text, Field.TAKES)
    at = tokens.skip(_OPENING, 0)
    if at == len(tokens):
        raise NotationError(Field.TAKES, Problem.EMPTY)
    name = english_name(tokens.text) or english_name(tokens.quote(at, len(tokens)))
    if name and name != "mixed":
        return ANY if name == "any" else Takes(rule=TakeRule(name))
    if tokens.match(_ENDLESS, at):
        return _rule_that_begins(tokens, list(tokens.values(tokens.numbers(at, len(tokens)))))
    listed = short_list(tokens, at, LARGEST_TAKE, Field.TAKES) or _ranges(tokens, at)
    if 0 in listed:
        raise NotationError(Field.TAKES, Problem.ZERO_TAKE, tokens.text)
    if len(set(listed)) < len(listed):  # They were probably meant for different heaps.
        raise NotationError(Field.TAKES, Problem.OVERLAP, tokens.text)
    return Takes(tuple(sorted(listed)))


def _ranges(tokens: Tokens, at: int) -> Sequence[int]:
    listed: list[int] = []
    for item in items(tokens, at, _RANGE, Field.TAKES):
        ends = tokens.numbers(*item.span())
        high = number_up_to(LARGEST_TAKE, tokens, ends[-1], Field.TAKES)
        low = min(1, high) if item["from_one"] else tokens.number(ends[0])
        if low > high:
            text = tokens.quote(item.start(), ends[-1] + 1)
            raise NotationError(Field.TAKES, Problem.BACKWARDS, text)
        if low < high or listed[-1:] != [low]:  # A number typed twice running is only a slip.
            listed += range(low, high + 1)
    return listed


def _rule_that_begins(tokens: Tokens, first: list[int]) -> Takes:
    """Name the rule of an endless list such as `1, 4, 9, ...`."""
    if first == list(range(1, len(first) + 1)):
        return ANY
    for rule in SEQUENCES:
        # Primes that stop at 5 could be Fibonacci's numbers.
        if first[-1] != 5 and list(counts_under(rule, first[-1])) == first:
            return Takes(rule=rule)
    raise NotationError(Field.TAKES, Problem.DOTS, tokens.text)
