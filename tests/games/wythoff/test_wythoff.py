from functools import cache
from io import BytesIO
from itertools import count, pairwise, product
from random import Random

import pytest
from PIL import Image

from bot.app.apologies import apology
from bot.engine import solver
from bot.engine.analysis import MOST_WINS, Verdict, judge, judge_game, offers_a_choice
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
from bot.features.coaching.ui.all_moves import pages_of
from bot.features.coaching.ui.explanation import verdict_screen, verdict_working
from bot.features.puzzles.generator import TIERS, generate
from bot.games.wythoff.rules import partner, trap
from bot.ui.pictures.panels import draw_png
from tests.examples import parse_game
from tests.messages import read

RULES = Rules(variant="wythoff")


def at(*heaps):
    return Position(heaps, RULES)


def options(a, b):
    return {
        **{f"{n} from A": (a - n, b) for n in range(1, a + 1)},
        **{f"{n} from B": (a, b - n) for n in range(1, b + 1)},
        **{f"{n} from both": (a - n, b - n) for n in range(1, min(a, b) + 1)},
    }


@cache
def wins(a, b):
    return [move for move, left in options(a, b).items() if not wins(*left)]


def test_the_solution_equals_an_exhaustive_search():
    for heaps in product(range(61), repeat=2):
        assert solver.is_won(at(*heaps)) == bool(wins(*heaps))
        assert list(map(str, solver.winning_moves(at(*heaps)))) == wins(*heaps)


def test_moves_and_verdicts_equal_an_exhaustive_search():
    every = list(product(range(61), repeat=2))
    for heaps in [*product(range(13), repeat=2), *Random(1).sample(every, 100), (60, 60)]:
        position, left = at(*heaps), options(*heaps)
        assert [str(move) for move in position.moves()] == list(left)
        assert position.move_count() == len(left)
        for move in position.moves():
            judgement = judge(position, move)
            slip = Verdict.MISTAKE if wins(*heaps) else Verdict.ALREADY_LOST
            assert judgement.verdict is (Verdict.WINNING if str(move) in wins(*heaps) else slip)
            assert judgement.after.position.heaps == left[str(move)]


def test_traps_are_exact_to_the_analysis_limit():
    used = set()
    unused = (size for size in count() if size not in used)
    for difference, least in zip(range(ANALYZE.stones + 1), unused, strict=False):
        used.add(other := least + difference)
        assert trap(difference) == (least, other)
        assert (partner(least), partner(other)) == (other, least)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(Level)))
def test_each_level_beats_the_one_below(weaker, stronger):
    rng, won = Random(2), 0
    for number in range(400):
        game, side = Game(random_start(RULES, rng)), number % 2
        while game.winner is None:
            level = stronger if game.turn == side else weaker
            game = game.play(choose_move(game.position, level, rng))
        won += game.winner == side
    assert won >= 0.65 * 400


def test_random_starts_are_winnable_by_either_side():
    for side in (0, 1):
        starts = {random_start(RULES, Random(seed), side).heaps for seed in range(40)}
        assert len(starts) >= 8
        assert all(bool(wins(*heaps)) == (side == 0) for heaps in starts)


@pytest.mark.parametrize("tier", TIERS)
def test_puzzles_offer_a_choice_and_vary(tier):
    rng, seen = Random(3), []
    for _ in range(20):
        seen.insert(0, generate(tier, rng, RULES, seen))
    assert len(set(map(shape, seen))) == 20
    assert all(offers_a_choice(puzzle) and max(puzzle.heaps) <= 100 for puzzle in seen)


@pytest.mark.parametrize(
    "typed",
    [
        "2 from both, 1 from A",
        "1. Take 2 stones from both heaps 2. A1",
        "remove 2 from each pile; 1 from 1",
        "7 9 -> 5 7 -> 4 7",
    ],
)
def test_typed_moves(typed):
    assert list(map(str, parse_game(at(7, 9), typed).moves)) == ["2 from both", "1 from A"]


def test_the_lines_of_a_review_paste_back():
    game = parse_game(at(5, 7), "1 from A, 1 from both, 1 from B, 3 from both, 1 from B")
    game = parse_game(at(6, 8), "1 from both, " + ", ".join(map(str, game.moves)))
    pages = pages_of(judge_game(game, MOST_WINS), ("you", "the bot"))
    lines = "\n".join(line for page in pages for line in page.values())
    assert "missing 3 from both" in lines
    assert parse_game(game.start, lines) == game


