"""The sweep that ends games and invitations whose time is up."""

import logging

from discord.ext import tasks

from bot.feature import Feature
from bot.services.clocks import SWEEP_INTERVAL
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)


class Clocks(Feature):
    async def cog_load(self) -> None:
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @tasks.loop(seconds=SWEEP_INTERVAL)
    async def sweep(self) -> None:
        if any(shard.is_closed() for shard in self.bot.shards.values()):
            return
        # An exception that escaped would stop the loop for good.
        try:
            await self.services.clocks.sweep()
        except StorageError as error:
            log.error("The database failed: %s", error)
        except Exception:
            log.exception("The sweep failed")

    @sweep.before_loop
    async def wait_for_discord(self) -> None:
        await self.bot.wait_until_ready()

    @Feature.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.clocks.pause()


setup = Clocks.install
