"""A new sentence fails here until someone says whether it gives advice.

no_advice.txt lists those that do not, one a line: labels, facts, questions, what the bot would have
played, and what to try in a position that is lost.
"""

import ast
import re
from pathlib import Path

from tests.advice.claims import CLAIMS
from tests.advice.lesson_strategies import LESSON_STRATEGIES
from tests.advice.strategies import STRATEGIES

BOT = Path(__file__).parents[2] / "bot"
NO_ADVICE = Path(__file__).with_name("no_advice.txt")
MODULES = [
    "ui/reasons.py",
    "ui/presenter.py",
    "ui/stones.py",
    "ui/exercise.py",
    "games/*/presenter.py",
    "games/*/lessons.py",
    "games/*/lessons/*.py",
    "features/coaching/ui/all_moves.py",
    "features/coaching/ui/first_page.py",
    "features/coaching/ui/hint.py",
    "features/coaching/ui/working.py",
    "features/coaching/ui/explanation.py",
    "features/analysis/ui/analysis.py",
    "features/analysis/ui/table.py",
    "features/puzzles/ui/solution.py",
    "features/lessons/ui/*.py",
    "features/what_if/ui/*.py",
]
# The parts of a presenter that draw the board or refuse bad input, and so never speak of winning.
BOARD_AND_INPUT = re.compile(
    "name|rule|rules_in_brief|column|numbers|menu_title|played|spoken|suggestions|which_heap"
    "|obstacle|_MISREADINGS|_HOW_TO_TYPE|_strip|_?choices|wrong_count|_heap_rows|_wrong_heap|_rule_of_sum"
)
SENTENCE = re.compile(r".+?(?:[.!?](?:\*\*)?(?= )|$)")


def _messages_in(node, skipped):
    target = getattr(node, "targets", [getattr(node, "target", None)])[0]
    if skipped and skipped.fullmatch(getattr(node, "name", None) or getattr(target, "id", "")):
        return
    is_marked = isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
        "_",
        "N_",
        "ngettext",
    )
    if is_marked and isinstance(node.args[0], ast.Constant):
        yield node.args[0].value
    for child in ast.iter_child_nodes(node):
        yield from _messages_in(child, skipped)


def messages(patterns):
    return {
        message
        for pattern in patterns
        for path in BOT.glob(pattern)
        for skipped in [BOARD_AND_INPUT if path.name in ("presenter.py", "stones.py") else None]
        for message in _messages_in(ast.parse(path.read_text("utf-8")), skipped)
    }


def _unproved(message):
    """The sentences of a message that no strategy or claim quotes. Its tables are left out."""
    text = " ".join(re.sub("(?s)```.*?```", "", message).split())
    quotes = [quote for quote in (*LESSON_STRATEGIES, *CLAIMS) if quote in text]
    spans = [(text.index(quote), text.index(quote) + len(quote)) for quote in quotes]
    for sentence in SENTENCE.finditer(text):
        if not any(start < sentence.end() and sentence.start() < end for start, end in spans):
            yield sentence[0].strip()


def without_strategy():
    others = messages(MODULES) - set(STRATEGIES)
    return {sentence for message in others for sentence in _unproved(message)}


def test_a_sentence_has_a_strategy_or_is_listed_as_giving_no_advice():
    unknown = without_strategy() - set(NO_ADVICE.read_text("utf-8").splitlines())
    assert not unknown, (
        "If one of these tells a player how to win, add the strategy that it states to "
        "tests/advice/strategies.py (or lesson_strategies.py). If not, add it to "
        "tests/advice/no_advice.txt:\n" + "\n".join(sorted(unknown))
    )


def test_only_sentences_in_use_are_listed():
    stale = set(NO_ADVICE.read_text("utf-8").splitlines()) - without_strategy()
    assert not stale, "Delete these from tests/advice/no_advice.txt:\n" + "\n".join(sorted(stale))


def test_no_sentence_speaks_of_the_winning_move_as_if_it_were_the_only_one():
    sole = re.compile("(?i)the (winning|right) (move|reply)")
    assert not [message for message in messages(["**/*.py"]) if sole.search(message)]
