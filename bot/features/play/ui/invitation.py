"""An invitation, open or closed. An accepted one is replaced by its board."""

from discord import ButtonStyle

from bot.engine.position import Position
from bot.language import N_, _
from bot.storage.models import First, Invitation, InvitationState, Terms
from bot.ui import words
from bot.ui.controls import Action, button, row
from bot.ui.presenter import presenter
from bot.ui.screen import GREEN, GREY, Screen, lines

WITHDRAWN = N_("Your invitation is withdrawn.")


def fate(invitation: Invitation) -> str:
    """What became of a closed invitation."""
    host = words.mention(invitation.host.user_id)
    match invitation.state:
        case InvitationState.DECLINED if invitation.guest_id:
            text = _("{guest} declined the invitation from {host}.")
            return text.format(host=host, guest=words.mention(invitation.guest_id))
        case InvitationState.LAPSED:
            return _("The invitation from {host} lapsed after an hour.").format(host=host)
        case InvitationState.ACCEPTED:
            return _("The invitation from {host} has already been accepted.").format(host=host)
        case InvitationState.STOPPED:
            return _("A moderator closed the invitation from {host}.").format(host=host)
        case InvitationState.CROSSED if invitation.guest_id:
            text = _(
                "{host} and {guest} invited each other, and the other invitation was accepted."
            )
            return text.format(host=host, guest=words.mention(invitation.guest_id))
        case _:
            return _("The invitation from {host} was withdrawn.").format(host=host)


def _headline(invitation: Invitation, host: str, guest: str | None) -> str:
    if invitation.terms.is_duel and guest:
        text = _("**⚔️ {host} challenges {guest} to a duel**")
    elif invitation.terms.is_duel:
        text = _("**⚔️ {host} challenges anyone to a duel**")
    elif invitation.rematch_of:
        text = _("**{host} invites {guest} to a rematch**")
    elif guest:
        text = _("**{host} invites {guest} to a game of {game}**")
    else:
        text = _("**{host} invites anyone to a game of {game}**")
    return text.format(host=host, guest=guest, game=presenter(invitation.terms.rules).name())


def start_line(terms: Terms) -> str | None:
    """Name the starting position, or return None if it is drawn at random."""
    start = terms.heaps and presenter(terms.rules).numbers(Position(terms.heaps, terms.rules))
    return _("Starting position: {start}").format(start=start) if start else None


def _details(terms: Terms, host: str, guest: str) -> str:
    clock = None
    if terms.clock:
        clock = _("Clock: {duration} a move").format(duration=words.duration(terms.clock))
    if terms.is_duel:
        return lines(
            _("A round is two games of Nim. You each choose who goes first in one."),
            _("Win both to win the duel. If you win one each, a harder round follows."),
            clock,
        )
    chooses = _("{player} chooses, after seeing the start")
    first = {
        First.ME: host,
        First.OPPONENT: guest,
        First.CHOOSE: chooses.format(player=guest),
        First.I_CHOOSE: chooses.format(player=host),
        First.RANDOM: _("a coin toss"),
    }[terms.first]
    return lines(
        _("Rule: {rule}").format(rule=words.rules_of(terms.rules)),
        start_line(terms) or _("Starting position: random"),
        _("First move: {who}").format(who=first),
        clock,
        None if terms.hints else _("Hints: off"),
    )


def invitation_card(invitation: Invitation) -> Screen:
    if not invitation.is_live:
        return Screen([fate(invitation)], GREY)
    host = words.mention(invitation.host.user_id)
    guest = words.mention(invitation.guest_id) if invitation.guest_id else None
    details = _details(invitation.terms, host, guest or _("whoever accepts"))
    buttons = row(
        button(_("Accept"), Action.ACCEPT, invitation, style=ButtonStyle.success),
        button(_("Decline") if guest else _("Withdraw"), Action.DECLINE, invitation),
    )
    footer = (
        _("-# Expires {when}. {host} can press Decline to withdraw it.")
        if guest
        else _("-# Expires {when}.")
    ).format(when=words.relative_time(invitation.deadline), host=host)
    parts = [_headline(invitation, host, guest), details, buttons, footer]
    return Screen(parts, GREEN, ping=invitation.guest_id)
