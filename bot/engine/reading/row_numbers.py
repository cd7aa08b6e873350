"""Reading the number of a move. It is checked, since a wrong one shows that a move is missing."""

from bot.engine.reading.cursor import Cursor
from bot.engine.reading.errors import Problem
from bot.engine.reading.players import ANY_WORD
from bot.engine.reading.tokens import pattern

_NUMBER = pattern(
    "MOVE HEADING? NUMBER [COLON DOT CLOSE DASH]?"
    "| OPEN? NUMBER [DOT CLOSE COLON] (?= [^ VERDICT ARROW]) (?: MOVE COLON)?"
    "| ORDINAL MOVE COLON?"
)
_UP_TO_THE_NUMBER = pattern("[MOVE OPEN]? HEADING?")
_A_BOARDS_LAST_TWO = pattern("MOVE NUMBER COLON .+ MOVE NUMBER COLON")
# A table may number its rows with no dot after the number.
_A_NAME = f"[{ANY_WORD} PLAYER SIDE WHO ORDINAL MENTION]"
_BARE_NUMBER = pattern(
    f"NUMBER (?! STONES FROM) (?= {_A_NAME} | [TAKE TOOK LETTER ALL CLEAR] | NUMBER STONES? FROM)"
)
# With no header, a first 1 is such a number only if columns follow, or a name and a whole move.
_LOOKS_LIKE_A_TABLE = pattern(
    "NUMBER (?: [^ COMMA]{1,7}? NUMBER NUMBER"
    f"| {_A_NAME}{{1,2}} NUMBER? TOOK? (?: NUMBER STONES? FROM | LETTER [NUMBER TO]))"
)


class RowNumbers:
    """The numbers that a list gives its moves."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.in_table = False  # Whether a header or a start row came first.
        self.left_out = 0  # How many moves came before the first one of the list.
        self._stated = 0  # The latest number that the list gave.
        self._are_bare = False

    def read(self) -> int | None:
        cursor = self._cursor
        found = cursor.take(_NUMBER)
        if not found and self._may_be_bare():
            found = cursor.take(_BARE_NUMBER)
            self._are_bare = bool(found)
        if not found:
            return None
        number_at = cursor.tokens.skip(_UP_TO_THE_NUMBER, found.start())
        self._stated = cursor.tokens.heap(number_at) + 1
        return self._stated

    def _may_be_bare(self) -> bool:
        cursor = self._cursor
        if cursor.number > 1:
            return self._are_bare
        return cursor.tokens[cursor.at] == "1" and bool(
            self.in_table or cursor.peek(_LOOKS_LIKE_A_TABLE)
        )

    def begins_next_row(self, at: int) -> bool:
        """Say whether a number is the next move's, and so no part of this row."""
        tokens, is_start = self._cursor.tokens, not self._cursor.number
        if not (self._stated or is_start) or tokens.number(at) != self._stated + 1:
            return False
        dotted = tokens.match(_NUMBER, at)
        if dotted:
            return not tokens.match(_NUMBER, dotted.end())
        return (self._are_bare or is_start) and bool(tokens.match(_BARE_NUMBER, at))

    def check(self, stated: int) -> None:
        cursor = self._cursor
        if cursor.number == 1 and cursor.tokens.match(_A_BOARDS_LAST_TWO):
            self.left_out = max(stated - 1, 0)
        # As in chess, one number may stand for a move by each side.
        if stated - self.left_out not in (cursor.number, (cursor.number + 1) / 2):
            raise cursor.refusal(Problem.MISNUMBERED)
