"""Puzzles and first attempts at them."""

from typing import Any

from bot.nim.position import Position
from bot.storage.columns import position_columns, read_position
from bot.storage.database import Database
from bot.storage.models import Caller, Puzzle, PuzzleKind, Tally

_SELECT = """
    SELECT puzzles.*, count(user_id) AS tried, count(nullif(solved, 0)) AS solved
    FROM puzzles LEFT JOIN attempts ON puzzle_id = id
"""
_INSERT = """
    INSERT INTO puzzles (kind, guild_id, owner_id, day, heaps, ending, takes)
    VALUES (:kind, :guild_id, :owner_id, :day, :heaps, :ending, :takes)
    RETURNING id
"""
_TALLY = """
    SELECT count(*), count(nullif(solved, 0)) FROM attempts JOIN puzzles ON id = puzzle_id
    WHERE user_id = ? AND {}
"""


async def _one(db: Database, where: str, *parameters: Any) -> Puzzle | None:
    for row in await db.read(f"{_SELECT} WHERE {where} GROUP BY id", *parameters):
        tally = Tally(row["tried"], row["solved"])
        return Puzzle(row["id"], PuzzleKind(row["kind"]), read_position(row), row["day"], tally)
    return None


async def by_id(db: Database, puzzle_id: int) -> Puzzle | None:
    return await _one(db, "id = ?", puzzle_id)


async def daily(db: Database, caller: Caller, day: str) -> Puzzle | None:
    """The day's puzzle in the caller's server or DM."""
    where = "day = ? AND coalesce(guild_id, owner_id) = ?"
    return await _one(db, where, day, caller.guild_id or caller.user_id)


async def create(
    db: Database, caller: Caller, kind: PuzzleKind, position: Position, day: str | None = None
) -> Puzzle:
    """Conflict: that day has its puzzle already."""
    owner_id = None if kind.is_shared and caller.guild_id else caller.user_id
    columns = {"kind": kind, "guild_id": caller.guild_id, "owner_id": owner_id, "day": day}
    [row] = await db.write((_INSERT, columns | position_columns(position.heaps, position.rules)))
    return Puzzle(row["id"], kind, position, day)


async def attempt(db: Database, puzzle_id: int, user_id: int, solved: bool) -> bool:
    """Record an attempt if it is the player's first, and say whether it was."""
    sql = "INSERT INTO attempts VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1"
    return bool(await db.write((sql, (puzzle_id, user_id, solved))))


async def personal_tally(db: Database, user_id: int) -> Tally:
    [row] = await db.read(_TALLY.format("kind IN ('personal', 'practice')"), user_id)
    return Tally(*row)


async def tally(db: Database, user_id: int, guild_id: int | None) -> Tally:
    """In one server or, with None, everywhere."""
    [row] = await db.read(_TALLY.format("(? OR guild_id = ?)"), user_id, not guild_id, guild_id)
    return Tally(*row)
