"""Typed text as a row of tokens, and patterns over their kinds.

A pattern never sees a spelling, so a new word or language is only a longer vocabulary.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

_VOCABULARY = {
    "HEAP": "heap|pile|row|stack",
    "HEAPS": "heaps|piles|rows|stacks",
    "BOTH": "both|each",
    "STONES": "stone|stones|match|matches|stick|sticks|counter|counters|coin|coins|token|tokens"
    "|object|objects|pin|pins",
    "DRAWING": "🪨|●|▰|━|empty",
    "HOLDS": "has|is|of|with",
    "TAKE": "take|remove|count|knock|knock down|slide",
    "TOOK": "takes|took|removes|removed|knocks down|knocked down|slides|slid",
    "SQUARE": "square",
    "FROM": "from|off|out of",
    "TO": "to|through|..",
    "UP_TO": "up to|at most|no more than|max|maximum|<=|≤",
    "AND": "and|then|&|•|answered by",
    "OR": "or",
    "BETWEEN": "between",
    "MOVE": "move|turn|step",
    "PLAYER": "player",
    "WHO": "you|me|we|they|the|bot|computer|opponent|former",
    "SIDE": "left|right",
    "VERDICT": "winning move|mistake|already lost|✅|❌|▫|▫\ufe0f"
    "|:white_check_mark:|:x:|:white_small_square:",
    "MISSING": "missing",
    "ARROW": "->|-->|=>|→|⇒|⟶|➡|➡\ufe0f",
    "COMMA": ",|;",
    "COLON": ":|=|∈",
    "DOT": ".",
    "DASH": "-",
    "OPEN": "(|[|{",
    "CLOSE": ")|]|}",
}
_KIND_OF = {word: kind for kind, words in _VOCABULARY.items() for word in words.split("|")}
_KINDS = [*_VOCABULARY, "NUMBER", "NEGATIVE", "ORDINAL", "LETTER", "MENTION", "WORD", "OTHER"]
_CODES = {kind: chr(0x100 + place) for place, kind in enumerate(_KINDS)}

_ALPHA = r"[^\W\d_]"
# Not NFKC, which would also read 3² as 32.
_LOOKALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "‐‑–—−、。", "-----,."
)
_BRACKETS_AND_QUOTES = " []{}()\"'“”‘’"
_HUGE = 10**9
_CYRILLIC, _LATIN = "АВСЕНКМОРТавсенкморт", "ABCEHKMOPTABCEHKMOPT"
_NTH = r"\d{1,2}(?:st|nd|rd|th|er|ère|ème|re|(?-i:e)|\.?[ºª°]|-(?:[ое]?й|я|ю))(?!\w)"
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth"
_PLACE_OF = {word: place for place, word in enumerate(_ORDINALS.split("|"), 1)}
_JOINERS: dict[str, str] = {}  # words of one letter, which could also name a heap


@cache
def _any_token() -> re.Pattern[str]:
    phrases = "|".join(
        re.escape(word) + (f"(?!{_ALPHA})" if word[-1].isalpha() else "")
        for word in sorted(_KIND_OF, key=len, reverse=True)
        if not word.isalpha()
    )
    return re.compile(
        r"(?P<markdown>-#|(?<!\d)\*\*|\*\*(?!\d))"
        rf"|(?P<ORDINAL>{_NTH})"
        r"|(?P<OTHER>\.{3,}|\d+\.\d+)"
        r"|(?P<NEGATIVE>(?<!\w)-\d+)"
        rf"|{phrases}"
        r"|(?P<MENTION><@\d+>|@\w*(?:\.\w+)*)"
        r"|(?P<NUMBER>\d+)"
        rf"|(?P<WORD>{_ALPHA}+)"
        r"|\S",
        re.IGNORECASE,
    )


def learn_words(kind: str, words: Iterable[str]) -> None:
    """Add another language's words. A word that is known already keeps its meaning."""
    for word in words:
        is_letter = len(word) == 1 and word.isascii() and word.isalpha()
        (_JOINERS if is_letter else _KIND_OF).setdefault(word.lower(), kind)
    _any_token.cache_clear()


def learn_ordinals(place: int, words: Iterable[str]) -> None:
    _PLACE_OF.update({word.lower(): place for word in words})


def pattern(source: str) -> re.Pattern[str]:
    """A regular expression in which each NAME stands for one token of that kind."""
    return re.compile(re.sub(r"[A-Z_]{2,}", lambda name: _CODES[name[0]], source).replace(" ", ""))


def _tidy(text: str) -> str:
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    plain = visible.translate(_LOOKALIKES).replace("`", " ")
    # A heap's letter, typed on a Cyrillic keyboard.
    lone = f"(?<!{_ALPHA})[{_CYRILLIC}](?!{_ALPHA})"
    plain = re.sub(lone, lambda found: _LATIN[_CYRILLIC.index(found[0])], plain)
    return " ".join(plain.split())


