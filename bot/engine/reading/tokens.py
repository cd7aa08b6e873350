"""Typed text as a row of tokens, and patterns over their kinds.

A pattern never sees a spelling, so a new word or language is only a longer vocabulary.
"""

import re
import unicodedata

from bot.engine.reading import words

# WORD is a word that the reader does not know, and OTHER is a sign that it does not know.
_KINDS = [*words.ENGLISH, "NUMBER", "NEGATIVE", "ORDINAL", "LETTER", "MENTION", "WORD", "OTHER"]
# Each kind has a character, so that a row of tokens is a string which `re` can match.
_CODES = {kind: chr(0x100 + place) for place, kind in enumerate(_KINDS)}

# Full-width characters and long dashes. Unicode's own normalisation would also read 3² as 32.
_LOOKALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "‐‑–—−、。", "-----,."
)
_BRACKETS_AND_QUOTES = " []{}()\"'“”‘’"
_HUGE = 10**9


def pattern(source: str) -> re.Pattern[str]:
    """Compile a regular expression in which each NAME stands for one token of that kind."""
    return re.compile(re.sub(r"[A-Z_]{2,}", lambda name: _CODES[name[0]], source).replace(" ", ""))


def _tidy(text: str) -> str:
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    plain = visible.translate(_LOOKALIKES).replace("`", " ")
    without_tex = plain.replace("\\{", "{").replace("\\}", "}")
    return " ".join(words.with_latin_letters(without_tex).split())


def _kind(token: re.Match[str]) -> str:
    word = token[0].lower()
    if word in words.PLACE_OF:
        return "ORDINAL"
    if word in words.KIND_OF:
        return words.KIND_OF[word]
    if len(token[0]) == 1 and token[0].isascii() and word.isalpha():
        return "LETTER"
    return token.lastgroup if token.lastgroup in _CODES else "OTHER"


# A few tokens have two meanings, which these patterns tell apart by their neighbours. Each
# pattern begins two tokens before the one in question.
_BEFORE, _AFTER = 2, 5
_JOINING = pattern(  # 2 de A y 3 de B, or A: 3 y B: 4, or dejando 1, 4 y 5
    "(?: [^ MOVE PLAYER] [NUMBER LETTER BOTH] | NUMBER STONES | ORDINAL HEAP) LETTER"
    "(?: NUMBER STONES? FROM | LETTER [NUMBER TO LETTER COLON] | [TAKE TOOK]? STONES NUMBER"
    "  | [PLAYER MENTION WHO AND HEAP LEAVING] | WORD TOOK)"
    "| [COMMA LEAVING] NUMBER LETTER NUMBER"
)
_LETTER_IS_A_WORD = {
    "AND": _JOINING,
    "OR": _JOINING,
    "TO": pattern(  # B a 4, or toda a pilha C
        "[^ FROM HEAP] LETTER LETTER WHO? SQUARE? NUMBER"
        "| . [ALL TAKE TOOK CLEAR] LETTER HEAP [LETTER NUMBER]"
    ),
    "WHO": pattern(". [^ HEAP FROM] LETTER TAKE"),  # I take 2
    "IN": pattern("(?: LEAVING NUMBER | [NUMBER ALL] STONES) LETTER [HEAP LETTER ORDINAL]"),
}
# Until a move has begun, a letter between numbers is a word too: 2, 4 y 7, or 1 a 3.
_IN_A_LIST = pattern(
    "(?: [^ MOVE PLAYER] [NUMBER DOTS] | [NUMBER DOTS] [STONES COMMA]) LETTER NUMBER"
)
_IN_A_RANGE = pattern("[^ MOVE PLAYER] NUMBER LETTER NUMBER")
_AMONG_NUMBERS = {"AND": _IN_A_LIST, "OR": _IN_A_LIST, "TO": _IN_A_RANGE}
_A_MOVE_BEGINS = pattern("NUMBER STONES? FROM")
_LEFT_IS_A_PLAYER = pattern(
    ".. LEFT TOOK | . [^ NUMBER STONES] LEFT COLON? (?: [TAKE LETTER CLEAR] | NUMBER STONES? FROM)"
)
_LEFT_AGAINST_RIGHT = pattern(".. LEFT COLON? [NUMBER LETTER TAKE CLEAR ALL STONES HEAP]")


