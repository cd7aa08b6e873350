"""The one translator from errors to private replies.

Where only a friend has installed the app, a player can press buttons but has no commands. So a
refusal that a press can raise offers buttons, and never names a command. Classes and schedules are
exempt, since they need the bot in the server.
"""

from bot.app import bad_input
from bot.app.held_back import held_back
from bot.app.help import ways_in
from bot.engine.position import IllegalMove
from bot.engine.reading.errors import NotationError
from bot.features.duels.ui.results import names
from bot.features.play.ui.board import choice_buttons
from bot.features.play.ui.invitation import fate
from bot.features.play.ui.onlookers import not_your_game
from bot.features.play.ui.results import result
from bot.policy.refusals import Cause, HeldBack, Refusal
from bot.policy.zones import cities_for
from bot.storage.errors import StorageError
from bot.storage.models import Classroom, Duel, Invitation, Match
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.language import N_, _, ngettext
from bot.ui.presenter import presenter
from bot.ui.screen import Item, Screen, sentences

_NO_MOVE_YET = N_("No move has been made in this game, so there is nothing to explain.")
_STORAGE_FAILED = N_(
    "Sorry, I can't reach my records just now, so nothing changed. Try again shortly."
)

_PLAIN = {
    Cause.NO_GAME: N_("You have no game going in this channel."),
    Cause.NO_SUCH_GAME: N_("I have no record of that game."),
    Cause.NO_MOVES_HERE: N_("Nobody has made a move in this channel yet."),
    Cause.HOST_BUSY: N_("The host is in another game here just now. Try again when that one ends."),
    Cause.SPECTATOR: N_("This game belongs to other players."),
    Cause.MOVED_ON: N_(
        "The game had already moved on, so I changed nothing. Go by the newest board."
    ),
    Cause.UNDO_WITH_FRIEND: N_("Moves between friends stand. Undo is for games against the bot."),
    Cause.NOTHING_TO_UNDO: N_("There is nothing to undo until you have made a move."),
    Cause.HINTS_OFF: N_("This game is played without hints. Explanations open up when it is over."),
    Cause.UNDO_WITHOUT_HINTS: N_("This game is played without hints, so moves stand."),
    Cause.TOO_MUCH_AT_ONCE: N_(
        "I am still working on three of your requests. Ask again when they are answered."
    ),
    Cause.ALREADY_SHARED: N_("You have already shared this."),
    Cause.ANALYSIS_GONE: N_(
        "I no longer have that game: I keep one for a week after I last show it. It needs to be "
        "analysed afresh."
    ),
    Cause.TABLE_SIZE: N_("That `size` is out of range. Choose from 1 to 100, or leave it out."),
    Cause.CHALLENGE_IN_DM: N_("It's just the two of us here. Play me, or find a friend elsewhere."),
    Cause.ONLY_PRIVATE_HERE: N_(
        "This server lets me answer you only privately, so nobody would see your invitation. Try "
        "in a DM with your friend, or ask an admin to add me here."
    ),
    Cause.CHALLENGE_SELF: N_("You can't challenge yourself. Invite a friend, or play me."),
    Cause.CHALLENGE_OTHER_BOT: N_("Other bots can't play. Invite a friend, or play me."),
    Cause.DUEL_WITH_BOT: N_(
        "A duel is between two people. Pick a friend, or leave `opponent` out to invite anyone."
    ),
    Cause.OWN_INVITATION: N_(
        "This is your own invitation. Wait for an answer, or Decline to withdraw."
    ),
    Cause.INVITATION_CLOSED: N_("That invitation is no longer open."),
    Cause.OPPONENT_GONE: N_("Your opponent has left, so there can be no rematch."),
    Cause.CLASS_IN_DM: N_(
        "A class needs a channel in a server. Here, `/nim learn` has the lessons."
    ),
    Cause.CLASS_ALREADY_OPEN: N_(
        "{teacher} already has a class open here. Join it on its card, or open yours in another "
        "channel or a thread. A moderator can end it."
    ),
    Cause.CLASS_CLOSED: N_("That class has ended. `/nim class` opens another."),
    Cause.CLASS_FULL: N_(
        "This class is full, at 60 members. Another can be opened in another channel or a thread."
    ),
    Cause.NOT_A_MEMBER: N_("You are not in this class, so there is nothing to leave."),
    Cause.NOT_THE_TEACHER: N_(
        "Only the teacher, {teacher}, can use that. `/nim stats` shows your own progress."
    ),
    Cause.NOT_YOURS_TO_END: N_(
        "Only the teacher, {teacher}, or a moderator can end this class. Leave takes you out of it."
    ),
    Cause.ROUND_BEGUN: N_("Round {round} has already begun, so I changed nothing."),
    Cause.TOO_FEW_MEMBERS: N_("A round needs at least two members. Ask people to press Join."),
    Cause.NO_MISTAKE_YET: N_("Nobody in the class has made a mistake yet."),
    Cause.NOBODY_FREE: N_(
        "Nobody is free: every member who is here is still in a game in this channel. `/nim "
        "board` shows each their own, and `/nim stop` closes one."
    ),
    Cause.NOTHING_TO_REVIEW: N_(
        "You have not finished a game in this channel. Pick one with the `game` option, or start "
        "one with `/nim play`."
    ),
    Cause.NOT_YOURS_TO_REVIEW: N_("A game opens only for its players, or in its own channel."),
    Cause.STILL_LIVE: N_("That game is still going. Review it when it is over."),
    Cause.NO_SUCH_PUZZLE: N_("That puzzle has been erased."),
    Cause.NO_MOVE_WINS: N_(
        "That is no puzzle, because no move wins from there. Change one of its numbers by 1, or "
        "add `ask:winner` to ask who wins."
    ),
    Cause.EVERY_MOVE_WINS: N_(
        "That is no puzzle, because every move wins from there. It needs a wrong move too, so try "
        "other numbers."
    ),
    Cause.TAKES_MAKE_NO_PUZZLE: N_(
        "With those takes no move is better than another, so there is no puzzle. That happens with "
        "a single take, or when every take is odd and one is 1. Try `1-3` or `2 3`."
    ),
    Cause.DAILY_IS_FIXED: N_(
        "The daily puzzle comes with its own heaps and rules. Use `daily` alone, or leave it out "
        "to set your own."
    ),
    Cause.ASK_WITH_DAILY: N_(
        "The daily puzzle always asks for a move, so `ask` does not go with `daily`. Leave one out."
    ),
    Cause.SEALED_WITH_DAILY: N_(
        "The daily puzzle is never sealed, so `sealed` does not go with `daily`. To seal a puzzle "
        "of your own, give its `heaps`."
    ),
    Cause.SEALED_NEEDS_HEAPS: N_(
        "`sealed` is for a puzzle that you set for the channel. Give its `heaps` too, like `3 5 7`."
    ),
    Cause.NOT_YOURS_TO_REVEAL: N_(
        "Only the person who set this puzzle, or someone with Manage Messages, can reveal it."
    ),
    Cause.ALREADY_REVEALED: N_("This puzzle has already been revealed."),
    Cause.SCHEDULE_IN_DM: N_(
        "`schedule`, `hour` and `timezone` only work in a server. Here, `/nim daily` gives you "
        "today's puzzle."
    ),
    Cause.NOT_YOURS_TO_SCHEDULE: N_(
        "`schedule`, `hour` and `timezone` need the Manage Messages permission. Leave them out to "
        "post today's puzzle."
    ),
    Cause.CANNOT_POST_HERE: N_(
        "I can't post here on my own. Give me View Channel and Send Messages (in a thread, Send "
        "Messages in Threads), then try again."
    ),
    Cause.ONLY_VISITING: N_(
        "That needs me in a server, as a member. Here I was brought along on someone's account, "
        "so I can only answer. Games, puzzles and lessons all work."
    ),
    Cause.NEEDS_SERVER: N_(
        "That only works in a server. Here, `/nim stats` shows your own records."
    ),
    Cause.NOT_A_MODERATOR: N_(
        "To stop a game, you need the Manage Messages permission, or to teach its class. "
        "`/nim resign` ends your own."
    ),
    Cause.NOTHING_TO_STOP: N_(
        "That player has no game going, and no invitation open, in this channel. Use this where "
        "they play."
    ),
    Cause.STOP_OWN_GAME: N_(
        "You can't stop your own game or invitation. Use `/nim resign`, or ask another moderator."
    ),
}
_BEST_TO_START_ANOTHER = {
    Cause.NO_GAME,
    Cause.NO_SUCH_GAME,
    Cause.NO_MOVES_HERE,
    Cause.SPECTATOR,
    Cause.INVITATION_CLOSED,
    Cause.OPPONENT_GONE,
    Cause.CHALLENGE_SELF,
    Cause.CHALLENGE_OTHER_BOT,
}


