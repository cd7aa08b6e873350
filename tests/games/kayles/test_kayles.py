import re
import tracemalloc
from itertools import pairwise, product
from random import Random

import pytest

from bot.app.apologies import apology
from bot.engine import solver
from bot.engine.analysis import (
    MOST_WINS,
    Reason,
    Verdict,
    assess,
    best_move,
    judge,
    judge_game,
    offers_a_choice,
)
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
from bot.features.coaching.ui.explanation import (
    CARD_LENGTH,
    verdict_picture,
    verdict_screen,
    verdict_working,
)
from bot.features.puzzles.generator import TIERS, generate
from bot.games.kayles.presenter import PRESENTER
from bot.games.kayles.rules import VARIANT, Knock, run_value, standing_pins
from bot.ui import reasons
from bot.ui.pictures.panels import draw_png
from tests.examples import parse_game
from tests.games.kayles import search
from tests.messages import read

KAYLES = Rules(variant="kayles")
A002186 = [
    *(0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7),
    *(4, 1, 2, 8, 5, 4, 7, 2, 1, 8, 6, 7, 4, 1, 2, 3, 1, 4, 7, 2, 1, 8, 2, 7),
    *(4, 1, 2, 8, 1, 4, 7, 2, 1, 4, 2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 6, 7),
    *(4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7),
    *(4, 1, 2, 8, 1, 4, 7, 2, 1),
]


def at(*rows, moves=None):
    start = Position(rows, KAYLES)
    return parse_game(start, moves).position if moves else start


def pins_of(position):
    return frozenset((row, pin) for row, pins in standing_pins(position).items() for pin in pins)


def partitions(pins, longest):
    if not pins:
        yield ()
    for row in range(1, min(pins, longest) + 1):
        yield from ((row, *rest) for rest in partitions(pins - row, row))


def card(judgement):
    return read(verdict_screen(judgement, "Game 12, move 10: you", None))


def refusal(attempt):
    with pytest.raises((NotationError, IllegalMove)) as raised:
        attempt()
    text = read(apology(raised.value, 1))
    assert not re.search("heap|stone", re.sub("`.*?`", "", text))
    return text


def test_values_are_the_published_ones():
    assert [run_value(length) for length in range(len(A002186))] == A002186


def test_values_follow_the_mex_rule_far_past_the_period():
    for length in range(500):
        reachable = {
            run_value(left) ^ run_value(rest - left)
            for rest in (length - 1, length - 2)
            for left in range(rest + 1)
        }
        assert run_value(length) == min(set(range(17)) - reachable)


def test_every_start_of_up_to_14_pins_agrees_with_the_search():
    for rows in (rows for pins in range(1, 15) for rows in partitions(pins, pins)):
        pins = search.set_up(rows)
        assert solver.is_won(at(*rows)) == search.is_won(pins), rows
        assert solver.winning_moves(at(*rows)) == search.winning_moves(pins), rows


@pytest.mark.parametrize("rows", [(14,), (5, 0, 9), (3, 4, 7), (2, 1, 4, 3, 4)])
def test_every_move_along_random_games_agrees_with_the_search(rows):
    rng = Random(1)
    for _ in range(8):
        position, pins = at(*rows), search.set_up(rows)
        while pins:
            options = dict(search.knocks(pins))
            assert position.moves() == list(options) and position.move_count() == len(options)
            assert solver.winning_moves(position) == search.winning_moves(pins)
            for move, left in options.items():
                judgement = judge(position, Knock(*move))
                verdict = Verdict.MISTAKE if search.is_won(left) else Verdict.WINNING
                assert judgement.verdict is (
                    verdict if search.is_won(pins) else Verdict.ALREADY_LOST
                )
                assert pins_of(judgement.after.position) == left
            tries = (Knock(r, n, pin) for r in range(6) for n in range(4) for pin in range(16))
            assert {move for move in tries if VARIANT.is_legal(position, move)} == set(options)
            assert (best_move(assess(position)) in search.winning_moves(pins)) == search.is_won(
                pins
            )
            move = rng.choice(list(options))
            position, pins = position.play(Knock(*move)), options[move]
        assert position.is_over and position.heaps == (0,)


