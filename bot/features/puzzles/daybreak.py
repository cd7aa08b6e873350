"""The sweep's daily work. It reads only what has fallen due, however many servers there are."""

import asyncio

from bot.policy.days import day_at
from bot.storage import calendars, puzzles, schedules
from bot.storage.database import Database

_BATCH = 50  # rows dealt with between chances for other work


async def turn_the_day(db: Database, now: float) -> None:
    while waking := await schedules.waking(db, now, _BATCH):
        await asyncio.gather(*(_wake(db, now, *schedule) for schedule in waking))
    while await puzzles.close_dailies(db, now, _BATCH) == _BATCH:
        pass


async def _wake(db: Database, now: float, channel_id: int, guild_id: int, own_second: int) -> None:
    calendar = await calendars.of(db, guild_id)
    day, delay = day_at(calendar, now), 0 if calendar.held else own_second
    if now < day.opens + delay:
        await schedules.sleep_until(db, channel_id, day.opens + delay, due=None)
    else:
        await schedules.sleep_until(db, channel_id, day.closes + delay, due=day.date)
