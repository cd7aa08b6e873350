"""Bringing a database up to date, tracked by `PRAGMA user_version`."""

import logging
import sqlite3
from importlib.resources import files

import aiosqlite

from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"NIMb")


class NotOurs(StorageError):
    """The file is some other program's SQLite database."""


class TooNew(StorageError):
    """The file has had migrations that this version does not know."""


def scripts() -> list[str]:
    """Return the SQL of every migration, oldest first."""
    found = {entry.name: entry for entry in files("migrations").iterdir()}
    return [found[name].read_text("utf-8") for name in sorted(found) if name.endswith(".sql")]


async def version_of(connection: aiosqlite.Connection) -> int:
    """Return how many migrations the file has had. Raises NotOurs or TooNew."""
    [(owner, version, tables)] = await connection.execute_fetchall(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if owner != APPLICATION_ID and (owner or version or tables):
        raise NotOurs("it belongs to another program. Point NIM_DATABASE at another file")
    if version > len(scripts()):
        raise TooNew("a newer nimbot wrote it. Upgrade nimbot, or restore a backup")
    return int(version)


async def migrate(connection: aiosqlite.Connection) -> None:
    """Apply all the pending migrations, or none of them."""
    version = await version_of(connection)
    pending = scripts()[version:]
    if not pending:
        return
    latest = version + len(pending)
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {latest}"
    try:
        await connection.executescript("\n;".join(["BEGIN IMMEDIATE", *pending, marks, "COMMIT"]))
    except sqlite3.Error:
        await connection.rollback()
        raise
    log.info("Migrated the database from version %d to %d", version, latest)
