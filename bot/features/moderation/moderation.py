"""Closing what someone else has going."""

from dataclasses import replace

from bot.features.play.clocks import ended
from bot.features.play.invitations import Invitations
from bot.features.play.matches import Matches
from bot.policy.refusals import Cause, Refusal
from bot.policy.retry import retrying
from bot.storage import classes, duels, invitations, matches
from bot.storage.database import Database
from bot.storage.models import Caller, Duel, Invitation, InvitationState, Match, Outcome


class Moderation:
    def __init__(self, db: Database, matches: Matches, invitations: Invitations) -> None:
        self._db = db
        self._matches = matches
        self._invitations = invitations

    async def stop(self, caller: Caller, user_id: int) -> list[Match | Duel | Invitation]:
        """Close the player's game or duel and their invitation here, and return what was closed.

        A teacher who is no moderator can close only a game of their class.
        """
        if caller.is_moderator and user_id == caller.user_id:
            raise Refusal(Cause.STOP_OWN_GAME)
        player = replace(caller, user_id=user_id)
        contest = await self._stop_contest(caller, player)
        invitation = await self._stop_invitation(player) if caller.is_moderator else None
        if not (contest or invitation):
            raise Refusal(Cause.NOTHING_TO_STOP)
        return [row for row in (contest, invitation) if row]

    @retrying
    async def _stop_contest(self, caller: Caller, player: Caller) -> Match | Duel | None:
        duel, latest = await self._matches.duel_of(player), await self._matches.latest(player)
        match = latest if latest and latest.is_live else None
        is_teacher = match and await classes.taught(self._db, caller.user_id, match)
        if not (caller.is_moderator or is_teacher):
            raise Refusal(Cause.NOT_A_MODERATOR)
        if any(caller.user_id in each.players for each in (duel, match) if each):
            raise Refusal(Cause.STOP_OWN_GAME)
        if match:  # If it is a duel's game, this ends the duel too.
            match = ended(match, Outcome.STOPPED)
            await matches.save(self._db, match, telling=match.players)
        elif duel:
            await duels.close(self._db, replace(duel, outcome=Outcome.STOPPED), duel.players)
        return duel or match

    @retrying
    async def _stop_invitation(self, host: Caller) -> Invitation | None:
        offer = await self._invitations.open_from(host)
        return offer and await invitations.close(self._db, offer, InvitationState.STOPPED)
