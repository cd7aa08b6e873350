"""A server's days, by which daily puzzles, streaks and schedules go."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from bot.policy.zones import clock_of
from bot.storage import calendars, heartbeat
from bot.storage.database import Database
from bot.storage.models import Calendar, Day

DAY = 24 * 3600
_SHORTEST_DAY = 22 * 3600  # No change of the clocks, anywhere, makes a day shorter.
_ONE_DAY = timedelta(days=1)


def _on(calendar: Calendar, day: date) -> Day:
    start = time(calendar.hour, tzinfo=clock_of(calendar.zone))
    opens, closes = (datetime.combine(each, start).timestamp() for each in (day, day + _ONE_DAY))
    return Day(day.isoformat(), opens, closes)


def day_at(calendar: Calendar, moment: float) -> Day:
    """Return the puzzle day that is open at a moment.

    Just after a change of hour or zone, that is still the day that began under the old setting.
    """
    if calendar.held and moment < calendar.held.closes:
        return calendar.held
    day = datetime.fromtimestamp(moment, UTC).date() + _ONE_DAY
    while _on(calendar, day).opens > moment:
        day -= _ONE_DAY
    return _on(calendar, day)


async def today(db: Database, guild_id: int | None, now: float) -> Day:
    return day_at(await calendars.of(db, guild_id), now)


async def _is_needed(db: Database, day: Day) -> bool:
    """Say whether missing this day breaks a streak.

    It does not if a new setting cut the day short, or if the bot was down for most of it.
    """
    length = day.closes - day.opens
    return length >= _SHORTEST_DAY and 2 * await heartbeat.downtime(db, *day[1:]) <= length


async def last_needed(db: Database, guild_id: int | None, now: float) -> str:
    """Return the latest date before today that a player must have solved to keep a streak."""
    calendar = await calendars.of(db, guild_id)
    day = day_at(calendar, now)
    while day != calendar.held:
        day = day_at(calendar, day.opens - 1)
        if await _is_needed(db, day):
            return day.date
    return calendar.held_follows


async def change_calendar(
    db: Database, guild_id: int, now: float, hour: int | None, zone: str | None
) -> None:
    """Change the hour or the zone at which a server's days start.

    Today is held open until the new calendar first starts a later date, so no date comes twice.
    """
    old = await calendars.of(db, guild_id)
    new, open_day = Calendar(old.hour if hour is None else hour, zone or old.zone), day_at(old, now)
    next_date = _on(new, date.fromisoformat(open_day.date) + _ONE_DAY)
    held = open_day._replace(closes=max(next_date.opens, day_at(new, now).closes))
    new = replace(new, held=held, held_follows=await last_needed(db, guild_id, now))
    await calendars.save(db, guild_id, new)
