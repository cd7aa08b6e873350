"""Turning someone who watches a game into someone who plays one."""

from bot.storage.models import Match
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.language import _
from bot.ui.screen import Item, Screen, sentences
from bot.ui.words import mention


def _side_to_challenge(match: Match) -> int | None:
    """Between friends it is the winner or, until there is one, whoever began."""
    sides = (1, 0) if match.winner == 1 else (0, 1)
    return next((side for side in sides if match.players[side]), None)


def _offers(match: Match, play: Item) -> Item | None:
    side = _side_to_challenge(match)
    if side is None:
        return row(play)
    return row(play, button(_("Challenge them"), Action.CHALLENGE_THEM, match, side))


def onlookers_row(match: Match, viewer_id: int | None) -> Item | None:
    """For a private screen about a game that its viewer is not in, and did not set."""
    if viewer_id is None or viewer_id in match.players or match.class_id:
        return None
    return _offers(match, button(_("Play the bot"), Action.PLAY_NEXT))


def not_your_game(match: Match) -> Screen:
    side = _side_to_challenge(match)
    player = None if side is None else match.players[side]
    text = _("Start your own against me, or challenge {player}.")
    invitation = text.format(player=mention(player)) if player else None
    play = lead_button(_("Play the bot"), Action.PLAY_NEXT)
    return Screen(
        [sentences(_("This game belongs to other players."), invitation), _offers(match, play)]
    )
