"""Checking and copying a database, which may be in use. Neither creates or migrates one."""

import sqlite3
from pathlib import Path

from bot.storage import migrate
from bot.storage.errors import StorageError
from bot.storage.files import OWNER_ONLY, check_access, connect, explained, has_stray_wal, sole_use


def _make_safe_to_open(path: Path) -> None:
    with explained(path):
        check_access(path)
        stray = has_stray_wal(path)
    if stray:
        # Taking the lock sets the -wal aside, and is refused while a bot is using these files.
        with sole_use(path):
            pass


async def check(path: Path) -> str:
    """Describe a usable database in a few words. Raises StorageError for any other."""
    _make_safe_to_open(path)
    with explained(path):
        if not path.exists():
            return "will be created at the first run"
        async with connect(path) as connection:
            version = await migrate.version_of(connection)
            [(finding,)] = await connection.execute_fetchall("PRAGMA quick_check(1)")
            if finding != "ok":
                raise StorageError("it is damaged. Restore a backup")
    if version < len(migrate.scripts()):
        return "is sound, and will be migrated at the next run"
    return "is sound"


async def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy to a new file."""
    _make_safe_to_open(path)
    with explained(path):
        if not path.exists():
            raise StorageError("it does not exist. Check NIM_DATABASE")
        async with connect(path) as connection:
            await migrate.version_of(connection)
    try:
        copy.touch(OWNER_ONLY, exist_ok=False)
    except OSError as error:
        advice = "Name a new file in an existing, writable folder"
        raise StorageError(f"Cannot write {copy}: {error.strerror}. {advice}.") from error
    try:
        async with connect(path) as connection:
            await connection.execute("VACUUM INTO ?", [str(copy.absolute())])
    except sqlite3.Error as error:
        copy.unlink()  # Half a backup could be mistaken for a whole one.
        raise StorageError(f"Cannot copy {path} to {copy}: {error}.") from error
