"""Answering an interaction whose handler raised."""

import logging

import discord

from bot.nim.notation import NotationError
from bot.nim.position import IllegalMove
from bot.redraws import Redraws
from bot.services.refusals import Refusal, Why
from bot.storage.errors import StorageError
from bot.ui.board import board
from bot.ui.errors import apology
from bot.ui.screen import DISCORD_FAILURES, public_source, replace, send

log = logging.getLogger(__name__)


async def recover(interaction: discord.Interaction, error: Exception, redraws: Redraws) -> None:
    """Give a private reason, and catch the pressed message up if it proved outdated."""
    if isinstance(error, discord.Forbidden | discord.NotFound):
        log.warning("Discord refused an answer: %s", error)
        return
    if isinstance(error, StorageError):
        log.error("The database failed: %s", error)
    elif not isinstance(error, Refusal | NotationError | IllegalMove):
        log.error("Unexpected error", exc_info=error)
    pressed = public_source(interaction)
    try:
        match error:
            case Refusal(Why.MOVED_ON, match) if pressed and match:
                await replace(interaction, board(match))
                await send(interaction, apology(error))
            case Refusal(Why.GAME_OVER, match) if pressed and match:
                await send(interaction, apology(error))
                await redraws.match(match.id, pressed)
            case Refusal(Why.INVITATION_CLOSED, invitation=invitation) if pressed and invitation:
                await send(interaction, apology(error))
                await redraws.invitation(invitation.id, pressed)
            case _:
                await send(interaction, apology(error))
    except DISCORD_FAILURES as failure:
        log.warning("Discord refused an answer: %s", failure)
