"""The commands, as Discord lists them in each language."""

import discord
from discord import app_commands

from bot.language import catalog, language_for

_Where = app_commands.TranslationContextLocation
_TRANSLATED = {
    _Where.group_description,
    _Where.command_description,
    _Where.parameter_description,
    _Where.choice_name,
}


class Translator(app_commands.Translator):
    """Translates descriptions, choices and the Apps menu's entry.

    The names of commands and options stay English, so that a teacher can tell a whole class what to
    type.
    """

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
