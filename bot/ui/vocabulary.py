"""The words that people type, in every language, and those that the bot prints around a move."""

import re

from bot.engine.reading.words import learn_ordinals, learn_takes_names, learn_words
from bot.engine.take_rules import TakeRule
from bot.language import N_, _, catalog, languages

# Translators: each of these is not shown, but typed. List the words that your language uses for
# it in moves and heaps, in every form, with | between. Only "and", "or", "to" and "in" may have
# a word of a single Latin letter.
TYPED_WORDS = {
    "TOOK": N_("takes|took|removes|removed|knocks down|slides"),
    "FROM": N_("from|off|out of"),
    "TO": N_("to|through"),
    "BOTH": N_("both|each"),
    "TAKE": N_("take|remove|knock down|slide"),
    "HEAP": N_("heap|pile|row"),
    "HEAPS": N_("heaps|piles|rows"),
    "STONES": N_("stone|stones|pin|pins|coin|coins|chip|chips|marble|marbles|bean|beans"),
    "SQUARE": N_("square|space"),
    "AND": N_("and|then"),
    "OR": N_("or|or else"),
    "UP_TO": N_("up to|at most"),
    "BETWEEN": N_("between|in between"),
    "MOVE": N_("move|turn|step|round"),
    "PLAYER": N_("player|participant"),
    "WHO": N_("the|we|they|computer|opponent"),
    "SIDE": N_("left|right"),
    "IN": N_("in|on"),
    "ALL": N_("all|everything|whole|entire"),
    "CLEAR": N_("clear|clears|cleared|empty|empties|emptied"),
    "LEAVING": N_("leaving|leaves|remain|remaining|left over"),
    "DOTS": N_("etc.|and so on"),
    "PLUS": N_("plus|added to"),
    "NOW": N_("now|there are|still"),
    "NIM_SUM": N_("nim-sum|nim sum|sum"),
    "START": N_("start|beginning|initial"),
    "HEADING": N_("no.|name|position|result|after"),
}
# Translators: typed, as in "the first pile". Keep the order, with / between the forms of one word.
ORDINALS = N_("first|second|third|fourth|fifth|sixth|seventh|eighth")
# Translators: names for a rule of `takes`, with | between. The first is shown; all can be typed.
RULE_NAMES = {
    TakeRule.SQUARES: N_("squares|square|square numbers|perfect squares"),
    TakeRule.POWERS_OF_2: N_("powers of 2|powers of two|power of 2|power of two"),
    TakeRule.PRIMES: N_("primes|prime|prime numbers"),
    TakeRule.ONE_OR_PRIMES: N_(
        "1 or primes|one or primes|1 or prime|1 or a prime|1 and primes|primes or 1"
    ),
    TakeRule.DIVISORS: N_("divisors|divisor|proper divisors|factors"),
    TakeRule.HALF: N_("half|at most half|up to half"),
}
# Translators: typed as `takes`, for a heap from which any number may be taken.
_ANY_NAMES = N_("any number|any amount|anything|unlimited|no limit")
# Translators: typed as `takes`, to have each heap's takes drawn at random.
_MIXED_NAMES = N_("mix|a mix")
# What boards, reviews and their tables print. These words are learnt from the catalogs too, so
# that a line pastes back however it is translated.
_PRINTED = {
    "TOOK": [
        f"{who} {verb} {{move}}"
        for who in ("you", "{player}")
        for verb in ("took", "slid", "knocked down")
    ],
    "MOVE": ["-# Move {number}: {played}"],
    "AND": ["- **{move}** → {heaps}, answered by {reply}"],
    "WHO": ["you", "the bot", "a former player"],
    "VERDICT": ["Winning move", "Mistake", "Already lost"],
    "MISSING": ["{verdict}, missing {move}"],
    "DRAWING": ["empty"],
    "HEADING": ["No.", "Verdict", "runs"],
    "SQUARE": ["squares"],
    "START": ["start"],
    "NIM_SUM": ["Nim-sum"],
}


def rule_name(rule: TakeRule) -> str:
    return _(RULE_NAMES[rule]).partition("|")[0]


def _translations(english: str) -> list[str]:
    found = (catalog(language).gettext(english) for language in sorted(languages()))
    return [text for text in found if text != english]


def _in_every_language(*lists: str) -> list[str]:
    texts = (text for english in lists for text in (english, *_translations(english)))
    return [word for text in texts for word in text.split("|")]


def learn_typed_words() -> None:
    """Teach the reader every language's words. A word of two kinds keeps the first of them."""
    for kind, english in TYPED_WORDS.items():
        learn_words(kind, (word for text in _translations(english) for word in text.split("|")))
    for kind, sentences in _PRINTED.items():
        printed = (text for english in sentences for text in _translations(english))
        phrases = (part for text in printed for part in re.split(r"\{\w+\}", text))
        learn_words(kind, filter(None, (phrase.strip("-#*→:, \u00a0\u202f") for phrase in phrases)))
    for text in _translations(ORDINALS):
        for place, forms in enumerate(text.split("|"), 1):
            learn_ordinals(place, forms.split("/"))
    for rule, english in RULE_NAMES.items():
        learn_takes_names(rule.value, _in_every_language(english))
    learn_takes_names("any", _in_every_language(N_("any"), _ANY_NAMES))
    learn_takes_names("mixed", _in_every_language(N_("mixed"), _MIXED_NAMES))
