"""Classes, their members and their rounds."""

from dataclasses import replace

from bot.storage import matches, stamps
from bot.storage.columns import (
    columns_of,
    position_columns,
    read_rules,
    read_terms,
    stored_heaps,
    terms_columns,
    value_of,
)
from bot.storage.database import Database, Row, Statement
from bot.storage.models import ClassGame, Classroom, ClassState, Kind, Match

_LIFE = 30 * 24 * 3600  # A class closes this many seconds after its last use.

_SELECT = """
    SELECT classes.*, number, rounds.heaps AS round_heaps,
           coalesce(rounds.takes, classes.takes) AS round_takes
    FROM classes LEFT JOIN rounds ON class_id = id
    WHERE id = ? ORDER BY number DESC LIMIT 1
"""
_GAMES = """
    SELECT id, round, message_id, a.user_id, b.user_id, level IS NOT NULL, outcome IS NULL, winner,
           stamp
    FROM games
    CROSS JOIN seats a ON a.game_id = id AND a.side = 0
    CROSS JOIN seats b ON b.game_id = id AND b.side = 1
    WHERE class_id = ? ORDER BY round, id
"""
_FREE = """
    SELECT user_id FROM members WHERE class_id = ? AND NOT EXISTS (
        SELECT * FROM seats WHERE channel_id = ? AND user_id = members.user_id AND live
    ) AND NOT EXISTS (
        SELECT * FROM duels
        WHERE channel_id = ?2 AND outcome IS NULL AND members.user_id IN (host_id, guest_id)
    ) ORDER BY id
"""
_UNUSED = "state = 'open' AND deadline <= ?"


async def _classroom(db: Database, row: Row) -> Classroom:
    members = await db.read("SELECT user_id FROM members WHERE class_id = ? ORDER BY id", row["id"])
    number, played = row["number"] or 0, await games(db, row["id"])
    last_game = {player: game for game in played for player in game.players}
    latest = [last_game.get(user_id) for (user_id,) in members]
    return value_of(
        Classroom,
        row,
        terms=read_terms(row),
        state=ClassState(row["state"]),
        members=tuple(user_id for (user_id,) in members),
        round=number,
        round_heaps=stored_heaps(row["round_heaps"]) or (),
        round_rules=read_rules(row, "round_takes"),
        games=tuple(game for game in played if game.round == number),
        earlier=tuple(game for game in dict.fromkeys(latest) if game and game.round < number),
    )


async def by_id(db: Database, class_id: int) -> Classroom | None:
    rows = await db.read(_SELECT, class_id)
    return await _classroom(db, rows[0]) if rows else None


async def open_in(db: Database, channel_id: int) -> Classroom | None:
    sql = "SELECT id FROM classes WHERE channel_id = ? AND state = 'open'"
    rows = await db.read(sql, channel_id)
    return await by_id(db, rows[0]["id"]) if rows else None


async def games(db: Database, class_id: int) -> list[ClassGame]:
    """The class's games, oldest first, without their moves."""
    rows = await db.read(_GAMES, class_id)
    return [
        ClassGame(game_id, number, board, (first, second), bool(has_bot), bool(is_live), *rest)
        for game_id, number, board, first, second, has_bot, is_live, *rest in rows
    ]


async def free_members(db: Database, room: Classroom) -> list[int]:
    """The members who have no live game in the class's channel, in the order that they joined."""
    return [user_id for (user_id,) in await db.read(_FREE, room.id, room.channel_id)]


async def taught(db: Database, user_id: int, match: Match) -> bool:
    sql = "SELECT 1 FROM classes WHERE id = ? AND teacher_id = ?"
    return bool(match.class_id and await db.read(sql, match.class_id, user_id))


async def create(db: Database, room: Classroom) -> Classroom:
    """Store a new class and give it an id. Raises Conflict if its channel has an open one."""
    columns = terms_columns(room.terms) | {"deadline": room.created + _LIFE}
    columns |= columns_of(room, "guild_id channel_id teacher_id language created")
    [row] = await db.write(stamps.inserting(Kind.CLASS, columns))
    return replace(room, id=row["id"], stamp=row["stamp"])


def _using(class_id: int, now: float) -> Statement:
    return "UPDATE classes SET deadline = ? WHERE id = ?", (now + _LIFE, class_id)


async def mark_used(db: Database, class_id: int, now: float) -> None:
    await db.write(_using(class_id, now))


async def join(db: Database, class_id: int, user_id: int, now: float) -> None:
    """Add a member. Raises Conflict if the class is closed or full, or they are in it."""
    sql = "INSERT INTO members (class_id, user_id) VALUES (?, ?)"
    await db.write((sql, (class_id, user_id)), _using(class_id, now))


async def leave(db: Database, class_id: int, user_id: int) -> bool:
    """Take a member out, and return whether they were in the class."""
    sql = "DELETE FROM members WHERE class_id = ? AND user_id = ? RETURNING 1"
    return bool(await db.write((sql, (class_id, user_id))))


async def begin_round(
    db: Database, class_id: int, number: int, dealt: list[Match], now: float, is_late: bool
) -> None:
    """Store a round and its games. With `is_late`, the games join a round that has begun.

    Raises Conflict if a new round has begun, the class is closed, or a player has left it or is
    in another game.
    """
    start = dealt[0].game.start
    columns = position_columns(start.heaps, start.rules) | {"class": class_id, "number": number}
    insert = f"INSERT {'OR IGNORE' * is_late} INTO rounds VALUES (:class, :number, :heaps, :takes)"
    await db.write(
        (insert, columns),
        *(statement for match in dealt for statement in matches.creating(match)),
        _using(class_id, now),
    )


async def end(db: Database, room: Classroom) -> None:
    """Close a class. Raises Conflict if it is closed already."""
    await db.write(("UPDATE classes SET state = 'ended' WHERE id = ?", (room.id,)))


async def close_unused(db: Database, now: float) -> None:
    if await db.read(f"SELECT 1 FROM classes WHERE {_UNUSED} LIMIT 1", now):
        await db.write((f"UPDATE classes SET state = 'lapsed' WHERE {_UNUSED}", (now,)))
