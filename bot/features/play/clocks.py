"""Deadlines. Time runs against a player only while the bot is known to hear Discord.

Each sweep stores a beat, and so does a press that finds a deadline passed. When beats have been
missed, every deadline is first put off by the time since the last one.
"""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.storage import duels, heartbeat, invitations, matches
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import Duel, Invitation, InvitationState, Match, Outcome

SWEEP_INTERVAL = 15
IDLE_LIMIT = 7 * 24 * 3600
INVITATION_LIFE = 3600
_SWEEP_SIZE = 200  # rows closed between chances for other work


def ended(match: Match, outcome: Outcome, winner: int | None = None) -> Match:
    """The match's next and last revision."""
    return replace(match, revision=match.revision + 1, outcome=outcome, winner=winner)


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
        while True:
            games = await matches.overdue(self._db, now, _SWEEP_SIZE)
            offers = await invitations.overdue(self._db, now, _SWEEP_SIZE)
            waits = await duels.overdue(self._db, now, _SWEEP_SIZE)
            await asyncio.gather(
                *map(self._expire, games), *map(self._lapse, offers), *map(self._forfeit, waits)
            )
            if max(len(games), len(offers), len(waits)) < _SWEEP_SIZE or self.now() < now:
                return

    async def abandon(self, channel_id: int) -> None:
        """Close with no result whatever has a clock, since nobody there can press any more."""
        closings = [
            *(
                matches.save(self._db, ended(match, Outcome.STOPPED))
                for match in await matches.live_in(self._db, channel_id)
                if match.clock
            ),
            *(
                duels.close(self._db, replace(duel, outcome=Outcome.STOPPED), telling=[])
                for duel in await duels.waiting_in(self._db, channel_id)
            ),
        ]
        for closing in closings:
            with suppress(Conflict):
                await closing

    async def settle(self, match: Match) -> Match:
        """The match, ended first if its time ran out since the last sweep."""
        if match.is_live and match.due <= self.now():
            await self._beat()
            await self._expire(await matches.by_id(self._db, match.id) or match)
            return await matches.by_id(self._db, match.id) or match
        return match

    async def settle_invitation(self, invitation: Invitation) -> Invitation:
        if invitation.is_live and invitation.deadline <= self.now():
            await self._beat()
            await self._lapse(await invitations.by_id(self._db, invitation.id) or invitation)
            return await invitations.by_id(self._db, invitation.id) or invitation
        return invitation

    async def settle_duel(self, duel: Duel) -> Duel:
        """The duel, moved on first if its game's time, or the wait for the next, has run out."""
        if duel.live_game and not (await self.settle(duel.live_game)).is_live:
            duel = await duels.by_id(self._db, duel.id) or duel
        if self._has_waited_too_long(duel):
            await self._beat()
            await self._forfeit(await duels.by_id(self._db, duel.id) or duel)
            return await duels.by_id(self._db, duel.id) or duel
        return duel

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

    async def _expire(self, match: Match) -> None:
        if match.is_live and match.due <= self.now():
            with suppress(Conflict):
                if match.clock and not match.clock_waits:
                    winner = 1 - match.game.turn
                    lost = ended(match, Outcome.OUT_OF_TIME, winner)
                    told = match.players[winner] or match.players[1 - winner]
                    await matches.save(self._db, lost, telling=[told])
                else:
                    await matches.save(self._db, ended(match, Outcome.IDLE))

    async def _lapse(self, invitation: Invitation) -> None:
        if invitation.is_live and invitation.deadline <= self.now():
            with suppress(Conflict):
                await invitations.close(self._db, invitation, InvitationState.LAPSED)

    def _has_waited_too_long(self, duel: Duel) -> bool:
        return duel.is_live and duel.deadline is not None and duel.deadline <= self.now()

    async def _forfeit(self, duel: Duel) -> None:
        if self._has_waited_too_long(duel):
            with suppress(Conflict):
                lost = forfeited(duel, Outcome.OUT_OF_TIME, duel.next_chooser)
                await duels.close(self._db, lost, telling=[duel.players[1 - duel.next_chooser]])
