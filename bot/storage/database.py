"""One SQLite file: committed reads, and atomic, durable writes."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from aiosqlite import Connection, Cursor

from bot.storage.errors import Conflict, StorageError
from bot.storage.files import OWNER_ONLY, check_access, connect, explained, wal_mode
from bot.storage.migrate import migrate
from bot.storage.models import Change, Kind, Subject

log = logging.getLogger(__name__)

Row = sqlite3.Row
Parameters = Sequence[Any] | Mapping[str, Any]
Statement = tuple[str, Parameters]

_LONGEST_WAIT = 1  # seconds behind `run_alone`, which leaves time for an apology
_RUSH = 4  # When this many writes are waiting, more are likely to follow.
_NEW_CHANGES = "SELECT * FROM changes WHERE id > ? ORDER BY id"
_LOST_RACES = {
    sqlite3.SQLITE_CONSTRAINT_UNIQUE,
    sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY,
    sqlite3.SQLITE_CONSTRAINT_TRIGGER,
    sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY,  # the parent was just erased
}
# The one CHECK that settles a race: it refuses to erase a player whose game has just begun.
_SEAT_IN_USE = "NOT live OR user_id IS NOT NULL"


def _refusal(error: sqlite3.IntegrityError) -> StorageError:
    if error.sqlite_errorcode in _LOST_RACES or _SEAT_IN_USE in str(error):
        return Conflict(str(error))
    log.error("A write broke the schema, which is a bug: %s", error)
    return StorageError(str(error))


@dataclass
class _Write:
    statements: Sequence[Statement]
    done: asyncio.Future[list[Row]] = field(default_factory=asyncio.Future)

    def finish(self, result: list[Row] | StorageError) -> None:
        if self.done.cancelled():  # The caller has stopped waiting, but the write still happened.
            return
        if isinstance(result, StorageError):
            self.done.set_exception(result)
        else:
            self.done.set_result(result)


class Database:
    """Writes that arrive during a commit share the next one, and so its trip to the disk.

    Reads have their own connection: they never see half a write or wait for one.
    """

    def __init__(self, reader: Connection, writer: Connection, cursor: Cursor) -> None:
        self._reader = reader
        self._writer = writer
        # The writer keeps one cursor, because freeing a cursor resets its statement, even while the
        # writer's thread is running that statement again.
        self._cursor = cursor
        self._waiting: list[_Write] = []
        self._committer: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()
        # Given each commit's rows of `changes`, before any of its writers carries on.
        self.listeners: list[Callable[[list[Change]], None]] = []
        self.last_change = 0
        # In a rush, a commit waits this many seconds for more writes, which then share its cost.
        # It must stay 0 under SimCord, whose clock stands still while the bot waits for a write.
        self.gathering_time = 0.0

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        """Create or migrate the file. Raises StorageError if it is unusable."""
        async with AsyncExitStack() as stack:
            with explained(path):
                check_access(path)
                if not path.exists():
                    path.touch(OWNER_ONLY)
                writer = await stack.enter_async_context(connect(path))
                # Without fullfsync, macOS can lose a commit in a power cut. Others ignore it.
                await writer.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
                await migrate(writer)
                await stack.enter_async_context(wal_mode(writer))
                await writer.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                reader = await stack.enter_async_context(connect(path))
            reader.row_factory = writer.row_factory = Row
            database = cls(reader, writer, await stack.enter_async_context(writer.cursor()))
            try:
                yield database
            finally:
                if database._committer:
                    await asyncio.wait([database._committer])

    async def read(self, sql: str, *parameters: Any) -> list[Row]:
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    async def write(self, *statements: Statement) -> list[Row]:
        """Commit all the statements or none, and give the rows of any RETURNING clause.

        Raises Conflict if they lost a race to another write, and otherwise StorageError.
        """
        write = _Write(statements)
        self._waiting.append(write)
        if not self._committer or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await write.done

    async def run_alone(self, sql: str) -> list[Row]:
        """Run a statement outside any transaction. Writes wait a little, and then fail."""
        try:
            async with self._writing:
                return list(await self._writer.execute_fetchall(sql))
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    async def _commit_waiting(self) -> None:
        while self._waiting:
            if self.gathering_time and len(self._waiting) >= _RUSH:
                await asyncio.sleep(self.gathering_time)
            batch, self._waiting = self._waiting, []
            try:
                async with asyncio.timeout(_LONGEST_WAIT if self._writing.locked() else None):
                    await self._writing.acquire()
            except TimeoutError:
                for write in batch:
                    write.finish(StorageError("the database is being rewritten"))
                continue
            try:
                await self._commit(batch)
            finally:
                self._writing.release()

    async def _commit(self, batch: list[_Write]) -> None:
        try:
            returned, changes = await self._transact(batch)
        except sqlite3.IntegrityError as error:
            if middle := len(batch) // 2:
                # Halve the batch until the refused write stands alone.
                await self._commit(batch[:middle])
                await self._commit(batch[middle:])
            else:
                batch[0].finish(_refusal(error))
        except Exception as error:
            for write in batch:
                write.finish(StorageError(str(error)))
        else:
            for write, rows in zip(batch, returned, strict=True):
                write.finish(rows)
            self.last_change = changes[-1]["id"] if changes else self.last_change
            committed = [Change(Subject(Kind(r[1]), r[2], r[3]), r[4]) for r in changes]
            for listener in self.listeners:
                listener(committed)

    async def _transact(self, batch: list[_Write]) -> tuple[list[list[Row]], list[Row]]:
        returned: list[list[Row]] = [[] for _ in batch]
        steps = [
            (sql, parameters, rows)
            for write, rows in zip(batch, returned, strict=True)
            for sql, parameters in write.statements
        ]
        try:
            # Each await switches threads, so neighbours with the same SQL go in one call.
            # sqlite3 sends the BEGIN.
            for sql, run in groupby(steps, key=lambda step: step[0]):
                alike = list(run)
                if "RETURNING" in sql or len(alike) == 1:
                    for _, parameters, rows in alike:
                        rows += await self._writer.execute_fetchall(sql, parameters)
                else:
                    await self._cursor.executemany(sql, [each[1] for each in alike])
            changes = list(await self._writer.execute_fetchall(_NEW_CHANGES, [self.last_change]))
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise
        return returned, changes
