"""Duels. The schema's triggers move a duel on when one of its games begins or ends."""

from collections.abc import Iterable
from dataclasses import replace

from bot.storage import matches, posts, stamps
from bot.storage.columns import columns_of, value_of
from bot.storage.database import Database, Row, Statement
from bot.storage.models import START_WAIT, Caller, Duel, DuelRecord, Kind, Match, Outcome

_SELECT = "SELECT * FROM duels WHERE id = ?"
_RECORD = """
    SELECT count(*) FILTER (WHERE winner = (guest_id IS ?1)),
           count(*) FILTER (WHERE winner != (guest_id IS ?1)),
           count(*) FILTER (WHERE winner IS NULL AND outcome = 'played_out')
    FROM duels WHERE (host_id = ?1 OR guest_id = ?1) AND (?2 IS NULL OR guild_id = ?2)
"""


def _duel(row: Row, games: list[Match]) -> Duel:
    players, outcome = (row["host_id"], row["guest_id"]), row["outcome"] and Outcome(row["outcome"])
    return value_of(Duel, row, players=players, games=tuple(games), outcome=outcome)


async def by_id(db: Database, duel_id: int) -> Duel | None:
    rows = await db.read(_SELECT, duel_id)
    while rows:
        games = await matches.of_duel(db, duel_id)
        # If a game began or ended between the reads, the duel's row differs, so read again.
        earlier, rows = rows, await db.read(_SELECT, duel_id)
        if rows == earlier:
            return _duel(rows[0], games)
    return None


async def _all(db: Database, where: str, *parameters: float) -> list[Duel]:
    rows = await db.read(f"SELECT id FROM duels WHERE {where}", *parameters)
    found = [await by_id(db, duel_id) for (duel_id,) in rows]
    return [duel for duel in found if duel]


async def live_of(db: Database, caller: Caller) -> Duel | None:
    """The duel that the caller is playing in this channel."""
    where = "channel_id = ? AND outcome IS NULL AND ? IN (host_id, guest_id)"
    return next(iter(await _all(db, where, caller.channel_id, caller.user_id)), None)


async def overdue(db: Database, now: float, limit: int) -> list[Duel]:
    """The duels whose next game was not started in time."""
    return await _all(db, "outcome IS NULL AND deadline <= ? ORDER BY deadline LIMIT ?", now, limit)


async def waiting_in(db: Database, channel_id: int) -> list[Duel]:
    """The duels in a channel that are between games."""
    return await _all(db, "channel_id = ? AND outcome IS NULL AND deadline IS NOT NULL", channel_id)


async def record(db: Database, user_id: int, guild_id: int | None) -> DuelRecord:
    """A player's duels in one server or, with None, everywhere."""
    [totals] = await db.read(_RECORD, user_id, guild_id)
    return DuelRecord(*totals)


async def create(db: Database, duel: Duel, *also: Statement, accepts: int) -> Duel:
    """Store a new duel, whose id is 0 until now. Raises Conflict if a player is busy."""
    assert duel.deadline
    columns = columns_of(duel, "guild_id channel_id message_id clock language deadline") | {
        "accepts": accepts,
        "host_id": duel.players[0],
        "guest_id": duel.players[1],
        "waiting_since": duel.deadline - START_WAIT,
    }
    [row] = await db.write(stamps.inserting(Kind.DUEL, columns), *also)
    return replace(duel, id=row["id"], stamp=row["stamp"])


async def close(db: Database, ended: Duel, telling: Iterable[int | None]) -> Duel:
    """Store the end of a duel between its games, and queue a ping for each user in `telling`.

    Raises Conflict if it is over already, or a game has begun.
    """
    sql = "UPDATE duels SET outcome = ?, winner = ? WHERE id = ?"
    await db.write((sql, (ended.outcome, ended.winner, ended.id)), *pinging(ended, telling))
    return ended


def pinging(duel: Duel, user_ids: Iterable[int | None]) -> list[Statement]:
    known = set(duel.seated) - {None}
    sides = (duel.seated.index(user_id) for user_id in user_ids if user_id in known)
    return [posts.pinging(duel.subject, side, duel.revision) for side in sides]
