"""Answering an interaction whose handler raised."""

import logging

import discord

from bot.app.apologies import apology
from bot.engine.position import IllegalMove
from bot.engine.reading.errors import NotationError
from bot.policy.refusals import Cause, Refusal
from bot.publishing.publisher import Publisher
from bot.storage.errors import StorageError
from bot.storage.models import Classroom, Match
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.sending import ALREADY_ANSWERED, public_source, send

log = logging.getLogger(__name__)


async def recover(interaction: discord.Interaction, error: Exception, publisher: Publisher) -> None:
    """Give a private reason, and catch the pressed message up if it proved outdated."""
    if _is_discords_doing(error):
        log.warning("Discord refused an answer: %.200s", error)
        return
    if isinstance(error, StorageError):
        log.error("The database failed: %s", error)
    elif not isinstance(error, Refusal | NotationError | IllegalMove):
        log.error("Unexpected error", exc_info=error)
    pressed = public_source(interaction)
    try:
        match error:
            case Refusal(Cause.MOVED_ON, Match() as match) if pressed:
                await publisher.show(interaction, match)
            case Refusal(Cause.GAME_OVER | Cause.INVITATION_CLOSED, row) if pressed and row:
                publisher.redraw_pressed(interaction, row)
            case Refusal(Cause.SPECTATOR, Match(is_live=False) as match):
                publisher.outbox.owe(match.subject)
            case Refusal(_, Classroom() as room) if pressed:
                publisher.recheck(interaction, room)
        await send(interaction, apology(error, interaction.user.id))
    except (*DISCORD_FAILURES, StorageError) as failure:
        log.warning("Could not apologise: %.200s", failure)


def _is_discords_doing(error: Exception) -> bool:
    """Whether Discord or the network failed. A 400 usually means a bug in the bot instead."""
    if isinstance(error, discord.HTTPException):
        return error.status != 400 or error.code == ALREADY_ANSWERED
    return isinstance(error, DISCORD_FAILURES)
