"""Sums of games through the commands: each heap's rule is shown, kept and drawn afresh."""

import re
from functools import partial

import pytest

from bot.engine import solver
from bot.engine.analysis import judge
from bot.engine.ladder import LADDER
from bot.engine.position import letter
from bot.engine.reading.notation import parse_analysed
from bot.features.coaching.ui.explanation import verdict_working
from bot.language import speaking
from tests.cogs.test_blue_buttons import finish, through_the_lesson
from tests.cogs.test_classes import boards, opened
from tests.messages import read

CARD = 17  # The type of a container. A refusal has none.
FERGUSON = {"heaps": "9 10 14", "takes": "1-3; 1-5; 1-7"}
NAMED = ["squares", "half", "primes", "powers of 2", "1 or primes", "any"]
# No list of takes is longer to write than these, which are pairs with gaps between.
LONG = [" ".join(str(n) for n in range(1, 26) if n % 3 and n != cut) for cut in range(4, 26)]
DIFFERENT = list(dict.fromkeys([*NAMED, *LONG]))


def takes_in(seen):
    return re.search(r"`(A: .+?)`", seen.text)[1]


def all_different(count, size):
    takes = ", ".join(f"{letter(heap)}: {DIFFERENT[heap]}" for heap in range(count))
    return {"heaps": " ".join(str(size - heap) for heap in range(count)), "takes": takes}


async def test_the_explanation_is_what_each_heap_counts_as_by_its_own_rule(club):
    analysis = await club.ann.run("analyze", **FERGUSON)
    for told in (
        "Winning moves: **3 from A** and **1 from C**",
        "Divide A by 4, B by 6 and C by 8",
        "that counts as **1 4 6**",
        "B (1-5): 10 counts as 4",
    ):
        assert told in analysis.text
    board = await club.ann.run("play", level="perfect", **FERGUSON)
    assert "`B 10` (take 1-5) ••••• •••••" in board.text
    assert "Take 5 from B" in board.controls and "Take 4 from A" not in board.controls
    (await club.ann.run("take", count=4, heap="A")).refuses("You can take 1 to 3 from A")
    pasted = await club.ben.run("analyze", heaps="9 10 14", takes=takes_in(board))
    assert pasted.text == analysis.text


async def test_hints_pass_over_an_empty_heap_and_a_review_gives_its_reason(club):
    ann = club.ann
    board = await club.played("1 7 6", ["1 from A"], takes="A: 1-2, B: 1-3, C: any")
    hint = await club.ben.press(board, "Hint")
    await club.ben.press(hint, "More")
    assert "Divide B by 4, and" in hint.text
    await club.ben.press(hint, "More")
    assert "Aim to make it count as 3." in hint.text
    await club.ben.press(board, "Take 6 from C")
    await club.ben.run("resign")
    review = await ann.run("review")
    assert "that counts as **0 3 3**" in review.text and "Your data" not in review.controls


async def test_a_table_names_the_single_rules_to_ask_for(club):
    asked = await club.ann.run("table", takes="A: 1-3, B: squares, C: any")
    asked.refuses("`/nim table takes:1-3` or `/nim table takes:squares`.")
    (await club.ann.run("table", takes="mixed")).refuses("takes:1-2", "takes:1-4")


@pytest.mark.parametrize("options", [{}, {"heaps": "5 6 7 8 9 10"}])
async def test_a_rematch_draws_mixed_afresh_and_a_retry_keeps_the_draw(club, options):
    ann, drawn = club.ann, []
    board = await ann.run("play", level="perfect", takes="mixed", **options)
    for _ in range(3):
        drawn.append(takes_in(board))
        board = await ann.press(await ann.run("resign"), "Rematch")
    assert len(set(drawn)) == 3
    await ann.run("resign")
    lost = await ann.run("play", level="perfect", takes="mixed")
    await finish(club, lost, well=False)
    review = await ann.run("review")
    retry = await ann.press(review, next(name for name in review.controls if "Retry" in name))
    assert takes_in(retry) == takes_in(lost)


async def test_a_class_shares_each_rounds_draw_with_latecomers(club):
    teacher, late = club.join("teacher"), [club.cat, club.join("dan")]
    card = await opened(teacher, club.ann, club.ben, takes="mixed", heaps="5 6 7 8 9 10")
    await teacher.press(card, "Pair up")
    await club.restart()
    for member in late:
        await member.press(card, "Join")
    await teacher.press(card, "Pair up")
    first = takes_in(card)
    assert [takes_in(board) for board in boards(club)] == [first, first]
    for member in (club.ann, club.cat):
        await member.run("resign")
    await teacher.press(card, "Pair up")
    assert first != takes_in(card) and {takes_in(b) for b in boards(club)} == {takes_in(card)}


