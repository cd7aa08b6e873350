"""Opening a database file safely, and saying plainly why it will not open."""

import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import aiosqlite

from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

# Seconds to wait for another program's lock. A write may wait this long twice, once behind the
# write before it, and Discord wants an answer within 3 s.
LOCK_TIMEOUT = 0.75
OWNER_ONLY = 0o600
_OLDEST_SQLITE = (3, 38)
_TIME_FOR_A_BACKUP = 60  # This is in seconds.

_ADVICE = {
    sqlite3.SQLITE_NOTADB: "Point NIM_DATABASE at another file",
    sqlite3.SQLITE_CORRUPT: "Restore a backup",
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it",
    sqlite3.SQLITE_FULL: "Free some disk space",
}


def beside(path: Path, ending: str) -> Path:
    """Name a file such as `nim.db-wal`. SQLite keeps these where a symbolic link leads."""
    return Path(os.path.realpath(path) + ending)


def dated(path: Path, label: str) -> Path:
    """Find an unused name beside the database, such as `nim-replaced-2026-05-01-093000.db`."""
    real = beside(path, "")
    stem = f"{real.stem}-{label}-{datetime.now():%Y-%m-%d-%H%M%S}"
    name, number = real.with_stem(stem), 1
    while name.exists() or beside(name, "-wal").exists():
        number += 1
        name = real.with_stem(f"{stem}-{number}")
    return name


def check_access(path: Path) -> None:
    """Raise StorageError unless the database can be written.

    SQLite would open a read-only file without complaint, and fail only at the first move.
    """
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"it needs SQLite 3.38 or later, and this Python has {sqlite3.sqlite_version}. "
            "Upgrade SQLite, or use a newer Python"
        )
    if path.is_dir():
        raise StorageError("it is a folder. Point NIM_DATABASE at a file")
    real = beside(path, "")
    if not (real.parent.is_dir() and os.access(real.parent, os.W_OK)):
        raise StorageError("its folder is missing or read-only. Fix that, or change NIM_DATABASE")
    for file in (real, beside(path, "-wal"), beside(path, "-shm")):
        if file.exists() and not os.access(file, os.R_OK | os.W_OK):
            raise StorageError(f"this user may not read and write {file.name}. Change its owner")


def connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path.absolute(), timeout=LOCK_TIMEOUT, isolation_level="IMMEDIATE")


@asynccontextmanager
async def wal_mode(connection: aiosqlite.Connection) -> AsyncIterator[None]:
    """Keep the database in WAL mode only while it is in use.

    A stopped bot's file is then not marked as being in WAL mode. So if a copy of it is put beside
    an old `-wal` file, `has_stray_wal` can tell that the two do not belong together.
    """
    # Entering WAL mode must wait for any backup that began while the bot was stopped.
    await connection.executescript(
        f"PRAGMA busy_timeout = {_TIME_FOR_A_BACKUP * 1000}; PRAGMA journal_mode = WAL;"
        f"PRAGMA busy_timeout = {int(LOCK_TIMEOUT * 1000)}"
    )
    try:
        yield
    finally:
        # This fails while another program has the file open. Staying in WAL mode loses nothing.
        with suppress(sqlite3.Error):
            await connection.executescript("PRAGMA journal_mode = DELETE")


def _has_wal(path: Path) -> bool:
    try:
        return beside(path, "-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def is_in_wal_mode(path: Path) -> bool:
    """Say whether the database could have a `-wal` of its own. A damaged one is assumed to."""
    if not path.exists():
        return False
    with path.open("rb") as file:
        header = file.read(20)
    # Bytes 18 and 19 are both 2 in WAL mode, and both 1 otherwise.
    is_plain = header.startswith(b"SQLite format 3\0") and header[18:] == b"\1\1"
    return bool(header) and not is_plain


def _is_sound(path: Path, *, with_wal: bool) -> bool | None:
    """Check the whole database without writing to it. Return None if that cannot be done now."""
    address = f"{beside(path, '').as_uri()}?{'mode=ro' if with_wal else 'immutable=1'}"
    try:
        with closing(sqlite3.connect(address, timeout=LOCK_TIMEOUT, uri=True)) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.OperationalError:
        return None
    except sqlite3.DatabaseError:
        return False


def has_stray_wal(path: Path) -> bool:
    """Say whether the `-wal` file beside the database was left by some other database.

    That happens when a backup is copied into place after a crash. SQLite would apply the old
    `-wal` to the backup and corrupt it, or delete the `-wal` if the database is missing or empty.
    """
    # The -wal is looked at first. A starting bot writes its header before it makes a -wal, so
    # this order can never pair the new -wal with the header as it was before.
    if not _has_wal(path):
        return False
    if not is_in_wal_mode(path):
        return True
    # Nothing in a -wal names its database, so the only sign left is that it does harm.
    return _is_sound(path, with_wal=True) is False and _is_sound(path, with_wal=False) is True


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
    """Keep other bots off the database, and set a stray `-wal` aside so that it is safe to open.

    The lock ends with the process, however that ends.
    """
    with ExitStack() as stack:
        with explained(path):
            check_access(path)
            # The lock is on a separate file, so that a backup can still read the database. That
            # file is never deleted, or two bots could each lock a file of the same name.
            file = beside(path, "-lock")
            file.touch(OWNER_ONLY)
            lock = stack.enter_context(closing(sqlite3.connect(file, timeout=LOCK_TIMEOUT)))
            try:
                lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise StorageError("another `nimbot run` is using it. Stop that one") from None
                raise StorageError(f"{file.name} cannot be locked ({error}). Delete it") from None
            if has_stray_wal(path):
                wal = beside(path, "-wal")
                kept = wal.rename(beside(dated(path, "stray"), "-wal"))
                log.warning("%s belongs to an earlier database. It is now %s", wal.name, kept)
        yield
