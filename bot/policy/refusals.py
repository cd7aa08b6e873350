"""The reasons a well-formed request is turned down. A refusal changes nothing."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.storage.models import Classroom, Duel, Invitation, Match
from bot.storage.stakes import Address, Stake


class Cause(Enum):
    NO_GAME = auto()
    NO_SUCH_GAME = auto()
    NO_MOVES_HERE = auto()
    WHICH_HEAP = auto()
    BUSY = auto()
    HOST_BUSY = auto()
    SPECTATOR = auto()
    NOT_YOUR_TURN = auto()
    CHOOSE_FIRST = auto()
    GAME_OVER = auto()
    MOVED_ON = auto()
    UNDO_WITH_FRIEND = auto()
    NOTHING_TO_UNDO = auto()
    HINTS_OFF = auto()
    NO_SUCH_MOVE = auto()
    NOTHING_FOR_ONLOOKER = auto()
    PLAYING_WITHOUT_HINTS = auto()
    PUZZLE_OPEN = auto()
    WOULD_SPOIL = auto()
    OPENING_WOULD_SPOIL = auto()
    CHALLENGE_IN_DM = auto()
    ONLY_PRIVATE_HERE = auto()
    CHALLENGE_SELF = auto()
    CHALLENGE_OTHER_BOT = auto()
    ALREADY_INVITING = auto()
    OWN_INVITATION = auto()
    JUST_DECLINED = auto()
    NOT_INVITED = auto()
    INVITATION_CLOSED = auto()
    OPPONENT_GONE = auto()
    BETWEEN_GAMES = auto()
    NOT_YOURS_TO_START = auto()
    DUEL_WITH_BOT = auto()
    NOT_FOR_A_DUEL = auto()
    CLASS_IN_DM = auto()
    CLASS_ALREADY_OPEN = auto()
    CLASS_CLOSED = auto()
    CLASS_FULL = auto()
    NOT_A_MEMBER = auto()
    NOT_THE_TEACHER = auto()
    NOT_YOURS_TO_END = auto()
    ROUND_BEGUN = auto()
    TOO_FEW_MEMBERS = auto()
    NOBODY_FREE = auto()
    NO_MISTAKE_YET = auto()
    NOTHING_TO_REVIEW = auto()
    NOT_YOURS_TO_REVIEW = auto()
    STILL_LIVE = auto()
    NO_SUCH_PUZZLE = auto()
    NO_MOVE_WINS = auto()
    EVERY_MOVE_WINS = auto()
    TAKES_MAKE_NO_PUZZLE = auto()
    DAILY_IS_FIXED = auto()
    ASK_WITH_DAILY = auto()
    SEALED_WITH_DAILY = auto()
    SEALED_NEEDS_HEAPS = auto()
    NOT_YOURS_TO_REVEAL = auto()
    ALREADY_REVEALED = auto()
    SCHEDULE_IN_DM = auto()
    NOT_YOURS_TO_SCHEDULE = auto()
    CANNOT_POST_HERE = auto()
    NEEDS_SERVER = auto()
    ONLY_VISITING = auto()
    NOT_A_MODERATOR = auto()
    NOTHING_TO_STOP = auto()
    OUT_OF_DATE = auto()
    STOP_OWN_GAME = auto()
    ALREADY_SHARED = auto()
    ANALYSIS_GONE = auto()
    TABLE_SIZE = auto()
    TOO_MUCH_AT_ONCE = auto()
    UNDO_WITHOUT_HINTS = auto()
    UNKNOWN_ZONE = auto()


@dataclass
class Refusal(Exception):
    cause: Cause
    match: Match | None = None
    invitation: Invitation | None = None
    classroom: Classroom | None = None
    duel: Duel | None = None
    until: float | None = None  # When the cause will have passed, if that is known.
    text: str = ""  # What was typed, if the refusal quotes it.


class HeldBack(Refusal):
    """The spoiler gate's refusal.

    `by` is the game or puzzle that the answer would spoil, and `address` is the message that shows
    it.
    """

    def __init__(self, cause: Cause, by: Stake, address: Address | None) -> None:
        super().__init__(cause)
        self.by, self.address = by, address
