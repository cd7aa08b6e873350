"""A server's leaderboard. It is read from totals that triggers keep, so no game is counted here."""

from typing import NamedTuple

from bot.storage.database import Database, Row
from bot.storage.models import Score


class Standings(NamedTuple):
    """A table of running totals, and the columns that it is ranked by."""

    table: str
    columns: tuple[str, ...]

    @property
    def points(self) -> str:
        return ", ".join(self.columns)


ALL_TIME = Standings("standings", ("dailies", "perfect_wins"))
FRIENDS = Standings("friend_standings", ("people",))


def _scores(rows: list[Row]) -> list[Score]:
    return [Score(user_id, tuple(points)) for user_id, *points in rows]


async def best(db: Database, of: Standings, guild_id: int, limit: int) -> list[Score]:
    order = ", ".join(f"{column} DESC" for column in of.columns)
    sql = f"""
        SELECT user_id, {of.points} FROM {of.table} WHERE guild_id = ?
        ORDER BY {order}, user_id LIMIT ?
    """
    return _scores(await db.read(sql, guild_id, limit))


async def score_of(db: Database, of: Standings, guild_id: int, user_id: int) -> Score | None:
    sql = f"SELECT user_id, {of.points} FROM {of.table} WHERE guild_id = ? AND user_id = ?"
    return next(iter(_scores(await db.read(sql, guild_id, user_id))), None)


async def count_above(db: Database, of: Standings, guild_id: int, score: Score) -> int:
    return await _count(db, of, guild_id, ">", score)


async def count_at(db: Database, of: Standings, guild_id: int, score: Score) -> int:
    return await _count(db, of, guild_id, "=", score)


async def _count(db: Database, of: Standings, guild_id: int, operator: str, score: Score) -> int:
    marks = ", ".join("?" for _column in of.columns)
    sql = (
        f"SELECT count(*) FROM {of.table} WHERE guild_id = ? AND ({of.points}) {operator} ({marks})"
    )
    [(count,)] = await db.read(sql, guild_id, *score.points)
    return int(count)


async def scores_since(db: Database, guild_id: int, day: str) -> list[Score]:
    """Everyone's points from that date on, the best first."""
    # The + stops SQLite from grouping through an index of users, which would read every day.
    sql = """
        SELECT user_id, sum(dailies), sum(perfect_wins) FROM points WHERE guild_id = ? AND day >= ?
        GROUP BY +user_id ORDER BY 2 DESC, 3 DESC, 1
    """
    return _scores(await db.read(sql, guild_id, day))
