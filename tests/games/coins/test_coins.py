import re
from itertools import combinations, pairwise
from random import Random

import pytest

from bot.app.apologies import apology
from bot.engine import solver
from bot.engine.analysis import Verdict, assess, best_move, judge
from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.opponent import choose_move
from bot.engine.position import IllegalMove, Position, shape
from bot.engine.reading.errors import NotationError
from bot.engine.reading.notation import parse_start
from bot.engine.rules import ANALYZE, Rules
from bot.engine.starts import random_start
from bot.features.analysis.ui import analysis
from bot.features.analysis.ui.typed_game import moves_page, typed_game
from bot.features.coaching.ui.explanation import CARD_LENGTH, verdict_picture, verdict_screen
from bot.features.coaching.ui.hint import hint
from bot.features.play.ui.board import board
from bot.features.puzzles.generator import TIERS, generate
from bot.games.coins.rules import Slide
from bot.ui.pictures.panels import Picture, draw_png
from bot.ui.presenter import presenter
from tests.examples import match_of, parse_game
from tests.games.coins import search
from tests.messages import heaps_in, read

RULES = Rules(variant="coins")


def at(*squares):
    return Position(squares, RULES)


def every_position(coins, squares):
    strip = range(1, squares + 1)
    return [at(*each) for count in range(1, coins + 1) for each in combinations(strip, count)]


def test_winners_and_winning_moves_equal_the_search():
    for position in every_position(coins=6, squares=16):
        options, wins = dict(search.options(position.heaps)), search.winning_moves(position.heaps)
        assert [(m, position.play(m).heaps) for m in position.moves()] == list(options.items())
        assert (position.move_count(), position.is_over) == (len(options), not options)
        assert (solver.is_won(position), solver.winning_moves(position)) == (bool(wins), wins)


def test_verdicts_equal_the_search():
    rng = Random(1)
    for position in every_position(coins=6, squares=16):
        if not position.is_over:
            move, wins = rng.choice(position.moves()), search.winning_moves(position.heaps)
            if_won = Verdict.WINNING if move in wins else Verdict.MISTAKE
            assert judge(position, move).verdict is (if_won if wins else Verdict.ALREADY_LOST)


def test_only_slides_to_a_free_square_are_legal():
    position = at(2, 3, 7)
    slides = [Slide(coin, square) for coin in range(-1, 5) for square in range(-1, 10)]
    legal = [slide for slide in slides if position.variant.is_legal(position, slide)]
    assert legal == [(0, 1), (2, 4), (2, 5), (2, 6)]


def test_gaps_are_paired_from_the_right():
    assert solver.values(at(2, 5, 9, 12)) == (2, 2)
    assert presenter(RULES).pieces(at(3, 5, 9)) == {0: ("A", 2), 1: ("B-C", 3)}


def test_a_shape_ignores_only_coins_that_are_stuck():
    assert shape(at(1, 2, 5, 9)) == shape(at(3, 7))
    free = [position for position in every_position(4, 10) if position.heaps[0] > 1]
    assert len(set(map(shape, free))) == len(free)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(Level)))
def test_each_level_beats_the_one_below(weaker, stronger):
    rng, won = Random(2), 0
    for side in [0, 1] * 100:
        game = Game(random_start(RULES, rng))
        while game.winner is None:
            level = stronger if game.turn == side else weaker
            game = game.play(choose_move(game.position, level, rng))
        won += game.winner == side
    assert won >= 120


def test_starts_can_be_won_by_either_side():
    rng = Random(3)
    for side in [0, 1] * 50:
        start = random_start(RULES, rng, winnable_by=side)
        assert parse_start(" ".join(map(str, start.heaps)), RULES) == start
        assert bool(search.winning_moves(start.heaps)) == (side == 0)


@pytest.mark.parametrize("tier", TIERS)
def test_every_tier_has_plenty_of_puzzles(tier):
    rng, puzzles = Random(4), []
    for _ in range(51):
        puzzles.append(puzzle := generate(tier, rng, RULES, puzzles))
        assert parse_start(" ".join(map(str, puzzle.heaps)), RULES) == puzzle
        assert 0 < len(solver.winning_moves(puzzle)) < puzzle.move_count()
    assert len(set(puzzles)) == 51


