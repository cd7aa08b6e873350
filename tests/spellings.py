"""Heaps as people type them, shared by the parser's tests and the commands'."""

THREE_FOUR_FIVE = [
    "3 4 5",
    "3,4,5",
    "3, 4, 5",
    "3;4;5",
    "3-4-5",
    "3 - 4 - 5",
    "3–4–5",
    "[3, 4, 5]",
    "(3,4,5)",
    "  3   4 5 ",
    "`3 4 5`",
    "```3 4 5```",
    "3, 4, 5,",
    "３ ４ ５",
    "３，４，５",
    "３\u3000４\u3000５",
    "3\u00a04\u00a05",
    "\u200e3 4 5\u200b",
]

# The text, the problem, and the part that the refusal must quote.
REFUSED = [
    ("3 -4 5", "NEGATIVE", "-4"),
    ("-3-4-5", "NEGATIVE", "-3-4-5"),
    ("3.5", "UNREADABLE", "3.5"),
    ("3²", "UNREADABLE", "3²"),
    ("3 ½", "UNREADABLE", "½"),
    ("1_0", "UNREADABLE", "1_0"),
    ("three four", "UNREADABLE", "three"),
    ("0 0 0", "NO_STONES", "0 0 0"),
    ("1,000", "THOUSANDS_OR_LIST", "1,000"),
    ("1, 000", "THOUSANDS_OR_LIST", "1, 000"),
    ("1 000", "THOUSANDS_OR_LIST", "1 000"),
    ("1-5", "RANGE_OR_LIST", "1-5"),
    ("3 4-5", "RANGE_OR_LIST", "4-5"),
    ("101", "TOO_LARGE", "101"),
    ("1 2 3 4 5 6 7 8 9", "TOO_MANY", "9"),
    ("[]", "EMPTY", ""),
]
