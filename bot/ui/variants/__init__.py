"""How each game looks and is spoken of. Each one's module is named after its rules."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from bot.nim.rules import Rules

if TYPE_CHECKING:
    from bot.ui.variants.base import Presenter


@cache
def presenter_named(name: str) -> "Presenter":
    found: Presenter = import_module(f"{__name__}.{name}").PRESENTER
    return found


def presenter(rules: Rules) -> "Presenter":
    return presenter_named(rules.variant)
