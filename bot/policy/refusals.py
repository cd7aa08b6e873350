"""The reasons a well-formed request is turned down. A refusal changes nothing."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.language import N_
from bot.storage.models import Public
from bot.storage.stakes import Address, Stake


class Cause(StrEnum):
    """Each value is the sentence that says why. `bot.app.apologies` fills its blanks.

    Where only a friend has installed the app, a player can press buttons but has no commands. So a
    refusal that a press can raise never names a command. Classes and schedules are exempt, since
    they need the bot in the server.
    """

    OUT_OF_DATE = N_("That message is out of date, so I changed nothing. Start afresh here:")

    # Playing.
    NO_GAME = N_("You have no game going in this channel.")
    NO_SUCH_GAME = N_("I have no record of that game.")
    NO_MOVES_HERE = N_("Nobody has made a move in this channel yet.")
    BUSY = N_("You are already in a game in this channel. Finish it or resign it first.")
    HOST_BUSY = N_("The host is in another game here just now. Try again when that one ends.")
    SPECTATOR = N_("This game belongs to other players.")
    GAME_OVER = N_("Game {number} is over.")
    NOT_YOUR_TURN = N_("It's not your turn. Wait for {player} to move.")
    NOT_YOUR_CHOICE = N_("Wait for {player} to choose who goes first.")
    CHOOSE_FIRST = N_("Before you move, choose who goes first.")
    MOVED_ON = N_("The game had already moved on, so I changed nothing. Go by the newest board.")
    UNDO_WITH_FRIEND = N_("Moves between friends stand. Undo is for games against the bot.")
    NOTHING_TO_UNDO = N_("There is nothing to undo until you have made a move.")

    # Coaching.
    NO_MOVE_YET = N_("No move has been made in this game, so there is nothing to explain.")
    HINTS_OFF = N_("This game is played without hints. Explanations open up when it is over.")
    UNDO_WITHOUT_HINTS = N_("This game is played without hints, so moves stand.")
    TOO_MUCH_AT_ONCE = N_(
        "I am still working on three of your requests. Ask again when they are answered."
    )
    ALREADY_SHARED = N_("You have already shared this.")
    ANALYSIS_GONE = N_(
        "I no longer have that game: I keep one for a week after I last show it. It needs to be "
        "analysed afresh."
    )
    TABLE_SIZE = N_("That `size` is out of range. Choose from 1 to 100, or leave it out.")

    # Friends.
    ALREADY_INVITING = N_("You already have an invitation open here. Withdraw it to make another.")
    NOT_INVITED = N_("This invitation is for {guest}.")
    OPEN_TO_ANYONE = N_("This invitation is open to anyone, so just leave it for someone else.")
    JUST_DECLINED = N_("They have just declined, so give them a rest. You can ask again {when}.")
    NOT_FOR_A_DUEL = N_("A duel sets its own rules, so leave out {options}.")
    BETWEEN_GAMES = N_("You are in a duel here, waiting for its next game.")
    NOT_YOURS_TO_START = N_("It is {player}'s turn to start a game.")
    CHALLENGE_IN_DM = N_("It's just the two of us here. Play me, or find a friend elsewhere.")
    ONLY_PRIVATE_HERE = N_(
        "This server lets me answer you only privately, so nobody would see your invitation. Try "
        "in a DM with your friend, or ask an admin to add me here."
    )
    CHALLENGE_SELF = N_("You can't challenge yourself. Invite a friend, or play me.")
    CHALLENGE_OTHER_BOT = N_("Other bots can't play. Invite a friend, or play me.")
    DUEL_WITH_BOT = N_(
        "A duel is between two people. Pick a friend, or leave `opponent` out to invite anyone."
    )
    OWN_INVITATION = N_("This is your own invitation. Wait for an answer, or Decline to withdraw.")
    INVITATION_CLOSED = N_("That invitation is no longer open.")
    OPPONENT_GONE = N_("Your opponent has left, so there can be no rematch.")

    # Classes.
    CLASS_IN_DM = N_("A class needs a channel in a server. Here, `/nim learn` has the lessons.")
    CLASS_ALREADY_OPEN = N_(
        "{teacher} already has a class open here. Join it on its card, or open yours in another "
        "channel or a thread. A moderator can end it."
    )
    CLASS_CLOSED = N_("That class has ended. `/nim class` opens another.")
    CLASS_FULL = N_(
        "This class is full, at 60 members. Another can be opened in another channel or a thread."
    )
    NOT_A_MEMBER = N_("You are not in this class, so there is nothing to leave.")
    NOT_THE_TEACHER = N_(
        "Only the teacher, {teacher}, can use that. `/nim stats` shows your own progress."
    )
    NOT_YOURS_TO_END = N_(
        "Only the teacher, {teacher}, or a moderator can end this class. Leave takes you out of it."
    )
    ROUND_BEGUN = N_("Round {round} has already begun, so I changed nothing.")
    TOO_FEW_MEMBERS = N_("A round needs at least two members. Ask people to press Join.")
    NO_MISTAKE_YET = N_("Nobody in the class has made a mistake yet.")
    NOBODY_FREE = N_(
        "Nobody is free: every member who is here is still in a game in this channel. `/nim "
        "board` shows each their own, and `/nim stop` closes one."
    )

    # Reviews.
    NOTHING_TO_REVIEW = N_(
        "You have not finished a game in this channel. Pick one with the `game` option, or start "
        "one with `/nim play`."
    )
    NOT_YOURS_TO_REVIEW = N_("A game opens only for its players, or in its own channel.")
    STILL_LIVE = N_("That game is still going. Review it when it is over.")

    # Puzzles.
    NO_MOVE_WINS = N_(
        "That is no puzzle, because no move wins from there. Change one of its numbers by 1, or "
        "add `ask:winner` to ask who wins."
    )
    EVERY_MOVE_WINS = N_(
        "That is no puzzle, because every move wins from there. It needs a wrong move too, so try "
        "other numbers."
    )
    TAKES_MAKE_NO_PUZZLE = N_(
        "With those takes no move is better than another, so there is no puzzle. That happens with "
        "a single take, or when every take is odd and one is 1. Try `1-3` or `2 3`."
    )
    DAILY_IS_FIXED = N_(
        "The daily puzzle comes with its own heaps and rules. Use `daily` alone, or leave it out "
        "to set your own."
    )
    ASK_WITH_DAILY = N_(
        "The daily puzzle always asks for a move, so `ask` does not go with `daily`. Leave one out."
    )
    SEALED_WITH_DAILY = N_(
        "The daily puzzle is never sealed, so `sealed` does not go with `daily`. To seal a puzzle "
        "of your own, give its `heaps`."
    )
    SEALED_NEEDS_HEAPS = N_(
        "`sealed` is for a puzzle that you set for the channel. Give its `heaps` too, like `3 5 7`."
    )
    NOT_YOURS_TO_REVEAL = N_(
        "Only the person who set this puzzle, or someone with Manage Messages, can reveal it."
    )
    ALREADY_REVEALED = N_("This puzzle has already been revealed.")
    UNKNOWN_ZONE = N_(
        "I don't know the time zone {text}. Type your nearest big city, and pick from the "
        "list, like `America/Chicago`."
    )
    UNCLEAR_ZONE = N_(
        "{text} doesn't tell me whether your clocks change for summer, so I could be an "
        "hour out. Name a city instead, like {cities}."
    )
    SCHEDULE_IN_DM = N_(
        "`schedule`, `hour` and `timezone` only work in a server. Here, `/nim daily` gives you "
        "today's puzzle."
    )
    NOT_YOURS_TO_SCHEDULE = N_(
        "`schedule`, `hour` and `timezone` need the Manage Messages permission. Leave them out to "
        "post today's puzzle."
    )

    # Places and moderators.
    CANNOT_POST_HERE = N_(
        "I can't post here on my own. Give me View Channel and Send Messages (in a thread, Send "
        "Messages in Threads), then try again."
    )
    ONLY_VISITING = N_(
        "That needs me in a server, as a member. Here I was brought along on someone's account, "
        "so I can only answer. Games, puzzles and lessons all work."
    )
    NEEDS_SERVER = N_("That only works in a server. Here, `/nim stats` shows your own records.")
    NOT_A_MODERATOR = N_(
        "To stop a game, you need the Manage Messages permission, or to teach its class. "
        "`/nim resign` ends your own."
    )
    NOTHING_TO_STOP = N_(
        "That player has no game going, and no invitation open, in this channel. Use this where "
        "they play."
    )
    STOP_OWN_GAME = N_(
        "You can't stop your own game or invitation. Use `/nim resign`, or ask another moderator."
    )

    # The words for these depend on the game, or on what is at stake.
    WHICH_HEAP = auto()
    NO_SUCH_MOVE = auto()
    PLAYING_WITHOUT_HINTS = auto()
    PUZZLE_OPEN = auto()
    WOULD_SPOIL = auto()
    OPENING_WOULD_SPOIL = auto()


@dataclass
class Refusal(Exception):
    cause: Cause
    about: Public | None = None  # The row that it concerns, as it stands.
    until: float = 0  # When the cause will have passed, if that is known.
    text: str = ""  # What was typed, if the refusal quotes it.


class HeldBack(Refusal):
    """The spoiler gate's refusal.

    `by` is the game or puzzle that the answer would spoil, and `address` is the message that shows
    it.
    """

    def __init__(self, cause: Cause, by: Stake, address: Address | None) -> None:
        super().__init__(cause)
        self.by, self.address = by, address
