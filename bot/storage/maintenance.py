"""Checking and copying a database, which may be in use. Neither creates or migrates one."""

import sqlite3
from pathlib import Path

from bot.storage import migrate
from bot.storage.errors import StorageError
from bot.storage.files import OWNER_ONLY, check_access, connect, explained


async def check(path: Path) -> str:
    """Describe a usable database in a few words. Raises StorageError for any other."""
    with explained(path):
        check_access(path)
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
    with explained(path):
        check_access(path)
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
        copy.unlink()  # half a backup is worse than none
        raise StorageError(f"Cannot copy {path} to {copy}: {error}.") from error
