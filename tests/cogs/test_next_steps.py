import pytest

from bot.engine.rules import Ending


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


async def test_a_rematch_after_retry_is_another_try(club):
    await club.played("3 4 5", ["1 from B"])
    await club.ann.run("resign")
    await club.ann.press(await club.ann.run("review"), "Retry move 1")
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


async def retried(club, move, **options):
    await club.played("3 4 5", [move], **options)
    await club.ann.run("resign")
    return await club.ann.press(await club.ann.run("review"), "Retry move 1")


async def test_only_the_perfect_bot_says_that_it_makes_no_mistakes(club):
    assert "I will make no mistakes" in (await retried(club, "1 from B")).text
    for level in ("hard", "medium", "easy"):
        board = await club.ann.press(await club.ann.run("resign"), "Easier")
        assert board.heaps == (3, 4, 5) and f"the {level} bot" in board.text
        assert "Try it from here" in board.text and "no mistakes" not in board.text


@pytest.mark.parametrize("ending", Ending)
async def test_a_won_retry_leads_to_a_fresh_game_of_its_kind(club, ending):
    await retried(club, "1 from B", ending=ending.value)
    board = await club.ann.press(await club.ann.run("resign"), "Easier")
    await club.ann.play_out(board, misere=ending is Ending.MISERE)
    assert "prove it in a fresh game" in board.text and board.blue == ["Play a fresh game"]
    fresh = await club.ann.press(board, "Play a fresh game")
    assert "assisted" not in fresh.text and "again" not in fresh.text
    assert "the hard bot" in fresh.text
    assert ("last stone loses" in fresh.text) == (ending is Ending.MISERE)
    assert club.sql("SELECT generated FROM games ORDER BY id")[-1] == (1,)
