"""The games. Each name has its rules in a module here, and its presentation in bot.ui.variants."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.nim.variants.base import Variant

NAMES = ("nim", "kayles", "coins", "wythoff")  # only ever append: posted controls go by index
DEFAULT = NAMES[0]


@cache
def variant_named(name: str) -> "Variant":
    variant: Variant = import_module(f"{__name__}.{name}").VARIANT
    return variant
