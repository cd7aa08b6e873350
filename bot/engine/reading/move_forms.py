"""Reading one move of Nim, in any of its forms, from the middle of a list."""

import re
from functools import lru_cache

from bot.engine.position import Move, Position, Reading
from bot.engine.reading.errors import Problem
from bot.engine.reading.tokens import Tokens, pattern

_VERB = "(?: [TAKE TOOK] COLON?)"
_COUNT = "(?P<count> NUMBER) STONES?"
_NAME = "(?P<heap> [LETTER NUMBER])"
_WITH_HEAP = [
    # 2 vom 1. Haufen
    pattern(f"{_VERB}? {_COUNT} FROM WHO? (?P<heap> NUMBER) DOT HEAP (?! [LETTER NUMBER COLON])"),
    pattern(f"{_VERB}? {_COUNT} FROM (?: WHO? HEAP)? {_NAME}"),  # take 2 from pile A
    pattern(f"{_VERB}? {_COUNT} FROM WHO? (?P<heap> ORDINAL) HEAP?"),  # 2 from the 1st pile
    pattern(f"{_VERB} {_COUNT} COMMA? HEAP COLON? {_NAME}"),  # take:2, pile:1
    pattern(f"(?: FROM HEAP? | HEAP) COLON? {_NAME} [COMMA COLON]? {_VERB} {_COUNT}"),
    pattern(  # from the first pile take 2, or von A 2 nehmen
        f"{_VERB}? FROM WHO? HEAP? (?P<heap> [LETTER ORDINAL]) HEAP? COMMA? {_VERB}? {_COUNT}"
    ),
    # A2. Not `A: 2` or `A=2`, which could say what is left.
    pattern(f"{_VERB}? HEAP? (?P<heap> LETTER) DASH? {_COUNT} (?! FROM)"),
]
_NEXT_MOVE = (
    "[COMMA AND MOVE PLAYER WHO ORDINAL MENTION SIDE WORD TAKE TOOK] | NUMBER [DOT CLOSE COLON]"
)
_WITHOUT_HEAP = [
    pattern(f"{_VERB} {_COUNT} (?= {_NEXT_MOVE} | [DOT ARROW] | LETTER NUMBER? TOOK | $)"),
    pattern(f"{_COUNT} (?= {_NEXT_MOVE} | DOT? $)"),  # in `1. 2. 3.`, which are the counts?
]
_COUNT_AMONG_COUNTS = pattern(_COUNT)
_ONLY_COUNTS = pattern("NUMBER+ DOT? $")
_THOUSANDS = re.compile(r"\d{1,3},\d{3}")


class Unclear(Exception):
    """A move that is well formed, but is not one definite move."""

    def __init__(self, problem: Problem, end: int) -> None:
        self.problem, self.end = problem, end


@lru_cache(maxsize=1)  # asked again at every move of a list
def is_row_of_counts(tokens: Tokens) -> bool:
    """Only in a list such as `2 1 2` is a space enough to set a count apart."""
    return bool(tokens.match(_ONLY_COUNTS))


def read_move(tokens: Tokens, at: int, position: Position) -> Reading | None:
    """The move that begins at a token, legal or not. Raises Unclear."""
    for form in _WITH_HEAP:
        if found := tokens.match(form, at):
            name = found.start("heap")
            move = Move(tokens.heap(name), tokens.number(found.start("count")))
            return Reading(move, found.end(), tokens[name].isdecimal())
    in_row = is_row_of_counts(tokens)
    for form in [_COUNT_AMONG_COUNTS] if in_row else _WITHOUT_HEAP:
        if found := tokens.match(form, at):
            if in_row and len(position.heaps) > 1:  # it could as well be a position
                raise Unclear(Problem.WHICH_HEAP, len(tokens))
            return _from_last_heap(tokens, found, position)
    return None


def playable_heaps(position: Position) -> list[int]:
    return [heap for heap in position.open_heaps if position.counts(heap)]


def _from_last_heap(tokens: Tokens, found: re.Match[str], position: Position) -> Reading:
    count, heaps = found.start("count"), playable_heaps(position)
    if len(heaps) > 1:
        raise Unclear(Problem.WHICH_HEAP, found.end())
    if _THOUSANDS.search(tokens.quote(max(count - 2, 0), count + 3)):
        raise Unclear(Problem.THOUSANDS_OR_LIST, count + 3)
    return Reading(Move(min(heaps, default=0), tokens.number(count)), found.end())


def move_between(before: Position, after: tuple[int, ...]) -> Move | None:
    """The move, legal or not, that leaves these heaps."""
    if len(after) != len(before.heaps):
        return None
    changes = [Move(h, size - after[h]) for h, size in enumerate(before.heaps) if size != after[h]]
    return changes[0] if len(changes) == 1 and changes[0].stones > 0 else None
