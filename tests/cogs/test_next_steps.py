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
