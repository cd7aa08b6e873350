"""The reader's place in a typed game, which the parts that read a move's row all share."""

import re

from bot.engine.position import Position
from bot.engine.reading.errors import Field, NotationError, Problem, Unclear
from bot.engine.reading.tokens import Tokens, pattern

# A number that gives a heap's size, since it does not begin a move as in `3 from C` or `9 to 6`.
SIZE = "NUMBER (?! STONES? FROM | TO WHO? SQUARE? NUMBER (?! STONES? FROM))"

_SIZE = pattern(SIZE)
_LABEL = pattern("LETTER COLON")
_BETWEEN_SIZES = pattern("STONES? [COMMA DASH PLUS]? AND?")


class Cursor:
    """The tokens of a game, how far they have been read, and the position reached so far."""

    def __init__(self, start: Position, text: str) -> None:
        self.tokens = Tokens(text)
        self.position = start  # The position before the move that is being read.
        self.number = 0  # That move's place in the list, from 1.
        self.row_start = 0  # The first token of its row.
        self.at = 0  # The next token to read.

    def peek(self, form: re.Pattern[str]) -> re.Match[str] | None:
        return self.tokens.match(form, self.at)

    def take(self, form: re.Pattern[str]) -> re.Match[str] | None:
        """Step over `form` if it comes next."""
        found = self.peek(form)
        if found:
            self.at = found.end()
        return found

    def sizes_from(self, at: int, most: int) -> list[int]:
        """Find the tokens of a list of heap sizes, without stepping over them."""
        sizes: list[int] = []
        while len(sizes) < most:
            label = self.tokens.match(_LABEL, at)
            if label and self.tokens.heap(at) == len(sizes):
                at = label.end()
            if not self.tokens.match(_SIZE, at):
                break
            sizes.append(at)
            at = self.tokens.skip(_BETWEEN_SIZES, at + 1)
        return sizes

    def values(self, numbers: list[int]) -> tuple[int, ...]:
        return tuple(map(self.tokens.number, numbers))

    def has_move_at(self, at: int) -> bool:
        """Say whether a move begins at a token, even one that is illegal or unclear."""
        try:
            return bool(self.position.variant.read_move(self.tokens, at, self.position))
        except Unclear:
            return True

    def refusal(
        self, problem: Problem, says: str = "", heaps: tuple[int, ...] | None = None
    ) -> NotationError:
        """Blame the row as far as it has been read."""
        text = self.tokens.quote(self.row_start, self.at)
        heaps = self.position.heaps if heaps is None else heaps
        return NotationError(Field.MOVES, problem, text, self.number, heaps, says=says)
