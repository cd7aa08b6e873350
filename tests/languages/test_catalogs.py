"""Each catalog is complete, keeps its placeholders, and fits Discord."""

import ast
import re
from string import Formatter

import polib
import pytest

from bot.engine.reading.notation import parse_rules, parse_start
from bot.engine.rules import NAMES
from bot.language import LOCALES, language_for, languages, speaking
from bot.locales.template import template
from bot.ui.presenter import presenter
from bot.ui.vocabulary import TYPED_WORDS, learn_typed_words
from bot.ui.words import spoken
from tests.examples import parse_game
from tests.languages.tour import STARTS

each_language = pytest.mark.parametrize("language", sorted(languages()))


@pytest.fixture(scope="module")
def sentences():
    return {(entry.msgid, entry.msgid_plural) for entry in template()}


def entries(language):
    return polib.pofile(str(LOCALES / f"{language}.po"))


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def markup(text):
    """What must survive translation: commands, options, positions, and Markdown's marks."""
    spans = re.findall(r"`(/nim [a-z]+|[a-z]+:[^`]*|[\d ]+)`", text)
    return sorted(spans), text.count("**"), text.count("||"), re.findall(r"^(?:-#|###|-) ", text)


@pytest.mark.parametrize(
    ("locale", "language"),
    [
        ("es-419", "es"),
        ("es-ES", "es"),
        ("pt-BR", "pt_BR"),
        ("fr", "fr"),
        ("de", "de"),
        ("ru", "ru"),
        ("en-GB", "en"),
        ("ja", "en"),
    ],
)
def test_a_locale_finds_its_language(locale, language):
    assert language_for(locale) == language


@each_language
def test_no_entry_is_missing_stale_or_fuzzy(language, sentences):
    """`make catalogs` adds and removes entries, to be translated."""
    po = entries(language)
    assert {(entry.msgid, entry.msgid_plural) for entry in po} == sentences
    assert [entry.msgid for entry in po if not entry.translated()] == []


@each_language
def test_placeholders_and_markup_are_kept(language):
    po, wrong = entries(language), []
    forms = int(re.search(r"nplurals=(\d)", po.metadata["Plural-Forms"])[1])
    for entry in po:
        english = entry.msgid_plural or entry.msgid
        texts = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert len(texts) == (forms if entry.msgid_plural else 1), entry.msgid
        expected = placeholders(english), markup(english)
        wrong += [text for text in texts if (placeholders(text), markup(text)) != expected]
    assert wrong == []


@each_language
def test_a_move_pastes_back_as_it_is_printed(language):
    learn_typed_words()
    po, joining = entries(language), ("AND", "OR", "TO", "IN")
    typed = [
        po.find(english).msgstr for kind, english in TYPED_WORDS.items() if kind not in joining
    ]
    assert not [word for word in "|".join(typed).split("|") if re.fullmatch("[a-zA-Z]?", word)]
    for name in NAMES:
        start = parse_start(STARTS[name][0], parse_rules(None, None, name))
        with speaking(language):
            look = presenter(start.rules)
            for move in start.moves():
                assert parse_game(start, spoken(move)).moves == (move,)
            for value, label in look.suggestions(start).items():  # a phone may send the label
                moves = (start.variant.move_taking(start, 1, text) for text in (value, label))
                assert len(set(moves)) == 1


async def test_the_commands_are_translated_and_fit_in_every_language(club):
    tree = club.env.bot.tree
    group, menu = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    names = menu["name_localizations"].values()
    assert len(names) >= len(languages()) and max(map(len, names)) <= 32
    size, entries = 0, [group]
    for entry in entries:
        entries += [*entry.get("options", ()), *entry.get("choices", ())]
        field = "description" if "description" in entry else "name"
        texts = [entry[field], *entry.get(f"{field}_localizations", {}).values()]
        assert max(map(len, texts)) <= 100, texts
        if field == "description":  # names stay English, so that a command can be told to anyone
            assert len(texts) > len(languages()) and not entry.get("name_localizations")
        size += max(map(len, texts)) + len(str(entry.get("value", entry["name"])))
    assert size <= 8000


def test_extraction_misses_no_sentence(sentences):
    """Babel can overlook one inside an f-string."""
    marked = {
        call.args[0].value
        for path in LOCALES.parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "N_", "ngettext")
        if isinstance(call.args[0], ast.Constant)
    }
    assert marked - {singular for singular, _plural in sentences} == set()
