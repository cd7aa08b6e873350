"""Checking and copying a database, which may be in use. Neither creates or migrates one."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from bot.storage import migrate
from bot.storage.errors import StorageError
from bot.storage.files import connect, explained


async def check(path: Path) -> str:
    """Describe a usable database in a few words. Raises StorageError for any other."""
    with explained(path):
        if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
            raise StorageError("its folder is missing or read-only. Fix that, or NIM_DATABASE")
        if not path.exists():
            return "will be created at the first run"
        async with connect(path) as connection:
            version = await migrate.version_of(connection)
            [(finding,)] = await connection.execute_fetchall("PRAGMA quick_check(1)")
            if finding != "ok":
                raise StorageError("it is damaged. Restore a backup")
            # Only a write shows that writing works.
            await connection.executescript(f"BEGIN; PRAGMA user_version = {version}; ROLLBACK")
    return (
        "is sound"
        if version == len(migrate.scripts())
        else "is sound, and will be migrated at the next run"
    )


async def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy to a new file."""
    if copy.exists():
        raise StorageError(f"{copy} already exists. Choose a new name for the backup.")
    with explained(path):
        if not path.exists():
            raise StorageError("it does not exist. Check NIM_DATABASE")
        async with connect(path) as connection:
            await migrate.version_of(connection)
    try:
        async with connect(path) as connection:
            await connection.execute("VACUUM INTO ?", [str(copy.absolute())])
    except sqlite3.Error as error:
        with suppress(OSError):
            copy.unlink()  # half a backup is worse than none
        raise StorageError(f"Cannot write the backup {copy}: {error}.") from error
