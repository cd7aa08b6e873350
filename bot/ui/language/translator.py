"""Languages beyond the messages: the commands as Discord lists them, and the words people type."""

import discord
from discord import app_commands

from bot.engine.tokens import learn_words
from bot.ui.language import N_, catalog, language_for, languages

_Where = app_commands.TranslationContextLocation
_TRANSLATED = {
    _Where.group_description,
    _Where.command_description,
    _Where.parameter_description,
    _Where.choice_name,
}

# Translators: each of these is not shown, but typed. List the words that your language uses for
# it in moves and heaps, in every form, with | between. No word may be a single Latin letter.
TYPED_WORDS = {
    "FROM": N_("from|off|out of"),
    "TO": N_("to|through"),
    "BOTH": N_("both|each"),
    "TAKE": N_("take|remove|knock down|slide"),
    "HEAP": N_("heap|pile|row"),
    "STONES": N_("stone|stones|pin|pins|coin|coins"),
    "SQUARE": N_("square|space"),
    "AND": N_("and|then"),
    "OR": N_("or|or else"),
    "UP_TO": N_("up to|at most"),
}


class Translator(app_commands.Translator):
    """The names of commands and options stay English, so that a class shares one set."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        text = catalog(language_for(locale.value)).gettext(string.message)
        is_shown = context.location in _TRANSLATED or isinstance(
            context.data, app_commands.ContextMenu
        )
        return text if is_shown and text != string.message else None


def learn_typed_words() -> None:
    """Have moves be read as any language prints them."""
    for language in sorted(languages()):
        for kind, english in TYPED_WORDS.items():
            if (words := catalog(language).gettext(english)) != english:
                learn_words(kind, words.split("|"))