@pytest.mark.parametrize("length", [*range(150, 182), 1000])
def test_a_long_run_has_every_winning_move(length):
    for other in (0, 1, 2, 3, 5, 11, 15, 27, 28):
        expected = [
            Knock(0, count, pin)
            for pin in range(1, length + 1)
            for count in (1, 2)
            if (right := length + 1 - pin - count) >= 0
            and run_value(pin - 1) ^ run_value(right) == run_value(other)
        ]
        assert [m for m in solver.winning_moves(at(length, other)) if m.heap == 0] == expected


def test_the_stubborn_move_leaves_the_lowest_share_of_winning_replies():
    def ease(pins):
        return len(search.winning_moves(pins)) / len(list(search.knocks(pins))), -len(pins)

    for rows in [(1, 4), (3, 6), (5, 5), (3, 4, 7), (2, 2, 3, 3)]:
        options = dict(search.knocks(search.set_up(rows)))
        assert ease(options[solver.stubborn_move(at(*rows))]) == min(map(ease, options.values()))


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(Level)))
def test_each_level_beats_the_one_below(weaker, stronger):
    rng, wins = Random(1), 0
    for number in range(300):
        game, side = Game(random_start(KAYLES, rng)), number % 2
        while game.winner is None:
            level = stronger if game.turn == side else weaker
            game = game.play(choose_move(game.position, level, rng))
        wins += game.winner == side
    assert wins >= 180


@pytest.mark.parametrize("side", [0, 1])
def test_starts_vary_and_are_winnable(side):
    starts = {random_start(KAYLES, Random(seed), side) for seed in range(60)}
    assert len({shape(start) for start in starts}) >= 5
    assert all(solver.is_won(start) == (side == 0) for start in starts)


@pytest.mark.parametrize("tier", TIERS)
def test_puzzles_vary_within_the_limits(tier):
    rng, seen = Random(1), []
    for _ in range(15):
        seen.insert(0, generate(tier, rng, KAYLES, seen))
    assert len(set(map(shape, seen))) == 15 and all(map(offers_a_choice, seen))
    assert all(len(puzzle.heaps) <= 5 and max(puzzle.heaps) <= 13 for puzzle in seen)


def test_the_board_keeps_its_gaps():
    assert PRESENTER.rows(at(13, 2, moves="A7, A12-13, B1-2"), at(13, 2)) == (
        "`A` ①②③④⑤⑥・⑧⑨⑩⑪・・\n`B` ・・"
    )
    assert PRESENTER.rows(at(0, 3, moves="B2"), at(0, 3)) == "`B` 1️⃣➖3️⃣"


@pytest.mark.parametrize(
    ("rows", "told", "move"),
    [
        ((7,), "knocking out its middle", "A4"),
        ((10_000,), "knocking out its middle", "A5000-5001"),
        ((3, 7, 3), "Only B1-7 has no equal twin", "B4"),
        ((7, 5), "Trimming A1-7 to the length of B1-5", "A6-7"),
        ((1, 1, 1), "3 is an odd number", "C1"),
        ((2, 5), "Groups of 4 and 2", "B2"),
        ((5, 8), "count differently", "A1"),
    ],
)
def test_the_move_shown_is_the_one_that_the_reason_tells_of(rows, told, move):
    standing = assess(at(*rows))
    assert told in reasons.why(standing) and str(best_move(standing)) == move


def test_words_picture_and_working_pair_the_same_twins():
    standing = assess(at(1, 4, 4, 1))
    assert standing.matches.pairs == ((0, 3), (1, 2))
    assert "A1 with D1 and B1-4 with C1-4. Any move can be mirrored" in reasons.why(standing)


def test_splitting_a_run_into_twins_raises_no_value():
    assert not judge(at(7), Knock(0, 1, 4)).raises_value
    assert judge(at(4, 3), Knock(0, 1, 1)).raises_value


