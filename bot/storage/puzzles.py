"""Puzzles and first attempts at them."""

import json
from typing import Any

from bot.engine.position import Position
from bot.engine.skills import Skill, Try
from bot.storage import posts, skills, stamps
from bot.storage.columns import position_columns, read_position, value_of
from bot.storage.database import Database, Row
from bot.storage.models import (
    Ask,
    Caller,
    Choice,
    Day,
    Kind,
    Puzzle,
    PuzzleKind,
    Streak,
    Tally,
)

_COMMONEST = 6  # How many of the commonest answers a revealed puzzle shows.
_STREAKS_NAMED = 10
# This must match the WHERE clause of its partial index exactly, or SQLite will not use the index.
_SEALED = "sealed > revealed"
_SELECT = f"""
    SELECT puzzles.*, count(user_id) AS tried,
           iif({_SEALED}, 0, count(nullif(solved, 0))) AS solved,
           iif(revealed, (
               SELECT json_group_array(json_array(json(answer), solved, people)) FROM (
                   SELECT answer, solved, count(*) AS people FROM attempts
                   WHERE puzzle_id = puzzles.id AND answer IS NOT NULL
                   GROUP BY answer ORDER BY people DESC, solved DESC, answer LIMIT {_COMMONEST}
               )
           ), '[]') AS spread,
           iif(closed, (
               SELECT json_group_array(json_array(user_id, run)) FROM (
                   SELECT user_id, run FROM attempts WHERE puzzle_id = puzzles.id AND run > 0
                   ORDER BY run DESC, user_id LIMIT {_STREAKS_NAMED}
               )
           ), '[]') AS best_streaks
    FROM puzzles LEFT JOIN attempts ON puzzle_id = id
"""
_NO_TALLY = "0 AS tried, 0 AS solved, '[]' AS spread, '[]' AS best_streaks"
_OF_SERVER_OR_DM = "coalesce(guild_id, owner_id) = ?"
_PERSONAL = "kind IN ('personal', 'practice', 'drill', 'weak_skill')"


def _puzzle(row: Row) -> Puzzle:
    spread = json.loads(row["spread"])
    return value_of(
        Puzzle,
        row,
        kind=PuzzleKind(row["kind"]),
        position=read_position(row),
        tally=Tally(row["tried"], row["solved"]),
        ask=Ask(row["ask"]),
        is_sealed=row["sealed"] > row["revealed"],
        is_revealed=bool(row["revealed"]),
        is_closed=bool(row["closed"]),
        spread=tuple(Choice(tuple(answer), bool(right), n) for answer, right, n in spread),
        best_streaks=tuple(map(tuple, json.loads(row["best_streaks"]))),
    )


async def _all(db: Database, where: str, *parameters: Any) -> list[Puzzle]:
    return list(map(_puzzle, await db.read(f"{_SELECT} WHERE {where} GROUP BY id", *parameters)))


async def _one(db: Database, where: str, *parameters: Any) -> Puzzle | None:
    return next(iter(await _all(db, where, *parameters)), None)


async def by_id(db: Database, puzzle_id: int) -> Puzzle | None:
    return await _one(db, "id = ?", puzzle_id)


async def daily(db: Database, caller: Caller, day: str) -> Puzzle | None:
    """The day's puzzle in the caller's server or DM."""
    return await _one(db, f"day = ? AND {_OF_SERVER_OR_DM}", day, caller.guild_id or caller.user_id)


async def past_dailies(db: Database, caller: Caller, limit: int) -> list[Position]:
    where = f"{_OF_SERVER_OR_DM} AND day IS NOT NULL"
    sql = f"SELECT * FROM puzzles WHERE {where} ORDER BY day DESC LIMIT ?"
    return list(map(read_position, await db.read(sql, caller.guild_id or caller.user_id, limit)))


async def close_dailies(db: Database, now: float, limit: int) -> int:
    """Close up to `limit` daily puzzles whose day is over, and return how many."""
    over = "SELECT id FROM puzzles WHERE closes IS NOT NULL AND NOT closed AND closes <= ? LIMIT ?"
    found = await db.read(over, now, limit)
    if found:
        await db.write((f"UPDATE puzzles SET closed = 1 WHERE id IN ({over})", (now, limit)))
    return len(found)


