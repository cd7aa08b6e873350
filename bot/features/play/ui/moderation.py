"""What a moderator is told after `/nim stop`."""

from bot.features.play.ui.board import stopped
from bot.features.play.ui.invitation import fate
from bot.storage.models import Invitation, Match
from bot.ui.screen import Screen


def report(match: Match | None, invitation: Invitation | None) -> Screen:
    game = stopped(match).parts if match else ()
    return Screen([*game, fate(invitation) if invitation else None])
