"""Which exercises each player has solved."""

from bot.storage.database import Database
from bot.storage.models import Place


async def solved(db: Database, user_id: int) -> list[Place]:
    """The latest last."""
    sql = "SELECT lesson, exercise FROM solved_exercises WHERE user_id = ? ORDER BY id"
    return [(lesson, exercise) for lesson, exercise in await db.read(sql, user_id)]


async def mark_solved(db: Database, user_id: int, lesson: int, exercise: int) -> None:
    sql = "REPLACE INTO solved_exercises (user_id, lesson, exercise) VALUES (?, ?, ?)"
    await db.write((sql, (user_id, lesson, exercise)))
