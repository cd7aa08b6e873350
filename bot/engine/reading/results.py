"""Reading what a move is said to leave: the heaps, and perhaps their nim-sum.

These are checked against the move, because published tables have misprints.
"""

from functools import reduce
from operator import xor
from typing import NamedTuple

from bot.engine.position import Position
from bot.engine.reading.cursor import SIZE, Cursor
from bot.engine.reading.errors import Problem
from bot.engine.reading.row_numbers import RowNumbers
from bot.engine.reading.tokens import pattern

_BEFORE_HEAPS = pattern(
    "(?P<arrow> ARROW) OPEN?"
    "| (?P<pause> [COMMA DASH DOT]? AND?) COLON? OPEN?"
    "  (?P<words> [LEAVING LEFT NOW]{1,3} [WHO HOLDS HEAPS HEADING]{0,3} COLON? OPEN?)?"
)
_PLACE = "WHO? HEAP? (?P<heap> [LETTER NUMBER ORDINAL]) HEAP?"
_AFTER_HEAPS = pattern(
    "STONES? CLOSE? (?P<words> LEFT | LEAVING{1,2} (?! COLON? OPEN? NUMBER))?"
    f"(?: IN {_PLACE})? CLOSE?"
)
# Some languages say "1 in A" with their word for "from" or "to". It must then stand alone, since
# a second such phrase could as well be the next move.
_LEAVING_IN_A_HEAP = pattern(
    f"[COMMA DOT]? AND? LEAVING{{1,2}} (?P<size> NUMBER) STONES? [FROM TO] {_PLACE}"
    "(?! COMMA? AND? NUMBER STONES? [FROM TO])"
)
_MARKED_NIM_SUM = pattern("COMMA? OPEN? NIM_SUM [COLON HOLDS]? (?P<sum> NUMBER) CLOSE?")
_BRACKETED_NIM_SUM = pattern("OPEN (?P<sum> NUMBER) (?: CLOSE | $)")
_BARE_NIM_SUM = pattern(f"(?P<sum> {SIZE}) (?! ARROW)")
_NIM_SUM_AFTER_COMMA = pattern(f"(?<= COMMA NUMBER) COMMA (?P<sum> {SIZE}) (?! ARROW)")
_BEFORE_HEAPS_ALONE = pattern("(?: ARROW | LEAVING{1,2}) OPEN?")
_AFTER_HEAPS_ALONE = pattern("STONES? CLOSE?")
_A_HEAP_TOO_MANY = pattern("NUMBER (?= ARROW)")


class Result(NamedTuple):
    heaps: tuple[int, ...] = ()
    heap: int | None = None  # The one heap that is spoken of, as in `leaving 1 in A`.
    nim_sum: str = ""  # It is kept as typed, since it may be in binary.


def agree(stated: tuple[int, ...], heaps: tuple[int, ...]) -> bool:
    """Say whether a list gives these heaps, with or without the empty ones."""
    return stated in (heaps, tuple(filter(None, heaps)))


def read_heaps_alone(cursor: Cursor) -> tuple[int, ...]:
    """Read a move that is given only by what it leaves: `-> 1 4 5`, or `leaving 1 4 5`."""
    before = cursor.peek(_BEFORE_HEAPS_ALONE)
    sizes = cursor.sizes_from(before.end(), len(cursor.position.heaps)) if before else []
    if sizes:
        cursor.at = sizes[-1] + 1
        if cursor.take(_A_HEAP_TOO_MANY):
            sizes.append(cursor.at - 1)
        cursor.take(_AFTER_HEAPS_ALONE)
    return cursor.values(sizes)