def test_a_hint_names_the_coin_and_gap_of_a_winning_move():
    for position in Random(5).sample(every_position(6, 14), 300):
        if wins := search.winning_moves(position.heaps):
            move = best_move(standing := assess(position))
            text = "".join(read(hint(match_of(Game(position)), standing, n)) for n in (3, 4))
            ((coin, gap),) = re.findall(r"Slide coin (\w), to narrow gap ([\w-]+)", text)
            assert move in wins and f"**Slide {coin} to {move.square}.**" in text
            assert gap.endswith(coin)


def test_a_move_can_win_by_widening_a_gap():
    position, move = at(2, 5, 9, 11), Slide(2, 8)
    judgement = judge(position, move)
    assert judgement.verdict is Verdict.WINNING and judgement.raises_value


def test_verdicts_fit_a_card_and_speak_of_coins():
    rng = Random(6)
    for number in range(300):
        position = at(*sorted(rng.sample(range(2, 21), rng.randint(1, 6))))
        judgement = judge(position, rng.choice(position.moves()))
        text = read(verdict_screen(judgement, "Game 1234, move 12: you", None))
        assert len(text) <= CARD_LENGTH and not re.search("stone|(?<!Nim )heap", text), text
        if number < 10:
            assert draw_png(verdict_picture(judgement))


def test_the_board_draws_the_strip_as_far_as_the_last_coins_line():
    text = read(board(match_of(Game(at(2, 5, 12), (Slide(2, 6),)))))
    assert "⬜🟡⬜⬜🔴🔵⬜⬜⬜⬜\n" in text and "Squares 11" not in text
    assert "**C** on 6" in " ".join(text.split()) and heaps_in(text) == [(2, 5, 6)]


def test_the_largest_analyses_fit():
    rng = Random(7)
    for squares in (range(9981, 10_001), range(500, 10_001, 500), rng.sample(range(1, 10_001), 20)):
        start = parse_start(" ".join(map(str, squares)), RULES, ANALYZE)
        read(analysis.solved(Game(start)))
        assert draw_png(Picture({"": assess(start)}))
        game = Game(start)
        for _ in range(40):
            game = game.play(next(start.variant.moves(game.position)))
        assert read(typed_game(game)) and read(moves_page(game, 0))
        read(analysis.working_of(Game(start)))


@pytest.mark.parametrize(
    "text",
    [
        "B to 4, C to 6",
        "b to 4 c to 6",
        "Slide B to 4; then move coin C to square 6.",
        "1. B → 4 2. C -> 6",
        "5 to 4, from 9 to 6",
        "2 5 9 -> 2 4 9 -> 2 4 6",
        "you slid B to 4, the bot slid C to 6",
    ],
)
def test_typed_moves(text):
    assert parse_game(at(2, 5, 9), text).moves == ((1, 4), (2, 6))


@pytest.mark.parametrize(
    ("squares", "moves", "phrase"),
    [
        ("0 3", "", "no square 0"),
        ("0", "", "no square 0"),
        ("5 2 5", "", "two coins on square 5"),
        ("3 1 2", "", "no move from `3 1 2`"),
        ("2 21", "", "ends at square 20"),
        ("2 3 4 5 6 7 8", "", "7 coins, and the most I can use here is 6"),
        ("3 -4 5", "", "negative"),
        ("1-5", "", "two squares"),
        ("two", "", "`2 5 9 12`"),
        ("2 5 6", "B to 2", "can't land on or pass coin A. It can slide up to 2 squares, as far"),
        ("2 5 6", "A to 0", "off the strip. It can slide 1 square, to square 1."),
        ("2 5 6", "B to 7", "must slide left"),
        ("2 5 6", "C to 4", "Choose A (square 2) or B (square 5)."),
        ("2 5 6", "D to 4", "no such coin"),
        ("2 5 6", "4 to 3", "no such coin"),
        ("2 5 6", "B to 4, 2 from B", "can't read move 2"),
        ("2 5 6", "B to 4 -> 2 3 6", "it leaves `2 4 6`"),
        ("2 5 6", "2 5 6 -> 1 4 6", "Exactly one coin"),
    ],
)
def test_refusals_speak_of_coins(squares, moves, phrase):
    with pytest.raises((NotationError, IllegalMove)) as refused:
        parse_game(parse_start(squares, RULES), moves)
    text = read(apology(refused.value, 1))
    assert phrase in text and not re.search("heap|stone", text)


