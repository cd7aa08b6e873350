"""Reading who made a move. It is checked, since the wrong player shows that a move is missing."""

import re

from bot.engine.game import side_of
from bot.engine.reading.cursor import Cursor
from bot.engine.reading.errors import NotationError, Problem
from bot.engine.reading.tokens import pattern
from bot.engine.rules import PLAY

# A name may happen to be a word of some language, as Pierre, Sur and Max are.
ANY_WORD = "WORD STONES TO UP_TO"

# A name that a verb or a colon shows to be one.
_PLAYER = pattern(
    "(?P<name>"
    # A phone copies a mention as the whole name, with whatever spaces and words are in it.
    "  MENTION COMMA? [^ NUMBER MENTION ARROW COMMA]{0,16}?"
    "  (?= (?: COLON [TAKE TOOK]? | [TAKE TOOK]) (?: NUMBER STONES? FROM | LETTER [NUMBER TO]))"
    "  |"
    "  (?: LETTER? [WHO ORDINAL]+ PLAYER | [WHO ORDINAL]+ | WHO? PLAYER [NUMBER LETTER]?"
    "    | MENTION (?: (?! NUMBER STONES? FROM) [^ MENTION ARROW COMMA]){0,16}?"
    "  ) (?= [COLON TAKE TOOK])"
    "  | FROM (?= COLON)"  # German for "you" is French for "from".
    f"  | (?: [LETTER SIDE {ANY_WORD}] | SIDE PLAYER | LETTER NUMBER)"
    "    (?= TOOK [NUMBER LETTER STONES WHO ALL HEAP FROM])"
    "  | [SIDE WORD] (?= CLEAR [WHO HEAP LETTER])"
    # `B: take 2` need not name a player, so these need a whole move after them.
    f"  | (?: [LETTER SIDE {ANY_WORD}] | WORD WORD | LETTER NUMBER)"
    "    (?= COLON (?: [TAKE TOOK]? (?: NUMBER STONES? FROM | WHO? ALL) | LETTER [NUMBER TO]))"
    "  | [LETTER SIDE] (?= TAKE (?: NUMBER STONES? FROM | WHO? ALL))"
    ") COLON?"
)
# These are names if a move follows them, and are tried in this order.
_WITH_NO_VERB = [
    pattern(f"(?P<name> {name}) [COLON COMMA DASH]? (?! FROM)")
    for name in (
        "WHO? PLAYER [NUMBER LETTER]",
        "LETTER? [WHO ORDINAL]{1,3} PLAYER? | SIDE PLAYER? | MENTION",
        "PLAYER (?! NUMBER DOT? $)",
        "LETTER NUMBER",
        "WORD NUMBER (?= NUMBER STONES? FROM | TOOK)",
        "WORD WORD",
        f"[{ANY_WORD}]",
        "LETTER (?= NUMBER STONES? FROM | LETTER)",
    )
]
_COULD_BE_ANY_WORD = pattern(f"[{ANY_WORD} LETTER]")
_ONE_WORD_AND_A_COUNT = pattern(". COLON? NUMBER STONES? DOT? $")
_LIKE_A_MOVE = pattern("LETTER NUMBER")


class Players:
    """The players that a list names, and the side on which each of them plays."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._sides: dict[str, int] = {}
        self._named_moves = 0
        # `North 2 from A` looks just like `undo 2 from A`. For each side, this holds such a name,
        # and the refusal to give if the rest of the list does not bear it out.
        self._guesses: dict[int, tuple[str, NotationError]] = {}

    def found_at(self, at: int) -> re.Match[str] | None:
        cursor, tokens = self._cursor, self._cursor.tokens
        # `P1` is a player, but `A1` is a move.
        is_like_a_move = tokens.match(_LIKE_A_MOVE, at) and cursor.has_move_at(at)
        if is_like_a_move and tokens.heap(at) < len(cursor.position.heaps):
            return None
        found = tokens.match(_PLAYER, at)
        is_like_p1 = is_like_a_move and tokens.heap(at) >= PLAY.heaps
        if found or (cursor.has_move_at(at) and not is_like_p1):
            return found
        names = filter(None, (tokens.match(form, at) for form in _WITH_NO_VERB))
        return next(filter(self._is_a_name, names), None)

    def _is_a_name(self, found: re.Match[str]) -> bool:
        tokens, (start, end) = self._cursor.tokens, found.span("name")
        if not self._cursor.has_move_at(found.end()):
            return False
        if found.end() == end and tokens.touches_previous(end):
            return False  # `A2 from B` has no player.
        if not self._is_guess(found):
            return True
        words = [tokens[at] for at in range(start, end)]
        is_one_word = words[0][0].isalpha() and " " not in words[0]  # Not a sign, nor `up to`.
        return is_one_word and (len(words) == 1 or not any(map(str.islower, words)))

    def _is_guess(self, found: re.Match[str]) -> bool:
        tokens = self._cursor.tokens
        return found.re is not _PLAYER and bool(tokens.match(_COULD_BE_ANY_WORD, found.start()))

    def read(self) -> re.Match[str] | None:
        found = self.found_at(self._cursor.at)
        if found:
            self._cursor.at = found.end()
        return found

    def check(self, found: re.Match[str]) -> None:
        """Refuse a player who moves for both sides, or a guessed name that is already doubtful."""
        cursor, side = self._cursor, side_of(self._cursor.number)
        typed = " ".join(cursor.tokens[at] for at in range(*found.span("name")))
        name = typed.lower()
        self._named_moves += 1
        if self._sides.setdefault(name, side) != side:
            raise cursor.refusal(Problem.OUT_OF_TURN)
        if self._is_guess(found):
            doubt = cursor.refusal(Problem.NAME_OR_WORD, says=typed)
            first_name, _first_doubt = self._guesses.setdefault(side, (name, doubt))
            if name != first_name or self._named_moves < cursor.number:
                raise doubt

    def check_guesses(self) -> None:
        """Believe a guessed name only if every move has a name.

        A list of one move shows no turns, so its name must also look like one.
        """
        cursor = self._cursor
        for name, doubt in self._guesses.values():
            looks_like_one = len(name) > 1 and not doubt.says.islower()
            is_clear = looks_like_one and not cursor.tokens.match(_ONE_WORD_AND_A_COUNT)
            if self._named_moves < cursor.number or (cursor.number == 1 and not is_clear):
                raise doubt
