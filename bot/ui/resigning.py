"""The private exchange behind the Resign button."""

from discord import ButtonStyle

from bot.storage.models import Invitation, Match
from bot.ui.controls import Action, button, row
from bot.ui.language import _
from bot.ui.screen import Screen

KEPT_PLAYING = Screen(["You have not resigned. Play on!"])


def ask(match: Match) -> Screen:
    confirm = button("Yes, resign", Action.RESIGN, match.id, style=ButtonStyle.danger)
    question = f"Resign game {match.id}? It will count as a loss."
    cancel = button("Keep playing", Action.KEEP_PLAYING, match.id)
    return Screen([question, row(confirm, cancel)])


def resigned(match: Match) -> Screen:
    return Screen([f"You resigned game {match.id}. Start another whenever you like."])


def still_inviting(match: Match, invitation: Invitation) -> Screen:
    text = _("You resigned game {number}. Your invitation here is still open.")
    withdraw = button(_("Withdraw it"), Action.DECLINE, invitation.id)
    return Screen([text.format(number=match.id), row(withdraw)])