@pytest.mark.parametrize(
    ("heaps", "moves", "told"),
    [
        ("3 4 5", "", "exactly two heaps, not 3. Give two whole numbers"),
        ("3", "", "exactly two heaps, not 1."),
        ("0 0", "", "all zeros"),
        ("3 4", "2 from C", "only two heaps, A and B. Choose A (3), B (4) or both."),
        ("4 3", "4 from both", "Heap B has only 3 stones. You can take 1 to 3 from both."),
        ("0 3", "1 from both", "Heap A is empty. Choose B (3)."),
        ("3 4", "0 from both", "at least one stone"),
        ("3 4", "3 4 -> 2 2", "or both by the same number"),
        ("3 4", "pass", "like `3 from A, 2 from both`"),
    ],
)
def test_refusals(heaps, moves, told):
    with pytest.raises((NotationError, IllegalMove)) as refused:
        parse_game(parse_start(heaps, RULES, ANALYZE), moves)
    assert told in read(apology(refused.value, 1))


def test_verdicts_fit_a_phone():
    for position in (at(1, 1), at(3, 5), at(13, 20), at(61, 99), at(100, 90)):
        for move in position.moves():
            judgement = judge(position, move)
            assert len(read(verdict_screen(judgement, "Game 1, move 1: you", None))) <= 600


def test_working_lists_the_traps_nearby():
    text = read(verdict_working(judge(at(7, 9), at(7, 9).moves()[0])))
    assert "not independent" in text and "least number not yet used" in text
    assert "**(3,5)**, this position" in text and "(4,7), reached by **2 from both**" in text
    assert "XOR" not in text


@pytest.mark.parametrize("heaps", [(0, 1), (10_000, 10_000), (6180, 10_000), (10_000, 1)])
def test_any_analysis_fits_and_is_drawn(heaps):
    screen = analysis.solved(Game(at(*heaps)))
    assert "No nim-sum applies" in read(screen)
    assert Image.open(BytesIO(draw_png(screen.picture))).height < 720


def test_the_longest_typed_game_fits():
    game = parse_game(at(10_000, 9000), ",".join(["1 from both", "A1", "B1"] * 330))
    assert read(typed_game(game)) and "Page 1 of" in read(moves_page(game, 0))


async def test_a_whole_game_with_a_restart_and_a_retry(club):
    board = await club.friends_game(variant="wythoff", heaps="7 9")
    assert "the same number from both" in board.text
    await club.ann.press(board, "Take 1 from both")
    await club.restart()
    *_heaps, both = await club.ben.suggestions("take", "heap")
    (await club.ben.run("take", count=3)).refuses("A (6), B (8) or both")
    (await club.ben.run("take", count=3, heap="C")).refuses("only two heaps")
    board = await club.ben.run("take", count=3, heap=both["name"])
    assert board.heaps == (3, 5) and "took 3 from both" in board.text
    assert "can't force a win" in (await club.ann.press(board, "Hint")).text
    await club.ann.press(board, "Take 2 from B")
    board = await club.ben.run("take", count=3, heap="Both")
    assert f"{club.ben.mention} won" in board.text
    looked_back = await club.ann.press(board, "Review")
    assert "1 from both, but **5 from B** or **4 from both** would have won" in looked_back.text
    retry = await club.ann.press(looked_back, "Retry move 1")
    assert retry.heaps == (7, 9) and "Wythoff" in retry.text


async def test_big_heaps_move_by_form(club):
    board = await club.friends_game(variant="wythoff", heaps="100 90")
    await club.ann.submit(await club.ann.open_form(board, "Take from both (90)…"), "74")
    assert board.heaps == (26, 16)


async def test_the_gate_knows_the_heaps_in_either_order(club):
    await club.friends_game(variant="wythoff", heaps="7 9", hints=False)
    for heaps in ("9 7", "3 5"):
        (await club.ann.run("analyze", variant="wythoff", heaps=heaps)).refuses("without hints")
    assert "The player to move wins" in (await club.cat.run("analyze", heaps="7 9")).text
