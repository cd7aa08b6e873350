"""Putting a backup in the database's place, whole or not at all.

Everything is prepared in a scratch folder beside the database, and one rename swaps the backup
in. A kill before that rename leaves the old database, and a kill after it leaves the new one.
"""

import os
import shutil
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path

from bot.storage.errors import StorageError
from bot.storage.files import OWNER_ONLY, beside, connect, dated, is_in_wal_mode, sole_use
from bot.storage.migrate import NotOurs, TooNew, version_of

if sys.platform == "darwin":
    import fcntl


async def restore(path: Path, backup: Path) -> Path | None:
    """Replace the database at `path`. Return where the old one is kept, if there was one."""
    with sole_use(path):
        database, scratch = beside(path, ""), beside(path, "-restoring")
        try:
            _check_source(backup, database)
            # A restore that was killed leaves it behind.
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(0o700)
            new = scratch / "new"
            _copy_database(backup, new)
            await _check_and_merge(new)
            kept = None
            if database.exists():
                kept = _keep(database, scratch / "old")
                _copy_permissions(database, new)
            await _swap(new, database)
        except (sqlite3.Error, OSError, StorageError) as error:
            raise StorageError(f"Cannot restore {backup}: {error}.") from error
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return kept


def _check_source(backup: Path, database: Path) -> None:
    if not backup.is_file():
        raise StorageError("it is a folder" if backup.is_dir() else "there is no such file")
    if database.exists() and backup.samefile(database):
        raise StorageError("it is the database itself. Name a backup")


def _copy_database(source: Path, target: Path) -> list[str]:
    """Copy a database with the files that complete it, and return the endings of their names.

    SQLite is not used, so the source is never changed and may be damaged.
    """
    endings = ["-journal", "-wal", ""] if is_in_wal_mode(source) else ["-journal", ""]
    present = [ending for ending in endings if beside(source, ending).exists()]
    for ending in present:
        copy = beside(target, ending)
        copy.touch(OWNER_ONLY)
        shutil.copyfile(beside(source, ending), copy)
    return present


async def _check_and_merge(copy: Path) -> None:
    """Refuse anything but a sound nimbot database, and merge its `-wal` into the one file."""
    async with connect(copy) as connection:
        try:
            version = await version_of(connection)
        except NotOurs:
            raise StorageError("it belongs to another program") from None
        except TooNew:
            raise StorageError("a newer nimbot wrote it. Upgrade nimbot first") from None
        if not version:
            raise StorageError("it is empty")
        [(finding,)] = await connection.execute_fetchall("PRAGMA integrity_check(1)")
        if finding != "ok":
            raise StorageError("it is damaged. Try an earlier backup")
        await connection.executescript("PRAGMA journal_mode = DELETE")


def _keep(database: Path, scratch: Path) -> Path:
    """Copy the database to a dated name, which appears only once the copy is complete."""
    kept = dated(database, "replaced")
    for ending in _copy_database(database, scratch):
        copy = beside(scratch, ending)
        _copy_permissions(database, copy)
        _sync(copy)
        copy.rename(beside(kept, ending))
    _sync(kept.parent)
    return kept


async def _swap(new: Path, database: Path) -> None:
    _sync(new)
    if database.exists():
        # Opening and closing the old database makes SQLite finish with its -wal or -journal, so
        # that neither is there to be applied to the new one. A damaged database may refuse.
        with suppress(sqlite3.Error):
            async with connect(database) as connection:
                await connection.executescript("PRAGMA user_version")
    beside(database, "-journal").unlink(missing_ok=True)
    new.replace(database)
    _sync(database.parent)
    # If a kill leaves the old -wal here, the next command sees that it is a stray.
    for ending in ("-wal", "-shm"):
        beside(database, ending).unlink(missing_ok=True)


def _copy_permissions(source: Path, target: Path) -> None:
    """Copy the mode, and the owner too when root restores for the bot's own user."""
    shutil.copymode(source, target)
    if sys.platform != "win32" and os.geteuid() == 0:
        status = source.stat()
        os.chown(target, status.st_uid, status.st_gid)


def _sync(path: Path) -> None:
    """Wait until a file's contents, or a folder's list of names, would survive a power cut."""
    if sys.platform == "win32" and path.is_dir():
        return  # Windows cannot open a folder.
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        if sys.platform == "darwin":
            # On macOS, fsync stops at the drive's cache.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        else:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)
