"""Reading what a row says of the position: its heaps, and perhaps their nim-sum.

Both are checked against the moves, because published tables have misprints.
"""

from functools import reduce
from operator import xor

from bot.engine.reading.errors import Problem
from bot.engine.reading.move_forms import SIZE
from bot.engine.reading.rows import Cursor
from bot.engine.reading.tokens import pattern

# Heaps are written as an opening, their sizes and an ending. A `mark` is a sign or word, such as
# "leaving", which shows that the numbers are sizes.
_OPENING = pattern(
    "(?P<pause> [COMMA DASH DOT]? AND? (?! ARROW)) COLON? OPEN?"
    "(?P<mark> [LEAVING LEFT NOW START HEADING HEAPS]{1,3} [WHO HOLDS HEAPS HEADING DASH]{0,3}"
    "  | ALL (?= COLON))? COLON? OPEN?"
    "| (?P<arrow> ARROW) OPEN?"
)
_SIZE = pattern(f"(?: (?P<label> LETTER) COLON)? (?P<size> {SIZE}) STONES? [COMMA DASH PLUS]? AND?")
_PLACE = "WHO? HEAP? (?P<heap> [LETTER NUMBER ORDINAL]) HEAP?"
_ENDING = pattern(
    "STONES? CLOSE? (?P<mark> LEFT | LEAVING{1,2} (?! COLON? OPEN? NUMBER))?"
    f"(?: IN {_PLACE})? CLOSE?"
)
# Some languages say "1 in A" with their word for "from" or "to". It must then stand alone, since
# a second such phrase could as well be the next move.
_LEAVING_IN_A_HEAP = pattern(
    f"[COMMA DOT]? AND? LEAVING{{1,2}} (?P<size> NUMBER) STONES? [FROM TO] {_PLACE}"
    "(?! COMMA? AND? NUMBER STONES? [FROM TO])"
)
_A_MOVE_ENDS = pattern("[COMMA AND DOT] | $")
_NAMED_NIM_SUM = pattern("COMMA? OPEN? NIM_SUM [COLON HOLDS]? (?P<sum> NUMBER) CLOSE?")
_BRACKETED_NIM_SUM = pattern("OPEN (?P<sum> NUMBER) (?: CLOSE | $)")
_NIM_SUM_COLUMN = pattern(f"(?P<comma> (?<= COMMA NUMBER) COMMA)? (?P<sum> {SIZE}) (?! ARROW)")


def check_result(cursor: Cursor, moved: int = 0) -> None:
    """Read what the row says after its move in heap `moved`, and refuse whatever is not so."""
    heaps = cursor.position.heaps
    stated, is_table = read_heaps(cursor)
    # Empty heaps may be left out. One number may be what is left in that heap, or in them all.
    truths = heaps, tuple(filter(None, heaps)), heaps[moved : moved + 1], (sum(heaps),)
    if stated and stated not in truths:
        problem = Problem.MISPRINT if cursor.row else Problem.WRONG_START
        raise cursor.refusal(problem, " ".join(map(str, stated)))
    check_nim_sum(cursor, has_heaps=bool(stated), is_table=is_table)


def read_heaps(cursor: Cursor) -> tuple[tuple[int, ...], bool]:
    """Read the heaps that come next, if any do, and say whether they could be a table's columns."""
    tokens, heaps = cursor.tokens, cursor.position.heaps
    ending, is_table = cursor.take(_LEAVING_IN_A_HEAP), False
    if ending:
        sizes = [ending.start("size")]
    else:
        opening = cursor.peek(_OPENING)
        sizes = _sizes(cursor, opening.end()) if opening else []
        ending = tokens.match(_ENDING, sizes[-1] + 1) if sizes else None
        if not (opening and ending):
            return (), False
        is_marked = opening["arrow"] or opening["mark"] or ending["mark"]
        if not is_marked and _could_be_moves(cursor, sizes, bool(opening["pause"])):
            return (), False
        cursor.at = ending.end()
        is_table = len(sizes) == len(heaps) and (len(sizes) > 1 or not is_marked or not cursor.row)
    stated = tokens.values(sizes)
    if ending["heap"] and len(stated) == 1:
        heap = tokens.heap(ending.start("heap"))
        stated = (*heaps[:heap], *stated, *heaps[heap + 1 :])
    return stated, is_table


def _sizes(cursor: Cursor, at: int) -> list[int]:
    """Find the tokens of a list of sizes, which has at most one for each heap."""
    tokens, heaps = cursor.tokens, cursor.position.heaps
    sizes = []
    for heap in range(len(heaps)):
        found = tokens.match(_SIZE, at)
        if not found or (found["label"] and tokens.heap(at) != heap):
            break
        sizes.append(found.start("size"))
        at = found.end()
    if sizes and tokens.values(sizes) != heaps and cursor.next_row_begins(sizes[-1]):
        sizes.pop()
    return sizes


def _could_be_moves(cursor: Cursor, sizes: list[int], after_a_pause: bool) -> bool:
    """Say whether unmarked numbers could be moves, which are bare counts once one heap is left."""
    position, stated = cursor.position, cursor.tokens.values(sizes)
    if len(position.heaps) > 1:
        are_counts = after_a_pause if cursor.row else stated != position.heaps
        return len(stated) == 1 or (are_counts and len(position.open_heaps) < 2 and all(stated))
    if cursor.row:
        return after_a_pause or cursor.at - cursor.row_start == 1  # As in `2, 1` or `2 1`.
    opens_a_list = cursor.at == 0 and cursor.tokens.match(_A_MOVE_ENDS, sizes[0] + 1)
    return stated != position.heaps or bool(opens_a_list)


def check_nim_sum(cursor: Cursor, has_heaps: bool, is_table: bool) -> None:
    """Accept the nim-sum of what the heaps count as, or of their sizes, in decimal or binary."""
    tokens, position = cursor.tokens, cursor.position
    found = cursor.peek(_NIM_SUM_COLUMN) if is_table else None
    if found and found["comma"] and not tokens.touches_previous(found.start("sum")):
        found = None  # With a space after its comma, the number could be the next move.
    found = found or (cursor.peek(_BRACKETED_NIM_SUM) if has_heaps else None)
    if not found or cursor.next_row_begins(found.start("sum")):
        found = cursor.peek(_NAMED_NIM_SUM)
    if not found:
        return
    cursor.at, typed = found.end(), tokens[found.start("sum")]
    of_sizes = reduce(xor, position.heaps)
    nim_sum = reduce(xor, position.variant.values(position) or position.heaps)
    spellings = [f"{each:{base}}" for each in (nim_sum, of_sizes) for base in "db"]
    if (typed.lstrip("0") or "0") not in spellings:
        problem = Problem.WRONG_NIM_SUM if cursor.row else Problem.WRONG_START_SUM
        raise cursor.refusal(problem, typed, (nim_sum,))
