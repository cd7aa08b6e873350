"""Closing what someone else has going."""

from dataclasses import replace

from bot.features.play.invitations import Invitations
from bot.features.play.matches import Matches
from bot.policy.refusals import Cause, Refusal
from bot.storage.models import Caller, Invitation, Match


class Moderation:
    def __init__(self, matches: Matches, invitations: Invitations) -> None:
        self._matches = matches
        self._invitations = invitations

    async def stop_in_class(self, teacher: Caller, user_id: int) -> Match:
        """For someone who is no moderator, but may be the teacher of the player's game."""
        match = await self._matches.latest(replace(teacher, user_id=user_id))
        if not (match and match.is_live and await self._matches.is_taught_by(teacher, match)):
            raise Refusal(Cause.NOT_A_MODERATOR)
        return await self._matches.stop(teacher, user_id)

    async def stop(self, moderator: Caller, user_id: int) -> tuple[Match | None, Invitation | None]:
        """Close the player's game and their invitation here, or whichever they have."""
        if user_id == moderator.user_id:
            raise Refusal(Cause.STOP_OWN_GAME)
        player = replace(moderator, user_id=user_id)
        match = await self._matches.latest(player)
        match = await self._matches.stop(moderator, user_id) if match and match.is_live else None
        invitation = await self._invitations.stop(player)
        if not (match or invitation):
            raise Refusal(Cause.NOTHING_TO_STOP)
        return match, invitation
