"""Why the spoiler gate said no: what is at stake, where it is, and when that ends."""

from bot.language import _
from bot.policy.refusals import Cause, HeldBack
from bot.storage.stakes import Stake
from bot.ui import words
from bot.ui.controls import Action, button, row
from bot.ui.screen import Screen, lines, sentences
from bot.ui.spans import span


def held_back(refusal: HeldBack) -> Screen:
    stake, address = refusal.by, refusal.address
    is_game = stake.kind == "game"
    label = _("[Go to the game]({link})") if is_game else _("[Go to the puzzle]({link})")
    link = label.format(link=words.address(*address)) if address else None
    if refusal.cause is Cause.PLAYING_WITHOUT_HINTS:
        text = _(
            "You are playing game {number} without hints, so this waits until that game is over."
        )
        # A revision only tells whether a pressed board is out of date, so any will do here.
        resign = button(_("Resign"), Action.ASK_RESIGN, stake, 0)
        why = _("-# Any position could be yours in disguise. Lessons and the daily still work.")
        return Screen([lines(text.format(number=stake.id), link, why), row(resign)])
    when = words.relative_time(stake.ends or 0)
    text = _what_is_at_stake(stake, refusal.cause).format(number=stake.id, when=when)
    is_opening = refusal.cause is Cause.OPENING_WOULD_SPOIL
    way_round = _("You can play me from there now if you move first.") if is_opening else None
    why = _("-# It stands at {heaps}. What is one move on from there can give it away too.")
    why = why.format(heaps=span(stake.position.heaps))
    return Screen([lines(sentences(text, way_round), link, why)])


def _what_is_at_stake(stake: Stake, cause: Cause) -> str:
    match stake.kind:
        case "game":
            return _(
                "That would give away game {number} here, which is played without hints. Try again "
                "when it has moved on, or is over."
            )
        case "sealed":
            return _(
                "That would give away a sealed puzzle here. Ask again when it is revealed, or "
                "{when} at the latest."
            )
        case "daily" if cause is Cause.PUZZLE_OPEN:
            return _(
                "That would give away the daily puzzle. Answer it first, or ask again when it "
                "closes, {when}."
            )
        case "daily":
            return _(
                "That would spoil the daily puzzle for others. Try again when it closes, {when}."
            )
        case "set":
            return _("That would spoil a puzzle that is still open here. Try again {when}.")
