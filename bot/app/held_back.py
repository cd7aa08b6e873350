"""Why the spoiler gate said no: what is at stake, where it is, and when that ends."""

from bot.policy.refusals import Cause, Stake
from bot.storage.models import Match, Puzzle
from bot.ui import words
from bot.ui.language import _
from bot.ui.screen import Screen, lines


def _sentence(stake: Stake, cause: Cause) -> str:
    row = stake.row
    if stake.is_own:
        return _(
            "That would give away your game {number}, which is played without hints. Ask again "
            "when it is over."
        )
    if isinstance(row, Match):
        return _(
            "That would give away game {number} here, which is played without hints. Ask again "
            "when it is over or, if nobody moves, {when}."
        )
    if row.is_sealed:
        return _(
            "That would give away a sealed puzzle here. Ask again when it is revealed, or {when} "
            "at the latest."
        )
    if cause is Cause.ANSWER_FIRST:
        return _(
            "That would give away the daily puzzle. Answer it first, or ask again when it closes, "
            "{when}."
        )
    if row.day:
        return _("That would spoil the daily puzzle for others. Try again when it closes, {when}.")
    return _("That would spoil a puzzle that is still open here. Try again {when}.")


def _link(stake: Stake) -> str | None:
    row = stake.row
    if isinstance(row, Puzzle):
        address = stake.card and words.address(row.guild_id, *stake.card)
        return _("[Go to the puzzle]({link})").format(link=address) if address else None
    return _("[Go to the game]({link})").format(link=words.link(row)) if row.message_id else None


def held_back(stake: Stake, cause: Cause) -> Screen:
    when = words.relative_time(stake.until or 0)
    return Screen(
        [lines(_sentence(stake, cause).format(number=stake.row.id, when=when), _link(stake))]
    )
