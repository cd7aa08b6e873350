"""Where the bot is absent: in servers that removed it, and where only a user has installed it.

It makes no request to such a channel. After 30 days away, it erases what belonged to the place.
"""

from collections.abc import Callable

from bot.policy.days import DAY
from bot.storage import channels
from bot.storage.database import Database

AWAY_LIMIT = 30 * DAY
_VISIT_PRECISION = 3600  # seconds. Storing every press would add a commit to each move.


class Presence:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db = db
        self._now = now
        self._absent_since: dict[int, float] = {}  # by channel
        self._servers: set[int] | None = None  # Discord's list, as it was last stored

    async def load(self) -> None:
        self._absent_since = await channels.absences(self._db)

    def is_absent(self, channel_id: int) -> bool:
        return channel_id in self._absent_since

    async def note_visit(self, channel_id: int, guild_id: int | None) -> None:
        """Note that someone has used their own install of the bot here."""
        now = self._now()
        if now - self._absent_since.get(channel_id, 0) > _VISIT_PRECISION:
            self._absent_since[channel_id] = now
            await channels.note_visit(self._db, channel_id, guild_id, now)

    async def note_servers(self, guild_ids: set[int]) -> list[int]:
        """Take in Discord's list of the bot's servers. Return the channels that it has lost."""
        if guild_ids == self._servers:
            return []
        self._servers = None  # If this fails, or a newer list overtakes it, it is done again.
        changed = await channels.note_servers(self._db, guild_ids, self._now())
        self._servers = guild_ids
        for channel_id, since in changed.items():
            if since is None:
                self._absent_since.pop(channel_id, None)
            else:
                self._absent_since[channel_id] = since
        return list(filter(self.is_absent, changed))

    async def let_go(self) -> None:
        """Erase one place that the bot has been away from for too long, if there is one."""
        place = await channels.place_left_before(self._db, self._now() - AWAY_LIMIT)
        if place and self._servers is not None and place not in self._servers:
            for channel_id in await channels.erase(self._db, place):
                self._absent_since.pop(channel_id, None)
