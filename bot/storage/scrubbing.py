"""Removing every trace of erased rows from the database's files.

SQLite overwrites a deleted row, but only in the `-wal` file until a checkpoint. It also leaves
stale copies behind whenever it moves rows between pages, and only VACUUM removes those.
"""

import asyncio
import math

from bot.storage.database import Database, Statement

# Whatever erases someone's data writes this with it, so that a crash cannot skip the scrubbing.
NEEDED: Statement = ("UPDATE heartbeat SET unscrubbed = unscrubbed + 1", ())
# Every write waits during a VACUUM. A file of this many bytes takes about half a second.
SMALL = 32 * 2**20
_QUIET = 600  # A bigger one waits until no public message has changed for this many seconds.
_REST = 9  # After a rewrite, the next waits this many times as long as it took.
_STATE = """
    SELECT unscrubbed, page_count * page_size FROM heartbeat, pragma_page_count, pragma_page_size
"""
_DONE = "UPDATE heartbeat SET unscrubbed = unscrubbed - ?"
_CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"


class Scrubber:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._one_at_a_time = asyncio.Lock()
        self._rests_until = -math.inf
        self._last_change, self._quiet_since = -1, 0.0

    async def scrub(self) -> None:
        """Do as much as is needed and can be done now. Each sweep calls this too."""
        clock = asyncio.get_running_loop().time
        if self._db.last_change != self._last_change:
            self._last_change, self._quiet_since = self._db.last_change, clock()
        async with self._one_at_a_time:
            [(erasures, size)] = await self._db.read(_STATE)
            if not erasures or not await self._checkpoint():
                return
            began = clock()
            if began < self._rests_until or (size > SMALL and began < self._quiet_since + _QUIET):
                return
            try:
                await self._db.run_alone("VACUUM")
                if await self._checkpoint():
                    await self._db.write((_DONE, (erasures,)))
            finally:
                self._rests_until = clock() + _REST * (clock() - began)

    async def _checkpoint(self) -> bool:
        """Return False if a reader, such as a backup, still needs the `-wal` file."""
        [(is_busy, *_pages)] = await self._db.run_alone(_CHECKPOINT)
        return not is_busy
