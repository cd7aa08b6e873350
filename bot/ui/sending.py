"""Answering an interaction with a screen, within the three seconds that Discord allows.

Cogs call `NimCog.send` and `NimCog.replace`, which first take the screen through the spoiler gate.
"""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.ui.screen import Screen

_Result = TypeVar("_Result")

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
PATIENCE = 0.5  # After this many seconds of work, Discord is told that the answer is coming.
# Deferring posts a "thinking" placeholder. This key in `interaction.extras` says who can see it.
_PLACEHOLDER_IS_PUBLIC = "nimbot.placeholder"


async def in_time(
    interaction: discord.Interaction, work: Awaitable[_Result], **deferral: bool
) -> _Result:
    """Wait for work that may be slow, and acknowledge the interaction first if it is."""
    task = asyncio.ensure_future(work)
    done, _pending = await asyncio.wait([task], timeout=PATIENCE)
    if not done and not interaction.response.is_done():
        try:
            await interaction.response.defer(**deferral)
        except DISCORD_FAILURES:
            await task  # Otherwise it would run on unwatched, even through a shutdown.
            raise
        if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
            interaction.extras[_PLACEHOLDER_IS_PUBLIC] = not deferral.get("ephemeral")
    return await task


async def send(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> int:
    """Answer with a new message, or follow up if already answered. Return the message's id."""
    files = screen.files
    if screen.picture:
        drawing = screen.attachments(interaction.user.id)
        files = await in_time(interaction, drawing, thinking=True, ephemeral=not public)
    options: dict[str, Any] = {"view": screen.view(), "allowed_mentions": screen.mentions()}
    placeholder_is_public = interaction.extras.pop(_PLACEHOLDER_IS_PUBLIC, None)
    if placeholder_is_public == public:
        return (await interaction.edit_original_response(attachments=files, **options)).id
    if placeholder_is_public is not None:  # An edit cannot change who sees a message.
        await interaction.delete_original_response()
    options |= {"files": files, "ephemeral": not public}
    if interaction.response.is_done():
        return (await interaction.followup.send(wait=True, **options)).id
    response = await interaction.response.send_message(**options)
    assert response.message_id is not None
    return response.message_id


async def replace(interaction: discord.Interaction, screen: Screen) -> None:
    """Answer by redrawing the message whose control was used."""
    files = screen.files
    if screen.picture:
        files = await in_time(interaction, screen.attachments(interaction.user.id))
    response = interaction.response
    edit = interaction.edit_original_response if response.is_done() else response.edit_message
    await edit(view=screen.view(), attachments=files, allowed_mentions=screen.mentions())


def public_source(interaction: discord.Interaction) -> int | None:
    """The id of the message whose control was used, if everyone can see that message."""
    message = interaction.message
    return message.id if message and not message.flags.ephemeral else None
