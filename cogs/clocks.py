"""The sweep that handles deadlines, and the connection's events, which pause the clocks."""

import logging

import discord
from discord.ext import tasks

from bot.app.cog import NimCog
from bot.app.link import HEARTBEAT_GAP
from bot.features.play.clocks import SWEEP_INTERVAL
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)


class ClocksCog(NimCog):
    async def cog_load(self) -> None:
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @tasks.loop(seconds=SWEEP_INTERVAL)
    async def sweep(self) -> None:
        # An exception that escaped would stop the loop for good.
        try:
            await self._sweep_if_heard()
        except StorageError as error:
            log.error("The database failed: %s", error)
        except Exception:
            log.exception("The sweep failed")
        # The loop keeps to the wall clock. If that is set back it would sleep, and if it is set
        # forward it would make up every sweep skipped. Restarting it counts from the new time.
        due = self.sweep.next_iteration
        if due and abs((due - discord.utils.utcnow()).total_seconds()) > SWEEP_INTERVAL + 1:
            self.sweep.restart()

    async def _sweep_if_heard(self) -> None:
        clocks, can_ask = self.services.clocks, self.bot.link.can_ask
        clocks.usual_gap = SWEEP_INTERVAL if can_ask else HEARTBEAT_GAP
        if await self.bot.link.is_heard():
            await self.note_servers()
            await self.services.sweep()
        elif can_ask or self.bot.link.is_failing:
            clocks.pause()

    @sweep.before_loop
    async def wait_for_discord(self) -> None:
        await self.bot.wait_until_ready()

    @NimCog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.clocks.pause()
        self.bot.link.note_disconnect(shard_id)

    @NimCog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self.bot.link.note_new_session(shard_id)

    @NimCog.listener("on_guild_join")
    @NimCog.listener("on_guild_remove")
    async def note_servers(self, changed: discord.Guild | None = None) -> None:
        if self.bot.is_ready():  # Until then, some shards have not listed their servers.
            await self.services.note_servers({guild.id for guild in self.bot.link.servers})


setup = ClocksCog.install