def apology(error: Exception) -> Screen:
    match error:
        case NotationError():
            return Screen([bad_input.unreadable(error)])
        case IllegalMove():
            return Screen([bad_input.illegal(error)])
        case HeldBack():
            return held_back(error)
        case Refusal(Cause.OUT_OF_DATE):
            text = _("That message is out of date, so I changed nothing. Start afresh here:")
            return Screen([text, ways_in(with_commands=False)])
        case Refusal(Cause.UNKNOWN_ZONE, text=typed) if cities_for(typed):
            text = _(
                "{text} doesn't tell me whether your clocks change for summer, so I could be an "
                "hour out. Name a city instead, like {cities}."
            )
            cities = words.listing((f"`{city}`" for city in cities_for(typed)), "or")
            return Screen([text.format(text=words.literal(typed), cities=cities)])
        case Refusal(Cause.UNKNOWN_ZONE, text=typed):
            text = _(
                "I don't know the time zone {text}. Type your nearest big city, and pick from the "
                "list, like `America/Chicago`."
            )
            return Screen([text.format(text=words.literal(typed))])
        case Refusal(Cause.JUST_DECLINED, until=float(until)):
            text = _("They have just declined, so give them a rest. You can ask again {when}.")
            return Screen([text.format(when=words.relative_time(until)), row(_play_the_bot())])
        case Refusal(Cause.NOT_FOR_A_DUEL, text=options):
            text = _("A duel sets its own rules, so leave out {options}.")
            return Screen([text.format(options=options)])
        case Refusal(cause, duel=Duel() as duel):
            return _about_duel(cause, duel)
        case Refusal(cause, invitation=Invitation() as invitation):
            return _about_invitation(cause, invitation)
        case Refusal(cause, classroom=Classroom(teacher_id=int(teacher_id)) as room):
            text = _(_PLAIN[cause]).format(teacher=words.mention(teacher_id), round=room.round)
            # The card may have been deleted, and only the teacher can post it again.
            end = button(_("End class"), Action.END_CLASS, room)
            return Screen([text, row(end) if cause is Cause.CLASS_ALREADY_OPEN else None])
        case Refusal(cause, Match() as match) if screen := _about_match(cause, match):
            return screen
        case Refusal(cause):
            return _plain(cause)
        case StorageError():
            return Screen([_STORAGE_FAILED])
        case _:
            show = button(_("Show my game"), Action.BOARD)
            return Screen([_("Sorry, something went wrong on my side."), row(show)])


