"""Stats, the leaderboard, and being forgotten."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from bot.services.lessons import Place
from bot.services.matches import Matches
from bot.services.refusals import Refusal, Why
from bot.storage import invitations, lessons, matches, puzzles, records
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import Caller, Invitation, Match, Outcome, Record, Standing, Tally

LEADERBOARD_SIZE = 10


@dataclass(frozen=True, slots=True)
class Stats:
    user_id: int
    records: list[Record]
    puzzles: Tally
    exercises: list[Place] | None  # None for another player, since lessons belong to no server


class Records:
    def __init__(self, db: Database, matches: Matches) -> None:
        self._db = db
        self._matches = matches

    async def stats(self, caller: Caller, user_id: int) -> Stats:
        """One's own stats cover everywhere; another player's, this server only."""
        own = user_id == caller.user_id
        if not own and caller.guild_id is None:
            raise Refusal(Why.NEEDS_SERVER)
        guild_id = None if own else caller.guild_id
        return Stats(
            user_id,
            await records.of_player(self._db, user_id, guild_id),
            await puzzles.tally(self._db, user_id, guild_id),
            await lessons.solved(self._db, user_id) if own else None,
        )

    async def leaderboard(self, caller: Caller) -> list[Standing]:
        if caller.guild_id is None:
            raise Refusal(Why.NEEDS_SERVER)
        return await records.standings(self._db, caller.guild_id, LEADERBOARD_SIZE)

    async def forget(self, user_id: int) -> tuple[list[Match], list[Invitation]]:
        """Erase a player. Gives the games and invitations that this cut short."""
        closed: list[Match] = []
        while True:
            live = await matches.live_of(self._db, user_id)
            closed += await asyncio.gather(
                *(self._matches.close(match, Outcome.FORGOTTEN) for match in live)
            )
            withdrawn = await invitations.open_involving(self._db, user_id)
            with suppress(Conflict):  # an invitation of theirs was accepted just now
                await records.erase(self._db, user_id)
                return closed, withdrawn
