"""Reading who made a move. It is checked, since the wrong player shows that a move is missing."""

import re

from bot.engine.reading.errors import NotationError, Problem
from bot.engine.reading.rows import A_WHOLE_MOVE, ANY_WORD, Cursor
from bot.engine.reading.tokens import pattern
from bot.engine.rules import PLAY

# A row's player is the first of these that a move follows.
_NAMES = [
    # A phone copies a mention as the whole name, with whatever spaces and words are in it.
    "MENTION COMMA? [^ NUMBER MENTION ARROW COMMA]{0,16}?"
    f"(?= (?: COLON | (?= [TAKE TOOK])) {A_WHOLE_MOVE})",
    "MENTION (?: (?! NUMBER STONES? FROM) [^ MENTION ARROW COMMA]){0,16}? (?= [COLON TAKE TOOK])",
    "WHO? PLAYER [NUMBER LETTER]",  # Player 1
    "LETTER? [WHO ORDINAL SIDE]{1,3} PLAYER | [WHO ORDINAL]{1,3} | SIDE | MENTION",  # you, Left
    "PLAYER (?! NUMBER (?: TOOK | DOT? $))",
    "FROM (?= COLON)",  # German for "you" is French for "from".
    f"(?: [LETTER {ANY_WORD}] | LETTER NUMBER) (?= [TOOK CLEAR])",  # Ann takes, P1 takes
    f"(?: [LETTER {ANY_WORD}] | LETTER NUMBER | WORD WORD) (?= COLON {A_WHOLE_MOVE})",
    f"LETTER (?= TAKE {A_WHOLE_MOVE})",  # Not `B take 2`, which could name a heap.
    # The rest are only guesses, since `North 2 from A` looks just like `undo 2 from A`.
    "(?P<guess> LETTER NUMBER | WORD NUMBER (?= NUMBER STONES? FROM | TOOK) | WORD WORD)",
    f"(?P<guess> [{ANY_WORD}] | LETTER (?= NUMBER STONES? FROM | LETTER))",
]
_PLAYERS = [pattern(f"(?P<name> {name}) [COLON COMMA DASH]? (?! FROM)") for name in _NAMES]
_LIKE_P1 = pattern("LETTER NUMBER")
_A_WORD_AND_A_COUNT = pattern(". COLON? NUMBER STONES? DOT? $")


def player_at(cursor: Cursor, at: int) -> re.Match[str] | None:
    tokens, most_heaps = cursor.tokens, max(len(cursor.position.heaps), PLAY.heaps)
    is_like_p1 = tokens.match(_LIKE_P1, at) and tokens.heap(at) >= most_heaps  # But A1 is a move.
    if cursor.has_move_at(at) and not is_like_p1:
        return None
    for found in filter(None, (tokens.match(form, at) for form in _PLAYERS)):
        is_apart = not tokens.touches_previous(found.end()) or found.end() > found.end("name")
        if is_apart and cursor.has_move_at(found.end()):
            return found
    return None


class Players:
    """The name on each row so far, which is empty where a row has none."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._names: list[str] = []
        self._sides: dict[str, int] = {}
        self._guesses: list[NotationError] = []  # Each is the refusal to give if it is wrong.

    def add(self, player: re.Match[str] | None) -> None:
        """Note who made this row's move, and refuse a player who moves for both sides."""
        cursor, side = self._cursor, self._cursor.row % 2
        name = cursor.tokens.quote(*player.span("name")) if player else ""
        self._names.append(name)
        if name and self._sides.setdefault(name.lower(), side) != side:
            raise cursor.refusal(Problem.OUT_OF_TURN)
        if player and "guess" in player.groupdict():
            self._guesses.append(cursor.refusal(Problem.NAME_OR_WORD, says=name))

    def check_guesses(self) -> None:
        """Believe that a word is a name only if the same two names take turns on every row."""
        first_two, all_named = self._names[:2], all(self._names)
        # A word that has no capital needs a partner like it, as in `north` and `south`.
        are_alike = len(first_two) == 2 and first_two[0].islower() == first_two[1].islower()
        for guess in self._guesses:
            name = guess.says
            is_in_turn = all_named and name.lower() == first_two[(guess.number - 1) % 2].lower()
            has_capitals = len(name) > 1 and not any(map(str.islower, name.split()))
            looks_right = has_capitals or (are_alike and name.isalpha())
            if not (is_in_turn and looks_right) or self._cursor.tokens.match(_A_WORD_AND_A_COUNT):
                raise guess