def test_verdicts_fit_a_phone():
    rng = Random(1)
    for _ in range(30):
        position = random_start(KAYLES, rng)
        while not position.is_over:
            judgement = judge(position, rng.choice(position.moves()))
            text = card(judgement)
            assert len(text) <= CARD_LENGTH and "stone" not in text, text
            position = judgement.after.position


def test_a_game_of_35_runs_fits():
    game = Game(at(*[13] * 5))
    for move in (Knock(row, 1, pin) for pin in range(2, 13, 2) for row in range(5)):
        judgement, game = judge(game.position, move), game.play(move)
        assert card(judgement) and read(verdict_working(judgement))
        if move.heap == 4 and move.pin >= 10:
            assert draw_png(verdict_picture(judgement))
    assert game.position.heaps == (1,) * 35


def test_the_largest_analyses_fit():
    start = parse_start(" ".join(map(str, range(9981, 10_001))), KAYLES, ANALYZE)
    assert read(analysis.solved(Game(start))) and read(analysis.working_of(Game(start)))
    moves = tuple(Knock(row, 2, pin) for pin in range(1000, 9000, 1001) for row in range(20))
    assert "A game of 160 moves" in read(typed_game(Game(start, moves)))
    assert "How it should have gone" in read(moves_page(Game(start, moves), 0))


def test_the_largest_position_is_drawn_and_refused_without_listing_its_pins():
    start = parse_start("10000 " * 20, KAYLES, ANALYZE)
    picture = analysis.solved(Game(start)).picture
    tracemalloc.start()
    try:
        draw_png(picture)
        told = PRESENTER.obstacle(IllegalMove(start, Knock(0, 2, 10_000)))
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "no pin stands at A10001" in told
    assert peak < 4_000_000  # a list of them takes twice this


@pytest.mark.parametrize(
    "typed",
    [
        "B3-4, A1, B7",
        "b3–4 a1 b7",
        "B3-B4 - A1 - B7",
        "1. Knock down B4-3 2. knock down pin A1 3. B7",
        "Ann knocked down B3-4, then Ben knocked down A1, then Ann knocked down B7.",
        "B3-4 → 5 2 3, A1 → 4 2 3, B7 → 4 2 2",
    ],
)
def test_moves_as_people_type_them(typed):
    assert [str(move) for move in parse_game(at(5, 7), typed).moves] == ["B3-4", "A1", "B7"]


def test_a_review_pastes_back():
    game = parse_game(at(5, 7), "B3-4, A1, B7, A2-3, B1-2, B5, A4-5, B6")
    pages = pages_of(judge_game(game, MOST_WINS), ("you", "the bot"))
    pasted = "\n".join(line for page in pages for line in page.values())
    assert "missing" in pasted and parse_game(game.start, pasted) == game


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("A3, A3", "No pin stands at A3. Row A still has A1-2 and A4-5."),
        ("A3, A2-3", "no pin stands at A3"),
        ("A0", "No pin stands at A0"),
        ("A1-3", "one pin, or two side by side"),
        ("C1", "No pin stands in row C. Choose row A or B."),
        ("2 from A", "like `B3, A1-2`"),
        ("A1-B2", "can't read move 1"),
        ("A3 → 4 7", "it leaves `2 2 7`"),
        ("5 7 → 4 7", "does not say which pins fell"),
    ],
)
def test_a_bad_move_is_refused_in_terms_of_pins(typed, told):
    assert told in refusal(lambda: parse_game(at(5, 7), typed))


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("14", "at most 13 pins"),
        ("1 2 3 4 5 6", "6 rows"),
        ("0 0", "needs a pin"),
        ("3 -4", "negative"),
        ("1-5", "two rows"),
        ("1,000", "one long row"),
        ("B: 3 A: 4", "that row"),
    ],
)
def test_a_bad_start_is_refused_in_terms_of_pins(typed, told):
    assert told in refusal(lambda: parse_start(typed, KAYLES))


