"""A player's totals, a server's standings, and erasing a player."""

from bot.nim.opponent import Level
from bot.storage.database import Database
from bot.storage.matches import next_revision
from bot.storage.models import Match, Record, Score

_RECORDS = """
    SELECT nullif(opponent, 'friends'), assisted, sum(won), sum(lost), sum(chances), sum(kept)
    FROM records WHERE user_id = ? AND (? OR guild_id = ?) GROUP BY opponent, assisted
"""
_STANDINGS = """
    SELECT user_id, dailies, perfect_wins FROM standings WHERE guild_id = ?
    ORDER BY dailies DESC, perfect_wins DESC, user_id LIMIT ?
"""
_ERASE = (
    # A game whose other seat is the bot's, or already anonymous, is theirs alone.
    """DELETE FROM games WHERE id IN (
           SELECT game_id FROM seats own JOIN seats other USING (game_id)
           WHERE own.user_id = :user AND other.user_id IS NULL)""",
    "UPDATE seats SET user_id = NULL WHERE user_id = :user",
    "DELETE FROM invitations WHERE host_id = :user OR guest_id = :user",
    "DELETE FROM attempts WHERE user_id = :user",
    "DELETE FROM puzzles WHERE owner_id = :user",
    "DELETE FROM solved_exercises WHERE user_id = :user",
    "DELETE FROM records WHERE user_id = :user",
    "DELETE FROM standings WHERE user_id = :user",
)


async def of_player(db: Database, user_id: int, guild_id: int | None) -> list[Record]:
    """In one server or, with None, everywhere."""
    rows = await db.read(_RECORDS, user_id, not guild_id, guild_id)
    return [Record(level and Level(level), bool(aided), *totals) for level, aided, *totals in rows]


async def standings(db: Database, guild_id: int, limit: int) -> list[Score]:
    return [Score(*row) for row in await db.read(_STANDINGS, guild_id, limit)]


async def erase(db: Database, user_id: int, closed: list[Match]) -> None:
    """End the player's games as `closed`, and erase the player. Conflict: they played meanwhile."""
    closings = (statement for match in closed for statement in next_revision(match))
    await db.write(*closings, *((sql, {"user": user_id}) for sql in _ERASE))
