"""Sharing an analysis that 1.0 posted. Its button carries only the rules, so its text is read."""

import re

import discord

from bot.engine.position import Position
from bot.engine.rules import Ending, Rules
from bot.ui.packing import takes_from_bits
from bot.ui.screen import BLUE, Screen


def opening_text(message: discord.Message) -> str:
    card = message.components[0]
    assert isinstance(card, discord.Container) and isinstance(card.children[0], discord.TextDisplay)
    return card.children[0].content


def positions_in(text: str, misere: int, takes_bits: int) -> list[Position]:
    """The positions that an analysis shows, given the arguments of its Share button."""
    rules = Rules(Ending.MISERE if misere else Ending.NORMAL, takes_from_bits(takes_bits))
    return [
        Position(tuple(map(int, span.split())), rules) for span in re.findall(r"`([\d ]+)`", text)
    ]


def shared_typed_game(text: str, misere: int = 0, takes_bits: int = 0) -> Screen:
    return Screen([text], BLUE, reveals=positions_in(text, misere, takes_bits))