def test_take_reads_a_pin_and_needs_none_when_one_move_fits():
    take = VARIANT.move_taking
    assert take(at(5, 7), 2, "b3") == take(at(5, 7), 2, "B3-4") == Knock(1, 2, 3)
    assert take(at(1, 2), 2, None) == take(at(2, 2), 2, "B") == Knock(1, 2, 1)
    assert take(at(5, 7), 1, None) is take(at(5, 7), 1, "B") is None


async def test_a_whole_game_across_a_restart(club):
    board = await club.ann.run("play", variant="kayles", heaps="4 7", level="perfect")
    assert "Knock down one pin, or two side by side" in board.text
    assert "Aim at the run B1-7" in (await hint_step(club.ann, board, 3)).text
    pins = search.set_up((4, 7))
    while pins:
        move = search.winning_moves(pins)[0]
        await club.ann.press(board, f"Knock down {Knock(*move)}")
        pins = dict(search.knocks(pins))[move]
        if pins:
            reply = re.findall(r"the bot knocked down (\S+)", board.text)[-1]
            pins = {str(Knock(*m)): left for m, left in search.knocks(pins)}[reply]
            await club.restart()
    assert "won by making the last move" in board.text


async def hint_step(player, board, step):
    hint = await player.press(board, "Hint")
    for _ in range(step - 1):
        hint = await player.press(hint, "More")
    return hint


async def test_every_move_of_the_largest_board_is_on_a_menu_and_can_be_typed(club):
    board = await club.friends_game(variant="kayles", heaps="13 13 13 13 13")
    assert sum(label.startswith("Knock down") for label in board.controls) == 125
    offered = await club.ann.suggestions("take", "heap", "e1")
    assert [choice["value"] for choice in offered] == ["E1", "E10", "E11", "E12", "E13"]
    (await club.ann.run("take", count=1)).refuses("Which pin?")
    (await club.ann.run("take", count=1, heap="7")).refuses("not the name of a pin")
    (await club.ann.run("take", count=1, heap="B3-4")).refuses("does not agree with `count:1`")
    (await club.ann.run("take", count=2, heap="B13")).refuses("no pin stands at B14")
    assert (await club.ann.run("take", count=2, heap="B3")).heaps == (13, 2, 9, 13, 13, 13)


async def test_retry_keeps_the_pins_numbers(club):
    board = await club.friends_game(variant="kayles", heaps="7")
    for player, move in [(club.ann, "A4"), (club.ben, "A1"), (club.ann, "A2-3")]:
        await player.press(board, f"Knock down {move}")
    await club.ben.run("resign")
    looked_back = await club.ann.run("review")
    assert "you knocked down A2-3, but **A7** or **A5** would have won" in looked_back.text
    again = await club.ann.press(looked_back, "Retry move 3")
    await club.restart()
    assert again.heaps == (2, 3) and "➖2️⃣3️⃣➖5️⃣6️⃣7️⃣" in again.text
    await club.ann.press(again, "Knock down A7")
    why = await club.ann.press(again, "Why?")
    assert "A7: Winning move" in why.text and "A2-3 with A5-6" in why.pictures[0]


async def test_the_gate_knows_a_position_by_its_runs(club):
    board = await club.friends_game(variant="kayles", heaps="9", hints=False)
    await club.ann.press(board, "Knock down A4")
    for heaps in ("5 0 3", "2 3 2"):  # the board, and one move on
        (await club.ben.run("analyze", **runs(heaps))).refuses("without hints")
    assert "The player to move wins" in (await club.cat.run("analyze", heaps="5 3")).text
    assert "The player to move loses" in (await club.cat.run("analyze", **runs("1 4"))).text


def runs(heaps):
    return {"variant": "kayles", "heaps": heaps}


def test_pairs_are_promised_only_where_the_move_shown_leaves_them():
    assert "make them match" not in reasons.why(assess(at(5, 2)))
    assert "make them match" in reasons.why(assess(at(5, 8)))
    for rows in product(range(1, 14), range(1, 14), (0, 3), (0, 3, 6)):
        if (standing := assess(at(*rows))).reason is Reason.NEAR_PAIRS:
            assert not assess(at(*rows).play(best_move(standing))).matches.unpaired
