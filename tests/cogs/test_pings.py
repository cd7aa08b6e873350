from bot.features.play.matches import PATIENCE


async def test_a_host_is_told_and_the_ping_goes_once_they_have_moved(club):
    board = await club.ann.run("challenge", heaps="5 6", first="opponent")
    await club.ben.press(board, "Accept")
    told = f"{club.ann.mention}, your invitation was accepted, and game 1 has begun."
    assert club.pings() == [f"{told} {club.link(board)}"] and club.pinged() == [club.ann.id]
    await club.ben.press(board, "Take 1 from A")
    assert len(club.pings()) == 1
    await club.ann.press(board, "Take 1 from A")
    assert club.pings() == [] and club.pinged() == [club.ann.id]


async def test_a_newer_ping_replaces_the_older_and_links_to_the_newest_board(club):
    board = await club.friends_game(heaps="5 6")
    await club.restart()
    await club.env.advance_time(PATIENCE)
    board = await club.ann.run("take", count=1, heap="A")
    assert club.pings() == [f"{club.ben.mention}, it's your move in game 1. {club.link(board)}"]
    await club.env.advance_time(PATIENCE)
    board = await club.ben.run("resign")
    (ping,) = club.pings()
    assert ping.startswith(f"{club.ann.mention}, game 1 is over. You won")
    assert ping.endswith(club.link(board)) and club.sql("SELECT * FROM pings") == []


async def test_a_ping_that_is_outdated_before_it_can_be_sent_never_is(club):
    board = await club.ann.run("challenge", heaps="5 6", first="me")
    for path in ("/webhooks/*", "/channels/*"):
        club.env.inject_error("POST", path, status=503, times=None)
    await club.ben.press(board, "Accept")
    await club.ann.press(board, "Take 1 from A")
    mark = club.mark()
    await club.env.advance_time(60)
    assert club.pinged(mark) == [] and club.sql("SELECT * FROM pings") == []


async def test_a_resignation_is_told_even_where_the_bot_cannot_post(club):
    board = await club.friends_game()
    await club.env.advance_time(PATIENCE)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.ann.press(await club.ann.press(board, "Resign"), "Yes, resign")
    assert club.pings()[-1].startswith(f"{club.ben.mention}, game 1 is over. You won")


async def test_a_ping_is_sent_once_though_it_cannot_be_stored(club):
    club.sql("CREATE TRIGGER broken BEFORE UPDATE ON pings BEGIN SELECT raise(ABORT, 'no'); END")
    board = await club.friends_game(heaps="5 6")
    await club.env.advance_time(30)
    club.sql("DROP TRIGGER broken")
    assert len(club.pings()) == 1
    await club.ann.press(board, "Take 1 from A")
    await club.env.advance_time(30)
    assert club.pings() == []


async def test_a_ping_goes_to_the_games_channel_wherever_its_player_resigns(club):
    await club.friends_game(hints=False)
    await club.env.advance_time(PATIENCE)
    elsewhere = club.ann.moved_to(club.guild.create_text_channel("other"))
    question = await elsewhere.press(await elsewhere.run("analyze", heaps="3 4"), "Resign")
    await elsewhere.press(question, "Yes, resign")
    assert "You won" in club.pings()[-1]
    assert not any(message.content for message in elsewhere.channel.history())
