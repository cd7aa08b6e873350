"""Splitting a typed game into moves.

Around a move may stand its number, its player, the heaps before and after it, and a verdict.
The first three are checked rather than skipped: when one is wrong, a move is missing or mistyped.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from bot.engine.game import side_of
from bot.engine.position import AnyMove, IllegalMove, Position, Reading
from bot.engine.reading.errors import Field, IllegalTypedMove, NotationError, Problem, in_terms_of
from bot.engine.reading.move_forms import Unclear, is_row_of_counts
from bot.engine.reading.tokens import Tokens, pattern

_MOST_PARTS = 200  # that moves may split a position into. Each weighs on every later move
_SIZE = "NUMBER (?! STONES? FROM)"  # a heap's size, and not the start of a move
_SEPARATORS = pattern(
    f"(?: [COMMA DOT] | AND COLON? | ARROW (?! OPEN? {_SIZE}) | DASH (?! {_SIZE}))*"
)
_ORDINAL = pattern(
    "MOVE NUMBER [COLON DOT CLOSE DASH]? | OPEN? NUMBER [DOT CLOSE COLON] (?= .) (?: MOVE COLON)?"
    "| ORDINAL MOVE COLON?"
)
_UP_TO_ITS_NUMBER = pattern("[MOVE OPEN]?")
_PLAYER = pattern(
    "(?P<name>"
    # A phone copies a mention as the whole name, with whatever spaces and words are in it.
    "  MENTION COMMA? [^ NUMBER MENTION ARROW COMMA]{0,16}?"
    "  (?= (?: COLON [TAKE TOOK]? | [TAKE TOOK]) (?: NUMBER STONES? FROM | LETTER [NUMBER TO]))"
    "  |"
    "  (?: LETTER? [WHO ORDINAL]+ PLAYER | [WHO ORDINAL]+ | WHO? PLAYER [NUMBER LETTER]?"
    "    | MENTION (?: (?! NUMBER STONES? FROM) [^ MENTION ARROW COMMA]){0,16}?"
    "  ) (?= [COLON TAKE TOOK])"
    "  | FROM (?= COLON)"  # German for "you" is French for "from"
    "  | (?: [LETTER SIDE WORD] | SIDE PLAYER | LETTER NUMBER) (?= TOOK [NUMBER LETTER STONES])"
    # `Left: 2` and `B: take 2` need not name a player, so these need the whole move.
    "  | (?: [LETTER SIDE] | WORD{1,2} | LETTER NUMBER (?= COLON))"
    "    (?= (?: COLON [TAKE TOOK]? | TAKE) NUMBER STONES? FROM | COLON LETTER [NUMBER TO])"
    ") COLON?"
)
_LIKE_A_MOVE = pattern("LETTER NUMBER")
_A_BOARDS_LAST_TWO = pattern("MOVE NUMBER COLON .+ MOVE NUMBER COLON")
_VERB_AT_THE_END = pattern("[TAKE TOOK] (?= [COMMA AND DOT ARROW MOVE] | $)")  # as in German
# Bounded, or a long list of counts would be scanned again from each of them.
_HEAPS_BEFORE = pattern(
    f"OPEN? NUMBER (?: [COMMA DASH]? NUMBER){{0,25}} CLOSE? (?= ARROW OPEN? {_SIZE})"
)
_VERDICT = pattern("(?: OPEN NUMBER CLOSE)? VERDICT+")
_MISSING = pattern("COMMA MISSING")
_COMMA, _MISSED = pattern("COMMA"), pattern("MISSING")
_NIM_SUM = pattern("OPEN NUMBER (?: CLOSE | $)")
_BOUNDARY = pattern("[COMMA AND DOT ARROW] | $")
_TOO_LITTLE_FOR_A_MOVE = pattern(
    "[^ NUMBER NEGATIVE COMMA AND DOT]+ (?: [COMMA AND DOT] | $)"
    "| [WORD OPEN]? NUMBER STONES? CLOSE? (?: [COMMA AND] | DOT? $)"
)
_REST_OF_MOVE = pattern(".+? (?= [COMMA AND DOT] | $)")
_REST_OF_NUMBERED_MOVE = pattern(
    ".+? (?= [COMMA AND DOT] | MOVE NUMBER | NUMBER [DOT CLOSE] . | $)"
)


@lru_cache(maxsize=_MOST_PARTS)
def _heaps_after(count: int) -> re.Pattern[str]:
    more = f"(?: [COMMA DASH]? {_SIZE}){{0,{count - 1}}}"
    return pattern(f"ARROW OPEN? {_SIZE} {more} (?: NUMBER (?= ARROW))? CLOSE?")


class TypedMove(NamedTuple):
    before: Position
    move: AnyMove
    text: str
    by_number: bool  # whether a number named the heap
    left_out: int = 0  # how many moves came before the list

    @property
    def could_mean_size(self) -> bool:
        """Whether the heap's number is also the size of another heap."""
        named = self.move.heap
        sizes = (size for heap, size in enumerate(self.before.heaps) if heap != named)
        return self.by_number and named + 1 in sizes


def read_moves(start: Position, text: str) -> list[TypedMove]:
    """Raises NotationError or IllegalMove, either of which says which move is to blame."""
    with in_terms_of(start.rules.variant):
        if moves := list(_Reader(start, text).moves()):
            return moves
        raise NotationError(Field.MOVES, Problem.EMPTY)


