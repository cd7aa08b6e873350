"""Whoever does just what a card says, to the end of the game, wins against every defence.

Set ADVICE_DEPTH=1 or more to try bigger heaps, more takes and every move. That takes minutes.
"""

import os
import re
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from bot.engine.position import Position
from bot.engine.rules import Ending, Rules
from bot.features.analysis.ui.table import table_screen
from bot.features.lessons.course import PLACES
from tests.advice import cards, plans
from tests.advice.claims import CLAIMS
from tests.advice.games import game_of
from tests.advice.lesson_strategies import LESSON_STRATEGIES
from tests.advice.prover import refutation
from tests.advice.strategies import STRATEGIES
from tests.examples import at, taking

DEPTH = int(os.environ.get("ADVICE_DEPTH", "0"))
# To prove the advice under more rules, add a row: one heap's takes, or a list with each heap's.
TAKES = [(), (1, 2, 3), (1, 3, 4), (2, 3), "squares", "half"]
TAKES += [[(1, 2), (), (1, 2, 3)], [(2, 3), "squares"]]
if DEPTH:
    TAKES += [[(1, 3, 4), "half", ()], [(1, 2, 3, 4), (1, 2), (), (1, 2)], ["primes", (1, 4), ()]]
    TAKES += [(1,), (1, 2), (1, 4), (2, 4, 7), "primes", "powers of 2", "1 or primes", "divisors"]
EVERY_RULES = [
    *(
        taking(*takes if isinstance(takes, list) else [takes], ending=ending)
        for takes, ending in product(TAKES, Ending)
        if (takes, ending) != ("divisors", Ending.MISERE)  # which the bot refuses
    ),
    *(Rules(variant=name) for name in ("kayles", "coins", "wythoff")),
]
TABLE_SIZE = 26
SPEAKS_OF_BALANCING = re.compile("pair|match|partner|balanc|copy|copied|nim-sum", re.IGNORECASE)


def _up_to(heaps, largest):
    return list(combinations_with_replacement(range(1, largest + DEPTH + 1), heaps))


@cache
def small_positions(rules):
    if rules.variant == "coins":
        every = [each for n in range(1, 7) for each in combinations(range(1, 9 + DEPTH), n)]
        every += [(2, 3, 5, 6, 9), (2, 3, 6, 9, 13), (2, 4, 7, 8, 12)]
    elif rules.variant == "wythoff":
        every = [*_up_to(2, 12), (0, 3), (3, 0), (5, 3), (20, 11)]
    elif rules.is_sum:
        every = list(
            product(range({2: 9, 3: 5}.get(len(rules.takes), 4) + DEPTH), repeat=len(rules.takes))
        )
    elif rules.variant == "kayles":
        every = _up_to(1, 6) + _up_to(2, 6) + _up_to(3, 6) + _up_to(4, 3) + [(4, 8), (1, 8, 8)]
        every += [(3, 4, 4, 4)]  # It has more winning moves than a card can name.
    else:
        every = _up_to(1, TABLE_SIZE - DEPTH) + _up_to(2, 7) + _up_to(3, 6) + _up_to(4, 3)
        every += [(3, 5, 7), (5, 0, 2), (4, 1, 5, 2)]
    return [Position(heaps, rules) for heaps in every if game_of(rules).steps(heaps)]


def _moves_to_judge(position, rng):
    """A winning move and a losing one, where there are such."""
    moves = position.moves()
    if DEPTH:
        return moves
    game = game_of(position.rules)
    rng.shuffle(moves)
    return {game.wins(position.play(move).heaps): move for move in moves}.values()


@cache
def _entries(msgid):
    quoted = {quote: entry for quote, entry in LESSON_STRATEGIES.items() if quote in msgid}
    return {msgid: STRATEGIES[msgid]} if msgid in STRATEGIES else quoted


@cache
def _claims(msgid):
    return {quote: is_true for quote, is_true in CLAIMS.items() if quote in msgid}


