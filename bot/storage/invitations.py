"""Invitations. A closed one is kept, so that a late click can be told what became of it."""

from dataclasses import replace
from typing import Any

from bot.storage import duels, matches, posts, stamps
from bot.storage.columns import (
    columns_of,
    read_terms,
    terms_columns,
    value_of,
)
from bot.storage.database import Database, Row
from bot.storage.models import Caller, Duel, First, Invitation, InvitationState, Kind, Match

_SELECT = """
    SELECT *, (SELECT id FROM games WHERE accepts = invitations.id) AS game_id,
              (SELECT id FROM duels WHERE accepts = invitations.id) AS duel_id
    FROM invitations
"""
_CLOSE = "UPDATE invitations SET state = ?, declined = ? WHERE id = ?"
_CLOSE_CROSSED = """
    UPDATE invitations SET state = 'crossed'
    WHERE state = 'open' AND channel_id = ? AND host_id = ? AND guest_id = ?
"""


def _invitation(row: Row) -> Invitation:
    host = Caller(row["host_id"], row["channel_id"], row["guild_id"] or None, row["language"])
    terms = replace(read_terms(row), first=First(row["first"]), is_duel=bool(row["is_duel"]))
    return value_of(Invitation, row, host=host, terms=terms, state=InvitationState(row["state"]))


async def _all(db: Database, where: str, *parameters: Any) -> list[Invitation]:
    rows = await db.read(f"{_SELECT} WHERE {where}", *parameters)
    return [_invitation(row) for row in rows]


async def by_id(db: Database, invitation_id: int) -> Invitation | None:
    return next(iter(await _all(db, "id = ?", invitation_id)), None)


async def open_from(db: Database, host_id: int, channel_id: int) -> Invitation | None:
    found = await _all(db, "state = 'open' AND host_id = ? AND channel_id = ?", host_id, channel_id)
    return next(iter(found), None)


async def overdue(db: Database, now: float, limit: int) -> list[Invitation]:
    return await _all(db, "state = 'open' AND deadline <= ? ORDER BY deadline LIMIT ?", now, limit)


async def create(db: Database, invitation: Invitation) -> Invitation:
    """Store a new invitation, whose id is 0 until now. Raises Conflict if its host is busy."""
    host, terms = invitation.host, invitation.terms
    columns = terms_columns(terms) | columns_of(terms, "first is_duel")
    columns |= columns_of(invitation, "guest_id rematch_of language created deadline")
    # The server's column cannot be NULL, so a DM is 0.
    columns |= {
        "guild_id": host.guild_id or 0,
        "channel_id": host.channel_id,
        "host_id": host.user_id,
    }
    [row] = await db.write(stamps.inserting(Kind.INVITATION, columns))
    return replace(invitation, id=row["id"], stamp=row["stamp"])


async def accept(db: Database, invitation: Invitation, begun: Match | Duel) -> Match | Duel:
    """Store the game or duel that it begins, and queue a ping for the host.

    Raises Conflict if the invitation is closed or erased, or if a player is busy.
    """
    host_id = invitation.host.user_id
    guest_id = begun.players[1 - begun.players.index(host_id)]
    also = (
        (_CLOSE, (InvitationState.ACCEPTED, None, invitation.id)),
        (_CLOSE_CROSSED, (begun.channel_id, guest_id, host_id)),
    )
    if isinstance(begun, Duel):
        pings = duels.pinging(begun, [host_id])
        return await duels.create(db, begun, *also, *pings, accepts=invitation.id)
    pings = matches.pinging(begun, [host_id])
    return await matches.create(db, begun, *also, *pings, accepts=invitation.id)


async def close(
    db: Database, invitation: Invitation, state: InvitationState, declined: float | None = None
) -> Invitation:
    """Close it, and tell its host if a moderator did so. Raises Conflict if it is not open."""
    told = [posts.pinging(invitation.subject, 0)] if state is InvitationState.STOPPED else []
    await db.write((_CLOSE, (state, declined, invitation.id)), *told)
    return replace(invitation, state=state)


async def last_declined(db: Database, host_id: int, guest_id: int) -> float:
    """When this guest last declined this host in any channel, or 0 if they never have."""
    sql = """
        SELECT coalesce(max(declined), 0) FROM invitations
        WHERE host_id = ? AND guest_id = ? AND declined IS NOT NULL
    """
    [(when,)] = await db.read(sql, host_id, guest_id)
    return float(when)
