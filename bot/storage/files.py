"""Opening a database file, and saying plainly why it will not open."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiosqlite

from bot.storage.errors import StorageError

# A write can wait out its predecessor's timeout and its own, and Discord allows 3 s in all.
LOCK_TIMEOUT = 0.75

_ADVICE = {
    sqlite3.SQLITE_CANTOPEN: "Point NIM_DATABASE at a file in an existing, writable folder",
    sqlite3.SQLITE_READONLY: "Let this user write to the file and its folder",
    sqlite3.SQLITE_NOTADB: "Point NIM_DATABASE at another file",
    sqlite3.SQLITE_CORRUPT: "Restore a backup",
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it",
    sqlite3.SQLITE_FULL: "Free some disk space",
}


def connect(path: Path, *, create: bool = False) -> aiosqlite.Connection:
    uri = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
    return aiosqlite.connect(uri, uri=True, timeout=LOCK_TIMEOUT, isolation_level="IMMEDIATE")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure into one line that names the file, the cause and the cure."""
    try:
        yield
    except (sqlite3.Error, OSError, StorageError) as error:
        advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        cause = f"{error}. {advice}" if advice else error
        raise StorageError(f"Cannot use the database {path}: {cause}.") from error
