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
from bot.features.records.ui.stats import CUT_SHORT
from bot.storage import classes, duels, invitations, matches, puzzles
from bot.storage.database import Database
from bot.storage.models import (
    ENGLISH,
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
from bot.ui.language import speaking
from bot.ui.screen import Screen, pinging

_READERS = {
    Kind.GAME: matches.by_id,
    Kind.INVITATION: invitations.by_id,
    Kind.DUEL: duels.by_id,
    Kind.CLASS: classes.by_id,
    Kind.PUZZLE: puzzles.by_id,
}


class Rendering(NamedTuple):
    """A message that has not been drawn yet. Comparing two is much cheaper than drawing them."""

    draw: Callable[[Any], Screen]
    row: Public | None
    language: str
    is_final: bool = False  # Nothing that happens to the row will change it any more.
    is_replaced: bool = False  # A newer message shows the row, so this one only points there.

    def screen(self) -> Screen:
        with speaking(self.language):
            return self.draw(self.row).spoken()

    def message(self) -> dict[str, Any]:
        """Return the arguments of a post or an edit.

        An edit notifies nobody, but it removes the highlight from any mention that it leaves out.
        """
        named: tuple[int | None, ...] = (None,)
        if isinstance(self.row, Invitation):
            named = (self.row.guest_id,)
        elif isinstance(self.row, Match) and self.row.class_id:
            named = self.row.players
        return {"view": self.screen().view(), "allowed_mentions": pinging(*named)}

    def will_do_for(self, wanted: "Rendering") -> bool:
        """Whether a message that shows this can be left as it is."""
        if wanted.draw is _erased:
            return self.is_final
        if self.draw is wanted.draw is board:  # Its message's id is not drawn, so that may differ.
            assert isinstance(self.row, Match)
            return replace(self.row, message_id=own_message(wanted.row)) == wanted.row
        return self == wanted or (self.is_replaced and wanted.is_replaced)


def _erased(row: None) -> Screen:
    return CUT_SHORT


async def read(db: Database, subject: Subject) -> Public | None:
    return await _READERS[subject.kind](db, subject.id)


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
    is_replaced = 0 < message_id < (own_message(row) or 0)
    match row:
        case Match() if is_replaced:
            return Rendering(retired, row, row.language, True, is_replaced)
        case Match():
            return Rendering(board, row, row.language, not row.is_live)
        case Duel() if is_replaced:
            return Rendering(retired_duel, row, row.language, True, is_replaced)
        case Duel():
            return Rendering(duel_card, row, row.language, not row.is_live)
        case Invitation():
            unposted = replace(row, message_id=None)
            return Rendering(invitation_card, unposted, row.language, not row.is_open)
        case Classroom() if is_replaced:
            return Rendering(retired_card, None, row.language, True, is_replaced)
        case Classroom():
            return Rendering(
                class_card, replace(row, message_id=None), row.language, not row.is_open
            )
        case Puzzle():
            return Rendering(puzzle_card, row, language or ENGLISH)
        case None:
            return Rendering(_erased, None, language or ENGLISH, True)


def news_of(row: Public | None, ping: Ping) -> pings.News | None:
    """Return what a ping should say, or None once it has stopped being true."""
    with speaking(render(row).language):
        return duel_news(row, ping) if isinstance(row, Duel) else pings.news(row, ping)
