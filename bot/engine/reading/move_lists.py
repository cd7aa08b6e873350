"""Splitting a typed game into rows, and reading the move in each.

A row is a move with whatever stands around it. Only the move itself is required:

    number  player  heaps before  move       heaps after  nim-sum  verdict
    1.      North   3 4 5 ->      2 from A   -> 1 4 5     (0)      Winning move
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.engine.position import AnyMove, Position, Reading
from bot.engine.reading.cursor import SIZE, Cursor
from bot.engine.reading.errors import (
    Field,
    IllegalTypedMove,
    NotationError,
    Problem,
    Unclear,
    in_terms_of,
)
from bot.engine.reading.move_forms import is_row_of_counts
from bot.engine.reading.players import Players
from bot.engine.reading.results import (
    Result,
    check_result,
    read_heaps_alone,
    read_nim_sum,
    read_result,
)
from bot.engine.reading.row_numbers import RowNumbers
from bot.engine.reading.tables import read_top
from bot.engine.reading.tokens import pattern

# Moves may split a position into this many parts. Each part slows down every later move.
_MOST_PARTS = 200
_SEPARATORS = pattern(
    f"(?: [COMMA DOT] | AND COLON? | ARROW (?! OPEN? {SIZE}) | [DASH NOW] (?! {SIZE}))*"
)
# The list is bounded, or a long list of counts would be scanned again from each of them.
_HEAPS_BEFORE = pattern(
    f"OPEN? NUMBER (?: [COMMA DASH]? NUMBER){{0,25}} CLOSE? (?= ARROW OPEN? {SIZE})"
)
# German puts the verb last: `2 von A nehmen`.
_VERB_AT_THE_END = pattern(
    f"[TAKE TOOK] (?= [COMMA AND DOT ARROW MOVE LEAVING] | {SIZE} {SIZE} | $)"
)
_VERDICT = pattern("DASH? VERDICT+")
_COMMA, _MISSING = pattern("COMMA"), pattern("MISSING")
_BOUNDARY = pattern("[COMMA AND DOT ARROW] | $")
_TOO_LITTLE_FOR_A_MOVE = pattern(
    "[^ NUMBER NEGATIVE ALL CLEAR COMMA AND DOT]+ (?: [COMMA AND DOT] | $)"
    "| [WORD OPEN]? NUMBER STONES? CLOSE? (?: [COMMA AND] | DOT? $)"
)
_REST_OF_ROW = pattern(".+? (?= [COMMA AND DOT] | $)")
_REST_OF_NUMBERED_ROW = pattern(".+? (?= [COMMA AND DOT] | MOVE NUMBER | NUMBER [DOT CLOSE] . | $)")
_WORD = pattern("WORD")


class TypedMove(NamedTuple):
    before: Position
    move: AnyMove
    text: str
    by_number: bool  # Whether a number named the heap.
    left_out: int = 0  # How many moves came before the list.

    @property
    def could_mean_size(self) -> bool:
        """Whether the heap's number is also the size of another heap."""
        named = self.move.heap
        sizes = (size for heap, size in enumerate(self.before.heaps) if heap != named)
        return self.by_number and named + 1 in sizes


def read_moves(start: Position, text: str) -> list[TypedMove]:
    """Read a whole game. Raises NotationError or IllegalMove, which say what move is to blame."""
    with in_terms_of(start.rules.variant):
        moves = list(_Rows(start, text).moves())
        if not moves:
            raise NotationError(Field.MOVES, Problem.EMPTY)
    return moves


