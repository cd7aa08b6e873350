"""Translating sentences. Each one that a player reads goes through `_` or `ngettext`, whole.

A language is one `.po` file in bot/locales, compiled when it is first needed. The language being
spoken is a context variable, so overlapping interactions each keep their own.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

import polib

ENGLISH = "en"
LOCALES = files("bot") / "locales"

_spoken = ContextVar("language", default=ENGLISH)


@cache
def languages() -> frozenset[str]:
    """The codes of the languages that have a catalog, such as `de` and `pt_BR`."""
    names = (entry.name for entry in LOCALES.iterdir())
    return frozenset(name.removesuffix(".po") for name in names if name.endswith(".po"))


@cache
def catalog(language: str) -> NullTranslations:
    if language not in languages():
        return NullTranslations()
    source = polib.pofile((LOCALES / f"{language}.po").read_text("utf-8"))
    return GNUTranslations(BytesIO(source.to_binary()))


@cache
def language_for(locale: str) -> str:
    """The language for one of Discord's locales, such as `pt-BR` or `es-419`."""
    candidates = locale.replace("-", "_"), locale.partition("-")[0]
    return next((code for code in candidates if code in languages()), ENGLISH)


def current_language() -> str:
    return _spoken.get()


def speak(language: str) -> None:
    """Use a language for the rest of this task."""
    _spoken.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def _(sentence: str) -> str:
    return catalog(_spoken.get()).gettext(sentence)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalog(_spoken.get()).ngettext(singular, plural, count)


def N_(sentence: str) -> str:
    """Mark a sentence in a constant, so that it is put in the catalogs.

    Nobody's language is known at import, so it must be passed through `_` when it is shown.
    """
    return sentence
