"""The journey of someone who presses only the blue button."""

import re

import pytest

from bot.engine import solver
from bot.engine.ladder import LADDER
from bot.storage import matches, puzzles
from bot.ui.presenter import presenter

JARGON = "trap|group|balanc|nim-sum|counts? as|mirror"


async def stumble_through(player, screen):
    """Solve an exercise by trying each answer in turn."""
    for label in list(screen.controls):
        await player.press(screen, label)
        if "Try again" not in screen.text:
            return


async def finish(club, board, *, well):
    """Play Ann's latest game to its end, with winning moves or with none."""
    db = club.env.bot.services.db
    [(game_id,)] = club.sql("SELECT max(id) FROM games")
    while (match := await matches.by_id(db, game_id)).is_live:
        position = match.game.position
        wins = solver.winning_moves(position)
        move = wins[0] if well else min(position.moves(), key=wins.__contains__)
        await club.ann.press(board, presenter(position.rules).label(move))
    return match


async def through_the_lesson(player, screen):
    """Gives the number of exercises that it took to be offered a game."""
    await player.press(screen, *screen.blue)
    for exercises in range(2, 11):
        await stumble_through(player, screen)
        if screen.blue != ["Continue"]:
            return exercises
        await player.press(screen, "Continue")
    pytest.fail("more than ten exercises")


@pytest.mark.parametrize(
    ("options", "lesson"),
    [
        ({"heaps": "3"}, 1),
        ({"heaps": "3 5"}, 2),
        ({"heaps": "3 4 5"}, 4),
        ({"heaps": "5 9 14"}, 5),
        ({"heaps": "1 2 3"}, 6),
        ({"heaps": "1 1 5", "ending": "misere"}, 7),
        ({"heaps": "22", "takes": "1-3"}, 8),
        ({"variant": "coins"}, 10),
        ({"variant": "kayles"}, 11),
        ({"variant": "wythoff"}, 12),
    ],
)
async def test_a_loss_leads_through_its_lesson_and_back_to_the_same_game(club, options, lesson):
    ann, board = club.ann, await club.ann.run("play", level="perfect", **options)
    start, lost = board.heaps, await finish(club, board, well=False)
    assert board.blue == ["Learn the trick"]
    screen = await ann.press(board, *board.blue)
    assert screen.private and f"Lesson {lesson} of" in screen.text and screen.heaps == start
    assert not re.search(JARGON, screen.text.partition("\n")[2])
    await through_the_lesson(ann, screen)
    assert screen.blue == ["Play again"] and len(screen.controls) == 3
    again = await finish(club, await ann.press(screen, "Play again"), well=True)
    assert again.players[again.winner] == ann.id
    assert (again.level, again.game.start.rules) == (lost.level, lost.game.start.rules)


async def test_a_second_loss_is_a_reminder_and_not_the_lesson_again(club):
    ann, board = club.ann, await club.ann.run("play", level="perfect", heaps="3 5")
    await finish(club, board, well=False)
    screen = await ann.press(board, "Learn the trick")
    await ann.press(screen, "Take 1 from B")
    assert "I would answer **1 from B**" in screen.text
    await through_the_lesson(ann, screen)
    screen = await ann.press(board, "Learn the trick")
    assert "You played **1 from A**" in screen.text and "**Remember:**" in screen.text
    await ann.press(screen, *screen.blue)
    assert "2 from B: Winning move" in screen.text and screen.blue == ["Play again"]


async def test_the_whole_ladder(club):
    screen, climbed = await club.ann.run("help"), []
    for rung in LADDER:
        screen = await club.ann.press(screen, *screen.blue)
        match = await finish(club, screen, well=True)
        start = match.game.start
        climbed.append((match.level, start.rules.undealt, max(start.heaps) >= 16))
        assert rung.rules.variant != "nim" or climbed[-1] == rung
        if rung is not LADDER[-1]:
            next_rung = await club.env.bot.services.records.next_rung(club.ann.id)
            assert next_rung == LADDER[len(climbed)] and f"Level {len(climbed)} of" in screen.text
    assert [each[:2] for each in climbed] == [rung[:2] for rung in LADDER]
    assert screen.blue == ["Try a puzzle"] and "last of my 11 levels" in screen.text