def _play_the_bot() -> Item:
    return lead_button(_("Play the bot"), Action.PLAY_NEXT)


def _ways_to_start() -> Item | None:
    return row(_play_the_bot(), button(_("Challenge a friend"), Action.CHALLENGE_FRIEND))


def _plain(cause: Cause) -> Screen:
    buttons = None
    if cause in _BEST_TO_START_ANOTHER:
        buttons = _ways_to_start()
    elif cause is Cause.CHALLENGE_IN_DM:
        buttons = row(_play_the_bot())
    elif cause is Cause.NO_SUCH_PUZZLE:
        buttons = row(lead_button(_("Try a puzzle"), Action.PUZZLE))
    return Screen([_(_PLAIN[cause]), buttons])


def _about_duel(cause: Cause, duel: Duel) -> Screen:
    if cause is Cause.NOT_YOURS_TO_START:
        text = _("It is {player}'s turn to start a game.")
        return Screen([text.format(player=names(duel)[duel.next_chooser])])
    show = lead_button(_("Show the duel"), Action.SHOW_DUEL, duel)
    resign = button(_("Resign"), Action.ASK_RESIGN_DUEL, duel)
    return Screen([_("You are in a duel here, waiting for its next game."), row(show, resign)])


def _after_the_game(news: str, match: Match) -> Screen:
    review = lead_button(_("Review"), Action.REVIEW, match)
    rematch = None if match.duel_id else button(_("Rematch"), Action.REMATCH, match)
    return Screen([sentences(news, result(match)), row(review, rematch)])


