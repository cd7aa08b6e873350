"""Putting a backup in place, with `restore` or with a plain copy."""

import itertools
import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import maintenance, restoring
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.files import sole_use
from bot.storage.restoring import restore
from tests.storage.test_files import foreign, newer, not_sqlite, open_once, script

BACKED_UP, AT_THE_CRASH = 1, 301  # rows
ADD_ROWS = (
    "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 150)"
    " INSERT INTO notes SELECT hex(randomblob(50)) FROM n"
)


def rows_in(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return connection.execute("SELECT count(*) FROM notes").fetchone()[0]


def contents(folder):
    files = (file for file in folder.iterdir() if not file.name.endswith("-lock"))
    # A -shm holds no data. It is an index of the -wal, which even a reader rebuilds after a crash.
    return {file.name: b"" if file.name.endswith("-shm") else file.read_bytes() for file in files}


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


@pytest.fixture
async def path(tmp_path, backup):
    """A database as `kill -9` leaves it, with half of the rows since the backup in its -wal."""
    live, crashed = tmp_path / "live" / "nim.db", tmp_path / "crashed" / "nim.db"
    live.parent.mkdir()
    await open_once(live)
    script(live, "CREATE TABLE notes (text UNIQUE); INSERT INTO notes VALUES ('apple')")
    await maintenance.back_up(live, backup)
    script(live, ADD_ROWS)
    async with Database.open(live) as database:
        await database.write((ADD_ROWS, []))
        shutil.copytree(live.parent, crashed.parent)
    return crashed


async def start(path):
    with sole_use(path):
        await open_once(path)


async def back_up(path):
    await maintenance.back_up(path, path.with_name("copy"))


async def test_a_restore_keeps_what_it_replaces_and_can_be_undone(path, backup):
    before = backup.read_bytes()
    kept = await restore(path, backup)
    assert rows_in(path) == BACKED_UP and backup.read_bytes() == before
    files = contents(path.parent)
    assert set(files) == {"nim.db", kept.name, f"{kept.name}-wal"}

    kept_next = await restore(path, kept)
    assert (rows_in(path), rows_in(kept_next)) == (AT_THE_CRASH, BACKED_UP)
    del files["nim.db"]
    assert files.items() <= contents(path.parent).items()


@pytest.mark.parametrize("start_of_damage", [0, 100])
async def test_a_damaged_database_is_kept_exactly_as_it_was(path, backup, start_of_damage):
    path.write_bytes(path.read_bytes()[:start_of_damage] + b"\xff" * 9000)
    before = contents(path.parent)
    kept = await restore(path, backup)
    after = contents(path.parent)
    assert (after[kept.name], after[f"{kept.name}-wal"]) == (before["nim.db"], before["nim.db-wal"])
    assert rows_in(path) == BACKED_UP


async def test_a_restore_follows_a_link_and_keeps_the_mode_and_owner(path, backup, tmp_path):
    link = tmp_path / "link.db"
    link.symlink_to(path)
    path.chmod(0o640)
    backup.chmod(0o444)
    if os.geteuid() == 0:
        os.chown(path, 10001, 10001)
    before = path.stat()
    kept = await restore(link, backup)
    assert link.is_symlink() and rows_in(link) == BACKED_UP and kept.parent == path.parent
    for status in (path.stat(), kept.stat()):
        assert (status.st_mode, status.st_uid) == (before.st_mode, before.st_uid)


async def test_a_restore_with_no_database_ignores_the_backups_stray_wal(path, backup, tmp_path):
    shutil.copy(f"{path}-wal", f"{backup}-wal")
    backup.chmod(0o644)
    fresh = tmp_path / "fresh.db"
    assert await restore(fresh, backup) is None
    assert rows_in(fresh) == BACKED_UP and fresh.stat().st_mode & 0o777 == 0o600


async def empty(file):
    file.touch()


async def missing(file):
    pass


async def itself(file):
    file.symlink_to(file.parent / "crashed" / "nim.db")


async def cut_short(file):
    file.write_bytes(file.with_name("backup.db").read_bytes()[:-4096])


async def wrong_index(file):
    """Damage that SQLite's quick check does not look for."""
    file.write_bytes(file.with_name("backup.db").read_bytes().replace(b"apple", b"ample", 1))


@pytest.mark.parametrize(
    ("make", "phrase"),
    [
        (foreign, "another program"),
        (newer, "newer nimbot"),
        (not_sqlite, "not a database"),
        (empty, "it is empty"),
        (missing, "no such file"),
        (itself, "the database itself"),
        (cut_short, "malformed"),
        (wrong_index, "it is damaged"),
    ],
)
async def test_a_bad_backup_is_named_and_changes_nothing(path, tmp_path, make, phrase):
    await make(tmp_path / "bad.db")
    before = contents(path.parent)
    with pytest.raises(StorageError, match=f"Cannot restore .*bad.db: .*{phrase}"):
        await restore(path, tmp_path / "bad.db")
    assert contents(path.parent) == before


def interrupt_a_write(path):
    """Leave half a transaction and its -journal, as a kill during a migration does."""
    work = path.parent.with_name("work")
    path.parent.rename(work)
    with closing(sqlite3.connect(work / path.name)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN; DELETE FROM notes"
        )
        shutil.copytree(work, path.parent)
    assert Path(f"{path}-journal").exists()


@pytest.mark.parametrize("trouble", ["a -wal", "a -journal", "another reader"])
async def test_a_kill_at_any_line_leaves_one_database_whole(path, backup, tmp_path, trouble):
    if trouble == "a -journal":
        interrupt_a_write(path)
    numbers, left_by_kills = itertools.count(), {}

    def copy_the_folder(frame, event, argument):
        if frame.f_code.co_filename != restoring.__file__:
            return None
        if event != "line":  # At an await, SQLite's thread may still be changing the folder.
            return copy_the_folder
        files = [(file, file.stat()) for file in sorted(path.parent.iterdir())]
        state = tuple((file, each.st_ino, each.st_mtime_ns) for file, each in files)
        if state not in left_by_kills:
            left_by_kills[state] = shutil.copytree(path.parent, tmp_path / str(next(numbers)))
        return copy_the_folder

    with closing(sqlite3.connect(path)) as reader:
        if trouble == "another reader":
            reader.execute("PRAGMA user_version")
        tracer = sys.gettrace()
        sys.settrace(copy_the_folder)
        try:
            await restore(path, backup)
        finally:
            sys.settrace(tracer)

    outcomes = []
    for folder in left_by_kills.values():
        await start(folder / "nim.db")
        outcomes.append((rows_in(folder / "nim.db"), *map(rows_in, folder.glob("*replaced*.db"))))
    steps = [(AT_THE_CRASH,), (AT_THE_CRASH, AT_THE_CRASH), (BACKED_UP, AT_THE_CRASH)]
    assert [outcome for outcome, _ in itertools.groupby(outcomes)] == steps

    unfinished = next(each for each in left_by_kills.values() if any(each.glob("*-restoring")))
    await restore(unfinished / "nim.db", backup)
    assert rows_in(unfinished / "nim.db") == BACKED_UP and not any(unfinished.glob("*-restoring"))


@pytest.mark.parametrize("use", [start, maintenance.check, back_up])
async def test_a_plain_copy_after_a_kill_comes_out_whole(path, backup, tmp_path, caplog, use):
    wal, link = Path(f"{path}-wal").read_bytes(), tmp_path / "link.db"
    link.symlink_to(path)
    shutil.copy(backup, path)
    await use(link)
    (stray,) = path.parent.glob("nim-stray-*")
    assert rows_in(path) == BACKED_UP and stray.read_bytes() == wal and str(stray) in caplog.text


@pytest.mark.parametrize("use", [start, maintenance.check, back_up])
async def test_so_does_a_plain_copy_that_was_left_in_wal_mode(path, backup, use):
    script(backup, "PRAGMA journal_mode = WAL")  # Releases up to 1.2.0 left every database so.
    wal = Path(f"{path}-wal").read_bytes()
    shutil.copy(backup, path)
    await use(path)
    assert rows_in(path) == BACKED_UP
    assert [stray.read_bytes() for stray in path.parent.glob("nim-stray-*")] == [wal]


async def test_so_does_a_plain_copy_of_a_stopped_bots_database(path, tmp_path):
    stopped = tmp_path / "stopped.db"
    await open_once(stopped)
    script(stopped, "CREATE TABLE notes (text)")
    shutil.copy(stopped, path)
    await start(path)
    assert rows_in(path) == 0 and any(path.parent.glob("nim-stray-*"))


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
async def test_the_wal_of_a_lost_database_is_kept(path, lose):
    wal = Path(f"{path}-wal").read_bytes()
    lose(path)
    await start(path)
    assert [stray.read_bytes() for stray in path.parent.glob("nim-stray-*")] == [wal]


@pytest.mark.parametrize("use", [start, maintenance.check, back_up])
async def test_a_databases_own_wal_is_applied(path, use):
    await use(path)
    assert rows_in(path) == AT_THE_CRASH and not any(path.parent.glob("nim-stray-*"))


async def test_nothing_moves_the_files_of_a_running_bot(path, backup):
    with sole_use(path):
        shutil.copy(backup, path)
        before = contents(path.parent)
        with pytest.raises(StorageError, match="`nimbot run` is using it"):
            await maintenance.check(path)
        assert contents(path.parent) == before


async def test_a_start_waits_for_a_backup_that_is_under_way(path, monkeypatch):
    await start(path)
    monkeypatch.setattr("bot.storage.files.LOCK_TIMEOUT", 0)
    with closing(sqlite3.connect(path, check_same_thread=False)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM notes")
        threading.Timer(0.2, reader.rollback).start()
        async with Database.open(path) as database:
            assert (await database.read("PRAGMA journal_mode"))[0][0] == "wal"
