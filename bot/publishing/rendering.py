"""A row as a message. This is the one file here that knows each kind of row and its screen."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from bot.features.classes.ui.card import class_card, retired_card
from bot.features.duels.ui.card import duel_card, retired_duel
from bot.features.duels.ui.notices import duel_news
from bot.features.play.ui import pings
from bot.features.play.ui.board import board, retired
from bot.features.play.ui.invitation import invitation_card
from bot.features.puzzles.ui.card import puzzle_card
from bot.features.records.ui.stats import cut_short
from bot.language import ENGLISH, speaking
from bot.storage.models import (
    Classroom,
    Duel,
    Invitation,
    Kind,
    Match,
    Ping,
    Public,
    Puzzle,
    Subject,
)
from bot.ui.screen import Screen, pinging

_Screens = dict[type, Callable[[Any], Screen]]
_SCREENS: _Screens = {
    Match: board,
    Duel: duel_card,
    Invitation: invitation_card,
    Classroom: class_card,
    Puzzle: puzzle_card,
    type(None): cut_short,  # The row has been erased.
}
# These only point to the newer message that has replaced them.
_RETIRED: _Screens = {Match: retired, Duel: retired_duel, Classroom: retired_card}


class Rendering(NamedTuple):
    """A message that has not been drawn yet. Comparing two is much cheaper than drawing them."""

    row: Public | None
    language: str
    is_replaced: bool = False

    @property
    def is_final(self) -> bool:
        """Whether nothing that happens to the row will change the message any more."""
        row = self.row
        return self.is_replaced or not (isinstance(row, Puzzle) or (row and row.is_live))

    def screen(self) -> Screen:
        with speaking(self.language):
            return (_RETIRED if self.is_replaced else _SCREENS)[type(self.row)](self.row)

    def message(self) -> dict[str, Any]:
        """Return the arguments of a post or an edit.

        An edit notifies nobody, but it removes the highlight from any mention that it leaves out.
        """
        row, screen = self.row, self.screen()
        named = row.players if isinstance(row, Match) and row.class_id else (screen.ping,)
        return {"view": screen.view(), "allowed_mentions": pinging(*named)}

    def will_do_for(self, wanted: "Rendering") -> bool:
        """Whether a message that shows this can be left as it is."""
        if not wanted.row:
            return self.is_final
        if self.is_replaced or wanted.is_replaced:
            return self.is_replaced == wanted.is_replaced
        if self.row and not isinstance(self.row, Puzzle):  # A message does not show its own id.
            return replace(self.row, message_id=own_message(wanted.row)) == wanted.row
        return self == wanted


def subject_of(row: Public, channel_id: int) -> Subject:
    """Return what a message that showed this row is about now."""
    if isinstance(row, Puzzle):
        return Subject(Kind.PUZZLE, row.id, channel_id)
    if isinstance(row, Invitation) and row.game_id:  # Its message became the game's board.
        return Subject(Kind.GAME, row.game_id, channel_id)
    if isinstance(row, Invitation) and row.duel_id:
        return Subject(Kind.DUEL, row.duel_id, channel_id)
    return row.subject


def own_message(row: Public | None) -> int | None:
    """Return the row's newest message. A puzzle has none, since many channels can show it."""
    return None if row is None or isinstance(row, Puzzle) else row.message_id


def render(row: Public | None, message_id: int = 0, language: str | None = None) -> Rendering:
    """Return what that message should show or, with no id, what a new one should.

    `language` is for a puzzle's card or an erased row. Other rows store their own.
    """
    if row is None or isinstance(row, Puzzle):
        return Rendering(row, language or ENGLISH)
    is_replaced = type(row) in _RETIRED and 0 < message_id < (row.message_id or 0)
    return Rendering(row, row.language, is_replaced)


def news_of(row: Public | None, ping: Ping) -> pings.News | None:
    """Return what a ping should say, or None once it has stopped being true."""
    with speaking(render(row).language):
        return duel_news(row, ping) if isinstance(row, Duel) else pings.news(row, ping)
