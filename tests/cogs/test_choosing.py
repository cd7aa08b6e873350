"""`first:choose`, and all that can happen while someone is choosing."""

from itertools import product

import pytest

from bot.engine import solver
from bot.engine.levels import Level
from bot.engine.rules import NAMES, Ending, Rules
from bot.storage.models import Caller, First, Terms


async def choosing(club, **options):
    """Ann and Ben's board, with Ben to choose."""
    board = await club.ann.run("challenge", opponent=club.ben.actor, first="choose", **options)
    assert f"{club.ben.mention} chooses" in board.text
    await club.ben.press(board, "Accept")
    return board


@pytest.mark.parametrize(("label", "tally"), [("Go second", "1 of 1"), ("Go first", "0 of 1")])
async def test_choosing_against_the_bot_is_a_try_at_who_starts(club, label, tally):
    board = await club.ann.run("play", heaps="1 2 3", first="choose", level="perfect")
    assert list(board.controls) == ["Go first", "Go second", "Hint", "Resign"]
    await club.restart()
    await club.ann.press(board, label)
    assert f"chose to {label.lower()}" in board.text
    assert (board.heaps == (1, 2, 3)) == (label == "Go first")
    assert "Who starts" not in (await club.ann.run("stats")).text
    over = await club.ann.run("resign")
    assert f"Who starts: {tally}" in (await club.ann.run("stats")).text
    assert "Go second" in (await club.ann.press(over, "Rematch")).controls


async def test_the_bot_may_win_with_the_first_move_that_it_was_given(club):
    board = await club.ann.run("play", heaps="4", first="choose", level="perfect")
    await club.ann.press(board, "Go second")
    assert "The bot won" in board.text
    assert "Perfect bot: 0 won, 1 lost" in (await club.ann.run("stats")).text


async def test_only_the_guest_chooses_and_nobody_moves_before_that(club):
    board = await choosing(club, heaps="3 4")
    (await club.ann.press(board, "Go first")).refuses(f"Wait for {club.ben.mention} to choose")
    (await club.ann.run("take", count=1, heap="A")).refuses("Wait for")
    (await club.cat.press(board, "Go first")).refuses("belongs to other players")
    early = await club.ben.run("take", count=1, heap="A")
    early.refuses("choose who goes first")
    board = await club.ben.press(early, "Go second")
    assert f"Your move, {club.ann.mention}" in board.text and board.heaps == (3, 4)


async def test_the_clock_runs_for_the_choice_and_a_choice_never_made_is_no_try(club):
    board = await choosing(club, clock=60)
    await club.env.advance_time(80)
    assert f"{club.ann.mention} won: {club.ben.mention} ran out of time" in board.text
    assert "Who starts" not in (await club.ben.run("stats")).text


async def test_a_game_given_up_before_the_choice_is_reviewed_by_sides_and_not_by_name(club):
    await choosing(club, heaps="1 4 5")
    review = await club.ben.press(await club.ben.run("resign"), "Review")
    assert "best play wins for the second player" in review.text


@pytest.mark.parametrize(
    ("heaps", "label"), [("1 4 5", "Go first"), ("1 4 6", "Go second")], ids=["first", "second"]
)
async def test_the_lesson_after_a_wrong_choice_names_the_side_that_loses(club, heaps, label):
    await club.ben.press(await choosing(club, heaps=heaps), label)
    lesson = await club.ben.press(
        await club.ben.press(await club.ben.run("resign"), "Review"), "Learn the trick"
    )
    assert f"going {label[3:]} loses" in lesson.text


@pytest.mark.parametrize("asker", ["ann", "ben"])
async def test_the_other_friend_chooses_in_a_rematch(club, asker):
    await choosing(club)
    over = await club.ben.run("resign")
    offer = await getattr(club, asker).press(over, "Rematch")
    await (club.ben if asker == "ann" else club.ann).press(offer, "Accept")
    assert f"Your choice, {club.ann.mention}" in offer.text


async def test_random_heaps_favour_each_side_equally_often(club):
    every_game = [*(Rules(variant=name) for name in NAMES), Rules(Ending.MISERE)]
    for rules, opponent in product(every_game, [Level.EASY, club.ben.id]):
        deal, terms = club.env.bot.services.matches.deal, Terms(rules, first=First.CHOOSE)
        starts = [deal(Caller(1, 2, 3), terms, opponent).game.start for _ in range(200)]
        assert 75 < sum(map(solver.is_won, starts)) < 125


@pytest.mark.parametrize(("heaps", "side"), [("1 2 3", "second"), ("1 2 4", "first")])
async def test_a_hint_names_the_side_and_its_mark_stays_with_the_chooser(club, heaps, side):
    board = await choosing(club, heaps=heaps)
    assert f"Whoever goes {side} can force a win" in (await club.ben.press(board, "Hint")).text
    await club.ben.press(board, "Go second")
    await club.restart()
    assert (
        f"{club.ann.mention} vs {club.ben.mention} (assisted)" in (await club.ben.run("board")).text
    )


@pytest.mark.parametrize("label", ["Go first", "Go second"])
async def test_the_host_stays_pinged_until_they_play_however_quick_the_choice(club, label):
    board = await choosing(club, heaps="3 4")
    await club.ben.press(board, label)
    if label == "Go first":
        await club.ben.press(board, "Take 1 from A")
    (ping,) = club.pings()
    assert ping.startswith(f"{club.ann.mention}, your invitation was accepted")
    await club.ann.press(board, "Take 1 from B")
    await club.env.advance_time(5)
    assert club.pings() == []


async def test_a_guest_who_has_waited_for_the_hosts_choice_is_told_that_it_is_their_move(club):
    await choosing(club)
    board = await club.ann.press(await club.ben.run("resign"), "Rematch")
    await club.ben.press(board, "Accept")
    await club.env.advance_time(130)
    await club.ann.press(board, "Go second")
    (ping,) = club.pings()
    assert ping.startswith(f"{club.ben.mention}, it's your move in game 2")


async def test_the_bot_does_not_open_from_a_position_that_a_friend_is_choosing_at(club):
    await choosing(club, heaps="3 5 7", hints=False)
    the_bot = club.bot_as_option()
    own = await club.cat.run(
        "challenge", opponent=the_bot, heaps="7 5 3", first="choose", hints=False
    )
    (await club.cat.press(own, "Go second")).refuses("give away game 1")
    await club.ben.run("resign")
    await club.cat.press(own, "Go second")
    assert "Move 1" in own.text
