"""A player's totals, a server's standings, and erasing a player."""

from bot.engine.levels import Level
from bot.storage import scrubbing
from bot.storage.database import Database
from bot.storage.matches import next_revision
from bot.storage.models import Match, Record

_RECORDS = """
    SELECT nullif(opponent, 'friends'), assisted, sum(won), sum(lost), sum(chances), sum(kept),
           variant
    FROM records WHERE user_id = ? AND (? OR guild_id = ?) GROUP BY variant, opponent, assisted
"""
_THEIR_INVITATIONS = "(host_id = :user OR guest_id = :user)"
# A game whose other seat is the bot's, or already anonymous, is theirs alone.
_THEIR_GAMES = """
    SELECT game_id FROM seats own JOIN seats other USING (game_id)
    WHERE own.user_id = :user AND other.user_id IS NULL
"""
_THEIR_DUELS_ALONE = (
    "(host_id = :user AND guest_id IS NULL OR guest_id = :user AND host_id IS NULL)"
)
_THEIRS_ALONE = "streaks solved_exercises bookmarks comebacks skills victories records standings"
_TOOK_ITS_MESSAGE = "accepts = invitations.id AND message_id = invitations.message_id"
_CHANGED = "SELECT subject FROM changes WHERE kind = '{}'"
_ERASE = (
    f"UPDATE invitations SET state = 'withdrawn' WHERE state = 'open' AND {_THEIR_INVITATIONS}",
    """UPDATE duels SET outcome = 'forgotten'
        WHERE outcome IS NULL AND (host_id = :user OR guest_id = :user)""",
    # Keep the ids of messages that are still out of date, to update them once their rows are gone.
    f"""INSERT OR IGNORE INTO copies SELECT 'game', id, channel_id, message_id, language
        FROM games WHERE id IN ({_CHANGED.format("game")}) AND id IN ({_THEIR_GAMES})""",
    f"""INSERT OR IGNORE INTO copies SELECT 'invitation', id, channel_id, message_id, language
        FROM invitations WHERE id IN ({_CHANGED.format("invitation")}) AND {_THEIR_INVITATIONS}
        AND NOT EXISTS (SELECT * FROM games WHERE {_TOOK_ITS_MESSAGE})
        AND NOT EXISTS (SELECT * FROM duels WHERE {_TOOK_ITS_MESSAGE})""",
    f"""INSERT OR IGNORE INTO copies SELECT 'duel', id, channel_id, message_id, language
        FROM duels WHERE id IN ({_CHANGED.format("duel")}) AND {_THEIR_DUELS_ALONE}""",
    # A board that is still waiting its turn must be drawn afresh, without their name.
    f"""INSERT INTO changes SELECT NULL, 'game', game_id, channel_id, 'erased' FROM seats
        WHERE user_id = :user AND game_id IN ({_CHANGED.format("game")})""",
    f"""INSERT INTO changes SELECT NULL, 'duel', id, channel_id, 'erased' FROM duels
        WHERE :user IN (host_id, guest_id) AND id IN ({_CHANGED.format("duel")})""",
    f"DELETE FROM games WHERE id IN ({_THEIR_GAMES})",
    "UPDATE seats SET user_id = NULL WHERE user_id = :user",
    f"DELETE FROM duels WHERE {_THEIR_DUELS_ALONE}",
    "UPDATE duels SET host_id = NULL WHERE host_id = :user",
    "UPDATE duels SET guest_id = NULL WHERE guest_id = :user",
    f"DELETE FROM invitations WHERE {_THEIR_INVITATIONS}",
    "DELETE FROM members WHERE user_id = :user",
    "UPDATE classes SET state = 'ended' WHERE teacher_id = :user AND state = 'open'",
    "UPDATE classes SET teacher_id = NULL WHERE teacher_id = :user",
    "DELETE FROM attempts WHERE user_id = :user",
    "DELETE FROM puzzles WHERE owner_id = :user",
    "UPDATE puzzles SET setter_id = NULL WHERE setter_id = :user",
    *(f"DELETE FROM {table} WHERE user_id = :user" for table in _THEIRS_ALONE.split()),
    "DELETE FROM beaten WHERE user_id = :user OR loser_id = :user",
    "DELETE FROM friend_standings WHERE user_id = :user",
    "DELETE FROM points WHERE user_id = :user",
)
_BATCH = 200  # Rows erased in one write. It is small, because moves wait behind each write.
_ERASE_HISTORY = (
    f"""DELETE FROM games WHERE id IN ({_THEIR_GAMES} AND NOT own.live
        AND game_id NOT IN ({_CHANGED.format("game")}) LIMIT {_BATCH}) RETURNING 1""",
    f"""UPDATE seats SET user_id = NULL WHERE (game_id, side) IN (
            SELECT game_id, own.side FROM seats own JOIN seats other USING (game_id)
            WHERE own.user_id = :user AND other.user_id != :user AND NOT own.live
              AND game_id NOT IN ({_CHANGED.format("game")}) LIMIT {_BATCH}
        ) RETURNING 1""",
    f"""DELETE FROM puzzles
        WHERE id IN (SELECT id FROM puzzles WHERE owner_id = :user LIMIT {_BATCH}) RETURNING 1""",
)


async def of_player(db: Database, user_id: int, guild_id: int | None) -> list[Record]:
    """In one server or, with None, everywhere."""
    rows = await db.read(_RECORDS, user_id, not guild_id, guild_id)
    return [Record(level and Level(level), bool(aided), *totals) for level, aided, *totals in rows]


async def erase(db: Database, user_id: int, closed: list[Match]) -> None:
    """Save their games as `closed`, and erase a player. Raises Conflict if they played since."""
    closings = (statement for match in closed for statement in next_revision(match))
    await db.write(*closings, *((sql, {"user": user_id}) for sql in _ERASE), scrubbing.NEEDED)


async def erase_history(db: Database, user_id: int) -> None:
    """Erase most of a long history, a little at a time, so that `erase` is quick."""
    for sql in _ERASE_HISTORY:
        while len(await db.write((sql, {"user": user_id}))) == _BATCH:
            pass
