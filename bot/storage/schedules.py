"""The channels that get the daily puzzle every day. The schema tells the redrawer of those due."""

from zlib import crc32

from bot.storage.database import Database, Statement
from bot.storage.models import Caller, Kind

_NOBODY = 0
_SPREAD = 3600  # seconds after midnight, over which the posts fall due
_NOTE_CARD = """
    INSERT OR IGNORE INTO copies
    VALUES (?1, ?2, ?3, ?4, (SELECT language FROM schedules WHERE channel_id = ?3))
"""


async def start(db: Database, caller: Caller, day: str) -> None:
    """It is due at once, and on later days at a second of its own."""
    sql = """
        INSERT INTO schedules VALUES (?1, ?2, ?3, ?4, NULL, ?5)
        ON CONFLICT DO UPDATE SET due = ?4, language = ?5
    """
    second = crc32(caller.channel_id.to_bytes(8)) % _SPREAD  # an id's low bits are far from even
    await db.write((sql, (caller.channel_id, caller.guild_id, second, day, caller.language)))


async def stop(db: Database, channel_id: int) -> bool:
    """Says whether there was one."""
    sql = "DELETE FROM schedules WHERE channel_id = ? RETURNING 1"
    return bool(await db.write((sql, (channel_id,))))


async def mark_due(db: Database, day: str, second: float) -> None:
    due = "due < ?1 AND second <= ?2"
    if await db.read(f"SELECT 1 FROM schedules WHERE {due} LIMIT 1", day, second):
        await db.write((f"UPDATE schedules SET due = ?1 WHERE {due}", (day, second)))


async def owed(db: Database, channel_id: int, day: str) -> Caller | None:
    """Where and how to post, if the day's post is due and the channel has no card of its puzzle."""
    sql = """
        SELECT guild_id, language FROM schedules s
        WHERE channel_id = ?1 AND due = ?2 AND done IS NOT ?2
        AND NOT EXISTS (
            SELECT * FROM copies WHERE kind = 'puzzle' AND channel_id = ?1 AND subject = (
                SELECT id FROM puzzles WHERE day = ?2 AND coalesce(guild_id, owner_id) = +s.guild_id
            )
        )
    """
    rows = await db.read(sql, channel_id, day)
    return next((Caller(_NOBODY, channel_id, *row) for row in rows), None)


async def mark_done(
    db: Database, channel_id: int, day: str, puzzle_id: int, message_id: int | None
) -> None:
    """Notes the card too, if there is one, so that its tally is kept up to date."""
    done: list[Statement] = [
        ("UPDATE schedules SET done = ? WHERE channel_id = ?", (day, channel_id))
    ]
    if message_id:
        copy = Kind.PUZZLE, puzzle_id, channel_id, message_id
        done.append((_NOTE_CARD, copy))
    await db.write(*done)
