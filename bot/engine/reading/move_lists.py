"""Reading a typed game, row by row.

A game may open with a header and a row for the start. Any part of a row can be left out, so long
as it still has a move or the heaps that the move leaves:

    number  player  heaps before  move       heaps after  nim-sum  verdict
    1.      North   3 4 5 ->      2 from A   -> 1 4 5     (0)      Winning move
"""

from typing import NamedTuple

from bot.engine.position import AnyMove, IllegalMove, Position, Reading
from bot.engine.reading.errors import (
    Field,
    NotationError,
    Problem,
    Unclear,
    in_terms_of,
)
from bot.engine.reading.move_forms import SIZE
from bot.engine.reading.players import Players, player_at
from bot.engine.reading.results import check_nim_sum, check_result, read_heaps
from bot.engine.reading.rows import Cursor
from bot.engine.reading.tokens import Tokens, pattern

# Moves may split a position into this many parts. Each part slows down every later move.
_MOST_PARTS = 200

_ONLY_COUNTS = pattern("NUMBER{2,} DOT? $")

# Above the moves.
_HEADING = pattern(
    "[HEADING NIM_SUM HEAPS HEAP STONES SQUARE LEFT LEAVING PLAYER WHO MOVE TAKE TOOK FROM]"
    "[COMMA COLON OPEN CLOSE HOLDS IN DASH]*"
)
_HEAP_LABEL = pattern(f"[HEAP STONES]? (?P<heap> LETTER | {SIZE} | ORDINAL) HEAP? [COMMA CLOSE]?")
_A_NUMBER_ALONE = pattern("(?<! HEAP) NUMBER")
# `The player takes` and `stones left` are made of headings too, but have none of these.
_SHOWS_A_HEADER = pattern(
    "[MOVE HEADING] | [TAKE TOOK] .{0,4} [NIM_SUM HEAPS LEFT LEAVING]"
    "| LETTER COMMA? LETTER | HEAP . COMMA? HEAP"
)
_ROW_ZERO = pattern("NUMBER [DASH COMMA DOT COLON]*")
# A dash stands in the nim-sum column of a game that has no nim-sum.
_NO_NIM_SUM = pattern("DASH (?= NUMBER [ORDINAL WORD PLAYER])")

# Between the rows, and within one.
_SEPARATORS = pattern(
    f"(?: [COMMA DOT] | AND COLON? | ARROW (?! OPEN? {SIZE}) | [DASH NOW] (?! {SIZE}))*"
)
_A_BOARDS_LAST_TWO = pattern("MOVE NUMBER COLON .+ MOVE NUMBER COLON")
# The list is bounded, or a long list of counts would be scanned again from each of them.
_HEAPS_BEFORE = pattern(
    f"OPEN? NUMBER (?: [COMMA DASH]? NUMBER){{0,25}} CLOSE? (?= ARROW OPEN? {SIZE})"
)
_ONLY_HEAPS_AFTER = pattern(f"(?: ARROW | LEAVING{{1,2}}) OPEN? (?: LETTER COLON)? {SIZE}")
# German puts the verb last: `2 von A nehmen`.
_VERB_LAST = pattern(f"[TAKE TOOK] (?= [COMMA AND DOT ARROW MOVE LEAVING] | {SIZE} {SIZE} | $)")
# A review adds the move that would have won, before or after its word for "missing".
_MISSED = "(?: TO? NUMBER FROM . | LETTER TO? SQUARE? NUMBER (?: DASH NUMBER)?)"
_VERDICT = pattern(f"DASH? VERDICT+ (?: COMMA (?: MISSING {_MISSED} | {_MISSED} MISSING))?")

# For refusing a row.
_PAUSE = pattern("[COMMA AND DOT ARROW] | $")
_STRAY_NUMBER = pattern("NUMBER STONES? CLOSE? (?: [COMMA AND] | DOT? $)")
_REST_OF_ROW = pattern(".*? (?= [COMMA AND DOT] | MOVE NUMBER | NUMBER CLOSE . | $)")
_UNKNOWN = pattern("WORD")
_A_WORD_FOLLOWS = pattern("(?: HOLDS WHO?)? WORD")


class TypedMove(NamedTuple):
    before: Position
    move: AnyMove
    text: str
    by_number: bool  # Whether a number named the heap.
    left_out: int  # How many moves came before the list.


def read_moves(start: Position, text: str) -> list[TypedMove]:
    """Read a whole game. Raises NotationError or IllegalMove, which say what move is to blame."""
    tokens = Tokens(text)
    only_counts = tokens.match(_ONLY_COUNTS)  # `2 1 2` is read as `2, 1, 2`, and not as a table.
    cursor = Cursor(start, Tokens(tokens.text.replace(" ", ", ")) if only_counts else tokens)
    players, moves = Players(cursor), []
    # A board shows only its last two moves, so such a list may begin with any number.
    left_out = max(tokens.number(1) - 1, 0) if tokens.match(_A_BOARDS_LAST_TWO) else 0
    with in_terms_of(start.rules.variant):
        if not only_counts:
            _skip_header(cursor)
            _check_start(cursor)
        while cursor.take(_SEPARATORS) and cursor.at < len(cursor.tokens):
            moves.append(_read_row(cursor, players, left_out))
        players.check_guesses()
        if not moves:
            raise NotationError(Field.MOVES, Problem.EMPTY)
    return moves


def _skip_header(cursor: Cursor) -> None:
    """Step over a table's headings, among which may be a label for every heap."""
    headings: set[str] = set()
    _skip_headings(cursor, headings)
    labels = _skip_labels(cursor)
    _skip_headings(cursor, headings)
    has_columns = len(headings) + labels > 1
    if not (has_columns and cursor.tokens.search(_SHOWS_A_HEADER, 0, cursor.at)):
        cursor.at = 0


