import asyncio

import aiosqlite
import pytest

from bot.storage.database import Database
from bot.storage.errors import Conflict, StorageError


@pytest.fixture
async def db(tmp_path):
    async with Database.open(tmp_path / "a name with ? and #.db") as database:
        yield database


def solve(user_id, lesson=0):
    sql = "INSERT INTO solved_exercises (user_id, lesson, exercise) VALUES (?, ?, 0)"
    return sql, (user_id, lesson)


async def users(db):
    return [row[0] for row in await db.read("SELECT user_id FROM solved_exercises ORDER BY id")]


async def test_commits_are_durable_and_foreign_keys_hold(db):
    sql = (
        "UPDATE heartbeat SET seen = 0 RETURNING"
        " (SELECT * FROM pragma_synchronous), (SELECT * FROM pragma_foreign_keys)"
    )
    assert [tuple(row) for row in await db.write((sql, ()))] == [(2, 1)]  # 2 is FULL
    assert (await db.read("PRAGMA journal_mode"))[0][0] == "wal"


async def test_a_refused_write_leaves_nothing_and_spares_those_committed_with_it(db):
    writes = [[solve(1)], [solve(2), solve(1)], [solve(3)], [solve(3)], [solve(4), solve(5)]]
    outcomes = await asyncio.gather(*(db.write(*each) for each in writes), return_exceptions=True)
    assert [isinstance(each, Conflict) for each in outcomes] == [False, True, False, True, False]
    assert await users(db) == [1, 3, 4, 5]


async def test_each_write_gets_its_own_rows(db):
    sql = f"{solve(0)[0]} RETURNING user_id"
    returned = await asyncio.gather(*(db.write((sql, (user, 0))) for user in (7, 8, 9)))
    assert [[row[0] for row in rows] for rows in returned] == [[7], [8], [9]]


@pytest.mark.parametrize(("waiting", "commits"), [(3, 2), (4, 1)])
async def test_only_in_a_rush_does_a_commit_wait_for_latecomers(db, waiting, commits):
    db.gathering_time, committed = 0.2, []
    db.listeners.append(committed.append)
    early = asyncio.gather(*(db.write(solve(user)) for user in range(waiting)))
    await asyncio.sleep(0.01)
    await asyncio.gather(early, db.write(solve(waiting)))
    assert (len(committed), await users(db)) == (commits, [*range(waiting + 1)])


async def test_a_cancelled_caller_cannot_leave_half_a_write(db):
    write = asyncio.create_task(db.write(solve(1), ("UPDATE heartbeat SET seen = 1", ()), solve(2)))
    await asyncio.sleep(0)
    write.cancel()
    await db.write(solve(3))
    assert await users(db) == [1, 2, 3]


async def test_the_database_is_usable_after_a_failed_write(db):
    with pytest.raises(StorageError, match="no such table"):
        await db.write(solve(1), ("DELETE FROM nowhere", ()))
    await db.write(solve(2))
    assert await users(db) == [2]


@pytest.mark.parametrize(
    ("bug", "cause"),
    [
        (solve(None), "NOT NULL"),
        (solve("ann"), "cannot store TEXT"),
        (("INSERT INTO seats VALUES (1, 2, 1, 1, 1, 0, 0, 0)", ()), "CHECK"),
        (("UPDATE heartbeat SET rowid = 'one'", ()), "datatype mismatch"),
    ],
)
async def test_a_bug_is_logged_fails_alone_and_is_no_conflict(db, logged_errors, bug, cause):
    writes = db.write(solve(1)), db.write(solve(2), bug), db.write(solve(3))
    _, failure, _ = await asyncio.gather(*writes, return_exceptions=True)
    assert type(failure) is StorageError and cause in logged_errors.pop()
    assert await users(db) == [1, 3]


async def test_a_write_whose_parent_is_gone_is_a_conflict(db):
    with pytest.raises(Conflict, match="FOREIGN KEY"):
        await db.write(("INSERT INTO attempts VALUES (1, 1, 1, NULL, NULL)", ()))


async def test_a_write_makes_no_cursor(tmp_path, monkeypatch):
    """Whichever thread freed one would reset a statement that a later write may be using."""
    cursors, wrap = [], aiosqlite.Cursor.__init__

    def noted(self, connection, cursor):
        cursors.append(self)
        wrap(self, connection, cursor)

    async with Database.open(tmp_path / "nim.db") as database:
        monkeypatch.setattr(aiosqlite.Cursor, "__init__", noted)
        for count in (1, 2):
            await database.write(*[("UPDATE heartbeat SET seen = seen + 1", ())] * count)
        [(seen,)] = await database.read("SELECT seen FROM heartbeat")
        assert seen == 3 and not cursors