async def set_since(db: Database, channel_id: int, since: float) -> list[Puzzle]:
    """Return the puzzles set in a channel since that moment, except those that were revealed."""
    return await _all(db, "channel_id = ? AND created > ? AND NOT revealed", channel_id, since)


async def recent(db: Database, user_id: int, limit: int) -> list[Puzzle]:
    """A player's personal puzzles, newest first, without their tallies."""
    sql = f"SELECT *, {_NO_TALLY} FROM puzzles WHERE owner_id = ? AND {_PERSONAL} ORDER BY id DESC"
    return list(map(_puzzle, await db.read(f"{sql} LIMIT ?", user_id, limit)))


async def create(
    db: Database,
    caller: Caller,
    kind: PuzzleKind,
    position: Position,
    day: Day | None = None,
    follows: str | None = None,
    now: float | None = None,
    ask: Ask = Ask.MOVE,
    sealed: bool = False,
) -> Puzzle:
    """Store a puzzle. Raises Conflict if `day` has one already.

    For a daily puzzle, `follows` is the day that a solver must also have solved to extend a streak.
    """
    columns = position_columns(position.heaps, position.rules) | {
        "kind": kind,
        "guild_id": caller.guild_id,
        "owner_id": None if kind.is_shared and caller.guild_id else caller.user_id,
        "day": day.date if day else None,
        "channel_id": caller.channel_id if kind is PuzzleKind.SET else None,
        "created": now,
        "ask": ask,
        "sealed": sealed,
        "closes": day.closes if day else None,
        "follows": follows,
        "setter_id": caller.user_id if sealed else None,
    }
    # Its card is asked for in the same write, so that a crash cannot leave it without one.
    card = posts.wanting_card(0, caller.channel_id, caller.language)
    insert = stamps.inserting(Kind.PUZZLE, columns, returning=f"*, {_NO_TALLY}")
    [row] = await db.write(insert, *([card] if kind is PuzzleKind.SET else []))
    return _puzzle(row)


async def reveal(db: Database, puzzle_id: int) -> bool:
    """Reveal a sealed puzzle. Return False if it was not sealed."""
    sql = f"UPDATE puzzles SET revealed = 1, setter_id = NULL WHERE id = ? AND {_SEALED}"
    return bool(await db.write((f"{sql} RETURNING 1", (puzzle_id,))))


async def attempt(
    db: Database,
    puzzle_id: int,
    user_id: int,
    solved: bool,
    answer: tuple[int, ...],
    skill: Skill | None,
) -> bool:
    """Record an attempt if it is the player's first, and say whether it was.

    With a `skill`, a first attempt also counts towards that skill.
    """
    sql = "INSERT INTO attempts VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING RETURNING 1"
    noting = skills.noting_answer(user_id, puzzle_id, Try(skill, solved)) if skill else []
    return bool(await db.write(*noting, (sql, (puzzle_id, user_id, solved, json.dumps(answer)))))


async def has_attempted(db: Database, puzzle_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM attempts WHERE puzzle_id = ? AND user_id = ?"
    return bool(await db.read(sql, puzzle_id, user_id))


async def streak(db: Database, user_id: int, guild_id: int | None, needed: str) -> Streak:
    """Return a player's streak in one server or, if `guild_id` is None, in DMs.

    The current streak is 0 unless its last day is `needed` or later.
    """
    sql = "SELECT iif(day >= ?, run, 0), best FROM streaks WHERE user_id = ? AND guild_id = ?"
    rows = await db.read(sql, needed, user_id, guild_id or 0)
    return Streak(*rows[0]) if rows else Streak()


async def tally(db: Database, user_id: int, guild_id: int | None) -> Tally:
    """Count a player's first attempts in one server or, if `guild_id` is None, everywhere.

    A sealed puzzle counts only once it is revealed.
    """
    sql = f"""
        SELECT count(*), count(nullif(solved, 0)) FROM attempts JOIN puzzles ON id = puzzle_id
        WHERE user_id = ? AND NOT {_SEALED} AND (? OR guild_id = ?)
    """
    [row] = await db.read(sql, user_id, not guild_id, guild_id)
    return Tally(*row)
