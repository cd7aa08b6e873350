"""The changes that public messages have yet to show. The schema's triggers write them."""

import json
from collections.abc import Callable, Iterable

from bot.storage.database import Database
from bot.storage.models import Change, Subject


def watch(db: Database, listener: Callable[[list[Change]], None]) -> None:
    """Tell `listener` of each commit's changes. The first also brings all that are left."""
    db.listeners.append(listener)
    db.last_change = 0


def stop_watching(db: Database) -> None:
    db.listeners.clear()


async def clear(db: Database, but: Iterable[Subject]) -> None:
    """Drop the changes announced so far, except those to these subjects."""
    sql = """
        DELETE FROM changes WHERE id <= ?
        AND kind || ' ' || subject NOT IN (SELECT value FROM json_each(?))
    """
    kept = json.dumps([f"{subject.kind} {subject.id}" for subject in but])
    await db.write((sql, (db.last_change, kept)))
