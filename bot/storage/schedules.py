"""The channels that get the daily puzzle every day. The schema tells the redrawer of those due."""

from zlib import crc32

from bot.storage.database import Database, Statement
from bot.storage.models import Kind

_SPREAD = 3600  # seconds after midnight, over which the posts fall due


async def start(db: Database, channel_id: int, guild_id: int, day: str) -> None:
    """It is due at once, and on later days at a second of its own."""
    sql = "INSERT INTO schedules VALUES (?1, ?2, ?3, ?4, NULL) ON CONFLICT DO UPDATE SET due = ?4"
    second = crc32(channel_id.to_bytes(8)) % _SPREAD  # an id's own low bits are far from even
    await db.write((sql, (channel_id, guild_id, second, day)))


async def stop(db: Database, channel_id: int) -> bool:
    """Says whether there was one."""
    sql = "DELETE FROM schedules WHERE channel_id = ? RETURNING 1"
    return bool(await db.write((sql, (channel_id,))))


async def mark_due(db: Database, day: str, second: float) -> None:
    due = "due < ?1 AND second <= ?2"
    if await db.read(f"SELECT 1 FROM schedules WHERE {due} LIMIT 1", day, second):
        await db.write((f"UPDATE schedules SET due = ?1 WHERE {due}", (day, second)))


async def guild_owed(db: Database, channel_id: int, day: str) -> int | None:
    """The channel's server, if the day's post is due and the channel has no card of that puzzle."""
    sql = """
        SELECT guild_id FROM schedules s WHERE channel_id = ?1 AND due = ?2 AND done IS NOT ?2
        AND NOT EXISTS (
            SELECT * FROM copies WHERE kind = 'puzzle' AND channel_id = ?1 AND subject = (
                SELECT id FROM puzzles WHERE day = ?2 AND coalesce(guild_id, owner_id) = +s.guild_id
            )
        )
    """
    return next((guild_id for (guild_id,) in await db.read(sql, channel_id, day)), None)


async def mark_done(
    db: Database, channel_id: int, day: str, puzzle_id: int, message_id: int | None
) -> None:
    """Notes the card too, if there is one, so that its tally is kept up to date."""
    done: list[Statement] = [
        ("UPDATE schedules SET done = ? WHERE channel_id = ?", (day, channel_id))
    ]
    if message_id:
        copy = Kind.PUZZLE, puzzle_id, channel_id, message_id
        done.append(("INSERT OR IGNORE INTO copies VALUES (?, ?, ?, ?)", copy))
    await db.write(*done)
