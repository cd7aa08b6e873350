"""Removing the copy of `/nim` that a server keeps after NIM_GUILD_ID is cleared."""

import logging
from http import HTTPStatus

import discord

from bot.app.cog import NimCog
from bot.ui.failures import DISCORD_FAILURES

log = logging.getLogger(__name__)

_FEW_SERVERS = 10


class RegistrationCog(NimCog):
    @NimCog.listener()
    async def on_ready(self) -> None:
        # Looking for a copy costs one request a server. A bot in many servers skips this, and
        # removes a copy only when someone uses it.
        if len(self.bot.guilds) <= _FEW_SERVERS:
            for guild in self.bot.guilds:
                await self._remove_copy(guild)

    @NimCog.listener()
    async def on_slash_command(self, interaction: discord.Interaction) -> None:
        # Only a command that is registered in one server carries that server's id.
        if "guild_id" in (interaction.data or {}) and interaction.guild_id:
            await self._remove_copy(discord.Object(interaction.guild_id))

    async def _remove_copy(self, guild: discord.abc.Snowflake) -> None:
        tree = self.bot.tree
        if self.bot.fatal_error:
            return  # Discord bans an address that keeps using a revoked token.
        if not tree.get_commands():
            return  # NIM_GUILD_ID is set, so a server's copy is the only one.
        try:
            if await tree.fetch_commands(guild=guild):
                await tree.sync(guild=guild)
                log.info("Removed the second /nim from server %d", guild.id)
        except (discord.Forbidden, discord.NotFound):
            pass  # The server has not allowed the bot to register commands.
        except DISCORD_FAILURES as error:
            if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.UNAUTHORIZED:
                self.bot.give_up(error)
            log.warning("Could not clear the commands of server %d: %s", guild.id, error)


setup = RegistrationCog.install