class _Reader:
    def __init__(self, start: Position, text: str) -> None:
        self.tokens, self.position = Tokens(text), start
        self.in_row = is_row_of_counts(self.tokens)
        self.sides: dict[str, int] = {}
        self.number = 0  # of the move being read
        self.left_out = 0  # moves before the first, going by its number
        self.start = self.at = 0  # its first token, and the next to read

    def moves(self) -> Iterator[TypedMove]:
        while (start := self.tokens.skip(_SEPARATORS, self.at)) < len(self.tokens):
            self.start = self.at = start
            self.number += 1
            yield self._move()

    def _move(self) -> TypedMove:
        ordinal, player = self._take(_ORDINAL), self._player()
        before, first = self.position, self.at
        stated_before = self._take(_HEAPS_BEFORE)
        heaps_after = _heaps_after(len(before.heaps))
        reading = None if self.tokens.match(heaps_after, self.at) else self._reading()
        if reading and before.variant.is_legal(before, reading.move):  # it may split a heap
            heaps_after = _heaps_after(len(before.play(reading.move).heaps))
        stated_after = self._take(heaps_after)
        text = self.tokens.quote(first, reading.end if reading else self.at)
        if stated_after and not self._take(_VERDICT):
            self._take(_NIM_SUM)
        elif stated_after:
            self._skip_missed_move()
        self._check_end()
        self._check_turn(ordinal, player)

        if stated_before and self._numbers(stated_before) != before.heaps:
            raise self._refusal(Problem.WRONG_BEFORE)
        after = self._numbers(stated_after) if stated_after else ()
        if not (move := reading.move if reading else before.variant.move_between(before, after)):
            raise self._refusal(Problem.NOT_ONE_MOVE)
        try:
            self.position = before.play(move)
        except IllegalMove:
            raise IllegalTypedMove(before, move, self.number, text) from None
        if len(self.position.heaps) > _MOST_PARTS:
            raise self._refusal(Problem.TOO_MANY)
        if after and after != self.position.heaps:
            raise self._refusal(Problem.WRONG_AFTER)
        return TypedMove(before, move, text, bool(reading and reading.by_number), self.left_out)

    def _player(self) -> re.Match[str] | None:
        """`P1` is a player, but `A1` is a move."""
        heaps = len(self.position.heaps)
        if self.tokens.match(_LIKE_A_MOVE, self.at) and self.tokens.heap(self.at) < heaps:
            return None
        return self._take(_PLAYER)

    def _reading(self) -> Reading:
        try:
            reading = self.position.variant.read_move(self.tokens, self.at, self.position)
        except Unclear as unclear:
            self.at = unclear.end
            raise self._refusal(unclear.problem) from None
        if not reading:
            raise self._unreadable()
        self.at = self.tokens.skip(_VERB_AT_THE_END, reading.end)
        return reading

    def _skip_missed_move(self) -> None:
        """The move that a review says would have won, before or after the word that says so."""
        if self._take(_MISSING):
            self._reading()
        elif comma := self.tokens.match(_COMMA, self.at):
            with suppress(Unclear):
                move = self.position.variant.read_move(self.tokens, comma.end(), self.position)
                if move and (word := self.tokens.match(_MISSED, move.end)):
                    self.at = word.end()

    def _check_end(self) -> None:
        """Whatever follows a move, and cannot be another, may change its meaning."""
        if self.in_row or self.tokens.match(_BOUNDARY, self.at):
            return
        joined = self.tokens.touches_previous(self.at)
        if joined or self.tokens.match(_TOO_LITTLE_FOR_A_MOVE, self.at):
            raise self._unreadable()

    def _check_turn(self, ordinal: re.Match[str] | None, player: re.Match[str] | None) -> None:
        # As in chess, a number may stand for a move by each side.
        if ordinal:
            stated = 1 + self.tokens.heap(self.tokens.skip(_UP_TO_ITS_NUMBER, ordinal.start()))
            if self.number == 1 and self.tokens.match(_A_BOARDS_LAST_TWO):
                self.left_out = max(stated - 1, 0)
            if stated - self.left_out not in (self.number, (self.number + 1) / 2):
                raise self._refusal(Problem.MISNUMBERED)
        if player:
            name = " ".join(self.tokens[at].lower() for at in range(*player.span("name")))
            if self.sides.setdefault(name, side_of(self.number)) != side_of(self.number):
                raise self._refusal(Problem.OUT_OF_TURN)

    def _take(self, form: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.tokens.match(form, self.at):
            self.at = found.end()
        return found

    def _numbers(self, found: re.Match[str]) -> tuple[int, ...]:
        return tuple(map(self.tokens.number, self.tokens.numbers(*found.span())))

    def _unreadable(self) -> NotationError:
        numbered = self.tokens.match(_ORDINAL, self.start)
        self._take(_REST_OF_NUMBERED_MOVE if numbered else _REST_OF_MOVE)
        return self._refusal(Problem.UNREADABLE)

    def _refusal(self, problem: Problem) -> NotationError:
        text = self.tokens.quote(self.start, self.at)
        return NotationError(Field.MOVES, problem, text, self.number, self.position.heaps)