def _skip_headings(cursor: Cursor, seen: set[str]) -> None:
    while cursor.peek(_HEADING) and not cursor.has_move_at(cursor.at):
        heading = cursor.tokens[cursor.at].lower()
        if heading in seen:
            return  # A second `Player` begins the first row.
        seen.add(heading)
        cursor.take(_HEADING)


def _skip_labels(cursor: Cursor) -> int:
    tokens, start, heaps = cursor.tokens, cursor.at, range(len(cursor.position.heaps))
    labels = [cursor.take(_HEAP_LABEL) for _heap in heaps]
    names = [label.start("heap") for label in labels if label]
    # One number alone is no label: it is part of the move `A2`, or the first row's number.
    numbers = [name for name in names if tokens.match(_A_NUMBER_ALONE, name)]
    if len(numbers) == 1 or list(map(tokens.heap, names)) != list(heaps):
        cursor.at, names = start, []
    return len(names)


def _check_start(cursor: Cursor) -> None:
    """Check the row for the start, if there is one. It may be numbered 0."""
    cursor.row_start = cursor.at
    zero = cursor.peek(_ROW_ZERO)
    if zero and cursor.tokens[cursor.at] == "0" and cursor.position.heaps[0]:
        cursor.at = zero.end()
    heaps_at = cursor.at
    if not (cursor.peek(_HEAPS_BEFORE) or cursor.peek(_ONLY_HEAPS_AFTER)):
        check_result(cursor)
    has_start = cursor.at > heaps_at
    cursor.at = cursor.tokens.skip(_NO_NIM_SUM, cursor.at) if has_start else cursor.row_start


def _read_row(cursor: Cursor, players: Players, left_out: int) -> TypedMove:
    """Read one row, play its move, and check all else that the row says."""
    tokens, before = cursor.tokens, cursor.position
    number = cursor.begin_row()
    player = player_at(cursor, cursor.at)
    cursor.at = move_start = player.end() if player else cursor.at
    stated = cursor.take(_HEAPS_BEFORE)
    has_only_heaps = cursor.peek(_ONLY_HEAPS_AFTER)
    reading = _move_to_heaps(cursor) if has_only_heaps else _written_move(cursor, move_start)

    # As in chess, one number may stand for a move by each side.
    if number is not None and number - left_out not in (cursor.row, (cursor.row + 1) / 2):
        raise cursor.refusal(Problem.MISNUMBERED)
    players.add(player)
    if stated and tokens.values(tokens.numbers(*stated.span())) != before.heaps:
        raise cursor.refusal(Problem.WRONG_BEFORE)
    if not reading:
        raise cursor.refusal(Problem.NOT_ONE_MOVE)
    text = tokens.quote(move_start, reading.end)
    if not before.variant.is_legal(before, reading.move):
        players.check_guesses()  # In `undo 3 from B`, the word is to blame.
        raise IllegalMove(before, reading.move, cursor.row, text)
    cursor.position = before.variant.after(before, reading.move)
    if len(cursor.position.heaps) > _MOST_PARTS:
        raise cursor.refusal(Problem.TOO_MANY)

    if has_only_heaps:
        check_nim_sum(cursor, has_heaps=True, is_table=False)
    else:
        check_result(cursor, reading.move.heap)
    cursor.take(_VERDICT)
    # What is stuck to a move, or a number with no comma before it, may change its meaning.
    is_stuck = not cursor.peek(_PAUSE) and tokens.touches_previous(cursor.at)
    if is_stuck or cursor.peek(_STRAY_NUMBER):
        raise _unreadable(cursor, move_start)
    return TypedMove(before, reading.move, text, reading.by_number, left_out)


def _move_to_heaps(cursor: Cursor) -> Reading | None:
    """Find the move of a row that says only what it leaves, such as `-> 1 4 5`."""
    heaps, _is_table = read_heaps(cursor)
    move = cursor.position.variant.move_between(cursor.position, heaps)
    return Reading(move, cursor.at) if move else None


def _written_move(cursor: Cursor, move_start: int) -> Reading:
    try:
        reading = cursor.move_at(cursor.at)
    except Unclear as unclear:
        cursor.at = unclear.end
        # In `take 2 hundred from A` the fault is the word, and not a missing heap.
        if cursor.peek(_A_WORD_FOLLOWS) and not _is_next_player(cursor, cursor.at):
            raise _unreadable(cursor, move_start) from None
        raise cursor.refusal(unclear.problem) from None
    if not reading:
        raise _unreadable(cursor, move_start)
    cursor.at = cursor.tokens.skip(_VERB_LAST, reading.end)
    return reading


def _is_next_player(cursor: Cursor, at: int) -> bool:
    return cursor.tokens[at].istitle() and bool(player_at(cursor, at))


def _unreadable(cursor: Cursor, move_start: int) -> NotationError:
    """Refuse the row, by its unknown word if it has one."""
    tokens, unknown = cursor.tokens, []
    cursor.at = tokens.skip(_REST_OF_ROW, min(cursor.at + 1, len(tokens)))
    for at in range(move_start, cursor.at):
        if tokens.match(_UNKNOWN, at):
            if at > move_start and _is_next_player(cursor, at):
                cursor.at = at
                break
            unknown.append(at)
    if not unknown:
        return cursor.refusal(Problem.UNREADABLE)
    # A word with a capital may be the player's name, so any other is blamed first.
    blamed = min(unknown, key=lambda at: tokens[at].istitle())
    return cursor.refusal(Problem.UNKNOWN_WORD, tokens.word(blamed))
