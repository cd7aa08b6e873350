"""Inviting a friend, or anyone. An invitation ties up nobody until it is accepted."""

from contextlib import suppress
from dataclasses import replace

from bot.services.clocks import INVITATION_LIFE, Clocks
from bot.services.matches import PATIENCE, Matches, Update, rematch_terms
from bot.services.refusals import Refusal, Why
from bot.storage import invitations as store
from bot.storage import matches as match_store
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import Caller, Invitation, InvitationState, Match, Terms


class Invitations:
    """A write that loses a race goes round again, so that the checks can say what happened."""

    def __init__(self, db: Database, clocks: Clocks, matches: Matches) -> None:
        self._db = db
        self._clocks = clocks
        self._matches = matches

    async def get(self, invitation_id: int) -> Invitation:
        if not (invitation := await store.by_id(self._db, invitation_id)):
            raise Refusal(Why.INVITATION_CLOSED)
        return await self._clocks.settle_invitation(invitation)

    async def open_from(self, host: Caller) -> Invitation | None:
        found = await store.open_from(self._db, host.user_id, host.channel_id)
        invitation = found and await self._clocks.settle_invitation(found)
        return invitation if invitation and invitation.is_open else None

    async def invite(
        self, host: Caller, guest_id: int | None, terms: Terms, *, is_rematch: bool = False
    ) -> Invitation:
        if host.guild_id is None:
            raise Refusal(Why.CHALLENGE_IN_DM)
        if guest_id == host.user_id:
            raise Refusal(Why.CHALLENGE_SELF)
        while True:
            await self._matches.check_free(host)
            if earlier := await self.open_from(host):
                raise Refusal(Why.ALREADY_INVITING, invitation=earlier)
            now = self._clocks.now()
            new = Invitation(0, host, guest_id, terms, is_rematch, now, now + INVITATION_LIFE)
            with suppress(Conflict):
                return await store.create(self._db, new)

    async def accept(self, guest: Caller, invitation_id: int, message_id: int | None) -> Update:
        """Start the game. `message_id` is the pressed invitation, which becomes its board."""
        while True:
            invitation = await self._open(invitation_id)
            host = invitation.host
            if guest.user_id == host.user_id:
                raise Refusal(Why.OWN_INVITATION, invitation=invitation)
            if invitation.guest_id not in (None, guest.user_id):
                raise Refusal(Why.NOT_INVITED, invitation=invitation)
            try:
                await self._matches.check_free(guest)
                await self._matches.check_free(host, Why.HOST_BUSY)
            except Refusal:
                await self._open(invitation_id)  # the game in the way may be this very one
                raise
            match = self._matches.deal(host, invitation.terms, guest.user_id)
            with suppress(Conflict):
                match = await match_store.create(
                    self._db, replace(match, message_id=message_id), store.acceptance(invitation.id)
                )
                waited = self._clocks.now() - invitation.created >= PATIENCE
                # A running clock must not catch out a host who has just looked away.
                on_the_clock = match.clock and match.players[0] == host.user_id
                return Update(match, host.user_id if waited or on_the_clock else None)

    async def decline(self, caller: Caller, invitation_id: int) -> Invitation:
        """The guest declines, or the host withdraws."""
        while True:
            invitation = await self._open(invitation_id)
            if caller.user_id == invitation.host.user_id:
                state = InvitationState.WITHDRAWN
            elif caller.user_id == invitation.guest_id:
                state = InvitationState.DECLINED
            else:
                raise Refusal(Why.NOT_INVITED, invitation=invitation)
            with suppress(Conflict):
                return await store.close(self._db, invitation, state)

    async def rematch(self, caller: Caller, match: Match) -> Invitation | Update:
        """Offer a friend a rematch or, if they have offered one already, accept it."""
        terms = rematch_terms(match, caller)
        friend_id = match.players[match.players[0] == caller.user_id]
        if friend_id is None:
            raise Refusal(Why.OPPONENT_GONE)
        offer = await self.open_from(replace(caller, user_id=friend_id))
        if not (offer and offer.is_rematch and offer.guest_id == caller.user_id):
            return await self.invite(caller, friend_id, terms, is_rematch=True)
        return await self.accept(caller, offer.id, offer.message_id)

    async def remember_message(self, invitation: Invitation, message_id: int) -> None:
        await store.set_message(self._db, invitation.id, message_id)

    async def _open(self, invitation_id: int) -> Invitation:
        invitation = await self.get(invitation_id)
        if not invitation.is_open:
            match = await self._matches.get(invitation.game_id) if invitation.game_id else None
            raise Refusal(Why.INVITATION_CLOSED, match, invitation)
        return invitation