async def play_out(player, seen):
    while "Rematch" not in seen.controls:
        await player.press(seen, f"Slide {Slide(*search.winning_moves(seen.heaps)[0])}")


async def test_a_whole_game_survives_a_restart(club):
    seen = await club.ann.run("play", variant="coins", heaps="20 3 6 10 13 16", level="perfect")
    assert seen.heaps == (3, 6, 10, 13, 16, 20) and "never onto or past another" in seen.text
    assert sum(label.startswith("Slide") for label in seen.controls) == 14
    await club.ann.press(seen, "Slide F to 17")
    await club.restart()
    await play_out(club.ann, seen)
    assert seen.heaps == (1, 2, 3, 4, 5, 6)
    assert f"{club.ann.mention} won by making the last move" in seen.text


@pytest.mark.parametrize("command", ["challenge", "class"])
async def test_a_card_does_not_call_squares_heaps(club, command):
    card = await club.ann.run(command, variant="coins", heaps="1 5 9")
    assert "Starting position: coins on `1 5 9`" in card.text


async def test_take_slides_a_coin_so_many_squares(club):
    await club.friends_game(variant="coins", heaps="1 5 9")
    offered = await club.ann.suggestions("take", "heap")
    assert [choice["name"] for choice in offered] == ["B (square 5)", "C (square 9)"]
    (await club.ann.run("take", count=1)).refuses("Which coin?")
    (await club.ann.run("take", count=99, heap="B")).refuses("up to 3 squares")
    (await club.ann.run("take", count=0, heap="B")).refuses("must slide left")
    (await club.ann.run("take", count=1, heap="0")).refuses("no such coin")
    (await club.ann.run("take", count=1, heap="both")).refuses("not the name of a coin")
    assert (await club.ann.run("take", count=1, heap="B (square 5)")).heaps == (1, 4, 9)
    assert (await club.ben.run("take", count=2, heap="2")).heaps == (1, 2, 9)
    assert (await club.ann.run("take", count=3)).heaps == (1, 2, 6)


async def test_a_review_can_be_pasted_and_retried(club):
    seen = await club.ann.run("play", variant="coins", heaps="3 5 9", level="perfect")
    while "Rematch" not in seen.controls:
        await club.ann.press(seen, f"Slide {at(*seen.heaps).moves()[-1]}")
    review = await club.ann.run("review")
    assert "you slid C to 6, but **C to 8** would have won" in review.text
    await club.ann.press(review, "All moves")
    moves = re.findall(r"^\*\*\d+\..*", review.text, re.MULTILINE)
    typed = await club.ann.run("analyze", variant="coins", heaps="3 5 9", moves=" ".join(moves))
    assert f"A game of {len(moves)} moves" in typed.text and "second player won" in typed.text
    retry = await club.ann.press(review, "Retry move 1")
    assert retry.heaps == (3, 5, 9)
    await play_out(club.ann, retry)
    assert f"{club.ann.mention} won" in retry.text


async def test_the_gate_tells_coins_from_nim(club):
    await club.friends_game(variant="coins", heaps="2 5 9 12", hints=False)
    for squares in ("12 9 5 2", "2 4 9 12"):
        (await club.ann.run("analyze", variant="coins", heaps=squares)).refuses("without hints")
    assert "The player to move wins" in (await club.cat.run("analyze", heaps="2 5 9 12")).text
    other = await club.cat.run("analyze", variant="coins", heaps="3 6 10 13")
    assert "The player to move loses" in other.text and "Its gaps are **2 2**" in other.text


async def test_a_puzzle_accepts_a_move_that_widens_a_gap(club):
    card = await club.ann.run("puzzle", variant="coins", heaps="2 5 9 11")
    assert "C to 8: Winning move" in (await club.ben.press(card, "Slide C to 8")).text
