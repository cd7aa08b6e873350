"""Short messages about a duel: pings, and the private exchange behind its Resign button."""

from discord import ButtonStyle

from bot.features.duels.ui.results import result
from bot.features.play.ui.pings import News
from bot.features.play.ui.results import result as game_result
from bot.language import _
from bot.storage.models import Duel, Ping
from bot.ui import words
from bot.ui.controls import Action, button, row
from bot.ui.screen import Screen, sentences


def duel_news(duel: Duel, ping: Ping) -> News | None:
    """What a ping says, or None once the duel has moved on."""
    user_id = duel.seated[ping.side]
    if ping.revision != duel.revision or not user_id:
        return None
    after = None
    if duel.winner is not None and duel.players[duel.winner] == user_id:
        text = _("{player}, you have won your duel!")
    elif not duel.is_live:
        text, after = _("{player}, your duel is over."), result(duel)
    elif duel.live_game:
        text = _("{player}, it's your move in your duel.")
    elif user_id == duel.players[duel.next_chooser]:
        text = _("{player}, your duel is waiting. Press Start game within five minutes.")
    else:
        text, after = _("{player}, your duel goes on."), game_result(duel.games[-1], user_id)
    told = sentences(text.format(player=words.mention(user_id)), after, words.link(duel))
    return News(user_id, told, not duel.is_live, duel.message_id)


def ask_to_resign(duel: Duel) -> Screen:
    question = _("Resign the whole duel? It will count as a loss.")
    question = question if duel.games else _("Call the duel off? It will have no result.")
    here = duel, len(duel.games)
    confirm = button(_("Yes, resign"), Action.RESIGN_DUEL, *here, style=ButtonStyle.danger)
    return Screen([question, row(confirm, button(_("Keep playing"), Action.KEEP_DUELLING, duel))])


def cost_of_a_game(duel: Duel, user_id: int) -> str:
    """Ask whether to resign the game under way, which at match point loses the duel too."""
    has_lost_the_first = len(duel.winners) % 2 and duel.players[duel.winners[-1]] != user_id
    if has_lost_the_first:
        return _("Resign this game? It is match point, so you will lose the duel.")
    return _("Resign this game? You will lose just the game, and not the duel.")


def duel_over(duel: Duel) -> Screen:
    return Screen([result(duel)])
