"""The options that several commands share, as Discord lists them."""

from discord.app_commands import Choice

from bot.engine.rules import NAMES, Ending
from bot.ui.language import N_
from bot.ui.presenter import presenter_named
from bot.ui.words import duration

# Translators: the entry in a member's Apps menu: 32 characters at most.
MENU = N_("Challenge to Nim")
HEAPS = "The stones in each heap, like 3 4 5 (default: random)"
ENDING = "Whether the last stone wins or loses (default: it wins)"
TAKES = "Limit how many stones a move may take, like 1-3 or 1 3 4"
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
