"""A server's days, by which daily puzzles, streaks and schedules go."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.storage import calendars, heartbeat
from bot.storage.database import Database
from bot.storage.models import Calendar, Day

DAY = 24 * 3600
_SHORTEST_DAY = 22 * 3600  # that a change of the clocks makes anywhere
_ONE_DAY = timedelta(days=1)


def utc_day(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def _plain(name: str) -> str:
    return "".join(name.lower().replace("_", " ").split())


@cache
def _zones() -> dict[str, str]:
    """Without those such as Etc/GMT+2, whose sign is the opposite of what people mean by it."""
    names = available_timezones() - {"localtime", "Factory"}
    return {_plain(name): name for name in sorted(names) if not re.search(r"GMT[+-]", name)}


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(ZoneInfo(zone).utcoffset(datetime(2026, month, 15)) for month in (1, 7))


def zone_named(text: str) -> str | None:
    """In any letter case, and by its city alone where all the zones that end in that agree."""
    by_city = [name for plain, name in _zones().items() if plain.endswith(f"/{_plain(text)}")]
    is_clear = len(set(map(_offsets, by_city))) == 1
    return _zones().get(_plain(text)) or (by_city[0] if is_clear else None)


def zones_like(text: str) -> list[str]:
    return [name for plain, name in _zones().items() if _plain(text) in plain]


def _on(calendar: Calendar, day: date) -> Day:
    start = time(calendar.hour, tzinfo=ZoneInfo(calendar.zone))
    opens, closes = (datetime.combine(each, start).timestamp() for each in (day, day + _ONE_DAY))
    return Day(day.isoformat(), opens, closes)


def day_at(calendar: Calendar, moment: float) -> Day:
    if calendar.held and moment < calendar.held.closes:
        return calendar.held
    day = datetime.fromtimestamp(moment, UTC).date() + _ONE_DAY
    while _on(calendar, day).opens > moment:
        day -= _ONE_DAY
    return _on(calendar, day)


async def today(db: Database, guild_id: int | None, now: float) -> Day:
    return day_at(await calendars.of(db, guild_id), now)


async def _is_needed(db: Database, day: Day) -> bool:
    """For a streak: not if a new setting cut it short, or the bot was down for most of it."""
    length = day.closes - day.opens
    return length >= _SHORTEST_DAY and 2 * await heartbeat.downtime(db, *day[1:]) <= length


async def last_needed(db: Database, guild_id: int | None, now: float) -> str:
    """The date of the latest day before today that a streak cannot miss."""
    calendar = await calendars.of(db, guild_id)
    day = day_at(calendar, now)
    while day != calendar.held:
        if await _is_needed(db, day := day_at(calendar, day.opens - 1)):
            return day.date
    return calendar.held_follows


async def change_calendar(
    db: Database, guild_id: int, now: float, hour: int | None, zone: str | None
) -> Calendar:
    """Today stays open until the first start of a later date in the new calendar."""
    old = await calendars.of(db, guild_id)
    new, open_day = Calendar(old.hour if hour is None else hour, zone or old.zone), day_at(old, now)
    next_date = _on(new, date.fromisoformat(open_day.date) + _ONE_DAY)
    held = open_day._replace(closes=max(next_date.opens, day_at(new, now).closes))
    new = replace(new, held=held, held_follows=await last_needed(db, guild_id, now))
    await calendars.save(db, guild_id, new)
    return new
