"""Reading what a pasted table has above its moves: a header, and a row for the start."""

from bot.engine.reading.cursor import SIZE, Cursor
from bot.engine.reading.errors import Problem
from bot.engine.reading.results import check_nim_sum, read_nim_sum
from bot.engine.reading.row_numbers import RowNumbers
from bot.engine.reading.tokens import pattern

_HEADING = pattern("[HEADING NIM_SUM HEAPS STONES SQUARE LEFT LEAVING PLAYER]")
# These are headings too, unless they begin a move.
_HEADING_OR_MOVE = pattern("[MOVE TAKE TOOK FROM HEAP WHO]")
_BETWEEN_HEADINGS = pattern("[COMMA COLON OPEN CLOSE HOLDS IN]*")
# `The player takes` and `stones left` are no headers. One has a word of each of these sorts.
_MOVE_COLUMN = pattern("[MOVE HEADING TAKE TOOK]")
_ONLY_IN_A_HEADER = pattern("[MOVE HEADING NIM_SUM HEAPS LEFT LEAVING]")
_HEAP_LABEL = pattern(f"[HEAP STONES]? (?P<heap> LETTER | {SIZE}) COMMA? | (?P<nth> ORDINAL) HEAP")
_NUMBER = pattern("NUMBER")

_BEFORE_START = pattern("[START HEADING HEAPS COLON COMMA DASH DOT]*")
_START = pattern("START")
_OPEN, _AFTER_START = pattern("OPEN"), pattern("STONES? CLOSE?")
_AN_ARROW_FOLLOWS = pattern("(?: [COMMA DASH]? NUMBER)* CLOSE? ARROW")
_A_ROW_FOLLOWS = pattern("[NUMBER WORD PLAYER SIDE WHO ORDINAL MENTION TAKE LEFT]")
# A dash stands in the nim-sum column of a game that has no nim-sum.
_END_OF_START = pattern("LEFT | DASH (?= NUMBER [ORDINAL WORD PLAYER])")


def read_top(cursor: Cursor, numbers: RowNumbers) -> None:
    """Step over a header and a start row, where there are any, and check the start."""
    cursor.at = _end_of_header(cursor)
    numbers.in_table = cursor.at > 0
    if _read_start(cursor, has_header=numbers.in_table):
        numbers.in_table = True
        check_nim_sum(cursor, read_nim_sum(cursor, numbers, may_be_bare=True), cursor.position)


def _end_of_header(cursor: Cursor) -> int:
    """Find the end of a row of known headings and heap labels. It is 0 if there is no header."""
    tokens, at, labels_at = cursor.tokens, 0, None
    headings: set[str] = set()
    while at < len(tokens):
        after_labels = _end_of_labels(cursor, at) if labels_at is None else at
        is_heading = tokens.match(_HEADING, at) or (
            tokens.match(_HEADING_OR_MOVE, at) and not cursor.has_move_at(at)
        )
        if after_labels > at:
            labels_at, at = at, after_labels
        elif is_heading and tokens[at].lower() not in headings:  # A second `Player` begins a row.
            headings.add(tokens[at].lower())
            at += 1
        else:
            break
        at = tokens.skip(_BETWEEN_HEADINGS, at)
    has_words = all(tokens.search(form, 0, at) for form in (_MOVE_COLUMN, _ONLY_IN_A_HEADER))
    if labels_at is not None and len(cursor.position.heaps) > 1:
        is_header = has_words or not tokens.match(_NUMBER, labels_at)  # Not `Player 1 2`.
    else:
        is_header = has_words and len(headings) > 1
    return at if is_header else 0


def _end_of_labels(cursor: Cursor, start: int) -> int:
    """Find the end of `A B C` or `1 2 3`, with a label for every heap, or else give `start`."""
    tokens, at, count = cursor.tokens, start, len(cursor.position.heaps)
    if count == 1 and tokens.match(_NUMBER, at):
        return start  # A lone 1 is more likely to be the first row's number.
    names = []
    for _heap in range(count):
        label = tokens.match(_HEAP_LABEL, at)
        if not label:
            return start
        names.append(label.start("heap" if label["heap"] else "nth"))
        at = label.end()
    are_alike = len({tokens[name].isdecimal() for name in names}) == 1  # `A2` is a move.
    return at if are_alike and list(map(tokens.heap, names)) == list(range(count)) else start


def _read_start(cursor: Cursor, has_header: bool) -> bool:
    """Step over the heaps that the table starts from, if it gives them."""
    tokens, heaps = cursor.tokens, cursor.position.heaps
    cursor.row_start = cursor.at
    at = tokens.skip(_BEFORE_START, cursor.at)
    if cursor.values(cursor.sizes_from(at, 1)) == (0,) and heaps[0]:  # It is numbered as row 0.
        at = tokens.skip(_BEFORE_START, at + 1)
    is_called_start = tokens.search(_START, cursor.at, at)
    sizes = cursor.sizes_from(tokens.skip(_OPEN, at), len(heaps))
    if not sizes:
        return False
    if tokens.match(_AN_ARROW_FOLLOWS, sizes[-1] + 1):  # Then they belong to the first move.
        cursor.at = at if is_called_start else cursor.at
        return False

    stated, end = cursor.values(sizes), tokens.skip(_AFTER_START, sizes[-1] + 1)
    if len(heaps) == 1:  # One number could also be a move, or a move's number.
        is_start = stated == heaps and bool(has_header or tokens.match(_A_ROW_FOLLOWS, end))
    else:
        is_start = len(stated) > 1 and (stated == heaps or len(cursor.position.open_heaps) > 1)
    if not (is_start or is_called_start):
        return False
    cursor.at = tokens.skip(_END_OF_START, end)
    if stated != heaps:
        raise cursor.refusal(Problem.WRONG_START, " ".join(map(str, stated)))
    return True
