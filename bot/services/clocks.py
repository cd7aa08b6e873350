"""Deadlines. Time runs against a player only while the bot is known to be up."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.storage import heartbeat, invitations, matches
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import Invitation, InvitationState, Match, Outcome

SWEEP_INTERVAL = 15
IDLE_LIMIT = 7 * 24 * 3600
INVITATION_LIFE = 3600
_SWEEP_SIZE = 200  # keeps a sweep short, and its edits within Discord's rate limit


class Watcher(Protocol):
    """Told of a change that no click on its own message made, so that it can be redrawn."""

    def match_changed(self, match_id: int) -> None: ...
    def clock_ran_out(self, match_id: int) -> None: ...
    def invitation_changed(self, invitation_id: int) -> None: ...


def ended(match: Match, outcome: Outcome, winner: int | None = None) -> Match:
    """The match's next and last revision."""
    return replace(match, revision=match.revision + 1, outcome=outcome, winner=winner)


class Clocks:
    def __init__(self, db: Database, now: Callable[[], float], watcher: Watcher) -> None:
        self.now = now
        self._db = db
        self._watcher = watcher
        self._last_beat = -math.inf
        self._interrupted = False
        self._beating = asyncio.Lock()

    def pause(self) -> None:
        """Note that players cannot move, so that the next beat gives the time back."""
        self._interrupted = True

    async def sweep(self) -> None:
        """Close whatever is overdue. Call it every SWEEP_INTERVAL while the bot is reachable."""
        await self._beat()
        now = self.now()
        await asyncio.gather(
            *map(self._expire, await matches.overdue(self._db, now, _SWEEP_SIZE)),
            *map(self._lapse, await invitations.overdue(self._db, now, _SWEEP_SIZE)),
        )

    async def settle(self, match: Match) -> Match:
        """The match, ended first if its time ran out since the last sweep."""
        if match.is_live and match.deadline <= self.now():
            await self._beat()
            await self._expire(await matches.by_id(self._db, match.id) or match)
            return await matches.by_id(self._db, match.id) or match
        return match

    async def settle_invitation(self, invitation: Invitation) -> Invitation:
        if invitation.is_open and invitation.deadline <= self.now():
            await self._beat()
            await self._lapse(await invitations.by_id(self._db, invitation.id) or invitation)
            return await invitations.by_id(self._db, invitation.id) or invitation
        return invitation

    async def _beat(self) -> None:
        # After an outage every overdue click comes here at once, and only one need make amends.
        async with self._beating:
            now, interrupted = self.now(), self._interrupted
            # Missed beats mean a restart, a long disconnection, a sleeping host or a full disk.
            missed = now - self._last_beat >= 2 * SWEEP_INTERVAL
            self._interrupted = True  # until the write succeeds
            if missed:
                match_ids, invitation_ids = await heartbeat.resume(self._db, now)
                for match_id in match_ids:
                    self._watcher.match_changed(match_id)
                for invitation_id in invitation_ids:
                    self._watcher.invitation_changed(invitation_id)
            else:
                # Reconnections are routine, and their few seconds are not worth an edit each.
                await heartbeat.beat(self._db, now, extend_clocks=interrupted)
            self._last_beat, self._interrupted = now, False

    async def _expire(self, match: Match) -> None:
        if match.is_live and match.deadline <= self.now():
            with suppress(Conflict):
                if match.clock:
                    lost = ended(match, Outcome.OUT_OF_TIME, winner=1 - match.game.turn)
                    await matches.save(self._db, lost)
                    self._watcher.clock_ran_out(match.id)
                else:
                    await matches.save(self._db, ended(match, Outcome.IDLE))
                    self._watcher.match_changed(match.id)

    async def _lapse(self, invitation: Invitation) -> None:
        if invitation.is_open and invitation.deadline <= self.now():
            with suppress(Conflict):
                await invitations.close(self._db, invitation, InvitationState.LAPSED)
                self._watcher.invitation_changed(invitation.id)
