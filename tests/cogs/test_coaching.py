async def test_a_hint_goes_by_steps_and_marks_the_board(club):
    board = await club.ann.run("play", heaps="3 4 5")
    hint = await club.ann.press(board, "Hint")
    assert hint.private and f"{club.ann.mention} (assisted)" in board.text
    for told, withheld in [
        ("can force a win", "partner"),
        ("A group of 2 is left over", "heap A"),
        ("Take from heap A", "2 from A"),
    ]:
        assert told in hint.text and withheld not in hint.text
        assert ("can force a win" in hint.text) == ("Hint 1 of" in hint.text)  # each step alone
        await club.ann.press(hint, "More")
    assert "Take 2 from A" in hint.text and not hint.controls


async def test_more_on_an_old_hint_starts_again_from_the_new_position(club):
    board = await club.ann.run("play", heaps="3 4 5")
    hint = await club.ann.run("hint")
    await club.ann.press(board, "Take 2 from A")
    await club.ann.press(hint, "More")
    assert "Hint 1 of 4" in hint.text and hint.heaps == board.heaps


async def test_a_hint_is_for_the_player_to_move(club):
    board = await club.friends_game(heaps="1 2 3")
    (await club.ben.run("hint")).refuses("not your turn")
    (await club.cat.press(board, "Hint")).refuses("other players")
    assert "assisted" not in board.text
    hint = await club.ann.run("hint")
    assert "can't force a win" in hint.text and "stubborn" in hint.text


async def test_explain_defaults_to_your_own_last_move(club):
    (await club.cat.run("explain")).refuses("Nobody has made a move")
    board = await club.friends_game(heaps="3 4 5")
    (await club.ann.press(board, "Why?")).refuses("No move has been made")
    await club.ann.press(board, "Take 1 from B")
    await club.ben.press(board, "Take 5 from C")
    assert "5 from C: Winning move" in (await club.cat.run("explain")).text
    (await club.ann.run("explain", move=3)).refuses("2 moves", "1 or 2")
    assert "assisted" not in board.text
    why = await club.ann.run("explain")
    assert why.private and "1 from B: Mistake" in why.text
    assert board.text.count("assisted") == 1
    await club.ann.press(why, "Next")
    assert "5 from C: Winning move" in why.text


async def test_without_hints_nobody_is_helped_until_the_end(club):
    board = await club.friends_game(heaps="3 4 5", hints=False)
    await club.ann.press(board, "Take 1 from B")
    assert {"Hint", "Why?"}.isdisjoint(board.controls)
    for player, command in [(club.ben, "hint"), (club.ann, "explain"), (club.cat, "explain")]:
        (await player.run(command)).refuses("without hints")
    board = await club.ben.run("resign")
    shared = await club.ann.press(await club.ann.run("explain"), "Share")
    assert not shared.private and f"move 1: {club.ann.mention}" in shared.text
    assert "assisted" not in board.text


async def test_why_on_a_lost_board_leads_to_the_move_that_lost_it(club):
    board = await club.played("3 4 5", ["1 from B", "5 from C", "1 from A", "1 from B"])
    why = await club.ann.press(board, "Why?")
    assert "Already lost" in why.text and "lost at move 1 (1 from B)" in why.text
    await club.ann.press(why, "Go to move 1")
    assert "1 from B: Mistake" in why.text and "XOR" not in why.text
    working = await club.ann.press(why, "Working")
    assert working.private and "After 2 from A" in working.text and "XOR" in working.text


async def test_a_side_that_never_had_a_win_is_told_so(club):
    why = await club.ann.press(await club.played("1 2 3", ["1 from A"]), "Why?")
    assert "lost from the start" in why.text and "Go to" not in str(why.controls)
