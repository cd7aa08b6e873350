"""The channels that get the daily puzzle every day."""

from typing import NamedTuple
from zlib import crc32

from bot.storage.database import Database, Statement
from bot.storage.models import Caller, Subject

_SPREAD = 3600  # Posts with no chosen hour are spread over this many seconds of the UTC day.


class Schedule(NamedTuple):
    channel_id: int
    guild_id: int
    language: str
    second: int  # When this channel's post falls due, within that spread.
    due: str  # the last day on which it fell due
    unposted: int  # days in a row on which its channel got no card


async def start(db: Database, caller: Caller, day: str, *also: Statement) -> None:
    """Start or renew a channel's schedule, which has already fallen due on `day`."""
    sql = """
        INSERT OR REPLACE INTO schedules (channel_id, guild_id, second, due, language, unposted)
        VALUES (?, ?, ?, ?, ?, 1)
    """
    second = crc32(caller.channel_id.to_bytes(8)) % _SPREAD  # An id's low bits are far from even.
    values = caller.channel_id, caller.guild_id, second, day, caller.language
    await db.write((sql, values), _forgetting_lapse(caller.channel_id), *also)


async def stop(db: Database, channel_id: int) -> bool:
    """Return whether there was a schedule to stop."""
    sql = "DELETE FROM schedules WHERE channel_id = ? RETURNING 1"
    unwanted = """
        DELETE FROM wanted_cards
        WHERE channel_id = ? AND (SELECT day FROM puzzles WHERE id = puzzle_id) IS NOT NULL
    """
    statements = (sql, (channel_id,)), (unwanted, (channel_id,)), _forgetting_lapse(channel_id)
    return bool(await db.write(*statements))


def lapsing(channel_id: int) -> list[Statement]:
    """End a schedule whose cards cannot be posted, and store a notice for a moderator."""
    its_own = "FROM schedules WHERE channel_id = ?"
    return [
        (f"INSERT OR IGNORE INTO lapsed_schedules SELECT channel_id {its_own}", (channel_id,)),
        (f"DELETE {its_own}", (channel_id,)),
    ]


async def has_lapsed(db: Database, channel_id: int) -> bool:
    return bool(await db.read("SELECT 1 FROM lapsed_schedules WHERE channel_id = ?", channel_id))


def _forgetting_lapse(channel_id: int) -> Statement:
    return "DELETE FROM lapsed_schedules WHERE channel_id = ?", (channel_id,)


async def forget_lapse(db: Database, channel_id: int) -> None:
    await db.write(_forgetting_lapse(channel_id))


async def waking(db: Database, now: float, limit: int) -> list[Schedule]:
    """Return the schedules that it is time to look at."""
    sql = f"SELECT {', '.join(Schedule._fields)} FROM schedules WHERE wakes <= ? LIMIT ?"
    return [Schedule(*row) for row in await db.read(sql, now, limit)]


def sleeping(channel_id: int, until: float) -> Statement:
    return "UPDATE schedules SET wakes = ? WHERE channel_id = ?", (until, channel_id)


def falling_due(channel_id: int, day: str) -> Statement:
    sql = "UPDATE schedules SET due = ?, unposted = unposted + 1 WHERE channel_id = ?"
    return sql, (day, channel_id)


def noting_card(puzzle: Subject) -> Statement:
    """Reset a schedule's count of missed days, if this is the puzzle that it last asked for."""
    sql = """
        UPDATE schedules SET unposted = 0
        WHERE channel_id = ?2 AND unposted AND due = (SELECT day FROM puzzles WHERE id = ?1)
    """
    return sql, puzzle[1:]
