"""What a forked bot finds ready. It takes most of the time that a start does."""

import gc
from importlib import import_module

from bot.language import catalog, languages

import_module("bot.host.cli")
for language in languages():
    catalog(language)
gc.freeze()
