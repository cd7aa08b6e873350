"""Update every catalog to hold exactly the sentences in the source, keeping their translations.

To start a new catalog, name its language: `python -m bot.locales it`.
"""

import re
import sys
from pathlib import Path

import polib
from babel.messages.plurals import get_plural

from bot.locales.template import template

FOLDER = Path(__file__).parent


def _blank(language: str) -> polib.POFile:
    catalog = polib.POFile(wrapwidth=0)
    catalog.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": get_plural(language).plural_forms,
    }
    return catalog


def _update(path: Path, source: polib.POFile) -> None:
    old = polib.pofile(str(path), wrapwidth=0) if path.exists() else _blank(path.stem)
    new, known = _blank(path.stem), {entry.msgid: entry for entry in old}
    new.header, new.metadata = old.header, old.metadata
    forms = range(int(re.findall(r"nplurals=(\d+)", old.metadata["Plural-Forms"])[0]))
    for wanted in source:
        entry = known.get(wanted.msgid)
        if not entry or entry.msgid_plural != wanted.msgid_plural:
            entry = polib.POEntry(msgid=wanted.msgid, msgid_plural=wanted.msgid_plural)
            entry.msgstr_plural = dict.fromkeys(forms, "") if wanted.msgid_plural else {}
        entry.occurrences, entry.comment = wanted.occurrences, wanted.comment
        new.append(entry)
    new.save(str(path))
    print(f"{path.name}: {len(new) - len(new.translated_entries())} of {len(new)} to translate")


if __name__ == "__main__":
    sentences = template()
    for file in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in sys.argv[1:])}):
        _update(file, sentences)
