"""Which public messages show a row, and who is to be pinged about it."""

from bot.storage.database import Database, Statement
from bot.storage.models import Kind, Ping, Subject

# The rows that have one message at a time. A puzzle has only copies.
_TABLES = {
    Kind.GAME: "games",
    Kind.INVITATION: "invitations",
    Kind.CLASS: "classes",
    Kind.DUEL: "duels",
}
_OF_SUBJECT = "kind = ? AND subject = ? AND channel_id = ?"
# A class's boards take a while to post, and nobody may lose on time before theirs is there.
CLOCK_WAITS = "(class_id IS NOT NULL AND clock IS NOT NULL AND message_id IS NULL)"
_START_CLOCK = f"""
    UPDATE games SET turn_started = ?1, deadline = ?1 + clock
    WHERE id = ?2 AND outcome IS NULL AND {CLOCK_WAITS}
"""


async def add(
    db: Database, subject: Subject, message_id: int, now: float, language: str | None = None
) -> None:
    """Note a message. A row's newest is its own, in whatever order they are noted."""
    table, claim, is_copy = _TABLES.get(subject.kind), [], "TRUE"
    if table:
        sql = f"UPDATE {table} SET message_id = ?1 WHERE id = ?2 AND coalesce(message_id, 0) < ?1"
        claim = [(sql, (message_id, subject.id))]
        is_copy = f"?4 IS NOT (SELECT message_id FROM {table} WHERE id = ?2)"
    copy = f"""
        INSERT INTO copies SELECT ?1, ?2, ?3, ?4, ?5 WHERE {is_copy}
        ON CONFLICT DO UPDATE SET language = ?5 WHERE ?5 IS NOT NULL
    """
    start = [(_START_CLOCK, (now, subject.id))] if subject.kind is Kind.GAME else []
    await db.write(*start, *claim, (copy, (*subject, message_id, language)))


async def copies(db: Database, subject: Subject) -> dict[int, str | None]:
    """Each one's id, and its language if it has one of its own."""
    rows = await db.read(f"SELECT message_id, language FROM copies WHERE {_OF_SUBJECT}", *subject)
    return {row["message_id"]: row["language"] for row in rows}


async def drop_copy(db: Database, subject: Subject, message_id: int) -> None:
    sql = f"DELETE FROM copies WHERE {_OF_SUBJECT} AND message_id = ?"
    await db.write((sql, (*subject, message_id)))


def pinging(subject: Subject, side: int, revision: int = 0) -> Statement:
    """Owes a side a ping. An id of 0 means the row that this same write has just inserted."""
    sql = """
        INSERT INTO pings (kind, subject, channel_id, side, revision)
        VALUES (?, coalesce(nullif(?, 0), last_insert_rowid()), ?, ?, ?)
    """
    return sql, (*subject, side, revision)


async def pings(db: Database, subject: Subject) -> list[Ping]:
    """Oldest first."""
    sql = f"SELECT id, side, revision, message_id, board_id FROM pings WHERE {_OF_SUBJECT}"
    return [Ping(*row) for row in await db.read(f"{sql} ORDER BY id", *subject)]


async def set_ping_message(db: Database, ping: Ping, message_id: int, board_id: int | None) -> None:
    sql = "UPDATE pings SET message_id = ?, board_id = ? WHERE id = ?"
    await db.write((sql, (message_id, board_id, ping.id)))


async def drop_ping(db: Database, ping: Ping) -> None:
    await db.write(("DELETE FROM pings WHERE id = ?", (ping.id,)))
