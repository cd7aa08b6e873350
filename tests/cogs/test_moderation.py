async def test_a_moderator_stops_a_game_and_its_players_are_told(club):
    board, moderator = await club.friends_game(), club.join("mod", manage_messages=True)
    (await club.cat.run("stop", player=club.ann.actor)).refuses("Manage Messages")
    (await moderator.run("stop", player=club.cat.actor)).refuses("no game going")
    assert "Your move" in board.text
    mark = club.mark()
    (await moderator.run("stop", player=club.ben.actor)).refuses("no result")
    assert "moderator" in board.text and club.pinged(mark) == [club.ann.id, club.ben.id]
    assert ["moderator" in ping for ping in club.pings()] == [True, True]
    assert "No games won or lost" in (await club.ann.run("stats")).text
    assert not (await club.ann.run("play")).private


async def test_a_moderator_closes_an_invitation(club):
    card, moderator = await club.ann.run("challenge"), club.join("mod", manage_messages=True)
    (await moderator.run("stop", player=club.ann.actor)).refuses("closed the invitation")
    assert "moderator" in card.text and not card.controls and club.pinged() == [club.ann.id]


async def test_a_moderator_cannot_stop_their_own_game_by_either_name(club):
    moderator = club.join("mod", manage_messages=True)
    board = await club.ann.run("challenge")
    await moderator.press(board, "Accept")
    for player in (moderator, club.ann):
        (await moderator.run("stop", player=player.actor)).refuses("your own game")
    assert "Your move" in board.text
