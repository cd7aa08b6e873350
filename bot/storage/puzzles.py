"""Puzzles and first attempts at them."""

from typing import Any

from bot.nim.position import Position
from bot.nim.variants import DEFAULT
from bot.storage.columns import position_columns, read_position
from bot.storage.database import Database, Row
from bot.storage.models import Caller, Puzzle, PuzzleKind, Tally

_SELECT = """
    SELECT puzzles.*, count(user_id) AS tried, count(nullif(solved, 0)) AS solved
    FROM puzzles LEFT JOIN attempts ON puzzle_id = id
"""
_INSERT = """
    INSERT INTO puzzles (kind, guild_id, owner_id, day, heaps, ending, takes, variant, channel_id,
                         created)
    VALUES (:kind, :guild_id, :owner_id, :day, :heaps, :ending, :takes, :variant, :channel_id,
            :created)
    RETURNING id
"""
_DAILY = "day = ? AND coalesce(guild_id, owner_id) = ?"
_PERSONAL = "kind IN ('personal', 'practice')"
_TALLY = """
    SELECT count(*), count(nullif(solved, 0)) FROM attempts JOIN puzzles ON id = puzzle_id
    WHERE user_id = ? AND {}
"""


def _puzzle(row: Row) -> Puzzle:
    tally = Tally(row["tried"], row["solved"])
    return Puzzle(row["id"], PuzzleKind(row["kind"]), read_position(row), row["day"], tally)


async def _all(db: Database, where: str, *parameters: Any) -> list[Puzzle]:
    return list(map(_puzzle, await db.read(f"{_SELECT} WHERE {where} GROUP BY id", *parameters)))


async def _one(db: Database, where: str, *parameters: Any) -> Puzzle | None:
    return next(iter(await _all(db, where, *parameters)), None)


async def by_id(db: Database, puzzle_id: int) -> Puzzle | None:
    return await _one(db, "id = ?", puzzle_id)


async def daily(db: Database, caller: Caller, day: str) -> Puzzle | None:
    """The day's puzzle in the caller's server or DM."""
    return await _one(db, _DAILY, day, caller.guild_id or caller.user_id)


async def set_since(db: Database, channel_id: int, moment: float) -> list[Puzzle]:
    return await _all(db, "channel_id = ? AND created > ?", channel_id, moment)


async def unanswered_daily(db: Database, caller: Caller, day: str) -> Puzzle | None:
    unanswered = "NOT EXISTS (SELECT * FROM attempts WHERE puzzle_id = id AND user_id = ?)"
    where = f"{_DAILY} AND {unanswered}"
    return await _one(db, where, day, caller.guild_id or caller.user_id, caller.user_id)


async def recent_positions(db: Database, user_id: int, limit: int) -> list[Position]:
    """Of a player's personal puzzles, newest first."""
    sql = f"SELECT * FROM puzzles WHERE owner_id = ? AND {_PERSONAL} ORDER BY id DESC LIMIT ?"
    return list(map(read_position, await db.read(sql, user_id, limit)))


async def create(
    db: Database,
    caller: Caller,
    kind: PuzzleKind,
    position: Position,
    day: str | None = None,
    now: float | None = None,
) -> Puzzle:
    """Conflict: that day has its puzzle already."""
    columns = position_columns(position.heaps, position.rules) | {
        "kind": kind,
        "guild_id": caller.guild_id,
        "owner_id": None if kind.is_shared and caller.guild_id else caller.user_id,
        "day": day,
        "channel_id": caller.channel_id if kind is PuzzleKind.SET else None,
        "created": now,
    }
    [row] = await db.write((_INSERT, columns))
    return Puzzle(row["id"], kind, position, day)


async def attempt(db: Database, puzzle_id: int, user_id: int, solved: bool) -> bool:
    """Record an attempt if it is the player's first, and say whether it was."""
    sql = "INSERT INTO attempts VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1"
    return bool(await db.write((sql, (puzzle_id, user_id, solved))))


async def personal_tally(db: Database, user_id: int, variant: str = DEFAULT) -> Tally:
    [row] = await db.read(_TALLY.format(f"{_PERSONAL} AND variant = ?"), user_id, variant)
    return Tally(*row)


async def tally(db: Database, user_id: int, guild_id: int | None) -> Tally:
    """In one server or, with None, everywhere."""
    [row] = await db.read(_TALLY.format("(? OR guild_id = ?)"), user_id, not guild_id, guild_id)
    return Tally(*row)
