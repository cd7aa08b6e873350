"""Which public messages show a row, which are still wanted, and who is to be pinged about it.

A row's `message_id` is its newest message, called its own. Older ones, and all the cards of a
puzzle, are in the `copies` table.
"""

from typing import NamedTuple

from bot.storage import schedules
from bot.storage.database import Database, Statement
from bot.storage.models import Kind, Ping, Subject

_OF_SUBJECT = "kind = ? AND subject = ? AND channel_id = ?"
# A class's boards take a while to post, and nobody may lose on time before theirs is there.
CLOCK_WAITS = "(class_id IS NOT NULL AND clock IS NOT NULL AND message_id IS NULL)"
_START_CLOCK = f"""
    UPDATE games SET turn_started = ?1, deadline = ?1 + clock
    WHERE id = ?2 AND outcome IS NULL AND {CLOCK_WAITS}
"""


class WantedCard(NamedTuple):
    language: str
    nonce: str


def adding(subject: Subject, message_id: int, now: float, language: str | None) -> list[Statement]:
    """Record a row's message. The highest id becomes the row's own, whichever comes first."""
    statements: list[Statement] = []
    if subject.kind is Kind.GAME:
        statements.append((_START_CLOCK, (now, subject.id)))
    if subject.kind is Kind.PUZZLE:
        is_copy = "TRUE"  # A puzzle's row holds no message id, so all its cards are copies.
        statements += [dropping_wanted_card(subject), schedules.noting_card(subject)]
    else:
        table = subject.kind.table
        is_copy = f"?4 IS NOT (SELECT message_id FROM {table} WHERE id = ?2)"
        claim = f"UPDATE {table} SET message_id = ?1 WHERE id = ?2 AND coalesce(message_id, 0) < ?1"
        statements.append((claim, (message_id, subject.id)))
    copy = f"""
        INSERT INTO copies SELECT ?1, ?2, ?3, ?4, ?5 WHERE {is_copy}
        ON CONFLICT DO UPDATE SET language = ?5 WHERE ?5 IS NOT NULL
    """
    return [*statements, (copy, (*subject, message_id, language))]


async def copies(db: Database, subject: Subject) -> dict[int, str | None]:
    """Return each copy's id, with its language if it has one of its own."""
    rows = await db.read(f"SELECT message_id, language FROM copies WHERE {_OF_SUBJECT}", *subject)
    return {row["message_id"]: row["language"] for row in rows}


def dropping_copy(subject: Subject, message_id: int) -> Statement:
    return f"DELETE FROM copies WHERE {_OF_SUBJECT} AND message_id = ?", (*subject, message_id)


def abandoning(subject: Subject) -> list[Statement]:
    """Give up on a subject's messages, because their channel has been deleted."""
    return [
        (f"DELETE FROM copies WHERE {_OF_SUBJECT}", subject),
        (f"DELETE FROM pings WHERE {_OF_SUBJECT}", subject),
        ("DELETE FROM wanted_cards WHERE channel_id = ?", (subject.channel_id,)),
        *schedules.lapsing(subject.channel_id),
    ]


def wanting_card(puzzle_id: int, channel_id: int, language: str) -> Statement:
    """Ask for a puzzle's card. An id of 0 means the one that the same write has just inserted."""
    sql = """
        INSERT OR IGNORE INTO wanted_cards (puzzle_id, channel_id, language)
        VALUES (coalesce(nullif(?, 0), last_insert_rowid()), ?, ?)
    """
    return sql, (puzzle_id, channel_id, language)


async def wanted_card(db: Database, subject: Subject) -> WantedCard | None:
    sql = "SELECT language, nonce FROM wanted_cards WHERE puzzle_id = ? AND channel_id = ?"
    return next((WantedCard(*row) for row in await db.read(sql, *subject[1:])), None)


def dropping_wanted_card(subject: Subject) -> Statement:
    return "DELETE FROM wanted_cards WHERE puzzle_id = ? AND channel_id = ?", subject[1:]


def pinging(subject: Subject, side: int, revision: int = 0) -> Statement:
    """Owe a side a ping. An id of 0 means the row that the same write has just inserted."""
    sql = """
        INSERT INTO pings (kind, subject, channel_id, side, revision)
        VALUES (?, coalesce(nullif(?, 0), last_insert_rowid()), ?, ?, ?)
    """
    return sql, (*subject, side, revision)


async def pings(db: Database, subject: Subject) -> list[Ping]:
    """Return a subject's pings, sent or not, with the oldest first."""
    sql = f"SELECT id, side, revision, message_id, board_id FROM pings WHERE {_OF_SUBJECT}"
    return [Ping(*row) for row in await db.read(f"{sql} ORDER BY id", *subject)]


def noting_ping(ping: Ping, message_id: int, board_id: int | None) -> Statement:
    sql = "UPDATE pings SET message_id = ?, board_id = ? WHERE id = ?"
    return sql, (message_id, board_id, ping.id)


def dropping_ping(ping: Ping) -> Statement:
    return "DELETE FROM pings WHERE id = ?", (ping.id,)
