"""The private exchange behind the Resign button."""

from discord import ButtonStyle

from bot.storage.models import Match
from bot.ui.controls import Action, button, row
from bot.ui.screen import Screen

KEPT_PLAYING = Screen(["You have not resigned. Play on!"])


def ask(match: Match) -> Screen:
    confirm = button("Yes, resign", Action.RESIGN, match.id, style=ButtonStyle.danger)
    question = f"Resign game {match.id}? It will count as a loss."
    return Screen([question, row(confirm, button("Keep playing", Action.KEEP_PLAYING))])


def resigned(match: Match) -> Screen:
    return Screen([f"You resigned game {match.id}. Start another whenever you like."])
