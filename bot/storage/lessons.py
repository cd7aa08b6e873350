"""Which exercises each player has solved, and which one they have open."""

from bot.storage.database import Database
from bot.storage.models import Place


async def solved(db: Database, user_id: int) -> list[Place]:
    """The exercises that a player has solved, ending with the one that they solved last."""
    sql = "SELECT lesson, exercise FROM solved_exercises WHERE user_id = ? ORDER BY id"
    return [(lesson, exercise) for lesson, exercise in await db.read(sql, user_id)]


async def mark_solved(db: Database, user_id: int, lesson: int, exercise: int) -> None:
    sql = "REPLACE INTO solved_exercises (user_id, lesson, exercise) VALUES (?, ?, ?)"
    close = "DELETE FROM bookmarks WHERE user_id = ?"
    await db.write((sql, (user_id, lesson, exercise)), (close, (user_id,)))


async def bookmark(db: Database, user_id: int) -> Place | None:
    rows = await db.read("SELECT lesson, exercise FROM bookmarks WHERE user_id = ?", user_id)
    return next(((lesson, exercise) for lesson, exercise in rows), None)


async def set_bookmark(db: Database, user_id: int, lesson: int, exercise: int) -> None:
    await db.write(("REPLACE INTO bookmarks VALUES (?, ?, ?)", (user_id, lesson, exercise)))


async def set_comeback(db: Database, user_id: int, lesson: int, match_id: int) -> None:
    """Remember the lost game that a lesson was opened from, so that its end can lead back there."""
    await db.write(("REPLACE INTO comebacks VALUES (?, ?, ?)", (user_id, lesson, match_id)))


async def take_comeback(db: Database, user_id: int, lesson: int) -> int | None:
    """Return the id of the lost game that this lesson was opened from, if any, and forget it."""
    sql = "DELETE FROM comebacks WHERE user_id = ? AND lesson = ? RETURNING game_id"
    return next((match_id for (match_id,) in await db.write((sql, (user_id, lesson)))), None)
