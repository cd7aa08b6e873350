"""The options that several commands share, as Discord lists them."""

from typing import TypeVar

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.engine.reading.errors import NotationError
from bot.engine.reading.notation import parse_rules
from bot.engine.rules import NAMES, Ending
from bot.engine.take_rules import TakeRule
from bot.language import N_, _
from bot.ui.presenter import presenter_named
from bot.ui.vocabulary import rule_name
from bot.ui.words import duration

_Callback = TypeVar("_Callback")

# Translators: the entry in a member's Apps menu: 32 characters at most.
MENU = N_("Challenge to Nim")
HEAPS = "The stones in each heap, like 3 4 5 (default: random)"

_LONGEST_CHOICE = 100  # Discord refuses a longer one.
_KNOWN_TAKES_ONLY = ("analyze", "table")  # These commands have no use for `mixed`.

_VARIANTS = [Choice(name=presenter_named(name).name(), value=name) for name in NAMES]
_ENDINGS = [
    Choice(name="normal: last stone wins", value=Ending.NORMAL.value),
    Choice(name="misere: last stone loses", value=Ending.MISERE.value),
]
CLOCKS = [
    Choice(name=duration(seconds), value=seconds)
    for seconds in (30, 60, 2 * 60, 5 * 60, 15 * 60, 3600, 6 * 3600, 24 * 3600)
]


def _reads_as_takes(text: str) -> bool:
    try:
        parse_rules(None, text)
    except NotationError:
        return False
    return True


async def _suggest_takes(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest the names of takes that fit what is typed so far.

    Enter picks the first suggestion. So text that is valid takes, or that fits no name, is offered
    back unchanged. A typing mistake then gets an error, and not a different game.
    """
    typed = typed.strip()
    length = len(typed.encode("utf-16-le")) // 2  # Discord may count an emoji as two.
    if length > _LONGEST_CHOICE:
        return []
    names = {rule.value: rule_name(rule) for rule in TakeRule}
    if interaction.command and interaction.command.name not in _KNOWN_TAKES_ONLY:
        names["mixed"] = _("mixed")
    fitting = [
        name for english, name in names.items() if typed.lower() in f"{name} {english}".lower()
    ]
    is_own = _reads_as_takes(typed) or not fitting
    offered = [typed] * is_own + fitting if typed else ["1-3", *fitting]
    return [Choice(name=name, value=name) for name in dict.fromkeys(offered)]


def of_rules(callback: _Callback) -> _Callback:
    """Describe a command's options `ending`, `takes` and `variant`, and offer their choices."""
    app_commands.describe(
        ending="Whether the last stone wins or loses (default: it wins)",
        takes="Limit how many stones a move may take, like 1-3, 1 3 4 or squares",
        variant="Which game of the Nim family (default: Nim)",
    )(callback)
    app_commands.autocomplete(takes=_suggest_takes)(callback)
    return app_commands.choices(ending=_ENDINGS, variant=_VARIANTS)(callback)
