"""The reader's place in a typed game, and the numbers that mark where its rows begin."""

import re

from bot.engine.position import Position, Reading
from bot.engine.reading.errors import Field, NotationError, Problem, Unclear
from bot.engine.reading.move_forms import SIZE
from bot.engine.reading.tokens import Tokens, pattern

ANY_WORD = "WORD STONES TO UP_TO"  # A name may be a word of some language, as Pierre and Max are.
A_WHOLE_MOVE = "[TAKE TOOK]? (?: NUMBER STONES? FROM | LETTER [NUMBER TO] | WHO? ALL)"

_NUMBER = pattern(  # Move 2:, or 2nd move, or 2. or (2)
    "(?: MOVE HEADING? | (?= ORDINAL MOVE)"
    "  | OPEN? (?= NUMBER [DOT CLOSE COLON] [^ VERDICT ARROW DOT COMMA]))"
    "(?P<number> NUMBER | ORDINAL (?= MOVE)) (?: (?<= ORDINAL) MOVE)?"
    "[DOT CLOSE COLON DASH]? (?: MOVE COLON)?"
)
# A table may number its rows with no dot after the number.
_A_NAME = f"[{ANY_WORD} PLAYER SIDE WHO ORDINAL MENTION]"
_BARE_NUMBER = pattern(
    f"(?P<number> {SIZE}) (?= {_A_NAME} | [TAKE TOOK LETTER ALL CLEAR] | NUMBER STONES? FROM)"
)
_OPENS_A_TABLE = pattern(
    f"NUMBER (?: [^ COMMA]{{1,7}}? NUMBER NUMBER | {_A_NAME}{{1,2}} NUMBER? COLON? {A_WHOLE_MOVE})"
)


class Cursor:
    """The tokens of a game, how far they have been read, and the position reached so far."""

    def __init__(self, start: Position, tokens: Tokens) -> None:
        self.tokens, self.position = tokens, start
        self.at = 0  # The next token to read.
        self.row = 0  # The row that is being read. Moves count from 1, and the start is row 0.
        self.row_start = 0  # Its first token.
        self._last_number = 0
        self._numbers_are_bare = True  # Until a row shows otherwise.

    def peek(self, form: re.Pattern[str]) -> re.Match[str] | None:
        return self.tokens.match(form, self.at)

    def take(self, form: re.Pattern[str]) -> re.Match[str] | None:
        """Step over `form` if it comes next."""
        found = self.peek(form)
        if found:
            self.at = found.end()
        return found

    def move_at(self, at: int) -> Reading | None:
        return self.position.variant.read_move(self.tokens, at, self.position)

    def has_move_at(self, at: int) -> bool:
        """Say whether a move begins at a token, even one that is illegal or unclear."""
        try:
            return bool(self.move_at(at))
        except Unclear:
            return True

    def begin_row(self) -> int | None:
        """Move on to the next row, and read its number if it has one."""
        if not self.row:  # With nothing above it, a first 1 could as well be a move.
            is_table = self.at > 0 or bool(self.peek(_OPENS_A_TABLE))
            self._numbers_are_bare = is_table and self.tokens[self.at] == "1"
        self.row, self.row_start = self.row + 1, self.at
        found = self._number_at(self.at)
        self._numbers_are_bare = found is not None and found.re is _BARE_NUMBER
        if not found:
            return None
        self.at, self._last_number = found.end(), self.tokens.heap(found.start("number")) + 1
        return self._last_number

    def next_row_begins(self, at: int) -> bool:
        """Say whether a number is the next row's, and so no part of this row."""
        found, is_numbered = self._number_at(at), self._last_number or not self.row
        if not (found and is_numbered) or self.tokens.match(_NUMBER, found.end()):
            return False  # In `leaving 2. 2. take 1`, only the second 2 is a row's number.
        return self.tokens.number(at) == self._last_number + 1

    def _number_at(self, at: int) -> re.Match[str] | None:
        bare = self.tokens.match(_BARE_NUMBER, at) if self._numbers_are_bare else None
        return self.tokens.match(_NUMBER, at) or bare

    def refusal(
        self, problem: Problem, says: str = "", heaps: tuple[int, ...] = ()
    ) -> NotationError:
        """Blame the row as far as it has been read."""
        text, heaps = self.tokens.quote(self.row_start, self.at), heaps or self.position.heaps
        return NotationError(Field.MOVES, problem, text, self.row, heaps, says=says)
