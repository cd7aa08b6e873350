"""Closing what someone else has going."""

from dataclasses import replace

from bot.features.duels.duels import Duels
from bot.features.play.invitations import Invitations
from bot.features.play.matches import Matches
from bot.policy.refusals import Cause, Refusal
from bot.storage.models import Caller, Duel, Invitation, Match


class Moderation:
    def __init__(self, matches: Matches, duels: Duels, invitations: Invitations) -> None:
        self._matches = matches
        self._duels = duels
        self._invitations = invitations

    async def stop_in_class(self, teacher: Caller, user_id: int) -> Match:
        """Let someone who is not a moderator close a game, if it belongs to their class."""
        match = await self._matches.latest(replace(teacher, user_id=user_id))
        if not (match and match.is_live and await self._matches.is_taught_by(teacher, match)):
            raise Refusal(Cause.NOT_A_MODERATOR)
        return await self._matches.stop(teacher, user_id)

    async def stop(
        self, moderator: Caller, user_id: int
    ) -> tuple[Match | Duel | None, Invitation | None]:
        """Close the player's game or duel and their invitation here, or whichever they have."""
        if user_id == moderator.user_id:
            raise Refusal(Cause.STOP_OWN_GAME)
        player = replace(moderator, user_id=user_id)
        contest: Match | Duel | None = await self._duels.stop(moderator, user_id)
        match = await self._matches.latest(player)
        if match and match.is_live:
            contest = await self._matches.stop(moderator, user_id)
        invitation = await self._invitations.stop(player)
        if not (contest or invitation):
            raise Refusal(Cause.NOTHING_TO_STOP)
        return contest, invitation
