"""Opening, migrating, checking and copying database files."""

import sqlite3
from contextlib import closing

import pytest

from bot.storage import maintenance, migrate
from bot.storage.database import Database
from bot.storage.errors import StorageError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "nim.db"


def script(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


async def open_once(path):
    async with Database.open(path):
        pass


async def foreign(path):
    script(path, "CREATE TABLE recipes (name)")


async def newer(path):
    await open_once(path)
    script(path, "PRAGMA user_version = 999")


async def not_sqlite(path):
    path.write_text("Dear diary, " * 50)


@pytest.mark.parametrize(
    ("make", "phrase"),
    [(foreign, "another program"), (newer, "newer nimbot"), (not_sqlite, "not a database")],
)
async def test_an_unusable_file_is_named_and_left_as_it_was(path, make, phrase):
    await make(path)
    before = path.read_bytes()
    for use in (open_once, maintenance.check, lambda p: maintenance.back_up(p, p.with_name("b"))):
        with pytest.raises(StorageError, match=f"nim.db: .*{phrase}"):
            await use(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["nim.db", "nim.db-shm"])
async def test_a_read_only_file_is_refused_at_the_start(path, monkeypatch, name):
    await open_once(path)
    path.with_name(name).touch()
    # Not chmod, which does not bind root.
    monkeypatch.setattr("os.access", lambda file, mode: file.name != name)
    with pytest.raises(StorageError, match=f"may not read and write {name}"):
        await open_once(path)


async def test_a_failing_migration_leaves_the_file_as_it_was(path, monkeypatch):
    await open_once(path)
    before = path.read_bytes()
    later = [*migrate.scripts(), "DROP TABLE attempts; -- fine", "DELETE FROM heartbeat; NONSENSE"]
    monkeypatch.setattr(migrate, "scripts", lambda: later)
    with pytest.raises(StorageError, match="NONSENSE"):
        await open_once(path)
    assert path.read_bytes() == before


async def test_check_tells_of_a_pending_migration(path, monkeypatch):
    await open_once(path)
    later = [*migrate.scripts(), "CREATE TABLE extra (n)"]
    monkeypatch.setattr(migrate, "scripts", lambda: later)
    assert "will be migrated" in await maintenance.check(path)
    await open_once(path)
    assert await maintenance.check(path) == "is sound"


async def test_check_finds_damage(path):
    await open_once(path)
    assert await maintenance.check(path) == "is sound"
    content = path.read_bytes()
    path.write_bytes(content[:8192] + b"\xff" * 8192 + content[16384:])
    with pytest.raises(StorageError, match="Restore a backup"):
        await maintenance.check(path)


async def test_a_backup_is_a_usable_database_and_never_overwrites(path, tmp_path):
    copy = tmp_path / "copy.db"
    with pytest.raises(StorageError, match="does not exist"):
        await maintenance.back_up(path, copy)
    await open_once(path)
    await maintenance.back_up(path, copy)
    assert await maintenance.check(copy) == "is sound"
    assert path.stat().st_mode & 0o777 == copy.stat().st_mode & 0o777 == 0o600
    for target, phrase in [(copy, "File exists"), (tmp_path / "no" / "x", "Cannot write")]:
        with pytest.raises(StorageError, match=phrase):
            await maintenance.back_up(path, target)


async def test_an_old_sqlite_is_refused_before_anything_is_written(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.37.0")
    for use in (open_once, maintenance.check):
        with pytest.raises(StorageError, match=r"needs SQLite 3\.38 or later.* has 3\.37\.0"):
            await use(path)
    assert not path.exists()


async def test_commits_ask_macos_to_flush_the_drive(path):
    async with Database.open(path) as database:
        [(fullfsync,)] = await database._writer.execute_fetchall("PRAGMA fullfsync")
    assert fullfsync == 1
