"""What a moderator is told after `/nim stop`."""

from bot.features.play.ui.board import stopped
from bot.features.play.ui.invitation import fate
from bot.language import _
from bot.storage.models import Duel, Invitation, Match
from bot.ui.screen import Part, Screen


def report(contest: Match | Duel | None, invitation: Invitation | None) -> Screen:
    parts: list[Part] = []
    if isinstance(contest, Duel):
        parts += [_("That duel is closed, with no result.")]
    elif contest:
        parts += stopped(contest).parts
    return Screen([*parts, fate(invitation) if invitation else None])
