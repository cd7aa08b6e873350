"""Stats, the leaderboard, and being forgotten."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.engine.ladder import Rung, lowest_unbeaten
from bot.engine.skills import Form, Skill
from bot.features.play.clocks import ended
from bot.features.records.leaderboard import RECENT_DAYS, FindMembers, Ranking, Table, rank
from bot.policy.days import last_needed
from bot.policy.refusals import Cause, Refusal
from bot.policy.retry import retrying
from bot.storage import duels, leaderboard, lessons, matches, puzzles, records, skills
from bot.storage.database import Database
from bot.storage.models import Caller, DuelRecord, Outcome, Place, Record, Streak, Tally


@dataclass(frozen=True, slots=True)
class Stats:
    user_id: int
    records: list[Record]
    puzzles: Tally
    exercises: list[Place] | None  # None for another player, because lessons belong to no server.
    streak: Streak  # The streak in this server or DM.
    skills: Mapping[Skill, Form]  # This is empty for another player.
    duels: DuelRecord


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
            await puzzles.streak(self._db, user_id, caller.guild_id, needed),
            await skills.forms(self._db, user_id) if own else {},
            await duels.record(self._db, user_id, guild_id),
        )

    async def next_rung(self, user_id: int) -> Rung:
        return lowest_unbeaten(await skills.victories(self._db, user_id))

    async def first_table(self, caller: Caller) -> Table:
        """The leaderboard opens on friends in a server where nobody has scored in any other way."""
        guild_id = caller.guild_id or 0
        others = await leaderboard.best(self._db, leaderboard.ALL_TIME, guild_id, 1)
        friends = await leaderboard.best(self._db, leaderboard.FRIENDS, guild_id, 1)
        return Table.FRIENDS if friends and not others else Table.ALL_TIME

    async def ranking(self, caller: Caller, find_members: FindMembers, table: Table) -> Ranking:
        first_day = datetime.fromtimestamp(self._now(), UTC).date() - timedelta(
            days=RECENT_DAYS - 1
        )
        standings = {
            Table.ALL_TIME: leaderboard.ALL_TIME,
            Table.RECENT: leaderboard.since(caller.guild_id or 0, first_day),
            Table.FRIENDS: leaderboard.FRIENDS,
        }[table]
        return await rank(self._db, caller, find_members, standings)

    @retrying
    async def forget(self, user_id: int) -> None:
        """Erase a player, closing their live games, duels and invitations."""
        await records.erase_history(self._db, user_id)
        closed = [ended(m, Outcome.FORGOTTEN) for m in await matches.live_of(self._db, user_id)]
        await records.erase(self._db, user_id, closed)
