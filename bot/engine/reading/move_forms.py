"""The forms in which one move of Nim is written."""

import re

from bot.engine.position import Move, Position, Reading
from bot.engine.reading.errors import Problem, Unclear
from bot.engine.reading.tokens import Tokens, pattern

# A number that gives a heap's size, since it does not begin a move as in `3 from C` or `9 to 6`.
SIZE = "NUMBER (?! STONES? FROM | TO WHO? SQUARE? NUMBER (?! STONES? FROM))"

_VERB = "(?: [TAKE TOOK] COLON?)"
_COUNT = "(?P<count> NUMBER) STONES?"
_NAME = "(?P<heap> [LETTER NUMBER])"
_ALL = "(?P<all> ALL{1,2})"
_A_HEAP = (  # A number names a heap only after "heap", "from" or "of".
    "[WHO TO]? (?: (?= [LETTER ORDINAL]) | HEAP | (?<= [FROM HOLDS]))"
    "(?P<heap> [LETTER ORDINAL NUMBER])"
)
# The word "heap" may follow the name, as in `the C heap`, unless it begins the next move.
_HEAP_AFTER = "(?: HEAP (?! LETTER (?! NUMBER) | NUMBER COMMA? TAKE | COLON))?"
_ROW_GOES_ON = (
    "[COMMA AND MOVE PLAYER WHO ORDINAL MENTION SIDE WORD TAKE TOOK LEAVING LEFT NOW OPEN]"
    "| NUMBER [DOT CLOSE COLON]"
)
# The first form that fits is the move. Each has a `count` or an `all`, and most have a `heap`.
_FORMS = [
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
    pattern(f"{_VERB}? HEAP? (?P<heap> LETTER) DASH? {_COUNT} (?! STONES? FROM)"),
    pattern(  # all of A, or take all 3 remaining stones in the first pile
        f"{_VERB}? WHO? {_ALL} HOLDS? WHO? (?P<count> NUMBER (?= [STONES FROM IN HOLDS LEAVING]))?"
        f"[STONES LEAVING LEFT]{{0,2}} [FROM IN HOLDS TO]? {_A_HEAP} {_HEAP_AFTER}"
    ),
    # take heap A entirely, or remove heap A
    pattern(f"{_VERB} {_A_HEAP} HEAP? {_ALL}"),
    pattern(f"(?P<all> {_VERB}) [WHO TO]? HEAP {_NAME} (?= [COMMA DOT LEAVING] | $) (?! . {SIZE})"),
    pattern(  # from A take all. In `A takes all`, A is a player.
        f"(?! . TOOK) FROM? {_A_HEAP} HEAP? COMMA? {_VERB}? {_ALL} STONES? (?! [FROM IN HOLDS])"
    ),
    # empty heap A, or Haufen A leeren
    pattern(f"(?P<all> CLEAR) {_A_HEAP} {_HEAP_AFTER} (?: ALL (?! [FROM IN HOLDS STONES]))?"),
    pattern(f"{_A_HEAP} HEAP? (?P<all> CLEAR) (?! WHO? [HEAP LETTER ORDINAL])"),
    # The rest name no heap. What follows a count must show that the move ends there.
    pattern(f"{_VERB}? WHO? {_ALL} (?P<count> NUMBER (?= [STONES COMMA DOT] | $))? [STONES HEAP]?"),
    pattern(f"{_VERB} {_COUNT} (?= {_ROW_GOES_ON} | [DOT ARROW] | LETTER NUMBER? TOOK | $)"),
    pattern(f"{_COUNT} (?= {_ROW_GOES_ON} | DOT? $)"),  # No dot may follow: `1. 2. 3.`
]
_BEFORE_A_COLUMN = pattern(f"{_VERB}? {_COUNT} (?= COLON? {SIZE})")  # North 2 10
_THOUSANDS = re.compile(r"\d{1,3},\d{3}")


def read_move(tokens: Tokens, at: int, position: Position) -> Reading | None:
    """Read the move that begins at a token, legal or not. Raises Unclear."""
    forms = _FORMS if len(position.open_heaps) > 1 else [*_FORMS, _BEFORE_A_COLUMN]
    found = next(filter(None, (tokens.match(form, at) for form in forms)), None)
    if not found:
        return None
    parts = {name: found.start(name) for name, part in found.groupdict().items() if part}
    heap = tokens.heap(parts["heap"]) if "heap" in parts else _only_heap(tokens, found, position)
    count = tokens.number(parts["count"]) if "count" in parts else 0
    if "all" in parts:
        size = position.heaps[heap] if 0 <= heap < len(position.heaps) else 0
        if size and "count" in parts and count != size:
            raise Unclear(Problem.WRONG_BEFORE, found.end())
        count = max(size, 1)  # Taking 1 from an empty heap is refused because it is empty.
    by_number = "heap" in parts and tokens[parts["heap"]].isdecimal()
    return Reading(Move(heap, count), found.end(), by_number)


def playable_heaps(position: Position) -> list[int]:
    return [heap for heap in position.open_heaps if position.counts(heap)]


def _only_heap(tokens: Tokens, found: re.Match[str], position: Position) -> int:
    """Give the heap of a move that names none, which is clear only if just one can be played."""
    heaps, count = playable_heaps(position), found.start("count")
    if len(heaps) > 1:
        raise Unclear(Problem.WHICH_HEAP, found.end())
    if found["count"] and _THOUSANDS.search(tokens.quote(max(count - 2, 0), count + 3)):
        raise Unclear(Problem.THOUSANDS_OR_LIST, count + 3)
    return min(heaps, default=0)


def move_between(before: Position, after: tuple[int, ...]) -> Move | None:
    """Find the move, legal or not, that leaves these heaps."""
    if len(after) != len(before.heaps):
        return None
    changes = [Move(h, size - after[h]) for h, size in enumerate(before.heaps) if size != after[h]]
    return changes[0] if len(changes) == 1 and changes[0].stones > 0 else None
