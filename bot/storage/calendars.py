"""The hour and time zone at which each server's day starts."""

from bot.storage.database import Database
from bot.storage.models import Calendar, Day

_MOVE_CLOSING = (
    "UPDATE puzzles SET closes = ?, closed = 0 WHERE day = ? AND coalesce(guild_id, owner_id) = ?"
)


async def of(db: Database, guild_id: int | None) -> Calendar:
    rows = await db.read("SELECT * FROM calendars WHERE guild_id = ?", guild_id)
    return next((Calendar(r[1], r[2], Day(*r[3:6]), r[6]) for r in rows), Calendar())


async def save(db: Database, guild_id: int, calendar: Calendar) -> None:
    """The open puzzle and the server's schedules follow it."""
    held = calendar.held
    assert held
    row = guild_id, calendar.hour, calendar.zone, *held, calendar.held_follows
    await db.write(
        ("REPLACE INTO calendars VALUES (?, ?, ?, ?, ?, ?, ?)", row),
        (_MOVE_CLOSING, (held.closes, held.date, guild_id)),
        ("UPDATE schedules SET wakes = 0 WHERE guild_id = ?", (guild_id,)),
    )
