"""Stats, the leaderboard, and being forgotten."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.engine.ladder import Rung, lowest_unbeaten
from bot.engine.skills import Form, Skill
from bot.features.play.clocks import ended
from bot.features.records.leaderboard import (
    RECENT_DAYS,
    FindMembers,
    Ranking,
    rank,
    rank_since,
)
from bot.policy.days import DAY, last_needed, utc_day
from bot.policy.refusals import Cause, Refusal
from bot.policy.retry import retrying
from bot.storage import lessons, matches, puzzles, records, skills
from bot.storage.database import Database
from bot.storage.models import (
    Caller,
    Outcome,
    Place,
    Record,
    Streak,
    Tally,
)


@dataclass(frozen=True, slots=True)
class Stats:
    user_id: int
    records: list[Record]
    puzzles: Tally
    exercises: list[Place] | None  # None for another player, since lessons belong to no server
    streak: Streak  # in this server or DM
    skills: Mapping[Skill, Form]  # only ever one's own


class Records:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db = db
        self._now = now

    async def stats(self, caller: Caller, user_id: int) -> Stats:
        """One's own stats cover everywhere; another player's, this server only."""
        own = user_id == caller.user_id
        if not own and caller.guild_id is None:
            raise Refusal(Cause.NEEDS_SERVER)
        guild_id, now = None if own else caller.guild_id, self._now()
        needed = await last_needed(self._db, caller.guild_id, now)
        return Stats(
            user_id,
            await records.of_player(self._db, user_id, guild_id),
            await puzzles.tally(self._db, user_id, guild_id),
            await lessons.solved(self._db, user_id) if own else None,
            await puzzles.streak(self._db, user_id, caller.guild_id, utc_day(now), needed),
            await skills.forms(self._db, user_id) if own else {},
        )

    async def next_rung(self, user_id: int) -> Rung:
        return lowest_unbeaten(await skills.victories(self._db, user_id))

    async def ranking(self, caller: Caller, find_members: FindMembers) -> Ranking:
        return await rank(self._db, caller, find_members)

    async def recent_ranking(self, caller: Caller, find_members: FindMembers) -> Ranking:
        since = utc_day(self._now() - (RECENT_DAYS - 1) * DAY)
        return await rank_since(self._db, caller, find_members, since)

    async def forget(self, user_id: int) -> None:
        """Erase a player, closing their live games and invitations."""

        async def attempt() -> None:
            closed = [ended(m, Outcome.FORGOTTEN) for m in await matches.live_of(self._db, user_id)]
            await records.erase(self._db, user_id, closed)

        await records.erase_history(self._db, user_id)
        await retrying(attempt)
