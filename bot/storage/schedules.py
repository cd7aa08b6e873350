"""The channels that get the daily puzzle every day. The schema tells the redrawer of those due."""

from zlib import crc32

from bot.storage.database import Database, Statement
from bot.storage.models import Caller, Kind

_NOBODY = 0
_SPREAD = 3600  # seconds after midnight UTC, over which posts with no chosen hour fall due
_NOTE_CARD = """
    INSERT OR IGNORE INTO copies
    VALUES (?1, ?2, ?3, ?4, (SELECT language FROM schedules WHERE channel_id = ?3))
"""


async def start(db: Database, caller: Caller, day: str) -> None:
    """It is due at once, and on later days at a second of its own."""
    sql = """
        INSERT INTO schedules (channel_id, guild_id, second, due, language, salt)
        VALUES (?1, ?2, ?3, ?4, ?5, random() & 0xfff)
        ON CONFLICT DO UPDATE
        SET due = ?4, done = NULL, language = ?5, salt = excluded.salt, refused_since = NULL,
            wakes = 0
    """
    second = crc32(caller.channel_id.to_bytes(8)) % _SPREAD  # an id's low bits are far from even
    place = caller.channel_id, caller.guild_id
    await db.write((sql, (*place, second, day, caller.language)), _told(caller.channel_id))


async def stop(db: Database, channel_id: int) -> bool:
    """Says whether there was one."""
    sql = "DELETE FROM schedules WHERE channel_id = ? RETURNING 1"
    return bool(await db.write((sql, (channel_id,)), _told(channel_id)))


async def lapse(db: Database, channel_id: int) -> None:
    """End it unasked, and remember to say so."""
    await db.write(
        ("INSERT OR IGNORE INTO lapsed_schedules VALUES (?)", (channel_id,)),
        ("DELETE FROM schedules WHERE channel_id = ?", (channel_id,)),
    )


async def has_lapsed(db: Database, channel_id: int) -> bool:
    return bool(await db.read("SELECT 1 FROM lapsed_schedules WHERE channel_id = ?", channel_id))


def _told(channel_id: int) -> Statement:
    return "DELETE FROM lapsed_schedules WHERE channel_id = ?", (channel_id,)


async def forget_lapse(db: Database, channel_id: int) -> None:
    await db.write(_told(channel_id))


async def note_refusal(db: Database, channel_id: int, now: float) -> float:
    """Gives the seconds for which its cards have been refused."""
    sql = "UPDATE schedules SET refused_since = coalesce(refused_since, ?) WHERE channel_id = ?"
    rows = await db.write((f"{sql} RETURNING refused_since", (now, channel_id)))
    return now - float(rows[0][0]) if rows else 0


async def salt(db: Database, channel_id: int) -> int:
    rows = await db.read("SELECT salt FROM schedules WHERE channel_id = ?", channel_id)
    return int(rows[0][0]) if rows else 0


async def waking(db: Database, now: float, limit: int) -> list[tuple[int, int, int]]:
    """Those to look at: each one's channel, server and own second."""
    sql = "SELECT channel_id, guild_id, second FROM schedules WHERE wakes <= ? LIMIT ?"
    return [(row[0], row[1], row[2]) for row in await db.read(sql, now, limit)]


async def sleep_until(db: Database, channel_id: int, wakes: float, due: str | None) -> None:
    """`due` is the date of a post that has just fallen due."""
    await db.write(
        ("UPDATE schedules SET wakes = ? WHERE channel_id = ?", (wakes, channel_id)),
        ("UPDATE schedules SET due = ?1 WHERE channel_id = ?2 AND due < ?1", (due, channel_id)),
    )


async def server_of(db: Database, channel_id: int) -> int | None:
    rows = await db.read("SELECT guild_id FROM schedules WHERE channel_id = ?", channel_id)
    return next((guild_id for (guild_id,) in rows), None)


async def owed(db: Database, channel_id: int, day: str) -> Caller | None:
    """Where and how to post, if the day's post is due and has not been dealt with."""
    sql = """
        SELECT guild_id, language FROM schedules
        WHERE channel_id = ?1 AND due = ?2 AND done IS NOT ?2
    """
    rows = await db.read(sql, channel_id, day)
    return next((Caller(_NOBODY, channel_id, *row) for row in rows), None)


async def mark_done(
    db: Database, channel_id: int, day: str, puzzle_id: int, message_id: int | None
) -> None:
    """Notes the card too, if there is one, so that its tally is kept up to date."""
    done: list[Statement] = [
        (
            "UPDATE schedules SET done = ?, refused_since = NULL WHERE channel_id = ?",
            (day, channel_id),
        )
    ]
    if message_id:
        copy = Kind.PUZZLE, puzzle_id, channel_id, message_id
        done.append((_NOTE_CARD, copy))
    await db.write(*done)
