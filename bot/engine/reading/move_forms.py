"""Reading one move of Nim, in any of its forms, from the middle of a list."""

import re
from functools import lru_cache

from bot.engine.position import Move, Position, Reading
from bot.engine.reading.cursor import SIZE
from bot.engine.reading.errors import Problem, Unclear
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

# Moves that take a whole heap. The first form covers `take all 3 stones in the first pile`.
_WHOLE = "WHO? ALL{1,2} HOLDS? WHO? (?: (?P<count> NUMBER) (?= [STONES FROM IN HOLDS]))? STONES?"
_A_HEAP = (  # A number names a heap only after "heap", "from" or "of".
    "[WHO TO]? (?: (?= [LETTER ORDINAL]) | HEAP | (?<= [FROM HOLDS]))"
    "(?P<heap> [LETTER ORDINAL NUMBER])"
)
# The heap may follow its name, as in `the C heap`, unless it begins the next move.
_HEAP_AFTER = "(?: HEAP (?! LETTER (?! NUMBER) | NUMBER COMMA? TAKE | COLON))?"
_WHOLE_HEAP = [
    pattern(f"{_VERB}? {_WHOLE} LEAVING? [FROM IN HOLDS TO]? {_A_HEAP} {_HEAP_AFTER}"),  # all of A
    pattern(f"{_VERB} {_A_HEAP} HEAP? ALL"),  # take heap A entirely
    pattern(f"FROM? {_A_HEAP} HEAP? COMMA? {_VERB}? ALL STONES? (?! [FROM IN HOLDS])"),
    pattern(f"CLEAR {_A_HEAP} {_HEAP_AFTER} (?: ALL (?! [FROM IN HOLDS STONES]))?"),  # empty A
    pattern(f"{_A_HEAP} HEAP? CLEAR (?! WHO? [HEAP LETTER ORDINAL])"),  # Haufen A leeren
]
_WHOLE_OF_LAST_HEAP = pattern(
    f"{_VERB}? WHO? ALL (?P<count> NUMBER (?= STONES | [COMMA DOT] | $))? [STONES HEAP]?"
)

# Moves that name no heap. What follows the count must show that the move ends there.
_NEXT_MOVE = (
    "[COMMA AND MOVE PLAYER WHO ORDINAL MENTION SIDE WORD TAKE TOOK LEAVING LEFT NOW OPEN]"
    "| NUMBER [DOT CLOSE COLON]"
)
_WITHOUT_HEAP = [
    pattern(f"{_VERB} {_COUNT} (?= {_NEXT_MOVE} | [DOT ARROW] | LETTER NUMBER? TOOK | $)"),
    pattern(f"{_COUNT} (?= {_NEXT_MOVE} | DOT? $)"),  # No dot may follow: `1. 2. 3.`
]
_BEFORE_A_COLUMN = pattern(f"{_VERB}? {_COUNT} (?= COLON? {SIZE})")  # North 2 10
_COUNT_AMONG_COUNTS = pattern(_COUNT)
_ONLY_COUNTS = pattern("NUMBER+ DOT? $")
_THOUSANDS = re.compile(r"\d{1,3},\d{3}")


@lru_cache(maxsize=1)  # It is asked again at every move of a list.
def is_row_of_counts(tokens: Tokens) -> bool:
    """Say whether the text is nothing but counts with spaces between, such as `2 1 2`."""
    return bool(tokens.match(_ONLY_COUNTS))


def read_move(tokens: Tokens, at: int, position: Position) -> Reading | None:
    """Read the move that begins at a token, legal or not. Raises Unclear."""
    found = _first_match(_WITH_HEAP, tokens, at)
    if found:
        name = found.start("heap")
        move = Move(tokens.heap(name), tokens.number(found.start("count")))
        return Reading(move, found.end(), tokens[name].isdecimal())
    found = _first_match([*_WHOLE_HEAP, _WHOLE_OF_LAST_HEAP], tokens, at)
    if found:
        return _whole_heap(tokens, found, position)
    if is_row_of_counts(tokens):
        if len(position.heaps) > 1:  # It could as well be a position.
            raise Unclear(Problem.WHICH_HEAP, len(tokens))
        found = tokens.match(_COUNT_AMONG_COUNTS, at)
    else:
        found = _first_match(_WITHOUT_HEAP, tokens, at)
        if not found and len(position.open_heaps) <= 1:
            found = tokens.match(_BEFORE_A_COLUMN, at)
    return _from_last_heap(tokens, found, position) if found else None


def _first_match(forms: list[re.Pattern[str]], tokens: Tokens, at: int) -> re.Match[str] | None:
    return next(filter(None, (tokens.match(form, at) for form in forms)), None)


def _whole_heap(tokens: Tokens, found: re.Match[str], position: Position) -> Reading:
    """Read `all of A`, or `all 3 from A` if that is indeed all."""
    parts = found.groupdict()
    heap = tokens.heap(found.start("heap")) if "heap" in parts else _last_heap(found, position)
    size = position.heaps[heap] if 0 <= heap < len(position.heaps) else 0
    if size and parts.get("count") and tokens.number(found.start("count")) != size:
        raise Unclear(Problem.WRONG_BEFORE, found.end())
    by_number = "heap" in parts and tokens[found.start("heap")].isdecimal()
    # From an empty heap this takes 1, so that the refusal says that it is empty.
    return Reading(Move(heap, max(size, 1)), found.end(), by_number)


def playable_heaps(position: Position) -> list[int]:
    return [heap for heap in position.open_heaps if position.counts(heap)]


def _last_heap(found: re.Match[str], position: Position) -> int:
    """Give the heap of a move that names none, which is clear only if just one can be played."""
    heaps = playable_heaps(position)
    if len(heaps) > 1:
        raise Unclear(Problem.WHICH_HEAP, found.end())
    return min(heaps, default=0)


def _from_last_heap(tokens: Tokens, found: re.Match[str], position: Position) -> Reading:
    count, heap = found.start("count"), _last_heap(found, position)
    if _THOUSANDS.search(tokens.quote(max(count - 2, 0), count + 3)):
        raise Unclear(Problem.THOUSANDS_OR_LIST, count + 3)
    return Reading(Move(heap, tokens.number(count)), found.end())


def move_between(before: Position, after: tuple[int, ...]) -> Move | None:
    """Find the move, legal or not, that leaves these heaps."""
    if len(after) != len(before.heaps):
        return None
    changes = [Move(h, size - after[h]) for h, size in enumerate(before.heaps) if size != after[h]]
    return changes[0] if len(changes) == 1 and changes[0].stones > 0 else None
