"""Takes that are given by a rule."""

from itertools import combinations_with_replacement
from random import Random

import pytest

from bot.engine import solver
from bot.engine.analysis import assess, judge
from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.position import Move, Position
from bot.engine.rules import Ending
from bot.engine.starts import random_start
from bot.engine.take_rules import PERIODS, TakeRule, counts_under, values_under
from bot.features.coaching.ui.explanation import CARD_LENGTH, verdict_screen
from bot.features.coaching.ui.hint import STEPS, hint
from bot.ui.packing import pack, unpack
from tests import search
from tests.examples import match_of, taking
from tests.messages import moves_in, read

ALLOWED = [
    taking(rule, ending=ending)
    for rule in TakeRule
    for ending in Ending
    if (rule, ending) != (TakeRule.DIVISORS, Ending.MISERE)
]
each_rules = pytest.mark.parametrize("rules", ALLOWED, ids=lambda r: f"{r.shared.rule} {r.ending}")


@each_rules
def test_the_solver_equals_the_exhaustive_search(rules):
    for count, largest in ((1, 100), (2, 36), (3, 14), (4, 7)):
        for heaps in combinations_with_replacement(range(largest + 1), count):
            position = Position(heaps, rules)
            assert [*position.moves()] == [move for move, _ in search.options(position)]
            assert solver.is_won(position) == search.wins(position), heaps
            assert sorted(solver.winning_moves(position)) == search.winning_moves(position), heaps


@pytest.mark.parametrize("rule", TakeRule)
def test_large_values_are_the_least_that_no_move_reaches(rule):
    values = values_under(rule, 10_000)
    for size in (*range(120, 135), *Random(1).sample(range(10_000), 40), 10_000):
        reached = {values[size - count] for count in counts_under(rule, size)}
        assert values[size] not in reached and reached >= set(range(values[size]))
        assert rule not in PERIODS or values[size] == values[size % PERIODS[rule].length]


@each_rules
def test_hints_and_verdicts_name_only_moves_that_win(rules):
    rng = Random(1)
    for _ in range(15):
        position = random_start(rules, rng)
        while wins := search.winning_moves(position):
            told = read(hint(match_of(Game(position)), assess(position), STEPS))
            assert moves_in(told)[-1] in wins
            move = rng.choice(position.moves())
            card = read(verdict_screen(judge(position, move), "Move 1", None))
            assert len(card) <= CARD_LENGTH and ("Mistake" in card) == (move not in wins)
            assert set(moves_in(card.partition("would have won")[0])) <= set(wins)
            position = position.play(move)


@each_rules
def test_a_control_carries_the_rule(rules):
    game = Game(Position((30, 12), rules))
    assert unpack(*pack(game)) == game


@pytest.mark.parametrize(
    ("takes", "traps", "from_30", "is_proved"),
    [
        ("squares", "0 2 5 7 10 12 15 17 20 22 34 39", [25], False),
        ("Powers of Two", "0 3 6 9 12 15 18 21 24 27 30 33 36 39", [], True),
        ("PRIMES", "0 1 9 10 25 34 35", [5, 29], False),
        ("1 or primes", "0 4 8 12 16 20 24 28 32 36", [2], True),
        ("divisors", "0 " + " ".join(map(str, range(1, 40, 2))), [1, 3, 5, 15], True),
        ("half", "0 1 3 7 15 31", [15], True),
    ],
)
async def test_the_table_and_the_moves_from_30(club, takes, traps, from_30, is_proved):
    table = await club.ann.run("table", takes=takes, size=39)
    assert f"Traps: `{traps}`" in table.text and ("||" in table.text) == is_proved
    analysis = await club.ann.run("analyze", heaps="30", takes=takes)
    assert moves_in(analysis.text) == [Move(0, count) for count in from_30]
    largest = await club.ann.run("analyze", heaps="9999 " * 19 + "10000", takes=takes)
    assert "The player to move" in largest.text


@pytest.mark.parametrize("rule", TakeRule)
async def test_a_game_at_each_level_through_a_restart(club, rule):
    for level in Level:
        board = await club.ann.run("play", takes=rule.value, level=level.value)
        if level is Level.PERFECT:
            await club.restart()
        while "Rematch" not in board.controls:
            move = search.winning_moves(Position(board.heaps, taking(rule)))[0]
            await club.ann.press(board, f"Take {Move(*move)}")
        assert f"{club.ann.mention} won" in board.text
    card = await club.ann.run("puzzle", takes=rule.value)
    move = search.winning_moves(Position(card.heaps, taking(rule)))[0]
    assert "Winning move" in (await club.ann.press(card, f"Take {Move(*move)}")).text


async def test_what_is_refused_and_suggested(club):
    (await club.ann.run("play", takes="cubes")).refuses("`cubes`", *(f"`{r}`" for r in TakeRule))
    (await club.ann.run("play", takes="divisors", ending="misere")).refuses("`takes:divisors`")
    (await club.ann.run("play", takes="half", heaps="1 1")).refuses("move")
    await club.ann.run("play", takes="squares", heaps="30")
    (await club.ann.run("take", count=5)).refuses("1, 4, 9, 16 or 25")
    suggested = await club.ann.suggestions("play", "takes", "pri")
    assert {"primes", "1 or primes"} <= {each["value"] for each in suggested}
