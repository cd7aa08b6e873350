"""Ranking the players who are still in a server."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum

from bot.policy.refusals import Cause, Refusal
from bot.storage import leaderboard
from bot.storage.database import Database
from bot.storage.leaderboard import Standings
from bot.storage.models import Caller, Score

LEADERBOARD_SIZE = 10
RECENT_DAYS = 30
_CHECKED = 300  # Players further down are taken to be members, so that few look-ups are needed.

# It returns the names of those who are still in the server, or None if Discord does not say.
FindMembers = Callable[[list[int]], Awaitable[Mapping[int, str] | None]]


class Table(IntEnum):
    """The leaderboard's tables. Posted buttons carry these numbers."""

    ALL_TIME = 0
    RECENT = 1
    FRIENDS = 2


@dataclass(frozen=True, slots=True)
class Placing:
    place: int
    score: Score
    name: str | None


@dataclass(frozen=True, slots=True)
class Ranking:
    top: list[Placing]
    tied: int = 0  # How many more are level with the last of `top`, but did not fit.
    own: Placing | None = None


def placings(scores: list[Score], names: Mapping[int, str]) -> list[Placing]:
    """Number scores that are in order from the best. Equal ones share a place."""
    places = {score.points: n for n, score in reversed(list(enumerate(scores, 1)))}
    return [Placing(places[score.points], score, names.get(score.user_id)) for score in scores]


async def rank(db: Database, caller: Caller, find_members: FindMembers, of: Standings) -> Ranking:
    """Rank the players. Only the best are read, and the database counts the rest."""
    guild_id = caller.guild_id
    if guild_id is None:
        raise Refusal(Cause.NEEDS_SERVER)
    scores = await leaderboard.best(db, of, guild_id, _CHECKED)
    names = await find_members([score.user_id for score in scores])
    present = [score for score in scores if names is None or score.user_id in names]
    departed = [score.points for score in set(scores) - set(present)]
    top = placings(present[:LEADERBOARD_SIZE], names or {})

    tied, own = 0, None
    if len(top) == LEADERBOARD_SIZE:
        last = top[-1].score
        shown = sum(placing.place == top[-1].place for placing in top)
        tied = await leaderboard.count(db, of, guild_id, "=", last)
        tied -= departed.count(last.points) + shown
    score = await leaderboard.score_of(db, of, guild_id, caller.user_id)
    if score:
        above = await leaderboard.count(db, of, guild_id, ">", score)
        above -= sum(points > score.points for points in departed)
        own = Placing(max(above, 0) + 1, score, None)
    # Scores can change during the look-up, so a count may fall short.
    return Ranking(top, max(tied, 0), own)
