"""Starting and ending each server's day: its scheduled cards fall due, and its old puzzle closes.

Only the rows that have fallen due are read, however many servers there are.
"""

import asyncio

from bot.features.puzzles.puzzles import Puzzles
from bot.policy.days import day_at
from bot.policy.presence import Presence
from bot.storage import calendars, posts, schedules
from bot.storage import puzzles as store
from bot.storage.database import Database
from bot.storage.models import Caller
from bot.storage.schedules import Schedule

_BATCH = 10  # schedules dealt with between chances for other work
_BATCHES_IN_A_SWEEP = 100  # Discord would not take more posts than this before the next sweep.
_CLOSED_AT_ONCE = 50
_PATIENCE = 7  # days in a row without a card, after which a schedule ends
_NOBODY = 0


class Daybreak:
    def __init__(self, db: Database, puzzles: Puzzles, presence: Presence) -> None:
        self._db = db
        self._puzzles = puzzles
        self._presence = presence

    async def sweep(self, now: float) -> None:
        """Ask for the cards that schedules are due, and close the puzzles whose day is over."""
        for _batch in range(_BATCHES_IN_A_SWEEP):
            waking = await schedules.waking(self._db, now, _BATCH)
            if not waking:
                break
            await asyncio.gather(*(self._wake(schedule, now) for schedule in waking))
        while await store.close_dailies(self._db, now, _CLOSED_AT_ONCE) == _CLOSED_AT_ONCE:
            pass

    async def _wake(self, schedule: Schedule, now: float) -> None:
        """Ask for a channel's card if its time has come, and say when to look at it next.

        Most servers keep to midnight UTC, so each of their channels waits for a second of its own
        within the hour. A server that has chosen its hour gets its card on time.
        """
        channel_id, calendar = schedule.channel_id, await calendars.of(self._db, schedule.guild_id)
        day, delay = day_at(calendar, now), 0 if calendar.held else schedule.second
        if now < day.opens + delay:
            await self._db.write(schedules.sleeping(channel_id, day.opens + delay))
            return
        until_tomorrow = schedules.sleeping(channel_id, day.closes + delay)
        if schedule.due >= day.date or self._presence.is_absent(channel_id):
            await self._db.write(until_tomorrow)
        elif schedule.unposted >= _PATIENCE:
            await self._db.write(*schedules.lapsing(channel_id))
        else:
            puzzle = await self._puzzles.daily(Caller(_NOBODY, channel_id, schedule.guild_id))
            card = posts.wanting_card(puzzle.id, channel_id, schedule.language)
            await self._db.write(until_tomorrow, schedules.falling_due(channel_id, day.date), card)
