"""What a moderator is told after `/nim stop`."""

from bot.features.play.ui.board import stopped
from bot.features.play.ui.invitation import fate
from bot.language import _
from bot.storage.models import Duel, Invitation, Match
from bot.ui.screen import Screen


def report(closed: list[Match | Duel | Invitation]) -> Screen:
    def told(row: Match | Duel | Invitation) -> str:
        if isinstance(row, Duel):
            return _("That duel is closed, with no result.")
        return stopped(row) if isinstance(row, Match) else fate(row)

    return Screen([told(row) for row in closed])
