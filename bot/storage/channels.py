"""The channels that the bot has been used in, and erasing what belonged to a place that it left.

A place is a server, or a DM between people.
"""

import json
from collections.abc import Collection

from bot.storage.database import Database

_LISTED = "place IN (SELECT value FROM json_each(?1))"
_ITS_CHANNELS = "channel_id IN (SELECT id FROM channels WHERE place = :place)"
_ITS_CLASSES = "class_id IN (SELECT id FROM classes WHERE guild_id = :place)"
_ERASE = (
    f"UPDATE games SET class_id = NULL, round = NULL WHERE {_ITS_CLASSES}",
    f"DELETE FROM members WHERE {_ITS_CLASSES}",
    f"DELETE FROM rounds WHERE {_ITS_CLASSES}",
    "DELETE FROM classes WHERE guild_id = :place",
    "DELETE FROM calendars WHERE guild_id = :place",
    "DELETE FROM puzzles WHERE guild_id = :place AND owner_id IS NULL",
    # The changes go last, because erasing the others adds some.
    *(
        f"DELETE FROM {table} WHERE {_ITS_CHANNELS}"
        for table in (
            *("puzzles", "schedules", "lapsed_schedules", "invitations"),
            *("wanted_cards", "copies", "pings", "changes"),
        )
    ),
    "DELETE FROM channels WHERE place = :place RETURNING id",
)


async def absences(db: Database) -> dict[int, float]:
    """Return each channel that the bot is away from, and since when."""
    rows = await db.read("SELECT id, absent_since FROM channels WHERE absent_since IS NOT NULL")
    return {row["id"]: row["absent_since"] for row in rows}


async def note_visit(db: Database, channel_id: int, guild_id: int | None, now: float) -> None:
    sql = "INSERT OR REPLACE INTO channels VALUES (?, ?, ?)"
    await db.write((sql, (channel_id, guild_id or channel_id, now)))


async def note_servers(
    db: Database, guild_ids: Collection[int], now: float
) -> dict[int, float | None]:
    """Note that the bot is in these servers and no others. Return the channels that change."""
    listed, changed = json.dumps([*guild_ids]), "RETURNING id, absent_since"
    back = f"UPDATE channels SET absent_since = NULL WHERE absent_since AND {_LISTED} {changed}"
    away = f"UPDATE channels SET absent_since = ?2 WHERE absent_since IS NULL AND NOT {_LISTED}"
    rows = await db.write((back, (listed,)), (f"{away} {changed}", (listed, now)))
    return {row["id"]: row["absent_since"] for row in rows}


async def place_left_before(db: Database, moment: float) -> int | None:
    """Return a place in which the bot has been away from every channel since that moment."""
    sql = """
        SELECT place FROM channels left_channel WHERE absent_since < ?1 AND NOT EXISTS (
            SELECT * FROM channels
            WHERE place = left_channel.place AND coalesce(absent_since, ?1) >= ?1
        ) LIMIT 1
    """
    return next((place for (place,) in await db.read(sql, moment)), None)


async def erase(db: Database, place: int) -> list[int]:
    """Erase a server's or DM's data, but not its players' own. Return its channels' ids."""
    rows = await db.write(*((sql, {"place": place}) for sql in _ERASE))
    return [channel_id for (channel_id,) in rows]
