import pytest


async def test_a_win_offers_the_next_level_of_the_same_game(club):
    board = await club.ann.run("play", level="easy", heaps="3 4", ending="misere")
    await club.ann.play_out(board, misere=True)
    assert "started from 3 4" in board.text and "Learn the trick" not in board.controls
    (await club.ben.press(board, "Next level")).refuses("other players")
    again = await club.ann.press(board, "Next level")
    assert "vs the medium bot" in again.text and "loses" in again.text and again.heaps == (3, 4)


async def test_beating_perfect_offers_a_puzzle(club):
    board = await club.ann.run("play", level="perfect", heaps="2")
    await club.ann.play_out(board)
    assert "Try a puzzle" in board.controls and "Next level" not in board.controls


@pytest.mark.parametrize(
    ("options", "lesson"),
    [
        ({"heaps": "3"}, 1),
        ({"heaps": "3 5"}, 2),
        ({"heaps": "1 2 6"}, 3),
        ({"heaps": "3 4 5"}, 4),
        ({"heaps": "5 9 14"}, 5),
        ({"heaps": "1 2 3"}, 6),
        ({"heaps": "1 1 5", "ending": "misere"}, 7),
        ({"heaps": "22", "takes": "1-3"}, 8),
    ],
)
async def test_a_loss_offers_the_lesson_for_the_mistake_that_lost_it(club, options, lesson):
    await club.ann.run("play", level="perfect", **options)
    board = await club.ann.run("take", count=1, heap="A")
    if "Resign" in board.controls:
        board = await club.ann.run("resign")
    opened = await club.ann.press(board, "Learn the trick")
    assert opened.private and f"Lesson {lesson} of" in opened.text


async def test_a_rematch_after_retry_is_another_try(club):
    await club.played("3 4 5", ["1 from B"])
    await club.ann.run("resign")
    await club.ann.press(await club.ann.run("review"), "Retry")
    again = await club.ann.press(await club.ann.run("resign"), "Rematch")
    assert again.heaps == (3, 4, 5) and "(assisted) vs the perfect bot" in again.text


async def test_friends_see_their_score(club):
    ann, ben = club.ann.mention, club.ben.mention
    first = await club.played("1", ["1 from A"])
    await club.played("1", ["1 from A"])
    await club.cat.press(await club.ann.run("challenge"), "Accept")
    await club.ann.run("resign")
    await club.ben.press(await club.ann.press(first, "Rematch"), "Accept")
    assert f"Score: {ben} **1–2** {ann}" in (await club.ann.run("resign")).text
    assert f"Score: {ann} **1–0** {ben}" in first.text
