"""Starting and ending each server's day: its scheduled cards fall due, and its old puzzle closes.

Only the rows that have fallen due are read, however many servers there are.
"""

import asyncio

from bot.policy.days import day_at
from bot.storage import calendars, puzzles, schedules
from bot.storage.database import Database

_BATCH = 50  # After this many rows, other work gets a turn at the database.


async def turn_the_day(db: Database, now: float) -> None:
    while waking := await schedules.waking(db, now, _BATCH):
        await asyncio.gather(*(_wake(db, now, *schedule) for schedule in waking))
    while await puzzles.close_dailies(db, now, _BATCH) == _BATCH:
        pass


async def _wake(db: Database, now: float, channel_id: int, guild_id: int, own_second: int) -> None:
    """Mark a channel's card as due if its time has come, and say when to look at it next.

    Most servers keep to midnight UTC, so each of their channels waits for a second of its own
    within the hour. A server that has chosen its hour gets its card on time.
    """
    calendar = await calendars.of(db, guild_id)
    day, delay = day_at(calendar, now), 0 if calendar.held else own_second
    if now < day.opens + delay:
        await schedules.sleep_until(db, channel_id, day.opens + delay, due=None)
    else:
        await schedules.sleep_until(db, channel_id, day.closes + delay, due=day.date)
