"""Phrases that several screens share."""

import re
from collections.abc import Iterable, Sequence

from bot.engine.analysis import MOST_WINS
from bot.engine.levels import Level
from bot.engine.position import AnyMove, letter
from bot.engine.rules import Rules
from bot.engine.skills import Skill
from bot.language import N_, _, ngettext
from bot.storage.models import Duel, Invitation, Match
from bot.ui.presenter import presenter, presenter_named, presenter_of_moves

_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
# Other invisible characters stay, because emoji and several scripts are joined with them.
_DIRECTION_MARKS = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")

ASSISTED = N_("hints mark your game as assisted")


LEVELS = {
    Level.EASY: N_("the easy bot"),
    Level.MEDIUM: N_("the medium bot"),
    Level.HARD: N_("the hard bot"),
    Level.PERFECT: N_("the perfect bot"),
}


SKILLS = {
    Skill.LAST_HEAP: N_("Last heap"),
    Skill.EQUAL_PAIRS: N_("Equal pairs"),
    Skill.SMALL_HEAPS: N_("Small heaps"),
    Skill.BIG_HEAPS: N_("Big heaps"),
    Skill.WHO_STARTS: N_("Who starts"),
    Skill.MISERE: N_("Misère"),
    Skill.LIMITED_TAKES: N_("Limited takes"),
}


class You(str):
    """The word "you" in place of a name. Its type lets a sentence say "you take", not "takes"."""


def skill_name(skill: Skill) -> str:
    return _(SKILLS[skill]) if skill in SKILLS else presenter_named(skill).name()


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, items)
    joined = _("{others} or {last}") if conjunction == "or" else _("{others} and {last}")
    return joined.format(others=", ".join(others), last=last) if others else last


def sentence(text: str) -> str:
    """Capitalise the first letter and, unlike str.capitalize, leave the heaps' letters alone."""
    return text[:1].upper() + text[1:]


def one_line(text: str) -> str:
    """Remove from someone's text or name whatever would break the line or reverse its words."""
    plain = _BREAKS.sub(" ", _DIRECTION_MARKS.sub("", text))
    return plain if plain.strip() else "…"  # Discord refuses an empty label.


def literal(text: str) -> str:
    """Quote what someone typed, so that it cannot format, ping or overflow the message."""
    text = one_line(text)
    shown = text if len(text) <= 40 else text[:40] + "…"
    return f"`{shown.replace('`', '´')}`"


def mention(user_id: int) -> str:
    """Name someone. Discord fills in the name, so the bot never has to store or escape one.

    This pings nobody, unless the message's `allowed_mentions` names them.
    """
    return f"<@{user_id}>"


def link(row: Match | Duel | Invitation) -> str:
    """The address of a board or an invitation, or nothing if it has not been posted."""
    place = row.host if isinstance(row, Invitation) else row
    return address(place.guild_id, place.channel_id, row.message_id) if row.message_id else ""


def address(guild_id: int | None, channel_id: int, message_id: int) -> str:
    return f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}/{message_id}"


def relative_time(moment: float) -> str:
    return f"<t:{int(moment)}:R>"


def duration(seconds: int) -> str:
    """A length of time, in the largest unit of which it is a whole number."""
    days, hours, minutes = seconds // 86_400, seconds // 3600, seconds // 60
    if not seconds % 86_400:
        return ngettext("{n} day", "{n} days", days).format(n=days)
    if not seconds % 3600:
        return ngettext("{n} hour", "{n} hours", hours).format(n=hours)
    if not seconds % 60:
        return ngettext("{n} minute", "{n} minutes", minutes).format(n=minutes)
    return ngettext("{n} second", "{n} seconds", seconds).format(n=seconds)


def letters(heaps: Iterable[int], conjunction: str = "and") -> str:
    return listing(map(letter, heaps), conjunction)


def spoken(move: AnyMove) -> str:
    """A move of any game in the reader's language, as it can be typed back in."""
    return presenter_of_moves(type(move)).spoken(move)


def move_list(moves: Sequence[AnyMove], conjunction: str = "or", most: int = 10) -> str:
    named = [f"**{spoken(move)}**" for move in moves[:most]]
    rest = len(moves) - most
    if len(moves) >= MOST_WINS:
        named.append(_("hundreds more"))
    elif rest > 0:
        others = ngettext("{count} other move", "{count} other moves", rest)
        named.append(others.format(count=rest))
    return listing(named, conjunction)


def ending_of(rules: Rules) -> str:
    if presenter(rules).ends_with_last_stone(rules):
        return _("last stone loses") if rules.misere else _("last stone wins")
    return _("last move loses") if rules.misere else _("last move wins")


def amounts(counts: Sequence[int], most: int = 25) -> str:
    """Write amounts as `1 to 5` or `1, 3 or 4`. A list longer than `most` loses its middle."""
    if counts[-1] - counts[0] + 1 == len(counts) > 2:
        return _("{least} to {most}").format(least=counts[0], most=counts[-1])
    return listing(counts if len(counts) <= most else [*counts[:4], "…", counts[-1]], "or")


def rules_of(rules: Rules) -> str:
    return presenter(rules).rules_in_brief(rules, ending_of(rules))


def sides() -> tuple[str, str]:
    return _("the first player"), _("the second player")


def names(match: Match, viewer_id: int | None = None) -> tuple[str, str]:
    """What to call each side. A private message passes `viewer_id`, who is then called "you"."""

    def name(user_id: int | None) -> str:
        if user_id is None:
            return _("the bot") if match.level else _("a former player")
        return You(_("you")) if user_id == viewer_id else mention(user_id)

    return name(match.players[0]), name(match.players[1])