def _kind(token: re.Match[str]) -> str:
    if token[0].lower() in _PLACE_OF:
        return "ORDINAL"
    if known := _KIND_OF.get(token[0].lower()):
        return known
    if len(token[0]) == 1 and token[0].isascii() and token[0].isalpha():
        return "LETTER"
    return token.lastgroup if token.lastgroup in _CODES else "OTHER"


# Where a letter cannot be a heap's name. Each is tried on the tokens from two before it.
_BETWEEN_NUMBERS = pattern(  # 2, 4 y 7
    "(?: [^ MOVE PLAYER] NUMBER | NUMBER [STONES COMMA]) LETTER NUMBER"
)
_BETWEEN_MOVES = pattern(  # 2 de A y 3 de B, or A: 3 y B: 4
    "(?: [^ MOVE PLAYER] [NUMBER LETTER BOTH] | NUMBER STONES | ORDINAL HEAP) LETTER"
    "(?: NUMBER STONES? FROM | LETTER [NUMBER TO LETTER COLON] | [TAKE TOOK]? STONES NUMBER"
    "  | [PLAYER MENTION WHO AND HEAP] | WORD TOOK)"
)
_A_MOVE_HAS_BEGUN = pattern(".*? (?: LETTER | NUMBER STONES? FROM)")
_IN_A_RANGE = pattern("[^ MOVE PLAYER] NUMBER LETTER NUMBER")  # 1 a 3
_BEFORE_A_SQUARE = pattern("[^ FROM HEAP] LETTER LETTER WHO? SQUARE? NUMBER")  # B a 4


def _with_joiners(tokens: list[re.Match[str]], kinds: str) -> str:
    """Spanish and Portuguese join things with y, e, o and a."""
    kinds = _CODES["OTHER"] * 2 + kinds
    for at, token in enumerate(tokens[1:-1], 1):
        opens_a_word = (
            tokens[at - 1].end() < token.start() and token.end() == tokens[at + 1].start()
        )
        if opens_a_word or not (kind := _JOINERS.get(token[0].lower())):  # A3
            continue
        in_list, in_moves = (
            (_IN_A_RANGE, _BEFORE_A_SQUARE) if kind == "TO" else (_BETWEEN_NUMBERS, _BETWEEN_MOVES)
        )
        is_in_a_list = in_list.match(kinds, at) and not _A_MOVE_HAS_BEGUN.match(kinds, 0, at + 2)
        if is_in_a_list or in_moves.match(kinds, at):
            kinds = kinds[: at + 2] + _CODES[kind] + kinds[at + 3 :]
    return kinds[2:]


class Tokens:
    """The tokens of a text, less any brackets or quotes around the whole of it.

    The offsets in a match of a `pattern` are indexes of tokens.
    """

    def __init__(self, typed: str) -> None:
        self.text = _tidy(typed)
        start = len(self.text) - len(self.text.lstrip(_BRACKETS_AND_QUOTES))
        found = _any_token().finditer(self.text, start, len(self.text.rstrip(_BRACKETS_AND_QUOTES)))
        self._tokens = [token for token in found if not token["markdown"]]
        kinds = "".join(_CODES[_kind(token)] for token in self._tokens)
        self._kinds = _with_joiners(self._tokens, kinds)

    def __len__(self) -> int:
        return len(self._tokens)

    def __getitem__(self, at: int) -> str:
        return self._tokens[at][0]

    def match(self, form: re.Pattern[str], at: int = 0) -> re.Match[str] | None:
        return form.match(self._kinds, at)

    def skip(self, form: re.Pattern[str], at: int) -> int:
        """The index after `form`, if it comes next."""
        return found.end() if (found := self.match(form, at)) else at

    def touches_previous(self, at: int) -> bool:
        return self._tokens[at].start() == self._tokens[at - 1].end()

    def number(self, at: int) -> int:
        """Capped far past every limit, because int() refuses thousands of digits."""
        return int(self[at]) if len(self[at]) < 10 else _HUGE

    def numbers(self, start: int, end: int) -> list[int]:
        """The indexes of the numbers in a span."""
        return [at for at in range(start, end) if self[at].isdecimal()]

    def heap(self, at: int) -> int:
        """The index that a heap's letter, number or ordinal stands for."""
        if self._kinds[at] == _CODES["ORDINAL"]:
            return (_PLACE_OF.get(self[at].lower()) or int(re.sub(r"\D", "", self[at]))) - 1
        return self.number(at) - 1 if self[at].isdecimal() else ord(self[at].upper()) - ord("A")

    def quote(self, start: int, end: int) -> str:
        """A span as it was typed."""
        left = self._tokens[start].start() if start else 0
        return self.text[left : self._tokens[end - 1].end() if end < len(self) else None]

    def word(self, at: int) -> str:
        """A token with all that is joined to it: `3²` for its `²`."""
        token = self._tokens[at]
        before = re.split("[ ,;]", self.text[: token.start()])[-1]
        return before + token[0] + re.split("[ ,;]", self.text[token.end() :])[0]
