"""The limit on the whole bot, and who goes first when many channels are waiting."""

import pytest


def edited(club, since):
    return [int(r.path.split("/")[-1]) for r in club.requests(since) if r.method == "PATCH"]


async def boards_in_channels(club, count):
    channels = [club.guild.create_text_channel(f"room{n}") for n in range(count)]
    return [await club.ann.moved_to(channel).run("play") for channel in channels]


async def test_a_429_pauses_every_channel(club, monkeypatch):
    monkeypatch.setattr("bot.publishing.sender.wait_asked", lambda error: 60)
    (elsewhere,), here = await boards_in_channels(club, 1), await club.ann.run("play")
    club.env.inject_error("PATCH", "/channels/*", status=429)
    await club.ann.run("hint")
    await club.ann.press(elsewhere, "Hint")
    await club.env.advance_time(50)
    assert "assisted" not in elsewhere.text + here.text
    await club.env.advance_time(11)
    assert "assisted" in elsewhere.text and "assisted" in here.text


async def test_requests_are_paced_and_go_by_urgency_and_then_by_age(club, monkeypatch):
    boards, card = await boards_in_channels(club, 5), await club.ann.run("puzzle", heaps="3 5 7")
    monkeypatch.setattr("bot.publishing.sender._GAP", 60)
    monkeypatch.setattr("bot.publishing.sender._BURST", 0)
    mark = club.mark()
    await club.ann.press(boards[0], "Hint")  # Its edit uses up the only turn.
    await club.ben.press(card, "Take 1 from A")
    for board in boards[:0:-1]:
        await club.ann.press(board, "Hint")
    for count in range(1, 7):
        assert len(edited(club, mark)) == count
        await club.env.advance_time(60)
    assert edited(club, mark) == [seen.message.id for seen in (boards[0], *boards[:0:-1], card)]


async def test_a_queue_longer_than_the_bot_remembers_is_paid_only_once(club, monkeypatch):
    monkeypatch.setattr("bot.publishing.shown._REMEMBERED", 3)
    boards = []
    for n in range(6):
        ann = club.ann.moved_to(club.guild.create_text_channel(f"room{n}"))
        boards.append(await ann.run("challenge", opponent=club.bot_as_option(), clock=60))
    monkeypatch.setattr("bot.publishing.sender._GAP", 1)
    monkeypatch.setattr("bot.publishing.sender._BURST", 0)
    mark = club.mark()
    for _ in range(100):  # The clocks run out, so each game is owed an edit and then a ping.
        await club.env.advance_time(1)
    assert sorted(edited(club, mark)) == [board.message.id for board in boards]
    assert sum(r.path.endswith("/messages") for r in club.requests(mark)) == len(boards)


@pytest.mark.parametrize(("blocked", "pauses"), [(2, False), (3, True)])
async def test_a_block_pauses_the_whole_bot_once_three_channels_meet_it(club, blocked, pauses):
    *others, board = await boards_in_channels(club, blocked + 1)
    club.env.inject_error("PATCH", "/channels/*", status=403, code=40333, times=blocked)
    for each in (*others, board):
        await club.ann.press(each, "Hint")
    assert ("assisted" not in board.text) == pauses
    await club.env.advance_time(11)
    assert "assisted" in board.text


async def test_news_that_someone_has_just_made_goes_ahead_of_a_backlog(club, monkeypatch):
    boards, card = await boards_in_channels(club, 4), await club.ann.run("challenge")
    monkeypatch.setattr("bot.publishing.sender._GAP", 60)
    monkeypatch.setattr("bot.publishing.sender._BURST", 0)
    for board in boards:
        await club.ann.press(board, "Hint")
    await club.ben.press(card, "Accept")
    await club.env.advance_time(60)
    assert len(club.pings()) == 1 and "assisted" not in boards[1].text


async def test_a_card_that_is_pressed_often_gets_its_turn_in_a_backlog(club, monkeypatch):
    card, copies = await club.ann.run("puzzle", heaps="3 5 7"), []
    for n in range(12):
        ben = club.ben.moved_to(club.guild.create_text_channel(f"room{n}"))
        await ben.run("puzzle", heaps="3 5 7")
        copies.append((ben, await ben.run("puzzle", heaps="3 5 7")))
    monkeypatch.setattr("bot.publishing.sender._GAP", 10)
    monkeypatch.setattr("bot.publishing.sender._BURST", 0)
    mark = club.mark()
    for n, (ben, copy) in enumerate(copies):
        await ben.press(copy, "Take 1 from A")  # This keeps about three other tallies waiting.
        if n > 2 and n % 2:  # Each press on the card leaves something to store before its edit.
            await club.join(f"p{n}").press(card, "Take 1 from A")
        if n > 2:
            await club.env.advance_time(10)
    assert card.message.id in edited(club, mark)
