"""What is at stake for one person, in one place. `gate` has the other half: what they ask for."""

from enum import Enum, auto

from bot.policy.days import DAY
from bot.policy.refusals import Stake
from bot.storage import classes, matches, puzzles
from bot.storage.database import Database
from bot.storage.models import Caller

STILL_TIME = 600  # seconds without a move, after which a game holds only its own players
SEAL_LIFE = 7 * DAY  # or a deleted card, which nobody can reveal, would hold for ever
SET_LIFE = DAY


class Audience(Enum):
    ASKER = auto()
    SHARE = auto()
    REVEAL = auto()


async def _games(db: Database, caller: Caller, now: float) -> list[Stake]:
    """Their own anywhere, and others' here without hints. One with hints on only marks them."""
    stakes = []
    taught: dict[int | None, bool] = {}
    for match in await matches.live_for(db, caller):
        if caller.user_id in match.players:
            stakes.append(Stake(match, is_own=True))
        elif (until := match.turn_started + STILL_TIME) > now:
            if match.class_id not in taught:
                taught[match.class_id] = await classes.taught(db, caller.user_id, match)
            if not taught[match.class_id]:
                stakes.append(Stake(match, until))
    return stakes


async def at_stake(db: Database, caller: Caller, now: float, audience: Audience) -> list[Stake]:
    stakes = await _games(db, caller, now)
    for puzzle in await puzzles.open_in(db, caller.channel_id, now - SET_LIFE, now - SEAL_LIFE):
        assert puzzle.created is not None
        if puzzle.is_sealed and puzzle.setter_id != caller.user_id:
            stakes.append(Stake(puzzle, puzzle.created + SEAL_LIFE))
        elif not puzzle.is_sealed and audience is Audience.SHARE:
            stakes.append(Stake(puzzle, puzzle.created + SET_LIFE))
    if (daily := await puzzles.open_daily(db, caller, now)) and (
        audience is not Audience.ASKER
        or not await puzzles.has_answered(db, daily.id, caller.user_id)
    ):
        stakes.append(Stake(daily, daily.closes))
    return stakes
