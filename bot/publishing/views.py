"""What a public message should show, and what it is known to show."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, NamedTuple

from bot.features.classes.ui.card import class_card, retired_card
from bot.features.play.ui.board import board, retired
from bot.features.play.ui.invitation import invitation_card
from bot.features.puzzles.ui.card import puzzle_card
from bot.features.records.ui.stats import CUT_SHORT
from bot.storage import classes, invitations, matches, puzzles
from bot.storage.database import Database
from bot.storage.models import ENGLISH, Classroom, Invitation, Kind, Match, Public, Puzzle, Subject
from bot.ui.language import speaking
from bot.ui.screen import Screen, pinging

_READERS = {
    Kind.GAME: matches.by_id,
    Kind.INVITATION: invitations.by_id,
    Kind.CLASS: classes.by_id,
    Kind.PUZZLE: puzzles.by_id,
}
_REMEMBERED = 1024  # messages. Forgetting one costs at most a needless edit


class View(NamedTuple):
    """A drawing not yet made. Equal views look the same."""

    draw: Callable[[Any], Screen]
    row: Public | None
    language: str
    is_last: bool = False  # nothing that happens to the row will show any more

    def screen(self) -> Screen:
        with speaking(self.language):
            return self.draw(self.row).spoken()

    def message(self) -> dict[str, Any]:
        """For a post or an edit. An edit notifies nobody, but drops any mention that it omits."""
        named: tuple[int | None, ...] = (None,)
        if isinstance(self.row, Invitation):
            named = (self.row.guest_id,)
        elif isinstance(self.row, Match) and self.row.class_id:
            named = self.row.players
        return {"view": self.screen().view(), "allowed_mentions": pinging(*named)}

    def will_do_for(self, wanted: "View") -> bool:
        """Whether a message that shows this can be left as it is."""
        if wanted.draw is _erased:
            return self.is_last
        if self.draw is wanted.draw is board:
            assert isinstance(self.row, Match)
            return replace(self.row, message_id=own_message(wanted.row)) == wanted.row
        return self == wanted or self.draw is wanted.draw is retired


def _erased(row: None) -> Screen:
    return CUT_SHORT


async def read(db: Database, subject: Subject) -> Public | None:
    return await _READERS[subject.kind](db, subject.id)


def own_message(row: Public | None) -> int | None:
    """A puzzle has none: all its cards are copies."""
    return row.message_id if isinstance(row, Match | Invitation | Classroom) else None


def is_accepted(row: Public | None) -> bool:
    return isinstance(row, Invitation) and row.game_id is not None


def language_of(row: Public | None, of_message: str | None = None) -> str:
    """A puzzle has none: each of its cards is in the language of whoever posted that one."""
    return (of_message or ENGLISH) if row is None or isinstance(row, Puzzle) else row.language


def view_of(row: Public | None, message_id: int | None = None, language: str | None = None) -> View:
    """What that message should show or, with None, a new one. A game's newest is its board."""
    language = language_of(row, language)
    match row:
        case Match() if message_id and message_id < (row.message_id or 0):
            return View(retired, row, language, is_last=True)
        case Match():
            return View(board, row, language, not row.is_live)
        case Invitation():
            return View(invitation_card, replace(row, message_id=None), language, not row.is_open)
        case Classroom() if message_id and message_id < (row.message_id or 0):
            return View(retired_card, None, language, is_last=True)
        case Classroom():
            return View(class_card, replace(row, message_id=None), language, not row.is_open)
        case Puzzle():
            return View(puzzle_card, row, language)
        case None:
            return View(_erased, None, language, is_last=True)


class Shown:
    """Discord may take overlapping edits in either order, so they leave a message unknown."""

    def __init__(self) -> None:
        self._views: dict[int, object] = {}  # a View, or the mark of the latest edit under way

    def get(self, message_id: int) -> View | None:
        view = self._views.get(message_id)
        return view if isinstance(view, View) else None

    def set(self, message_id: int, view: object) -> None:
        self.forget(message_id)
        self._views[message_id] = view
        if len(self._views) > _REMEMBERED:
            del self._views[next(iter(self._views))]

    def forget(self, message_id: int) -> None:
        self._views.pop(message_id, None)

    async def edit(self, message_id: int, view: View, request: Awaitable[None]) -> None:
        """Make a request that shows `view`, and note how it leaves the message."""
        self.set(message_id, request)
        try:
            await request
        finally:
            alone = self._views.pop(message_id, None) is request
        if alone:
            self.set(message_id, view)
