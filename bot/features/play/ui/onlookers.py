"""What an onlooker is offered, so that someone who watches a game can go on to play one."""

from bot.language import _
from bot.storage.models import Match
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.screen import Item, Screen, sentences
from bot.ui.words import mention


def onlookers_row(match: Match, viewer_id: int | None) -> Item | None:
    """Buttons to add to a private screen about a game, unless its viewer plays or teaches it."""
    is_teacher = match.open_class and match.open_class.teacher_id == viewer_id
    if viewer_id is None or viewer_id in match.players or is_teacher:
        return None
    return _offers(match, is_main=False)


def not_your_game(match: Match, reason: str) -> Screen:
    """Tell an onlooker why their press did nothing, and offer them a game of their own."""
    return Screen([sentences(reason, _invitation(match)), _offers(match, is_main=True)])


def _side_to_challenge(match: Match) -> int | None:
    """Between friends it is the winner or, until there is one, whoever moved first."""
    sides = (1, 0) if match.winner == 1 else (0, 1)
    return next((side for side in sides if match.players[side]), None)


def _invitation(match: Match) -> str | None:
    if match.open_class:
        return _("Not in the class yet? Join, and the teacher can give you a game.")
    side = _side_to_challenge(match)
    player = None if side is None else match.players[side]
    text = _("Start your own against me, or challenge {player}.")
    return text.format(player=mention(player)) if player else None


def _offers(match: Match, *, is_main: bool) -> Item | None:
    first_button = lead_button if is_main else button
    if match.open_class:
        # A game of their own in this channel would keep them out of the next round.
        return row(first_button(_("Join"), Action.JOIN_CLASS, match.open_class))
    play, side = first_button(_("Play the bot"), Action.PLAY_NEXT), _side_to_challenge(match)
    if side is None:
        return row(play)
    return row(play, button(_("Challenge them"), Action.CHALLENGE_THEM, match, side))
