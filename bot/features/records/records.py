"""Stats, the leaderboard, and being forgotten."""

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from bot.engine.ladder import Rung, lowest_unbeaten
from bot.engine.levels import Level
from bot.engine.skills import Form, Skill
from bot.features.play.clocks import ended
from bot.features.records.leaderboard import (
    LEADERBOARD_SIZE,
    RECENT_DAYS,
    FindMembers,
    Ranking,
    rank,
    rank_since,
)
from bot.policy.days import DAY, last_needed, utc_day
from bot.policy.refusals import Refusal, Why
from bot.policy.retry import retrying
from bot.storage import invitations, lessons, matches, puzzles, records, skills
from bot.storage.database import Database
from bot.storage.models import (
    Caller,
    Invitation,
    Match,
    Outcome,
    Place,
    Record,
    Score,
    Streak,
    Tally,
)


@dataclass(frozen=True, slots=True)
class Stats:
    user_id: int
    records: list[Record]
    puzzles: Tally
    exercises: list[Place] | None  # None for another player, since lessons belong to no server
    streak: Streak = field(default_factory=Streak)  # in this server or DM
    skills: Mapping[Skill, Form] = field(default_factory=dict)  # only ever one's own
    old_ticks: Collection[int] = ()


class Records:
    def __init__(self, db: Database, now: Callable[[], float] = time.time) -> None:
        self._db = db
        self._now = now

    async def stats(self, caller: Caller, user_id: int) -> Stats:
        """One's own stats cover everywhere; another player's, this server only."""
        own = user_id == caller.user_id
        if not own and caller.guild_id is None:
            raise Refusal(Why.NEEDS_SERVER)
        guild_id, now = None if own else caller.guild_id, self._now()
        needed = await last_needed(self._db, caller.guild_id, now)
        return Stats(
            user_id,
            await records.of_player(self._db, user_id, guild_id),
            await puzzles.tally(self._db, user_id, guild_id),
            await lessons.solved(self._db, user_id) if own else None,
            await puzzles.streak(self._db, user_id, caller.guild_id, utc_day(now), needed),
            await skills.forms(self._db, user_id) if own else {},
            await lessons.old_ticks(self._db, user_id) if own else (),
        )

    async def next_rung(self, user_id: int) -> Rung:
        return lowest_unbeaten(await skills.victories(self._db, user_id))

    async def first_unbeaten(self, user_id: int) -> Level:
        """Released, and no longer called here."""
        return (await self.next_rung(user_id)).level

    async def ranking(self, caller: Caller, find_members: FindMembers) -> Ranking:
        return await rank(self._db, caller, find_members)

    async def recent_ranking(self, caller: Caller, find_members: FindMembers) -> Ranking:
        since = utc_day(self._now() - (RECENT_DAYS - 1) * DAY)
        return await rank_since(self._db, caller, find_members, since)

    async def leaderboard(self, caller: Caller) -> list[Score]:
        """The best scores as stored, with those of people who have left."""
        if caller.guild_id is None:
            raise Refusal(Why.NEEDS_SERVER)
        return await records.standings(self._db, caller.guild_id, LEADERBOARD_SIZE)

    async def forget(self, user_id: int) -> tuple[list[Match], list[Invitation]]:
        """Erase a player. Gives the games and invitations that this cut short."""

        async def attempt() -> tuple[list[Match], list[Invitation]]:
            closed = [ended(m, Outcome.FORGOTTEN) for m in await matches.live_of(self._db, user_id)]
            withdrawn = await invitations.open_involving(self._db, user_id)
            await records.erase(self._db, user_id, closed)
            return closed, withdrawn

        await records.erase_history(self._db, user_id)
        return await retrying(attempt)
