import pytest

from bot.features.lessons.course import PLACES
from tests.cogs.test_blue_buttons import stumble_through
from tests.messages import moves_in


async def test_a_newcomer_finishes_the_lessons_and_beats_perfect_by_hints_alone(club):
    ann = club.ann
    screen = await ann.run("learn")
    assert screen.private
    for place in PLACES:
        assert f"Lesson {place[0] + 1} of 13, step {place[1] + 1}" in screen.text
        await stumble_through(ann, screen)
        await ann.press(screen, [label for label in screen.controls if label != "What if?"][-1])
    assert "All lessons finished" in screen.text
    assert "Lessons: 13 of 13" in (await ann.run("stats")).text
    for ending in ("normal", "misere"):
        board = await ann.run("play", level="perfect", ending=ending)
        while "Hint" in board.controls:
            hint = await ann.press(board, "Hint")
            while "More" in hint.controls:
                await ann.press(hint, "More")
            await ann.press(board, f"Take {moves_in(hint.text)[0]}")
        assert f"{ann.mention} won" in board.text


@pytest.mark.parametrize(
    ("number", "label", "game"),
    [
        (0, "Play the bot", ("nim", "easy")),
        (7, "Play with limited takes", ("nim", "easy")),
        (9, "Play Coins", ("coins", "easy")),
        (10, "Play Kayles", ("kayles", "easy")),
        (11, "Play Wythoff", ("wythoff", "easy")),
        (12, "Play mixed takes (easy bot)", ("nim", "easy")),
    ],
)
async def test_a_lesson_ends_with_a_button_that_plays_its_game(club, number, label, game):
    last = max(place for place in PLACES if place[0] == number)
    club.sql("INSERT INTO bookmarks VALUES (?, ?, ?)", club.ann.id, *last)
    screen = await club.ann.run("learn")
    await stumble_through(club.ann, screen)
    assert "Hint" in (await club.ann.press(screen, label)).controls
    assert club.sql("SELECT variant, level FROM games") == [game]


async def test_show_me_gives_a_move_that_solves_the_exercise(club):
    screen = await club.ann.run("learn")
    for label in ("Take 1 from A", "Show me"):
        await club.ann.press(screen, label)
    await club.ann.press(screen, f"Take {moves_in(screen.text)[0]}")
    assert "Winning move" in screen.text


async def test_your_place_and_your_controls_outlast_a_restart(club):
    screen = await club.ann.run("learn")
    await club.ann.press(screen, "All lessons")
    await club.ann.press(screen, "3. The 1 2 3 trap")
    await club.restart()
    assert "Lesson 3 of 13, step 1" in (await club.ann.run("learn")).text
    await club.ann.press(screen, "Take 3 from C")
    assert "Lesson 3 of 13, step 2" in (await club.ann.in_dm().run("learn")).text
    assert "Lesson 1 of 13, step 1" in (await club.ben.run("learn")).text


async def test_a_wrong_answer_keeps_your_place_until_you_are_forgotten(club):
    ann = club.ann
    first, second = await ann.run("learn"), await ann.run("learn")
    for label in ("All lessons", "2. Equal pairs"):
        await ann.press(second, label)
    await ann.press(first, "Take 5 from A")
    await ann.press(second, "Take 1 from A")
    assert "Lesson 2 of 13, step 1" in (await ann.run("learn")).text
    asked = await ann.run("forget")
    await ann.press(asked, next(k for k, (id, _) in asked.controls.items() if id == "nim:forget"))
    assert "Lesson 1 of 13, step 1" in (await ann.run("learn")).text


async def test_a_lesson_is_ticked_only_when_whole_and_reopens_where_it_was_left(club):
    for step in range(3):
        club.sql("INSERT INTO solved_exercises VALUES (NULL, ?, 7, ?)", club.ann.id, step)
    screen = await club.ann.run("learn")
    await club.ann.press(screen, "All lessons")
    assert "⬜ 8." in screen.text
    await club.ann.press(screen, "8. Nim in disguise")
    assert "Lesson 8 of 13, step 4" in screen.text


async def test_a_won_game_that_was_given_up_on_the_others_turn_is_not_called_lost(club):
    await club.played("3 4 5", ["2 from A"])
    await club.ann.run("resign")
    card = await club.ann.press(await club.ann.run("review"), "Learn the trick")
    assert "ended here, where you could still have won" in card.text and "`1 4 5`" in card.text
    assert "Who should start?" not in card.text and set(card.controls) == {"Start the lesson"}
