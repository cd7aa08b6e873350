"""What a check of names cannot see: that an old extension still behaves as it did."""

import asyncio

import pytest


@pytest.fixture
async def extra(club):
    await club.env.bot.load_extension("tests.released.extension")
    await club.env.bot.tree.sync()
    return club.env.bot.get_cog("Extra")


async def test_a_listener_that_awaits_still_finds_what_was_pressed(club, extra):
    board = await club.ann.run("play", heaps="9 9")
    custom_id, _ = board.controls["Take 1 from A"]
    await club.ann.press(board, "Take 1 from A")
    await club.env.advance_time(2)
    assert extra.presses == [(custom_id, board.message.id)]


async def test_so_does_one_that_waits_for_an_interaction(club):
    board = await club.ann.run("play", heaps="9 9")
    custom_id, _ = board.controls["Take 1 from A"]
    waiting = asyncio.ensure_future(club.env.bot.wait_for("interaction"))
    await club.ann.press(board, "Take 1 from A")
    heard = await waiting
    assert (heard.data["custom_id"], heard.message.id) == (custom_id, board.message.id)


@pytest.mark.parametrize("pause", [0, 2])
async def test_a_board_that_is_posted_by_hand_is_the_only_one(club, extra, pause):
    await club.ann.actor.slash(club.channel, "nim quick", pause=pause)
    await club.env.advance_time(30)
    (board,) = club.channel.history()
    assert club.sql("SELECT message_id FROM games") == [(board.id,)]


async def test_a_game_that_nobody_posts_gets_its_board_in_the_end(club, extra):
    await club.ann.actor.slash(club.channel, "nim quick", pause=600)
    await club.env.advance_time(15)
    assert len(club.channel.history()) == 1
