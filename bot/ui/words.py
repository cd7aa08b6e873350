"""Phrases that several screens share."""

from collections.abc import Iterable, Sequence

from bot.nim.analysis import MOST_WINS
from bot.nim.move_forms import playable_heaps
from bot.nim.position import AnyMove, Position, letter
from bot.nim.rules import Rules
from bot.storage.models import Invitation, Match
from bot.ui.language import N_, _
from bot.ui.variants import presenter

ASSISTED = N_("asking marks you as assisted")
_MOST_NUMBERS = 40  # only a typed game that splits its rows again and again has more


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def sentence(text: str) -> str:
    """Capitalise the first letter and, unlike str.capitalize, leave the heaps' letters alone."""
    return text[:1].upper() + text[1:]


def literal(text: str) -> str:
    """Quote what someone typed, so that it cannot format, ping or overflow the message."""
    shown = text if len(text) <= 40 else text[:40] + "…"
    return f"`{shown.replace('`', '´')}`"


def mention(user_id: int) -> str:
    """Discord fills in the name, so none is stored or escaped. It pings only where allowed."""
    return f"<@{user_id}>"


def link(row: Match | Invitation) -> str:
    """The address of a board or an invitation, or nothing if it has not been posted."""
    place = row if isinstance(row, Match) else row.host
    where = f"{place.guild_id or '@me'}/{place.channel_id}/{row.message_id}"
    return f"https://discord.com/channels/{where}" if row.message_id else ""


def relative_time(moment: float) -> str:
    return f"<t:{int(moment)}:R>"


def duration(seconds: int) -> str:
    units = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
    return next(plural(seconds // size, unit) for unit, size in units if seconds % size == 0)


def spaced(heaps: Sequence[int]) -> str:
    """Heaps in the form that pastes into a command."""
    return " ".join(map(str, heaps[:_MOST_NUMBERS])) + " …" * (len(heaps) > _MOST_NUMBERS)


def span(heaps: Sequence[int]) -> str:
    return f"`{spaced(heaps)}`"


def letters(heaps: Iterable[int], conjunction: str = "and") -> str:
    return listing(map(letter, heaps), conjunction)


def move_list(moves: Sequence[AnyMove], conjunction: str = "or", most: int = 10) -> str:
    named = [f"**{move}**" for move in moves[:most]]
    if len(moves) >= MOST_WINS:
        named.append(_("hundreds more"))
    elif len(moves) > most:
        named.append(_("{count} more").format(count=len(moves) - most))
    return listing(named, conjunction)


def ending_of(rules: Rules) -> str:
    if presenter(rules).ends_with_last_stone(rules):
        return _("last stone loses") if rules.misere else _("last stone wins")
    return _("last move loses") if rules.misere else _("last move wins")


def amounts(counts: Sequence[int]) -> str:
    """`1 to 5`, or `1, 3 or 4`."""
    if counts[-1] - counts[0] + 1 == len(counts) > 2:
        return _("{least} to {most}").format(least=counts[0], most=counts[-1])
    return listing(counts, "or")


def rules_of(rules: Rules) -> str:
    return presenter(rules).rules_in_brief(rules, ending_of(rules))


def heap_suggestion(position: Position, heap: int) -> str:
    """A heap as an autocomplete lists it, in a form that `parse_heap` reads back."""
    return f"{letter(heap)} ({plural(position.heaps[heap], 'stone')})"


def heap_choices(position: Position) -> str:
    return listing((f"{letter(h)} ({position.heaps[h]})" for h in playable_heaps(position)), "or")


def names(match: Match, viewer_id: int | None = None) -> tuple[str, str]:
    """What to call each side, in a message that is private to `viewer_id` or else public."""

    def name(user_id: int | None) -> str:
        if user_id is None:
            return "the bot" if match.level else "a former player"
        return "you" if user_id == viewer_id else mention(user_id)

    return name(match.players[0]), name(match.players[1])