class Audit:
    """Proves passages, and keeps the keys of the strategies that it has tried."""

    def __init__(self, recorder):
        self.recorder, self.tried, self.failures = recorder, set(), {}

    def plans_in(self, passage):
        found = {}
        for text, (msgid, fields) in self.recorder.heard.items():
            if (entries := _entries(msgid)) and text in passage.text:
                said = cards.Said(msgid, fields, passage.position)
                for key, entry in entries.items():
                    made = entry(said) if callable(entry) else entry
                    found.setdefault(key, []).append(made if isinstance(made, list) else [made])
        self.tried.update(found)
        return found

    def check_claims(self, passage):
        for text, (msgid, fields) in self.recorder.heard.items():
            for quote, is_true in _claims(msgid).items() if text in passage.text else ():
                self.tried.add(quote)
                if not is_true(cards.Said(msgid, fields, passage.position)):
                    told = f"{passage.kind}, {passage.position}: this is false\n{text}"
                    self.failures.setdefault((passage.kind, quote), told)

    def prove(self, passage):
        found = self.plans_in(passage)
        # A sentence that is said several times offers a choice, so each is proved in turn.
        for choice in product(*found.values()):
            self.check(passage, passage.position, found, [plan for each in choice for plan in each])

    def check(self, passage, position, keys, stated):
        game, state = game_of(position.rules), position.heaps
        failure = refutation(stated, game, state)
        balances = any(map(SPEAKS_OF_BALANCING.search, keys)) and plans.big(game.values(state)) > 1
        if game.misere and balances and not any(plan.overrides for plan in stated):
            failure = f"at {state}, it does not say when to stop balancing"
        if failure:
            told = f"{passage.kind}, {position.rules}: {failure}\n{passage.text}"
            self.failures.setdefault((passage.kind, *keys), told)

    def prove_all(self, passages):
        self.recorder.heard.clear()
        for passage in set(passages):
            self.check_claims(passage)
            self.prove(passage)


@pytest.fixture
def audit(monkeypatch):
    recorder = cards.Recorder()
    monkeypatch.setattr("bot.language.catalog", lambda language: recorder)
    return Audit(recorder)


def _sweep_cards(audit, rules):
    rng = Random(1)
    for position in small_positions(rules):
        audit.prove_all(cards.about_a_position(position))
        if DEPTH or rng.random() < 0.1:
            audit.prove_all(cards.retold(position))
        for move in _moves_to_judge(position, rng):
            audit.prove_all(cards.about_a_move(position, move))


def _sweep_table(audit, rules):
    audit.recorder.heard.clear()
    text = cards.text_of(table_screen(rules, TABLE_SIZE, shared=True))
    audit.check_claims(cards.Passage("table", Position((1,), rules), text))
    for position in small_positions(rules):
        audit.prove(cards.Passage("table", position, text))


def _sweep_lesson(audit, place):
    audit.recorder.heard.clear()
    for passage in set(cards.about_an_exercise(place)):
        audit.check_claims(passage)
        audit.prove(passage)
        found = audit.plans_in(passage)
        lasting = [p for each in found.values() for p in each[0] if not p.is_once]
        for position in small_positions(passage.position.rules) if lasting else ():
            audit.check(passage, position, (), lasting)


@pytest.mark.timeout(180 + 1800 * DEPTH)
async def test_every_card_wins_and_every_strategy_is_on_some_card(audit):
    for rules in EVERY_RULES:
        _sweep_cards(audit, rules)
        if rules.variant != "coins" and not rules.is_sum:
            _sweep_table(audit, rules)
    _sweep_table(audit, taking("divisors"))  # Its table has a pattern of its own.
    for place in PLACES:
        _sweep_lesson(audit, place)
    assert not audit.failures, "\n\n----\n".join(audit.failures.values())
    assert {*STRATEGIES, *LESSON_STRATEGIES, *CLAIMS} - audit.tried == set()


@pytest.mark.parametrize(
    ("position", "stated", "ending"),
    [
        (at(1, 2, 3, misere=True), [plans.BALANCE], "has made the last move, and loses"),
        (at(2, 2, misere=True, takes=(1, 2, 3)), [plans.MATCH], "the last move, and loses"),
        (at(6, 6, misere=True, takes=(1, 2, 3)), [plans.MATCH, plans.STOP], "no move"),
        (at(1, 5, 5, takes=(1, 2, 3)), [plans.ANY_MOVE], "has no move left, and loses"),
        (at(1, 2, 3), [plans.COPY], "is permitted no move"),
        (at(2, 5), [plans.now(plans.in_part(1))], "has let the win go"),
        (at(2, 2), [plans.now(plans.anything)], "there is none"),
        (at(2, 5), [plans.never(plans.twins)], "is permitted no move"),
        (Position((6, 11), Rules(variant="kayles")), [plans.MATCH], "is permitted no move"),
    ],
)
def test_the_prover_refutes_advice_that_sounds_right(position, stated, ending):
    assert refutation(stated, game_of(position.rules), position.heaps).endswith(ending)
