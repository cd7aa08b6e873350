"""Finding every sentence to translate. This needs Babel, which the `dev` extra installs."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir
from discord import app_commands

from bot.app.client import EXTENSIONS

_PACKAGE = Path(__file__).parents[1]
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}
_IN_A_COMMAND = "Discord lists this with a command: 100 characters at most, and keep it short."


def _in_source() -> Iterator[polib.POEntry]:
    """Yield the sentences that are marked with `_`, `N_` or `ngettext`."""
    found = extract_from_dir(_PACKAGE, keywords=_KEYWORDS, comment_tags=["Translators:"])
    for file, _line, text, comments, _context in found:
        singular, plural = (text, "") if isinstance(text, str) else text[:2]
        where = [(Path("bot", file).as_posix(), "")]
        yield polib.POEntry(
            msgid=singular, msgid_plural=plural, occurrences=where, comment=" ".join(comments)
        )


def _in_commands() -> Iterator[polib.POEntry]:
    """Yield the texts of the commands, their options and their choices, which are not marked."""
    for name in EXTENSIONS:
        cog = import_module(f"cogs.{name}").setup.__self__
        for command in vars(cog).values():
            if isinstance(command, app_commands.Command):
                texts = [command.description]
                for option in command.parameters:
                    texts += [option.description, *(choice.name for choice in option.choices)]
                where = [(f"cogs/{name}.py", "")]
                for text in texts:
                    yield polib.POEntry(msgid=text, occurrences=where, comment=_IN_A_COMMAND)


def template() -> polib.POFile:
    entries: dict[str, polib.POEntry] = {}
    for entry in (*_in_source(), *_in_commands()):
        first = entries.setdefault(entry.msgid, entry)
        first.occurrences = list(dict.fromkeys([*first.occurrences, *entry.occurrences]))
    found = polib.POFile()
    found.extend(entries.values())
    return found
