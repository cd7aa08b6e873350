"""Reading takes that may differ from heap to heap, as they do in a sum of games."""

import re
from collections.abc import Iterable

from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.lists import short_tokens
from bot.engine.reading.takes import folded, parse_takes
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.rules import PLAY
from bot.engine.takes import ANY, Takes

# A label needs no colon at the start or after a comma: `A 1-3, B 1-5`.
_LABEL = pattern(
    "(?: HEAP? (?= LETTER COLON) | HEAP (?= [LETTER NUMBER] [COLON HOLDS TOOK] | LETTER)"
    "  | (?: ^ | (?<= COMMA)) (?= LETTER [NUMBER OPEN WORD SQUARE UP_TO]))"
    "(?P<heap> .) [COLON HOLDS]?"
)
_SEPARATOR = pattern("[COMMA AND DOT]")
# Lists are set apart by semicolons, or each has its own brackets: `{1, 2}, {1, 3}`.
_BETWEEN_LISTS = re.compile(r";|(?<=[})\]]),? ?(?=[{(\[])")
_SET_WITH_A_NAME = re.compile(r"[a-zA-Z] ?(?:[=∈]|:? ?(?=\\?[{(\[]))")  # S = {1, 3, 4}
_MIXED = {"mixed"}


def learn_mixed_names(names: Iterable[str]) -> None:
    _MIXED.update(map(folded, names))


def is_mixed(text: str) -> bool:
    return folded(short_tokens(text, Field.TAKES).text) in _MIXED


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
    if _are_one_list(lists, heap_count):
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
