"""The changes that public messages have yet to show. The schema's triggers write them."""

import json
from collections.abc import Callable, Iterable

from bot.storage.database import Database
from bot.storage.models import Change, Subject


def watch(db: Database, listener: Callable[[list[Change]], None]) -> None:
    """Call `listener` with the changes of each commit.

    The next commit also reports every change still stored, which is how work resumes at a restart.
    """
    db.listeners.append(listener)
    db.last_change = 0


def stop_watching(db: Database) -> None:
    db.listeners.clear()


async def clear(db: Database, subjects: Iterable[Subject]) -> None:
    """Drop the changes to these subjects that have been reported so far."""
    sql = """
        DELETE FROM changes WHERE id <= ? AND (kind, subject, channel_id) IN (
            SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)
        )
    """
    await db.write((sql, (db.last_change, json.dumps([*subjects]))))
