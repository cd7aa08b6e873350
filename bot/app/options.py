"""The options that several commands share, as Discord lists them."""

from discord import Interaction
from discord.app_commands import Choice

from bot.engine.reading.errors import NotationError
from bot.engine.reading.notation import parse_rules
from bot.engine.rules import NAMES, Ending
from bot.engine.take_rules import TakeRule
from bot.ui.language import N_
from bot.ui.language.vocabulary import rule_name
from bot.ui.presenter import presenter_named
from bot.ui.words import duration

# Translators: the entry in a member's Apps menu: 32 characters at most.
MENU = N_("Challenge to Nim")
HEAPS = "The stones in each heap, like 3 4 5 (default: random)"
ENDING = "Whether the last stone wins or loses (default: it wins)"
TAKES = "Limit how many stones a move may take, like 1-3, 1 3 4 or squares"
VARIANT = "Which game of the Nim family (default: Nim)"

VARIANTS = [Choice(name=presenter_named(name).name(), value=name) for name in NAMES]
ENDINGS = [
    Choice(name="normal: last stone wins", value=Ending.NORMAL.value),
    Choice(name="misere: last stone loses", value=Ending.MISERE.value),
]
CLOCKS = [
    Choice(name=duration(minutes * 60), value=minutes * 60)
    for minutes in (1, 2, 5, 15, 60, 6 * 60, 24 * 60)
]


async def suggest_takes(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Whatever is typed comes first if it will do, so that Enter does not pick something else."""
    try:
        own = [typed.strip()[:100]] if parse_rules(None, typed) else []
    except NotationError:
        own = []
    names = [rule_name(rule) for rule in TakeRule]
    start = typed.strip().lower()
    fitting = [
        name
        for rule, name in zip(TakeRule, names, strict=True)
        if start in f"{name.lower()} {rule}"
    ]
    offered = own + fitting if start and (own or fitting) else ["1-3", *names]
    return [Choice(name=name, value=name) for name in dict.fromkeys(offered)]
