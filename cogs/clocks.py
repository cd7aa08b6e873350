"""The sweep that ends games and invitations whose time is up."""

import logging

import discord
from discord.ext import tasks

from bot.app.cog import NimCog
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
            if not any(shard.is_closed() for shard in self.bot.shards.values()):
                await self.services.sweep()
        except StorageError as error:
            log.error("The database failed: %s", error)
        except Exception:
            log.exception("The sweep failed")
        # The loop keeps to the wall clock: it would sleep through a step back, and make up
        # every sweep that a step forward skipped. A restart counts from the new time.
        due = self.sweep.next_iteration
        if due and abs((due - discord.utils.utcnow()).total_seconds()) > SWEEP_INTERVAL + 1:
            self.sweep.restart()

    @sweep.before_loop
    async def wait_for_discord(self) -> None:
        await self.bot.wait_until_ready()

    @NimCog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.clocks.pause()


setup = ClocksCog.install