async def test_typed_heaps_climb_nothing_and_a_higher_level_beats_the_lower(club):
    async def play_the_bot():
        await club.ann.press(await club.ann.run("help"), "Play the bot")
        await club.ann.run("resign")

    await finish(club, await club.ann.run("play", level="hard", heaps="3 4"), well=True)
    await play_the_bot()
    await finish(club, await club.ann.run("play", level="hard"), well=True)
    await play_the_bot()
    assert club.sql("SELECT level FROM games WHERE id IN (2, 4)") == [("easy",), ("perfect",)]


async def test_easier_is_the_same_game_one_level_down(club):
    await club.ann.run("play", variant="coins")
    easier = await club.ann.press(await club.ann.run("resign"), "Easier")
    assert "Coins" in easier.text and "the easy bot" in easier.text
    assert "Easier" not in (await club.ann.run("resign")).controls


async def test_a_wrong_answer_leads_to_its_lesson_and_stats_to_practice(club):
    ann = club.ann
    for _ in range(2):
        card = await ann.run("puzzle", ending="misere")
        if sum(size > 1 for size in card.heaps) > 1:
            card = await ann.run("puzzle", ending="misere")
        [(newest,)] = club.sql("SELECT max(id) FROM puzzles")
        position = (await puzzles.by_id(club.env.bot.services.db, newest)).position
        wrong = min(position.moves(), key=solver.winning_moves(position).__contains__)
        await ann.press(card, f"Take {wrong}")
    screen = await ann.press(card, *card.blue)
    assert f"you tried **{wrong}**" in screen.text and "Lesson 7 of" in screen.text
    assert "Lesson 7: Misère: last stone loses" in (await ann.run("learn")).controls
    await through_the_lesson(ann, screen)
    assert "last stone loses" in (await ann.press(screen, "Play misère")).text
    stats = await ann.run("stats")
    assert "Misère: 0 of 2" in stats.text and "Work on: Misère" in stats.text
    assert "last stone loses" in (await ann.press(stats, "Practise")).text
    assert "Misère" not in (await club.ben.run("stats", player=ann.actor)).text


@pytest.mark.parametrize("variant", ["coins", "kayles"])
async def test_other_games_are_spoken_of_in_their_own_words(club, variant):
    await finish(club, await club.ann.run("play", level="perfect", variant=variant), well=False)
    for command in ("review", "challenge", "class"):
        options = {} if command == "review" else {"variant": variant, "heaps": "3 5"}
        assert "heap" not in (await club.ann.run(command, **options)).text.lower()


async def test_a_review_opens_with_what_lost_it_and_retries_the_last_mistake(club):
    await club.played("3 4 5", ["1 from A", "1 from B", "1 from B", "5 from C"])
    assert "marks you as assisted" in (await club.ann.run("explain")).text
    assert "assisted" not in (await club.cat.run("explain")).text
    await club.ann.run("resign")
    review = await club.ann.run("review")
    assert review.blue == ["Retry move 3"]
    assert "**Move 3 lost the game:** you took 1 from B" in review.text


async def test_a_lesson_that_leads_back_to_misere_says_how_that_ends(club):
    board = await club.ann.run("play", heaps="3 4 5", ending="misere", level="perfect")
    await finish(club, board, well=False)
    lesson = await club.ann.press(board, "Learn the trick")
    await through_the_lesson(club.ann, lesson)
    assert "Lesson 4" in lesson.text and "odd number of single stones" in lesson.text


async def test_a_second_loss_takes_up_its_lesson_where_it_was_left(club):
    for step in (1, 2):
        await finish(club, board := await club.ann.run("play", heaps="3 5"), well=False)
        lesson = await club.ann.press(board, "Learn the trick")
        await club.ann.press(lesson, "Start the lesson")
        assert f"step {step} of" in lesson.text
        await stumble_through(club.ann, lesson)


async def test_a_won_retry_says_that_it_beats_no_level_and_leads_to_that_level_afresh(club):
    await finish(club, await club.ann.run("play", level="perfect"), well=False)
    retry = await club.ann.press(review := await club.ann.run("review"), *review.blue)
    await finish(club, retry, well=True)
    assert "beats no level" in retry.text
    fresh = await club.ann.press(retry, "Play a fresh game")
    assert "perfect bot" in fresh.text and "assisted" not in fresh.text
    await finish(club, fresh, well=True)
    assert "Level 4 of" in fresh.text