class _Rows:
    def __init__(self, start: Position, text: str) -> None:
        self.cursor = Cursor(start, text)
        self.tokens = self.cursor.tokens
        self.numbers, self.players = RowNumbers(self.cursor), Players(self.cursor)
        self.only_counts = is_row_of_counts(self.tokens)
        self.is_numbered = False  # Whether the row that is being read has a number.
        self.move_start = 0  # The first token after its number and its player.

    def moves(self) -> Iterator[TypedMove]:
        cursor = self.cursor
        if not self.only_counts:
            read_top(cursor, self.numbers)
        cursor.take(_SEPARATORS)
        while cursor.at < len(self.tokens):
            cursor.row_start = cursor.at
            cursor.number += 1
            yield self._row()
            cursor.take(_SEPARATORS)
        self.players.check_guesses()

    def _row(self) -> TypedMove:
        """Read one row to its end, check it, and play its move."""
        cursor, before = self.cursor, self.cursor.position
        number, player = self.numbers.read(), self.players.read()
        self.is_numbered, self.move_start = number is not None, cursor.at
        stated_before = cursor.take(_HEAPS_BEFORE)
        heaps_alone = read_heaps_alone(cursor)
        reading = None if heaps_alone else self._move()
        text = self.tokens.quote(self.move_start, reading.end if reading else cursor.at)
        move = reading.move if reading else before.variant.move_between(before, heaps_alone)
        is_legal = move is not None and before.variant.is_legal(before, move)
        after = before.variant.after(before, move) if is_legal else before
        result = self._result(after, has_heaps=bool(heaps_alone))
        self._skip_verdict()
        self._check_end()

        if number is not None:
            self.numbers.check(number)
        if player:
            self.players.check(player)
        if (
            stated_before
            and cursor.values(self.tokens.numbers(*stated_before.span())) != before.heaps
        ):
            raise cursor.refusal(Problem.WRONG_BEFORE)
        if move is None:
            raise cursor.refusal(Problem.NOT_ONE_MOVE)
        if not is_legal:
            raise IllegalTypedMove(before, move, cursor.number, text)
        if len(after.heaps) > _MOST_PARTS:
            raise cursor.refusal(Problem.TOO_MANY)
        check_result(cursor, result, move.heap, after)
        cursor.position = after
        by_number = bool(reading and reading.by_number)
        return TypedMove(before, move, text, by_number, self.numbers.left_out)

    def _move(self) -> Reading:
        cursor, position = self.cursor, self.cursor.position
        try:
            reading = position.variant.read_move(self.tokens, cursor.at, position)
        except Unclear as unclear:
            cursor.at = unclear.end
            # In `take 2 hundred from A` the fault is the word, and not a missing heap.
            if cursor.peek(_WORD) and not self._next_player_at(cursor.at):
                raise self._unreadable() from None
            raise cursor.refusal(unclear.problem) from None
        if not reading:
            raise self._unreadable()
        cursor.at = self.tokens.skip(_VERB_AT_THE_END, reading.end)
        return reading

    def _result(self, after: Position, has_heaps: bool) -> Result:
        if self.only_counts:
            return Result()
        if has_heaps:
            return Result(nim_sum=read_nim_sum(self.cursor, self.numbers, may_be_bare=False))
        return read_result(self.cursor, self.numbers, after)

    def _skip_verdict(self) -> None:
        """Step over a review's verdict, and the move that it says would have won.

        Languages put that move before or after their word for "missing".
        """
        cursor, position = self.cursor, self.cursor.position
        comma = cursor.take(_VERDICT) and cursor.peek(_COMMA)
        if not comma:
            return
        at = self.tokens.skip(_MISSING, comma.end())
        with suppress(Unclear):
            missed = position.variant.read_move(self.tokens, at, position)
            if missed and (at > comma.end() or self.tokens.match(_MISSING, missed.end)):
                cursor.at = self.tokens.skip(_MISSING, missed.end)

    def _check_end(self) -> None:
        """Refuse whatever follows a move and cannot be another, since it may change the meaning."""
        cursor = self.cursor
        if self.only_counts or cursor.peek(_BOUNDARY):
            return
        is_too_little = cursor.peek(_TOO_LITTLE_FOR_A_MOVE) and not self.players.found_at(cursor.at)
        if is_too_little or self.tokens.touches_previous(cursor.at):
            raise self._unreadable()

    def _next_player_at(self, at: int) -> bool:
        return self.tokens[at].istitle() and bool(self.players.found_at(at))

    def _unreadable(self) -> NotationError:
        """Refuse the row, by its unknown word if it has one."""
        cursor = self.cursor
        cursor.take(_REST_OF_NUMBERED_ROW if self.is_numbered else _REST_OF_ROW)
        unknown = []
        for at in range(self.move_start, cursor.at):
            if not self.tokens.match(_WORD, at):
                continue
            if at > self.move_start and self._next_player_at(at):
                cursor.at = at  # The next row of a table begins here.
                break
            unknown.append(at)
        if not unknown:
            return cursor.refusal(Problem.UNREADABLE)
        # A word that opens the row may be its player's name, so any other is blamed first.
        opens_with_name = len(unknown) > 1 and unknown[0] == self.move_start
        is_name = opens_with_name and self.tokens[unknown[0]].istitle()
        return cursor.refusal(Problem.UNKNOWN_WORD, self.tokens.word(unknown[is_name]))
