"""An invitation, open or closed. An accepted one is replaced by its board."""

from discord import ButtonStyle

from bot.storage.models import First, Invitation, InvitationState
from bot.ui import words
from bot.ui.controls import Action, button, row
from bot.ui.language import _
from bot.ui.screen import GREEN, GREY, Screen, lines
from bot.ui.variants import presenter

WITHDRAWN = Screen(["Your invitation is withdrawn."])


def fate(invitation: Invitation) -> str:
    """What became of a closed invitation."""
    host = words.mention(invitation.host.user_id)
    match invitation.state:
        case InvitationState.DECLINED if invitation.guest_id:
            return f"{words.mention(invitation.guest_id)} declined the invitation from {host}."
        case InvitationState.LAPSED:
            return f"The invitation from {host} lapsed after an hour."
        case InvitationState.ACCEPTED:
            return f"The invitation from {host} has already been accepted."
        case InvitationState.STOPPED:
            return _("A moderator closed the invitation from {host}.").format(host=host)
        case InvitationState.CROSSED if invitation.guest_id:
            text = _("{host} and {guest} invited each other, and one game is enough.")
            return text.format(host=host, guest=words.mention(invitation.guest_id))
        case _:
            return f"The invitation from {host} was withdrawn."


def invitation_card(invitation: Invitation) -> Screen:
    if not invitation.is_open:
        return Screen([fate(invitation)], GREY)
    terms, host = invitation.terms, words.mention(invitation.host.user_id)
    guest = words.mention(invitation.guest_id) if invitation.guest_id else None
    look = presenter(terms.rules)
    game = "a rematch" if invitation.rematch_of else f"a game of {look.name()}"
    first = {
        First.ME: host,
        First.OPPONENT: guest or "whoever accepts",
        First.RANDOM: "a coin toss",
    }[terms.first]
    details = lines(
        f"Rule: {words.rules_of(terms.rules)}",
        f"Heaps: {words.span(terms.heaps) if terms.heaps else 'random'}",
        f"First move: {first}",
        f"Clock: {words.duration(terms.clock)} a move" if terms.clock else None,
        None if terms.hints else "Hints: off",
    )
    buttons = row(
        button("Accept", Action.ACCEPT, invitation.id, style=ButtonStyle.success),
        button("Decline", Action.DECLINE, invitation.id),
    )
    lapses = words.relative_time(invitation.deadline)
    footer = f"-# Lapses {lapses}. {host} can press Decline to withdraw it."
    return Screen(
        [
            f"**{host} invites {guest or 'anyone'} to {game}**",
            details,
            buttons,
            footer,
        ],
        GREEN,
        ping=invitation.guest_id,
    )
