"""Opening a database file, and saying plainly why it will not open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import aiosqlite

from bot.storage.errors import StorageError

# A write can wait out its predecessor's timeout and its own, and Discord allows 3 s in all.
LOCK_TIMEOUT = 0.75
OWNER_ONLY = 0o600
_OLDEST_SQLITE = (3, 38)

_ADVICE = {
    sqlite3.SQLITE_NOTADB: "Point NIM_DATABASE at another file",
    sqlite3.SQLITE_CORRUPT: "Restore a backup",
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it",
    sqlite3.SQLITE_FULL: "Free some disk space",
}


def check_access(path: Path) -> None:
    """SQLite would open a read-only file without complaint, and fail at the first move."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"it needs SQLite 3.38 or later, and this Python has {sqlite3.sqlite_version}. "
            "Upgrade SQLite, or use a newer Python"
        )
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise StorageError("its folder is missing or read-only. Fix that, or change NIM_DATABASE")
    if path.is_dir():
        raise StorageError("it is a folder. Point NIM_DATABASE at a file")
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if file.exists() and not os.access(file, os.R_OK | os.W_OK):
            raise StorageError(f"this user may not read and write {file.name}. Change its owner")


def connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path.absolute(), timeout=LOCK_TIMEOUT, isolation_level="IMMEDIATE")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure into one line that names the file, the cause and the cure."""
    try:
        yield
    except (sqlite3.Error, OSError, StorageError) as error:
        advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        cause = f"{error}. {advice}" if advice else error
        raise StorageError(f"Cannot use the database {path}: {cause}.") from error


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep other bots off the database. The lock ends with the process, however that ends."""
    with ExitStack() as stack:
        with explained(path):
            check_access(path)
            # A file of its own leaves the database open to backups. It is never deleted, or two
            # bots could each lock a file of that name.
            file = Path(f"{os.path.realpath(path)}-lock")
            file.touch(OWNER_ONLY)
            lock = stack.enter_context(closing(sqlite3.connect(file, timeout=LOCK_TIMEOUT)))
            try:
                lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise StorageError("another `nimbot run` is using it. Stop that one") from None
                raise StorageError(f"{file.name} cannot be locked ({error}). Delete it") from None
        yield
