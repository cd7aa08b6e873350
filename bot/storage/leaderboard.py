"""A server's leaderboard. It is read from totals that triggers keep, so no game is counted here."""

from datetime import date
from typing import Literal, NamedTuple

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


def since(guild_id: int, day: date) -> Standings:
    """Return standings like ALL_TIME's, from one server's points on that day and after."""
    # The + stops SQLite from grouping through an index of users, which would read every day.
    totals = f"""(
        SELECT guild_id, user_id, sum(dailies) AS dailies, sum(perfect_wins) AS perfect_wins
        FROM points WHERE guild_id = {guild_id:d} AND day >= '{day:%Y-%m-%d}' GROUP BY +user_id
    )"""
    return ALL_TIME._replace(table=totals)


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


async def count(
    db: Database, of: Standings, guild_id: int, operator: Literal["=", ">"], score: Score
) -> int:
    """Count the players whose points are equal to this score's, or greater."""
    marks = ", ".join("?" for _column in of.columns)
    where = f"guild_id = ? AND ({of.points}) {operator} ({marks})"
    rows = await db.read(f"SELECT count(*) FROM {of.table} WHERE {where}", guild_id, *score.points)
    return int(rows[0][0])
