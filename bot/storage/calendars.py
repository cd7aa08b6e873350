"""The hour and time zone at which each server's day starts."""

from bot.storage.database import Database
from bot.storage.models import Calendar, Day

_MOVE_CLOSING = (
    "UPDATE puzzles SET closes = ?, closed = 0 WHERE day = ? AND coalesce(guild_id, owner_id) = ?"
)


async def of(db: Database, guild_id: int | None) -> Calendar:
    """A server's calendar. Until one is chosen, and in DMs, the day starts at midnight UTC."""
    rows = await db.read("SELECT * FROM calendars WHERE guild_id = ?", guild_id)
    if not rows:
        return Calendar()
    _guild_id, hour, zone, date, opens, closes, held_follows = rows[0]
    return Calendar(hour, zone, Day(date, opens, closes), held_follows)


async def save(db: Database, guild_id: int, calendar: Calendar) -> None:
    """Store a calendar, and bring the server's open daily puzzle and its schedules into line.

    The puzzle gets its new closing time. Each schedule is marked for the next sweep, which works
    out when it next posts.
    """
    held = calendar.held
    assert held
    row = guild_id, calendar.hour, calendar.zone, *held, calendar.held_follows
    await db.write(
        ("REPLACE INTO calendars VALUES (?, ?, ?, ?, ?, ?, ?)", row),
        (_MOVE_CLOSING, (held.closes, held.date, guild_id)),
        ("UPDATE schedules SET wakes = 0 WHERE guild_id = ?", (guild_id,)),
    )