def _about_match(cause: Cause, match: Match) -> Screen | None:
    played = len(match.game.moves)
    match cause:
        case Cause.BUSY:
            show = lead_button(_("Show that game"), Action.SHOW, match)
            resign = button(_("Resign"), Action.ASK_RESIGN, match, match.revision)
            text = _("You are already in a game in this channel. Finish it or resign it first.")
            return Screen([text, row(show, resign)])
        case Cause.SPECTATOR:
            return not_your_game(match)
        case Cause.NOTHING_FOR_ONLOOKER:
            reason = _PLAIN[Cause.HINTS_OFF] if played else _NO_MOVE_YET
            return not_your_game(match, _(reason))
        case Cause.NO_GAME:
            return _after_the_game(_("Your last game here is over."), match)
        case Cause.GAME_OVER:
            return _after_the_game(_("Game {number} is over.").format(number=match.id), match)
        case Cause.CHOOSE_FIRST:
            return Screen([_("Before you move, choose who goes first."), choice_buttons(match)])
        case Cause.NOT_YOUR_TURN if match.is_choosing:
            chooser = words.names(match)[0]
            text = _("Wait for {player} to choose who goes first.").format(player=chooser)
        case Cause.NOT_YOUR_TURN:
            mover = words.names(match)[match.game.turn]
            text = _("It's not your turn. Wait for {player} to move.").format(player=mover)
        case Cause.HINTS_OFF if words.link(match):
            link = _("[Go to the game]({link})").format(link=words.link(match))
            text = sentences(_(_PLAIN[cause]), link)
        case Cause.WHICH_HEAP:
            text = presenter(match.game.start.rules).which_heap(match.game.position)
        case Cause.NO_SUCH_MOVE if played:
            numbers = words.amounts(range(1, played + 1))
            text = ngettext(
                "That game has had {count} move. Ask about move {numbers}.",
                "That game has had {count} moves. Ask about move {numbers}.",
                played,
            ).format(count=played, numbers=numbers)
        case Cause.NO_SUCH_MOVE:
            text = _(_NO_MOVE_YET)
        case _:
            return None
    return Screen([text])


def _about_invitation(cause: Cause, invitation: Invitation) -> Screen:
    match cause:
        case Cause.ALREADY_INVITING:
            text = _("You already have an invitation open here. Withdraw it to make another.")
            return Screen([text, row(button(_("Withdraw it"), Action.DECLINE, invitation))])
        case Cause.NOT_INVITED if invitation.guest_id:
            text = _("This invitation is for {guest}.").format(
                guest=words.mention(invitation.guest_id)
            )
            return Screen([text, _ways_to_start()])
        case Cause.NOT_INVITED:
            return Screen(
                [_("This invitation is open to anyone, so just leave it for someone else.")]
            )
        case Cause.INVITATION_CLOSED:
            return Screen([fate(invitation), _ways_to_start()])
        case _:
            return _plain(cause)
