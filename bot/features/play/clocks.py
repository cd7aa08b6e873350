"""Deadlines. Time runs against a player only while the bot is known to hear Discord.

Each sweep stores a beat, and so does a press that finds a deadline passed. When beats have been
missed, every deadline is first put off by the time since the last one.
"""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.storage import duels, heartbeat, invitations, matches
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import Duel, Invitation, InvitationState, Match, Outcome

SWEEP_INTERVAL = 15
IDLE_LIMIT = 7 * 24 * 3600
INVITATION_LIFE = 3600
_SWEEP_SIZE = 200  # rows closed between chances for other work


_Timed = TypeVar("_Timed", bound=Match | Invitation | Duel)
_STORES = {Match: matches, Invitation: invitations, Duel: duels}


def ended(match: Match, outcome: Outcome, winner: int | None = None) -> Match:
    """The match's next and last revision."""
    return match.revised(outcome=outcome, winner=winner)


def forfeited(duel: Duel, outcome: Outcome, loser: int) -> Duel:
    """The duel, lost between games. Before its first game it closes with no result."""
    return replace(duel, outcome=outcome, winner=1 - loser if duel.games else None)


class Clocks:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self.now = now
        self.usual_gap = SWEEP_INTERVAL  # The most seconds between beats while all is well.
        self._db = db
        self._last_beat = -math.inf
        self._interrupted = False
        self._beating: asyncio.Task[None] | None = None

    def pause(self) -> None:
        """Note that players cannot move, so that the next beat gives the time back."""
        self._interrupted = True

    async def sweep(self) -> None:
        """End the games, invitations and duels whose time is up. Discord has just been heard."""
        now = self.now()
        await self._beat()
        for store in _STORES.values():
            while self.now() >= now:  # If the system clock is set back, nothing is overdue.
                overdue = await store.overdue(self._db, now, _SWEEP_SIZE)
                await asyncio.gather(*map(self._expire, overdue))
                if len(overdue) < _SWEEP_SIZE:
                    break

    async def abandon(self, channel_id: int) -> None:
        """Close with no result whatever has a clock, since nobody there can press any more."""
        for match in await matches.live_in(self._db, channel_id):
            if match.clock:
                with suppress(Conflict):
                    await matches.save(self._db, ended(match, Outcome.ABANDONED))
        for duel in await duels.waiting_in(self._db, channel_id):
            with suppress(Conflict):
                await duels.close(self._db, replace(duel, outcome=Outcome.ABANDONED), telling=[])

    async def settle(self, row: _Timed) -> _Timed:
        """The row as it stands, once anything in it whose time has run out has been ended."""
        game = row.live_game if isinstance(row, Duel) else None
        if game and not (await self.settle(game)).is_live:
            row = await self._afresh(row)
        if not self._is_overdue(row):
            return row
        await self._beat()
        await self._expire(await self._afresh(row))
        return await self._afresh(row)

    async def _afresh(self, row: _Timed) -> _Timed:
        return await _STORES[type(row)].by_id(self._db, row.id) or row

    def _is_overdue(self, row: _Timed) -> bool:
        due = row.due if isinstance(row, Match) else row.deadline
        return row.is_live and due is not None and due <= self.now()

    async def _beat(self) -> None:
        # After an outage every overdue click comes here at once. They share one beat, and so
        # one wait if the database is locked.
        if not self._beating or self._beating.done():
            self._beating = asyncio.create_task(self._give_back_lost_time())
        await asyncio.shield(self._beating)

    async def _give_back_lost_time(self) -> None:
        now, interrupted = self.now(), self._interrupted
        self._interrupted = True  # It stays so unless the write succeeds.
        # Missed beats mean a restart, a long disconnection, a sleeping host or a full disk.
        if now - self._last_beat >= self.usual_gap + SWEEP_INTERVAL:
            await heartbeat.resume(self._db, now)
        else:
            await heartbeat.beat(self._db, now, extend_clocks=interrupted)
        self._last_beat, self._interrupted = now, False

    async def _expire(self, row: _Timed) -> None:
        if not self._is_overdue(row):
            return
        with suppress(Conflict):
            if isinstance(row, Invitation):
                await invitations.close(self._db, row, InvitationState.LAPSED)
            elif isinstance(row, Duel):
                lost = forfeited(row, Outcome.OUT_OF_TIME, row.next_chooser)
                await duels.close(self._db, lost, telling=[row.players[1 - row.next_chooser]])
            elif row.clock and not row.clock_waits:
                winner = 1 - row.game.turn
                told = row.players[winner] or row.players[1 - winner]
                await matches.save(
                    self._db, ended(row, Outcome.OUT_OF_TIME, winner), telling=[told]
                )
            else:
                await matches.save(self._db, ended(row, Outcome.IDLE))
