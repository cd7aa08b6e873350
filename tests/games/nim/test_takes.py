"""Nim with takes that leave out 1, so that stones can be left over."""

from itertools import pairwise, product
from random import Random

import pytest

from bot.engine import solver
from bot.engine.analysis import Verdict, judge
from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.opponent import choose_move
from bot.engine.position import Position, shape
from bot.engine.rules import PLAY, Ending
from bot.engine.starts import random_start
from bot.features.coaching.ui.explanation import CARD_LENGTH, verdict_screen
from bot.features.puzzles.generator import TIERS, generate
from tests import search
from tests.examples import at, taking
from tests.messages import read

TAKES = [(2, 3), (2, 5, 6), (3, 5), (2,), (25,), (2, 4, 7), (4, 9, 25)]
RULES = [taking(takes, ending=ending) for ending in Ending for takes in TAKES]


def drawn_takes(rng):
    least, share = rng.randint(2, 25), rng.choice([0.1, 0.4, 1])
    return least, *(take for take in range(least + 1, 26) if rng.random() < share)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_winners_moves_and_verdicts_equal_the_search(rules):
    sizes = [0, 24, 25, 49, 50, 75, 100] if rules.shared.listed == (25,) else range(15)
    for heaps in {tuple(sorted(heaps)) for heaps in product(sizes, repeat=3)}:
        position = Position(heaps, rules)
        won, wins = search.wins(position), search.winning_moves(position)
        moves = [move for move, _ in search.options(position)]
        assert (position.moves(), position.is_over) == (moves, not moves)
        assert (solver.is_won(position), solver.winning_moves(position)) == (won, wins)
        for move in position.moves()[::3]:
            if_won = Verdict.WINNING if move in wins else Verdict.MISTAKE
            assert judge(position, move).verdict is (if_won if won else Verdict.ALREADY_LOST)


def test_any_takes_have_a_start_for_either_side():
    rng = Random(1)
    for takes, ending, side in product([drawn_takes(rng) for _ in range(150)], Ending, (0, 1)):
        start = random_start(taking(takes, ending=ending), rng, winnable_by=side)
        assert takes[0] <= min(start.heaps) <= max(start.heaps) <= PLAY.stones
        assert solver.is_won(start) == (side == 0)


def test_a_start_exists_even_when_every_draw_favours_one_side():
    rng = Random(2)
    for rules in RULES:
        *_, three, four = at().variant.random_heaps(rules, rng)
        assert search.wins(Position(three, rules)) != search.wins(Position(four, rules))


def test_any_takes_give_a_puzzle_unless_no_move_matters():
    rng = Random(3)
    for takes, ending in product([*TAKES, *(drawn_takes(rng) for _ in range(60))], Ending):
        rules = taking(takes, ending=ending)
        for tier in TIERS:
            if rules.moves_matter:
                puzzle = generate(tier, rng, rules, [])
                assert 0 < len(solver.winning_moves(puzzle)) < puzzle.move_count()
                assert max(puzzle.heaps) <= PLAY.stones
            else:
                position = Position(tuple(rng.choices(range(101), k=3)), rules)
                assert len(solver.winning_moves(position)) in (0, position.move_count())


@pytest.mark.parametrize("ending", Ending)
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(Level)))
def test_each_level_beats_the_one_below(weaker, stronger, ending):
    rng, won = Random(4), 0
    for side in [0, 1] * 100:
        game = Game(random_start(taking((2, 3), ending=ending), rng))
        while game.winner is None:
            level = stronger if game.turn == side else weaker
            game = game.play(choose_move(game.position, level, rng))
        won += game.winner == side
    assert won >= 120


def test_leftover_stones_do_not_make_a_position_new():
    assert shape(at(1, 7, takes=(2, 3))) == shape(at(7, takes=(2, 3))) != shape(at(7))


@pytest.mark.parametrize("ending", Ending)
def test_verdicts_fit_a_card_and_never_speak_of_the_last_stone(ending):
    rng = Random(5)
    for takes in TAKES * 8:
        position = Position(
            tuple(rng.choices(range(4 * takes[0]), k=3)), taking(takes, ending=ending)
        )
        for move in position.moves():
            text = read(verdict_screen(judge(position, move), "Game 1, move 1: you", None))
            assert len(text) <= CARD_LENGTH and "last stone" not in text, text


async def test_the_last_move_wins_with_a_stone_left_over(club):
    board = await club.ann.run("play", heaps="4 1", takes="2 3", level="perfect")
    assert "last move wins" in board.text and "A move takes **2 or 3**" in board.text
    assert [label for label in board.controls if "Take" in label] == [
        "Take 2 from A",
        "Take 3 from A",
    ]
    (await club.ann.run("take", count=1)).refuses("You can take 2 or 3 from A")
    (await club.ann.run("take", count=1, heap="B")).refuses("too small", "Choose A (4).")
    hint = await club.ann.run("hint")
    await club.ann.press(hint, "More")
    assert "the smallest number, from 0" in hint.text and "/nim" not in hint.text
    for _ in range(2):
        await club.ann.press(hint, "More")
    assert "**Take 3 from A.** That wins the game." in hint.text

    end = await club.ann.run("take", count=3)  # B has no move, so no heap need be named
    assert end.heaps == (1, 1) and "won by making the last move" in end.text
    verdict, review = await club.ann.run("explain"), await club.ann.run("review")
    assert "Winning move" in verdict.text and "the last move wins" in verdict.text
    working = await club.ann.press(verdict, "Working")
    for seen in (hint, end, verdict, review, working):
        assert "last stone" not in seen.text + "".join(seen.pictures)


async def test_the_last_move_loses_with_a_stone_left_over(club):
    board = await club.played("4", ["3 from A"], takes="2 3", ending="misere")
    assert "last move loses" in board.text and board.heaps == (1,)
    assert f"{club.ben.mention} won: {club.ann.mention} made the last move." in board.text
    verdict = await club.ann.run("explain")
    assert "Mistake" in verdict.text and "**2 from A** would have won" in verdict.text
    assert "the last move loses" in verdict.text and "punishes" not in verdict.text
    typed = await club.ann.run("analyze", heaps="4", takes="2 3", ending="misere", moves="3")
    assert "The second player won" in typed.text
    for seen in (board, verdict, typed):
        assert "last stone" not in seen.text + "".join(seen.pictures)


@pytest.mark.parametrize(
    ("command", "options", "phrase"),
    [
        ("play", {"heaps": "1 1", "takes": "2 3"}, "no move from `1 1`"),
        ("analyze", {"heaps": "24", "takes": "25"}, "25 or more"),
        ("analyze", {"heaps": "4", "takes": "2 3", "moves": "3, 1"}, "already over"),
        ("puzzle", {"takes": "2"}, "a single take"),
        ("puzzle", {"heaps": "6", "takes": "2 3"}, "no move wins"),
    ],
)
async def test_refusals(club, command, options, phrase):
    (await club.ann.run(command, **options)).refuses(phrase)
