from bot.features.play.clocks import IDLE_LIMIT, INVITATION_LIFE


async def test_running_out_of_time_loses(club):
    board = await club.friends_game(heaps="3 4", clock=60)
    await club.env.advance_time(45)
    await club.ann.press(board, "Take 1 from A")
    assert f"<t:{int(club.env.now().timestamp()) + 60}:R>" in board.text
    await club.env.advance_time(59)
    assert "Your move" in board.text
    await club.env.advance_time(2)
    assert f"{club.ann.mention} won: {club.ben.mention} ran out of time" in board.text
    assert club.pinged() == [club.ben.id, club.ann.id, club.ann.id]  # invited, to move, and won


async def test_a_move_just_too_late_is_refused_before_the_sweep(club):
    await club.env.advance_time(5)
    board = await club.friends_game(heaps="3 4", clock=60)
    await club.env.advance_time(61)
    (await club.ann.press(board, "Take 1 from A")).refuses("ran out of time")
    assert board.heaps == (3, 4) and "Rematch" in board.controls


async def test_downtime_is_given_back(club):
    board = await club.friends_game(heaps="3 4", clock=60)
    card = await club.cat.run("challenge")
    await club.env.advance_time(30)
    await club.restart(down_for=30 * 24 * 3600)
    assert f"<t:{int(club.env.now().timestamp()) + 30}:R>" in board.text
    assert "Accept" in card.controls
    await club.env.advance_time(31)
    assert "ran out of time" in board.text


async def test_an_idle_game_closes_without_a_result(club):
    board = await club.ann.run("play")
    await club.bring_deadlines_forward(IDLE_LIMIT - 60)
    assert "Your move" in board.text
    await club.bring_deadlines_forward(60)
    assert "no result" in board.text


async def test_an_invitation_lapses_but_an_accepted_one_is_left_alone(club):
    board, card = await club.friends_game(), await club.cat.run("challenge")
    before = board.text
    await club.bring_deadlines_forward(INVITATION_LIFE)
    assert "lapsed" in card.text and not card.controls
    assert board.text == before
