"""Answering an interaction whose handler raised."""

import logging

import discord

from bot.app.apologies import apology
from bot.engine.position import IllegalMove
from bot.engine.reading.errors import NotationError
from bot.policy.refusals import Cause, Refusal
from bot.publishing.redraws import Redraws
from bot.storage.errors import StorageError
from bot.ui.sending import DISCORD_FAILURES, public_source, send

log = logging.getLogger(__name__)

_ALREADY_ANSWERED = 40060  # to the retry of an answer that did get through


async def recover(interaction: discord.Interaction, error: Exception, redraws: Redraws) -> None:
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
            case Refusal(Cause.MOVED_ON, match) if pressed and match:
                await redraws.show(interaction, match)
            case Refusal(Cause.GAME_OVER, match) if pressed and match:
                await redraws.match(match.id, pressed)
            case Refusal(Cause.SPECTATOR, match) if match and not match.is_live:
                await redraws.match(match.id)
            case Refusal(Cause.INVITATION_CLOSED, invitation=invitation) if pressed and invitation:
                await redraws.invitation(invitation.id, pressed)
            case Refusal(classroom=room) if room:
                redraws.class_card(room, pressed)
        await send(interaction, apology(error))
    except (*DISCORD_FAILURES, StorageError) as failure:
        log.warning("Could not apologise: %.200s", failure)


def _is_discords_doing(error: Exception) -> bool:
    """Anything but a 400, which means that the bot sent something wrong."""
    if isinstance(error, discord.HTTPException):
        return error.status != 400 or error.code == _ALREADY_ANSWERED
    return isinstance(error, DISCORD_FAILURES)
