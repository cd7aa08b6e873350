"""Inviting a friend, or anyone. An invitation ties up nobody until it is accepted."""

from dataclasses import replace

from bot.features.play.clocks import INVITATION_LIFE, Clocks
from bot.features.play.matches import Matches, own_side
from bot.features.play.sequels import same_terms
from bot.policy.refusals import Cause, Refusal
from bot.policy.retry import retrying
from bot.storage import invitations as store
from bot.storage.database import Database
from bot.storage.models import START_WAIT, Caller, Duel, Invitation, InvitationState, Match, Terms

PEACE = 600  # Seconds for which someone who has declined you cannot be invited by name.
DUEL_CLOCK = 30  # Seconds for each move of a duel, unless its host asks for another clock.


def duel_terms(clock: int | None) -> Terms:
    return Terms(clock=clock or DUEL_CLOCK, hints=False, is_duel=True)


class Invitations:
    def __init__(self, db: Database, clocks: Clocks, matches: Matches) -> None:
        self._db = db
        self._clocks = clocks
        self._matches = matches

    async def open_from(self, host: Caller) -> Invitation | None:
        found = await store.open_from(self._db, host.user_id, host.channel_id)
        invitation = found and await self._clocks.settle(found)
        return invitation if invitation and invitation.is_live else None

    @retrying
    async def invite(self, host: Caller, guest_id: int | None, terms: Terms) -> Invitation:
        if guest_id == host.user_id:
            raise Refusal(Cause.CHALLENGE_SELF)
        return await self._offer(host, guest_id, terms)

    @retrying
    async def accept(
        self, guest: Caller, invitation_id: int, message_id: int | None
    ) -> Match | Duel:
        """Begin the game or duel. It takes over `message_id`, which is the pressed invitation."""
        invitation = await self._open(invitation_id)
        if guest.user_id == invitation.host.user_id:
            raise Refusal(Cause.OWN_INVITATION, invitation)
        if invitation.guest_id not in (None, guest.user_id):
            raise Refusal(Cause.NOT_INVITED, invitation)
        try:
            return await self._start(guest, invitation, message_id)
        except Refusal:
            # If a player is busy because this invitation has just been accepted, say that.
            await self._open(invitation_id)
            raise

    @retrying
    async def decline(self, caller: Caller, invitation_id: int) -> Invitation:
        """The guest declines, or the host withdraws."""
        invitation = await self._open(invitation_id)
        if caller.user_id == invitation.host.user_id:
            return await store.close(self._db, invitation, InvitationState.WITHDRAWN)
        if caller.user_id == invitation.guest_id:
            now = self._clocks.now()
            return await store.close(self._db, invitation, InvitationState.DECLINED, now)
        cause = Cause.NOT_INVITED if invitation.guest_id else Cause.OPEN_TO_ANYONE
        raise Refusal(cause, invitation)

    @retrying
    async def rematch(
        self, caller: Caller, match: Match, as_duel: bool = False
    ) -> Invitation | Match | Duel:
        """Offer a friend a rematch or, if they have offered the same already, accept."""
        # It is read afresh, in case the friend has just been forgotten.
        friend_id = (await self._matches.get(match.id)).players[1 - own_side(match, caller)]
        if friend_id is None:
            raise Refusal(Cause.OPPONENT_GONE)
        offer = await self.open_from(replace(caller, user_id=friend_id))
        if offer and offer.rematch_of == match.id and offer.terms.is_duel == as_duel:
            return await self._start(caller, offer, offer.message_id)
        terms = same_terms(match, own_side(match, caller), swapped=True)
        if as_duel:
            terms = duel_terms(match.clock if match.duel_id else None)
        return await self._offer(caller, friend_id, terms, rematch_of=match.id)

    async def _open(self, invitation_id: int) -> Invitation:
        found = await store.by_id(self._db, invitation_id)
        invitation = found and await self._clocks.settle(found)
        if not (invitation and invitation.is_live):
            raise Refusal(Cause.INVITATION_CLOSED, invitation)
        return invitation

    async def _offer(
        self, host: Caller, guest_id: int | None, terms: Terms, rematch_of: int | None = None
    ) -> Invitation:
        await self._matches.check_free(host)
        earlier = await self.open_from(host)
        if earlier:
            raise Refusal(Cause.ALREADY_INVITING, earlier)
        now = self._clocks.now()
        declined = await store.last_declined(self._db, host.user_id, guest_id) if guest_id else 0
        if declined and now < declined + PEACE:
            raise Refusal(Cause.JUST_DECLINED, until=declined + PEACE)
        new = Invitation(0, host, guest_id, terms, rematch_of, now, now + INVITATION_LIFE)
        return await store.create(self._db, new)

    async def _start(
        self, guest: Caller, invitation: Invitation, message_id: int | None
    ) -> Match | Duel:
        host, terms = invitation.host, invitation.terms
        await self._matches.check_free(guest)
        try:
            await self._matches.check_free(host)
        except Refusal:
            raise Refusal(Cause.HOST_BUSY) from None
        if not terms.is_duel:
            dealt = self._matches.deal(host, terms, guest.user_id)
            return await store.accept(self._db, invitation, replace(dealt, message_id=message_id))
        duel = Duel(
            id=0,
            guild_id=host.guild_id,
            channel_id=host.channel_id,
            message_id=message_id,
            players=(host.user_id, guest.user_id),
            clock=terms.clock or DUEL_CLOCK,
            language=host.language,
            deadline=self._clocks.now() + START_WAIT,
        )
        return await store.accept(self._db, invitation, duel)
