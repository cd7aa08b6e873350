"""The private exchange behind the Resign button."""

from discord import ButtonStyle

from bot.language import N_, _
from bot.storage.models import Invitation, Match
from bot.ui.controls import Action, button, row
from bot.ui.screen import Screen

KEPT_PLAYING = N_("You have not resigned. Play on!")


def ask(match: Match, question: str | None = None) -> Screen:
    confirm = button(_("Yes, resign"), Action.RESIGN, match, style=ButtonStyle.danger)
    usual = _("Resign game {number}? It will count as a loss.").format(number=match.id)
    cancel = button(_("Keep playing"), Action.KEEP_GAME, match)
    return Screen([question or usual, row(confirm, cancel)])


def resigned(match: Match) -> Screen:
    text = _("You resigned game {number}. Start another whenever you like.")
    text = _("You resigned that game.") if match.duel_id else text
    return Screen([text.format(number=match.id)])


def still_inviting(match: Match, invitation: Invitation) -> Screen:
    text = _("You resigned game {number}. Your invitation here is still open.")
    withdraw = button(_("Withdraw it"), Action.DECLINE, invitation)
    return Screen([text.format(number=match.id), row(withdraw)])