async def test_a_loss_at_mixed_leads_through_the_last_lesson_to_a_win_on_the_top_rung(club):
    ann, board = club.ann, await club.ann.run("play", level="perfect", takes="mixed")
    await finish(club, board, well=False)
    screen = await ann.press(board, "Learn the trick")
    assert "Adding games" in screen.text
    await through_the_lesson(ann, screen)
    for _ in range(2):
        board = await ann.press(screen, "Play again")
        await finish(club, board, well=True)
    assert f"last of my {len(LADDER)} levels" in board.text
    assert club.sql("SELECT count(*) FROM victories") == [(1,)]
    assert "Limited takes" in (await ann.run("stats")).text


async def test_mixed_puzzles_draw_their_takes(club):
    puzzle = await club.ann.run("puzzle", takes="mixed")
    drawn = {takes_in(puzzle)}
    for _ in range(4):
        await club.ann.press(puzzle, next(name for name in puzzle.controls if "Take" in name))
        await club.ann.press(puzzle, "Next puzzle")
        drawn.add(takes_in(puzzle))
    assert len(drawn) > 2
    assert takes_in(await club.ann.run("puzzle", takes="mixed", heaps="4 4 4"))


async def press_everything(player, reopen, pressed):
    """Press each kind of control that can be reached. `Seen` checks each answer's limits.

    A press may change its own message, so `reopen` gives a fresh copy for each.
    """

    async def press(label):
        return await player.press(await reopen(), label)

    for label, (custom_id, _value) in (await reopen()).controls.items():
        action = custom_id.split(":")[1]
        if action in pressed or label.endswith("…"):
            continue
        pressed.add(action)
        answer = await press(label)
        if not answer.private and "Resign" in answer.controls:
            await player.run("resign")
        elif answer.private and not re.search("learn|lesson|next_puzzle|pick|share", action):
            assert answer.message.components[0]["type"] == CARD, answer.text
            await press_everything(player, partial(press, label), pressed)


async def test_every_control_works_with_eight_different_takes(club):
    ann, options, pressed = club.ann, all_different(8, 24) | {"ending": "misere"}, set()
    await press_everything(ann, partial(ann.run, "puzzle", **options), pressed)
    await ann.run("play", level="perfect", **options)
    await press_everything(ann, partial(ann.run, "hint"), pressed)
    await ann.run("take", count=1, heap="A")
    await press_everything(ann, partial(ann.run, "explain"), pressed)
    await ann.run("resign")
    [(game,)] = club.sql("SELECT max(id) FROM games")
    await press_everything(ann, partial(ann.run, "review", game=game), pressed)
    assert pressed >= {"hint", "move_working", "puzzle_working", "what_if_best", "play_from"}


async def test_every_control_works_with_twenty_different_takes(club):
    analyse, pressed = partial(club.ann.run, "analyze", **all_different(20, 1000)), set()
    await press_everything(club.ann, analyse, pressed)
    await press_everything(club.ann, partial(analyse, moves="1 from A, 2 from T"), pressed)
    assert pressed >= {"share", "working", "what_if_best", "what_if_working"}
    analysis = await analyse()
    await club.restart()
    assert "T (1 2 4" in (await club.ann.press(analysis, "Working")).text


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_the_working_of_a_mistake_among_twenty_different_takes_fits_a_message(language):
    options = all_different(20, 10_000)
    start = parse_analysed(options["heaps"], None, options["takes"], None)
    mistake = next(move for move in start.moves() if move not in solver.winning_moves(start))
    with speaking(language):
        assert read(verdict_working(judge(start, mistake))).count("\nT (") == 2


@pytest.mark.parametrize(
    "options",
    [
        {"heaps": "300 1000"},
        all_different(20, 10_000),
        {"heaps": "300 1000", "variant": "kayles"},
        {"heaps": "300 1000", "variant": "coins"},
        {"heaps": "300 1000", "variant": "wythoff"},
    ],
)
async def test_a_who_wins_puzzle_takes_the_sizes_of_an_analysis(club, options):
    card = await club.ann.run("puzzle", ask="winner", sealed=True, **options)
    await club.ann.press(card, "Reveal")
    assert "The first player wins" in card.text and (len(card.text) < 1000 or "takes" in options)
    wrong = await club.ben.press(
        await club.ann.run("puzzle", ask="winner", **options), "Second player"
    )
    assert "Wrong" in wrong.text
    for label in ("Working", "Learn the trick"):
        assert "300 1000" in (await club.ben.press(wrong, label)).text or "takes" in options
