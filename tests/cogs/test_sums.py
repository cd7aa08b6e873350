"""Sums of games through the commands: each heap's rule is shown, kept and drawn afresh."""

import re

import pytest

from bot.engine.ladder import LADDER
from bot.engine.position import letter
from tests.cogs.test_blue_buttons import finish, through_the_lesson
from tests.cogs.test_classes import boards, opened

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
    assert "`B 10` **1-5** ••••• •••••" in board.text
    assert "Take 5 from B" in board.controls and "Take 4 from A" not in board.controls
    (await club.ann.run("take", count=4, heap="A")).refuses("You can take 1 to 3 from A")
    pasted = await club.ben.run("analyze", heaps="9 10 14", takes=takes_in(board))
    assert pasted.text == analysis.text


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


async def press_everything(player, seen, pressed, depth=3):
    """Press each kind of control once, and those on what it opens. `Seen` checks each message."""
    for label, (custom_id, _value) in seen.controls.items():
        action = custom_id.split(":")[1]
        if (action, depth) in pressed or label.endswith("…") or label not in seen.controls:
            continue
        pressed.add((action, depth))
        answer = await player.press(seen, label)
        assert answer.message.components, answer.text
        if depth > 1:
            await press_everything(player, answer, pressed, depth - 1)


@pytest.mark.parametrize("ending", ["normal", "misere"])
async def test_every_control_works_with_eight_different_takes(club, ending):
    ann, options, pressed = club.ann, all_different(8, 24) | {"ending": ending}, set()
    await ann.run("play", level="perfect", **options)
    await ann.run("take", count=1, heap="A")
    for label in ("Hint", "Why?"):
        await press_everything(ann, await ann.press(await ann.run("board"), label), pressed, 2)
    await ann.run("resign")
    await press_everything(ann, await ann.run("review"), pressed, 2)
    await press_everything(club.ben, await club.ben.run("puzzle", **options), pressed, 2)
    assert {"working", "move_working", "puzzle_working"} & {action for action, _ in pressed}


@pytest.mark.parametrize("moves", [{}, {"moves": "1 from A, 2 from T"}])
async def test_every_control_works_with_twenty_different_takes_after_a_restart(club, moves):
    analysis = await club.ann.run("analyze", **all_different(20, 10_000), **moves)
    await club.restart()
    await press_everything(club.ann, analysis, pressed := set())
    assert ("share", 3) in pressed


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
    await press_everything(club.ben, wrong, set(), depth=1)
