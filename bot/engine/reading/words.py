"""The words that the reader knows, each with its kind.

English is written here. The other languages are learnt from their catalogs when the bot starts.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from bot.engine.take_rules import TakeRule

ENGLISH = {
    # What a position is made of.
    "HEAP": "heap|pile|row|stack",
    "HEAPS": "heaps|piles|rows|stacks",
    "STONES": "stone|stones|match|matches|matchstick|matchsticks|stick|sticks|toothpick|toothpicks"
    "|straw|straws|counter|counters|chip|chips|token|tokens|marker|markers|checker|checkers"
    "|coin|coins|penny|pennies|pin|pins|skittle|skittles|rock|rocks|pebble|pebbles|marble|marbles"
    "|ball|balls|bead|beads|pearl|pearls|button|buttons|bean|beans|seed|seeds|nut|nuts"
    "|apple|apples|sweet|sweets|candy|candies|cookie|cookies|card|cards|tile|tiles|disc|discs"
    "|disk|disks|block|blocks|brick|bricks|cube|cubes|cell|cells|dot|dots|piece|pieces"
    "|object|objects|item|items|thing|things|poker chip|poker chips",
    "SQUARE": "square|squares|space|spaces",
    "DRAWING": "🪨|●|▰|━",
    "HOLDS": "has|holds|contains|is|of|of size|of sizes|with",
    # What a move does.
    "TAKE": "take|take away|remove|count|knock|knock down|slide",
    "TOOK": "takes|took|takes away|took away|removes|removed|knocks down|knocked down|slides|slid"
    "|moves|moved",
    "CLEAR": "clear|clears|cleared|empty|empties|emptied",
    "ALL": "all|everything|whole|entire|entirely|completely|rest",
    "BOTH": "both|each",
    "FROM": "from|off|out of",
    "IN": "in|on",
    "LEAVING": "leaving|leaves|leave|to leave|which leaves|that leaves|this leaves|giving|gives"
    "|to get|to go|result|resulting in|remain|remains|remaining|are left|is left|left over",
    "NOW": "now|so|only|there are|there is",
    "LEFT": "left",  # What a move leaves, unless its place shows that it is the player Left.
    # Who moves, and when.
    "MOVE": "move|turn|step|round",
    "PLAYER": "player",
    "WHO": "you|me|we|they|the|bot|computer|opponent|former",
    "SIDE": "right",
    # What else a table of moves may hold.
    "HEADING": "no.|no|#|№|nº|name|who|action|taken|position|state|board|sizes|size|runs"
    "|after|verdict",
    "START": "start|initial|initially|starting|beginning",
    "NIM_SUM": "nim-sum|nim sum|nimsum|sum|xor|nim-value|nim value",
    "VERDICT": "winning move|mistake|already lost|✅|❌|▫|▫\ufe0f"
    "|:white_check_mark:|:x:|:white_small_square:",
    "MISSING": "missing",
    # Lists and ranges.
    "AND": "and|then|&|•|answered by",
    "OR": "or",
    "TO": "to|through|..",
    "UP_TO": "up to|at most|no more than|max|maximum|<=|≤",
    "BETWEEN": "between",
    "PLUS": "+|⊕|plus",
    "DOTS": "…|⋯|···|\\dots|\\ldots|\\cdots|etc|etc.|and so on",
    "ARROW": "->|-->|=>|→|⇒|⟶|➡|➡\ufe0f",
    "COMMA": ",|;",
    "COLON": ":|=|∈",
    "DOT": ".",
    "DASH": "-",
    "OPEN": "(|[|{",
    "CLOSE": ")|]|}",
}
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth"

KIND_OF = {word: kind for kind, words in ENGLISH.items() for word in words.split("|")}
PLACE_OF = {word: place for place, word in enumerate(_ORDINALS.split("|"), 1)}
# Words of one letter, such as the Spanish "y", are kept apart because a letter may name a heap.
KIND_OF_LETTER = {"i": "WHO"}

_ALPHA = r"[^\W\d_]"
# Cyrillic letters that look like Latin ones, which is how a Russian keyboard names a heap.
_LATIN = dict(zip("АВСЕНКМОРТавсенкморт", "ABCEHKMOPT" * 2, strict=True))
_LONE_CYRILLIC = re.compile(f"(?<!{_ALPHA})[{''.join(_LATIN)}](?!{_ALPHA})")
_NTH = r"\d{1,2}(?:st|nd|rd|th|er|ère|ème|re|(?-i:e)|\.?[ºª°]|-(?:[ое]?й|я|ю))(?![\w+-])"
# Markdown's small print and bold, the lines of a table, and the stars of the sum `*3 + *4`.
# `2**3` and `|||` are none of them.
_LAYOUT = (
    r"(?<!\S)-#(?!\S) | (?<!\d)\*\*(?=\S) | (?<=\S)\*\*(?!\s?\d) | (?<=\D)(?<=\S)\*\*"
    r"| (?<!\|)\|(?!\|) | (?<![^\s|]):?-{3,}:?(?![^\s|])"
    r"| (?:^|(?<=\+)|(?<=\+\s))[*∗](?=\d)"
).replace(" ", "")


@cache
def any_token() -> re.Pattern[str]:
    """Match one token. A token that is no known word has its kind as the name of a group."""
    phrases = "|".join(
        re.escape(word) + (f"(?!{_ALPHA})" if word[-1].isalpha() else "")
        for word in sorted(KIND_OF, key=len, reverse=True)
        if not word.isalpha()
    )
    return re.compile(
        rf"(?P<layout>{_LAYOUT})"
        rf"|(?P<ORDINAL>{_NTH})"
        r"|(?P<DOTS>\.(?: ?\.){2,})"
        r"|(?P<OTHER>\d+\.\d+)"
        r"|(?P<NEGATIVE>(?<!\w)-\d+)"
        rf"|{phrases}"
        r"|(?P<MENTION><@\d+>|@\w*(?:\.\w+)*)"
        r"|(?P<NUMBER>\d+)"
        rf"|(?P<WORD>{_ALPHA}+(?:[-'’](?-i:[A-Z]){_ALPHA}+)*)"  # Jean-Luc is one word.
        r"|\S",
        re.IGNORECASE,
    )


def with_latin_letters(text: str) -> str:
    return _LONE_CYRILLIC.sub(lambda found: _LATIN[found[0]], text)


def _folded(name: str) -> str:
    """Strip a name of its case, accents, spaces and hyphens, and of what encloses it."""
    plain = unicodedata.normalize("NFD", with_latin_letters(name).casefold())
    return re.sub(r"""[\u0300-\u036f\s(){}\[\],:"'“”‘’]|(?<=\w)-|\.$""", "", plain)


_TAKES_NAMES = {_folded(name): str(name) for name in ("any", "mixed", *TakeRule)}


def english_name(takes: str) -> str | None:
    """Give `any`, `mixed` or the name of a TakeRule, if the text is one of them in any language."""
    return _TAKES_NAMES.get(_folded(takes))


def learn_takes_names(english: str, names: Iterable[str]) -> None:
    _TAKES_NAMES.update(dict.fromkeys(map(_folded, names), english))


def learn_words(kind: str, words: Iterable[str]) -> None:
    """Add another language's words. A word that is known already keeps its meaning."""
    for word in (with_latin_letters(word).lower() for word in words):
        is_a_letter = len(word) == 1 and word.isascii() and word.isalpha()
        (KIND_OF_LETTER if is_a_letter else KIND_OF).setdefault(word, kind)
    any_token.cache_clear()


def learn_ordinals(place: int, words: Iterable[str]) -> None:
    PLACE_OF.update({word.lower(): place for word in words})
