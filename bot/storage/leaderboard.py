"""A server's leaderboard. It is read from totals that triggers keep, so no game is counted here."""

from bot.storage.database import Database
from bot.storage.models import Score

_SCORE = "SELECT user_id, dailies, perfect_wins FROM standings WHERE guild_id = ? AND user_id = ?"
_COUNT = "SELECT count(*) FROM standings WHERE guild_id = ? AND (dailies, perfect_wins) {} (?, ?)"


async def score_of(db: Database, guild_id: int, user_id: int) -> Score | None:
    return next((Score(*row) for row in await db.read(_SCORE, guild_id, user_id)), None)


async def count_above(db: Database, guild_id: int, points: tuple[int, int]) -> int:
    ((count,),) = await db.read(_COUNT.format(">"), guild_id, *points)
    return int(count)


async def count_at(db: Database, guild_id: int, points: tuple[int, int]) -> int:
    ((count,),) = await db.read(_COUNT.format("="), guild_id, *points)
    return int(count)


async def scores_since(db: Database, guild_id: int, day: str) -> list[Score]:
    """Everyone's points from that date on, the best first."""
    # The + stops SQLite from grouping through an index of users, which would read every day.
    sql = """
        SELECT user_id, sum(dailies), sum(perfect_wins) FROM points WHERE guild_id = ? AND day >= ?
        GROUP BY +user_id ORDER BY 2 DESC, 3 DESC, 1
    """
    return [Score(*row) for row in await db.read(sql, guild_id, day)]
