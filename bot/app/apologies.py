"""The one translator from errors to private replies."""

from bot.app import bad_input
from bot.app.held_back import held_back
from bot.app.help import ways_in
from bot.engine.game import Game
from bot.engine.position import IllegalMove
from bot.engine.reading.errors import NotationError
from bot.features.duels.ui.results import names
from bot.features.play.ui.board import choice_buttons
from bot.features.play.ui.invitation import fate
from bot.features.play.ui.onlookers import not_your_game
from bot.features.play.ui.results import result
from bot.language import _, ngettext
from bot.policy.refusals import Cause, HeldBack, Refusal
from bot.policy.zones import cities_for
from bot.storage.errors import StorageError
from bot.storage.models import Classroom, Duel, Invitation, Match
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.presenter import presenter
from bot.ui.screen import Item, Screen, sentences

_BEST_TO_START_ANOTHER = {
    Cause.NO_GAME,
    Cause.NO_SUCH_GAME,
    Cause.NO_MOVES_HERE,
    Cause.SPECTATOR,
    Cause.NOT_INVITED,
    Cause.INVITATION_CLOSED,
    Cause.OPPONENT_GONE,
    Cause.CHALLENGE_SELF,
    Cause.CHALLENGE_OTHER_BOT,
}


def apology(error: Exception, viewer_id: int) -> Screen:
    match error:
        case NotationError():
            return Screen([bad_input.unreadable(error)])
        case IllegalMove():
            return Screen([bad_input.illegal(error)])
        case HeldBack():
            return held_back(error)
        case Refusal(Cause.SPECTATOR | Cause.HINTS_OFF | Cause.NO_MOVE_YET, Match() as match) if (
            viewer_id not in match.players
        ):
            return not_your_game(match, _(error.cause))
        case Refusal():
            return Screen([_reason(error), _way_on(error)])
        case StorageError():
            text = _(
                "Sorry, I can't reach my records just now, so nothing changed. Try again shortly."
            )
            return Screen([text])
        case _:
            show = button(_("Show my game"), Action.BOARD)
            return Screen([_("Sorry, something went wrong on my side."), row(show)])


def _reason(refusal: Refusal) -> str:
    told = _(refusal.cause)
    match refusal.cause, refusal.about:
        case Cause.NO_GAME, Match() as match:
            return sentences(_("Your last game here is over."), result(match))
        case Cause.GAME_OVER, Match() as match:
            return sentences(told.format(number=match.id), result(match))
        case Cause.HINTS_OFF, Match() as match if words.link(match):
            return sentences(told, _("[Go to the game]({link})").format(link=words.link(match)))
        case Cause.WHICH_HEAP, Match() as match:
            return presenter(match.game.start.rules).which_heap(match.game.position)
        case Cause.NO_SUCH_MOVE, Match(game=Game(moves=moves)):
            return ngettext(
                "That game has had {count} move. Ask about move {numbers}.",
                "That game has had {count} moves. Ask about move {numbers}.",
                len(moves),
            ).format(count=len(moves), numbers=words.amounts(range(1, len(moves) + 1)))
        case Cause.INVITATION_CLOSED, Invitation() as invitation:
            return fate(invitation)
        case Cause.UNCLEAR_ZONE, None:
            cities = words.listing((f"`{city}`" for city in cities_for(refusal.text)), "or")
            return told.format(text=words.literal(refusal.text), cities=cities)
        case _, Match() as match:
            return told.format(player=words.names(match)[match.game.turn])
        case _, Duel() as duel:
            return told.format(player=names(duel)[duel.next_chooser])
        case _, Invitation(guest_id=int(guest_id)):
            return told.format(guest=words.mention(guest_id))
        case _, Classroom(teacher_id=int(teacher_id), round=number):
            return told.format(teacher=words.mention(teacher_id), round=number)
    text, when = refusal.text, words.relative_time(refusal.until)
    return told.format(text=words.literal(text), options=text, when=when)


def _way_on(refusal: Refusal) -> Item | None:
    play = lead_button(_("Play the bot"), Action.PLAY_NEXT)
    match refusal.cause, refusal.about:
        case Cause.OUT_OF_DATE, _:
            return ways_in(with_commands=False)
        case Cause.BUSY, Match() as match:
            resign = button(_("Resign"), Action.ASK_RESIGN, match, match.revision)
            return row(lead_button(_("Show that game"), Action.SHOW, match), resign)
        case Cause.NO_GAME | Cause.GAME_OVER, Match() as match:
            rematch = None if match.duel_id else button(_("Rematch"), Action.REMATCH, match)
            return row(lead_button(_("Review"), Action.REVIEW, match), rematch)
        case Cause.CHOOSE_FIRST, Match() as match:
            return choice_buttons(match)
        case Cause.BETWEEN_GAMES, Duel() as duel:
            resign = button(_("Resign"), Action.ASK_RESIGN_DUEL, duel)
            return row(lead_button(_("Show the duel"), Action.SHOW_DUEL, duel), resign)
        case Cause.ALREADY_INVITING, Invitation() as invitation:
            return row(button(_("Withdraw it"), Action.DECLINE, invitation))
        case Cause.CLASS_ALREADY_OPEN, Classroom() as room:
            # The card may have been deleted, and only the teacher can post it again.
            return row(button(_("End class"), Action.END_CLASS, room))
        case Cause.CHALLENGE_IN_DM | Cause.JUST_DECLINED, _:
            return row(play)
        case cause, _ if cause in _BEST_TO_START_ANOTHER:
            return row(play, button(_("Challenge a friend"), Action.CHALLENGE_FRIEND))
    return None