def _kinds_in_context(tokens: list[re.Match[str]]) -> str:
    """Give the code of each token's kind, deciding those that have two meanings."""
    kinds = [_CODES[kind] for kind in ("OTHER",) * _BEFORE + tuple(map(_kind, tokens))]
    has_right, has_move = _CODES["SIDE"] in kinds, False
    for at, token in enumerate(tokens):
        here = at + _BEFORE
        around = "".join(kinds[at : here + _AFTER])
        if kinds[here] == _CODES["LEFT"]:
            if _LEFT_IS_A_PLAYER.match(around) or (has_right and _LEFT_AGAINST_RIGHT.match(around)):
                kinds[here] = _CODES["SIDE"]
        elif kinds[here] == _CODES["LETTER"] and _could_be_a_word(token):
            kind = words.KIND_OF_LETTER[token[0].lower()]
            is_in_list = kind in _AMONG_NUMBERS and _AMONG_NUMBERS[kind].match(around)
            if (is_in_list and not has_move) or _LETTER_IS_A_WORD[kind].match(around):
                kinds[here] = _CODES[kind]
        is_a_name = kinds[here] == _CODES["LETTER"]
        has_move = has_move or is_a_name or bool(_A_MOVE_BEGINS.match(around, _BEFORE))
    return "".join(kinds[_BEFORE:])


def _could_be_a_word(letter: re.Match[str]) -> bool:
    """A letter that touches a digit, as in `A3` or `1e2`, is never a word."""
    with_neighbours = letter.string[max(letter.start() - 1, 0) : letter.end() + 1]
    is_known = words.KIND_OF_LETTER.get(letter[0].lower()) in _LETTER_IS_A_WORD
    return is_known and not any(map(str.isdecimal, with_neighbours))


class Tokens:
    """The tokens of a text, less any brackets or quotes around the whole of it.

    The offsets in a match of a `pattern` are indexes of tokens:

    >>> tokens = Tokens("Take 2 chips from pile C")
    >>> found = tokens.match(pattern("TAKE (?P<count> NUMBER) STONES? FROM HEAP? LETTER"))
    >>> tokens.number(found.start("count")), tokens[found.end() - 1]
    (2, 'C')
    """

    def __init__(self, typed: str) -> None:
        self.text = _tidy(typed)
        start = len(self.text) - len(self.text.lstrip(_BRACKETS_AND_QUOTES))
        found = words.any_token().finditer(
            self.text, start, len(self.text.rstrip(_BRACKETS_AND_QUOTES))
        )
        self._tokens = [token for token in found if not token["layout"]]
        self._kinds = _kinds_in_context(self._tokens)

    def __len__(self) -> int:
        return len(self._tokens)

    def __getitem__(self, at: int) -> str:
        return self._tokens[at][0]

    def match(self, form: re.Pattern[str], at: int = 0) -> re.Match[str] | None:
        return form.match(self._kinds, at)

    def skip(self, form: re.Pattern[str], at: int) -> int:
        """Give the index after `form` if it begins at `at`, and otherwise `at` itself."""
        found = self.match(form, at)
        return found.end() if found else at

    def search(self, form: re.Pattern[str], at: int = 0, end: int = _HUGE) -> re.Match[str] | None:
        return form.search(self._kinds, at, end)

    def touches_previous(self, at: int) -> bool:
        return at < len(self) and self._tokens[at].start() == self._tokens[at - 1].end()

    def number(self, at: int) -> int:
        """Read a number. A very long one is capped, because int() refuses thousands of digits."""
        return int(self[at]) if len(self[at]) < 10 else _HUGE

    def numbers(self, start: int, end: int) -> list[int]:
        """The indexes of the numbers in a span."""
        return [at for at in range(start, end) if self[at].isdecimal()]

    def values(self, numbers: list[int]) -> tuple[int, ...]:
        return tuple(map(self.number, numbers))

    def heap(self, at: int) -> int:
        """The index that a heap's letter, number or ordinal stands for."""
        if self._kinds[at] == _CODES["ORDINAL"]:
            return (words.PLACE_OF.get(self[at].lower()) or int(re.sub(r"\D", "", self[at]))) - 1
        return self.number(at) - 1 if self[at].isdecimal() else ord(self[at].upper()) - ord("A")

    def quote(self, start: int, end: int) -> str:
        """Give a span of tokens as it was typed."""
        left = self._tokens[start].start() if start else 0
        return self.text[left : self._tokens[end - 1].end() if end < len(self) else None]

    def word(self, at: int) -> str:
        """Give a token with whatever touches it, such as the whole of `3²` for its `²`."""
        token = self._tokens[at]
        before = re.split("[ ,;]", self.text[: token.start()])[-1]
        return before + token[0] + re.split("[ ,;]", self.text[token.end() :])[0]