def read_result(cursor: Cursor, numbers: RowNumbers, after: Position) -> Result:
    """Read whatever follows a move and says what it leaves. `after` is what it really leaves."""
    tokens = cursor.tokens
    in_a_heap = cursor.take(_LEAVING_IN_A_HEAP)
    if in_a_heap:
        size = tokens.number(in_a_heap.start("size"))
        return Result((size,), tokens.heap(in_a_heap.start("heap")))

    before = cursor.peek(_BEFORE_HEAPS)
    assert before  # Every part of it is optional.
    sizes = cursor.sizes_from(before.end(), len(after.heaps))
    if (
        sizes
        and not agree(cursor.values(sizes), after.heaps)
        and numbers.begins_next_row(sizes[-1])
    ):
        sizes.pop()
    ending = tokens.match(_AFTER_HEAPS, sizes[-1] + 1) if sizes else None
    if ending:
        stated = cursor.values(sizes)
        is_marked = before["arrow"] or before["words"] or ending["words"]
        if is_marked or _is_a_bare_result(cursor, stated, after, bool(before["pause"])):
            cursor.at = ending.end()
            heap = tokens.heap(ending.start("heap")) if ending["heap"] else None
            has_columns = len(stated) == len(after.heaps) and (len(stated) > 1 or not is_marked)
            return Result(stated, heap, read_nim_sum(cursor, numbers, may_be_bare=has_columns))
    marked = cursor.take(_MARKED_NIM_SUM)
    return Result(nim_sum=tokens[marked.start("sum")] if marked else "")


def _is_a_bare_result(
    cursor: Cursor, stated: tuple[int, ...], after: Position, pause: bool
) -> bool:
    """Tell a table's columns from further moves, which are bare counts once one heap is left."""
    if len(after.heaps) == 1:
        is_bare_count = cursor.at - cursor.row_start == 1
        return not pause and not is_bare_count
    return len(stated) > 1 and (len(after.open_heaps) > 1 or 0 in stated or not pause)


def read_nim_sum(cursor: Cursor, numbers: RowNumbers, may_be_bare: bool) -> str:
    """Read the nim-sum after a list of heaps, if there is one."""
    bare = [_BARE_NIM_SUM] if may_be_bare else []
    # With a space after its comma, the number could be the next move and not the next column.
    if bare and cursor.peek(_NIM_SUM_AFTER_COMMA) and cursor.tokens.touches_previous(cursor.at + 1):
        bare = [_NIM_SUM_AFTER_COMMA]
    for form in [_MARKED_NIM_SUM, _BRACKETED_NIM_SUM, *bare]:
        found = cursor.peek(form)
        if found and (form is _MARKED_NIM_SUM or not numbers.begins_next_row(found.start("sum"))):
            cursor.at = found.end()
            return cursor.tokens[found.start("sum")]
    return ""


def check_result(cursor: Cursor, result: Result, moved: int, after: Position) -> None:
    """Refuse a result that the move, which was made in heap `moved`, does not leave."""
    stated, heaps = result.heaps, after.heaps
    if result.heap is not None and len(stated) == 1:
        stated = (*heaps[: result.heap], *stated, *heaps[result.heap + 1 :])
    # A single number may be what is left in the heap that was moved in, or in all of them.
    is_one_count = stated in (heaps[moved : moved + 1], (sum(heaps),))
    if stated and not agree(stated, heaps) and not is_one_count:
        raise cursor.refusal(Problem.MISPRINT, " ".join(map(str, stated)), heaps)
    check_nim_sum(cursor, result.nim_sum, after)


def check_nim_sum(cursor: Cursor, typed: str, position: Position) -> None:
    """Accept the nim-sum of what the heaps count as, or of their sizes, in decimal or binary."""
    if not typed:
        return
    of_sizes = reduce(xor, position.heaps)
    values = position.variant.values(position)
    nim_sum = reduce(xor, values) if values else of_sizes
    spellings = [f"{each:{base}}" for each in (nim_sum, of_sizes) for base in "db"]
    if (typed.lstrip("0") or "0") not in spellings:
        raise cursor.refusal(Problem.WRONG_NIM_SUM, typed, (nim_sum,))
