"""The words that people type, in every language, and those that the bot prints around a move."""

import re

from bot.engine.reading.notation import learn_rule_names
from bot.engine.reading.tokens import learn_ordinals, learn_words
from bot.engine.take_rules import TakeRule
from bot.ui.language import N_, _, catalog, languages

# Translators: each of these is not shown, but typed. List the words that your language uses for
# it in moves and heaps, in every form, with | between. Only "and", "or" and "to" may have a word
# of a single Latin letter.
TYPED_WORDS = {
    "TOOK": N_("takes|took|removes|removed|knocks down|slides"),
    "FROM": N_("from|off|out of"),
    "TO": N_("to|through"),
    "BOTH": N_("both|each"),
    "TAKE": N_("take|remove|knock down|slide"),
    "HEAP": N_("heap|pile|row"),
    "HEAPS": N_("heaps|piles|rows"),
    "STONES": N_("stone|stones|pin|pins|coin|coins"),
    "SQUARE": N_("square|space"),
    "AND": N_("and|then"),
    "OR": N_("or|or else"),
    "UP_TO": N_("up to|at most"),
    "BETWEEN": N_("between|in between"),
    "MOVE": N_("move|turn|step"),
    "PLAYER": N_("player|participant"),
    "WHO": N_("the|we|they|computer|opponent"),
    "SIDE": N_("left|right"),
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
# A board's and a review's own sentences. Their words are learnt from the catalog, so that a line
# pastes back however it is translated.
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
}


def rule_name(rule: TakeRule) -> str:
    return _(RULE_NAMES[rule]).partition("|")[0]


def _translations(english: str) -> list[str]:
    found = (catalog(language).gettext(english) for language in sorted(languages()))
    return [text for text in found if text != english]


def learn_typed_words() -> None:
    """Have input be read as any language writes it. Where two clash, the earlier kind wins."""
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
        learn_rule_names(rule, "|".join([english, *_translations(english)]).split("|"))
