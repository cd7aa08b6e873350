"""Answering an interaction with a screen, within the three seconds that Discord allows.

Cogs call `NimCog.send` and `NimCog.replace`, which first take the screen through the spoiler gate.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.ui.failures import DISCORD_FAILURES
from bot.ui.screen import Screen, pinging

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")

ALREADY_ANSWERED = 40060  # Discord's reply to the retry of an answer that did get through.
_REFUSALS = (400, 403, 413)
PATIENCE = 0.5  # After this many seconds of work, Discord is told that the answer is coming.
# These are keys of an interaction's `extras`.
_PLACEHOLDER_IS_PUBLIC = "nimbot.placeholder"  # Who can see a "thinking" placeholder.
_AS_UPDATE = "nimbot.as_update"
_UPDATES = (
    discord.InteractionResponseType.message_update,
    discord.InteractionResponseType.deferred_message_update,
)


def answer_as_update(interaction: discord.Interaction) -> None:
    """Have this press acknowledged as an update, so that its token can edit the pressed message.

    Any new message then comes as a follow-up, which costs one more request.
    """
    interaction.extras[_AS_UPDATE] = True


def was_answered_as_update(interaction: discord.Interaction) -> bool:
    return interaction.response.type in _UPDATES


async def in_time(
    interaction: discord.Interaction, work: Awaitable[_Result], **deferral: bool
) -> _Result:
    """Wait for work that may be slow, and acknowledge the interaction first if it is."""
    task = asyncio.ensure_future(work)
    done, _pending = await asyncio.wait([task], timeout=PATIENCE)
    if not done and not interaction.response.is_done():
        try:
            await interaction.response.defer(
                **({} if _AS_UPDATE in interaction.extras else deferral)
            )
        except DISCORD_FAILURES:
            await task  # Otherwise it would run on unwatched, even through a shutdown.
            raise
        if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
            interaction.extras[_PLACEHOLDER_IS_PUBLIC] = not deferral.get("ephemeral")
    return await task


async def send(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> int:
    """Answer with a new message, or follow up if already answered. Return the message's id."""
    response = interaction.response
    if _AS_UPDATE in interaction.extras and not response.is_done():
        await response.defer()
    placeholder_is_public = interaction.extras.pop(_PLACEHOLDER_IS_PUBLIC, None)
    if placeholder_is_public == (not public):  # An edit cannot change who sees a message.
        await interaction.delete_original_response()

    async def request(screen: Screen) -> int:
        options: dict[str, Any] = {"view": screen.view(), "allowed_mentions": pinging(screen.ping)}
        if placeholder_is_public == public:
            return (
                await interaction.edit_original_response(
                    attachments=screen.attachments(), **options
                )
            ).id
        options |= {"files": screen.attachments(), "ephemeral": not public}
        if response.is_done():
            return (await interaction.followup.send(wait=True, **options)).id
        message_id = (await response.send_message(**options)).message_id
        assert message_id is not None
        return message_id

    return await _sparing_the_text(request, screen)


async def replace(interaction: discord.Interaction, screen: Screen) -> None:
    """Answer by redrawing the message whose control was used."""
    response = interaction.response
    edit = interaction.edit_original_response if response.is_done() else response.edit_message

    async def request(screen: Screen) -> None:
        files, mentions = screen.attachments(), pinging(screen.ping)
        await edit(view=screen.view(), attachments=files, allowed_mentions=mentions)

    await _sparing_the_text(request, screen)


async def _sparing_the_text(
    request: Callable[[Screen], Awaitable[_Result]], screen: Screen
) -> _Result:
    """Make a request. If Discord may have refused it for its picture, make it again without."""
    try:
        return await request(screen)
    except discord.HTTPException as error:
        if not screen.picture or error.status not in _REFUSALS or error.code == ALREADY_ANSWERED:
            raise
        log.warning("Discord refused a message with a picture: %.200s", error)
    return await request(screen.without_picture())


def public_source(interaction: discord.Interaction) -> int | None:
    """The id of the message whose control was used, if everyone can see that message."""
    message = interaction.message
    return message.id if message and not message.flags.ephemeral else None
