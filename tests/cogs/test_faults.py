"""What happens when Discord, or a person, does the unexpected."""

import discord
import pytest

from bot.client import PERMISSIONS
from bot.redraws import BACK_OFF, REFUSALS_PER_CHANNEL
from bot.services.clocks import SWEEP_INTERVAL


def edits(club, since):
    return [request for request in club.requests(since) if request.method == "PATCH"]


async def test_a_deleted_board_comes_back(club):
    board = await club.ann.run("play", heaps="3 4 5")
    await club.join("mod", manage_messages=True).actor.delete(board.message)
    board = await club.ann.run("board")
    await club.ann.play_out(board)
    assert f"{club.ann.mention} won" in board.text


@pytest.mark.parametrize(
    ("status", "code"),
    [(404, 10003), (404, 10008), (403, 50001), (403, 50013), (403, 160005), (400, 50083)],
    ids=["channel gone", "message gone", "no access", "no permission", "locked", "archived"],
)
async def test_a_board_that_cannot_be_edited_holds_nothing_up(club, status, code):
    stuck = await club.friends_game(heaps="3 4", clock=60)
    elsewhere = club.cat.moved_to(club.guild.create_text_channel("other"))
    other = await elsewhere.run("challenge", opponent=club.bot_as_option(), clock=60)
    path = f"/channels/*/messages/{stuck.message.id}"
    club.env.inject_error("PATCH", path, status=status, code=code, times=None)
    mark = club.mark()
    await club.ann.run("hint")
    await club.bring_deadlines_forward(60)
    await club.env.advance_time(SWEEP_INTERVAL)
    assert "ran out of time" in other.text
    assert "Friends: 1 won" in (await club.ben.run("stats")).text
    (await club.ann.press(stuck, "Take 1 from A")).refuses("ran out of time")
    assert not (await club.ann.run("play")).private
    tries = [edit for edit in edits(club, mark) if str(stuck.message.id) in edit.path]
    assert len(tries) == 1
    assert (club.ben.id in club.pinged(mark)) == (code == 10008)


async def test_a_board_is_still_redrawn_after_its_interaction_token_has_expired(club):
    board = await club.friends_game(clock=60)
    club.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    await club.bring_deadlines_forward(60)
    assert "ran out of time" in board.text


@pytest.mark.parametrize("next_label", ["Take 1 from A", "Hint", "Why?", "Undo", "Resign"])
async def test_when_a_saved_move_is_not_shown_the_next_click_shows_it(club, next_label):
    board = await club.ann.run("play", heaps="9 9", level="perfect")
    await club.ann.run("hint")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    custom_id, value = board.controls["Take 2 from A"]
    mark = club.mark()
    await club.ann.actor.select(board.message, [value], custom_id=custom_id)
    assert board.heaps == (9, 9) and len(club.requests(mark)) == 1
    await club.ann.press(board, next_label)
    assert board.heaps == (7, 7)


async def test_when_an_acceptance_is_not_shown_the_next_click_shows_the_board(club):
    card = await club.ann.run("challenge", heaps="3 4")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.ben.actor.click(card.message, label="Accept")
    (await club.ben.press(card, "Accept")).refuses("already been accepted")
    assert "Your move" in card.text


async def test_the_sweep_outlives_a_failure(club, logged_errors):
    board = await club.friends_game(clock=60)
    club.sql("ALTER TABLE heartbeat RENAME TO hidden")
    await club.env.advance_time(SWEEP_INTERVAL * 6)
    assert logged_errors and "Your move" in board.text
    logged_errors.clear()
    club.sql("ALTER TABLE hidden RENAME TO heartbeat")
    await club.env.advance_time(SWEEP_INTERVAL * 4)
    assert "Your move" in board.text, "nobody could move while the database was failing"
    await club.env.advance_time(SWEEP_INTERVAL)
    assert "ran out of time" in board.text


async def test_the_documented_permissions_are_enough(club):
    only = discord.PermissionOverwrite.from_pair(PERMISSIONS, ~PERMISSIONS)
    await club.env.bot.get_channel(club.channel.id).set_permissions(club.guild.me, overwrite=only)
    assert club.env.bot.get_channel(club.channel.id).permissions_for(club.guild.me) <= PERMISSIONS
    assert club.env.bot.intents == discord.Intents(guilds=True)
    old = await club.friends_game(heaps="3 4", clock=60)
    board = await club.ann.run("take", count=1, heap="A")
    await club.bring_deadlines_forward(60)
    shared = await club.ann.press(await club.ann.run("explain"), "Share")
    assert not old.controls and "ran out of time" in board.text and shared.pictures


async def test_a_moderator_stops_a_game(club):
    board, moderator = await club.friends_game(), club.join("mod", manage_messages=True)
    (await club.cat.run("stop", player=club.ann.actor)).refuses("Manage Messages")
    (await moderator.run("stop", player=club.cat.actor)).refuses("no game going")
    assert "Your move" in board.text
    (await moderator.run("stop", player=club.ben.actor)).refuses("no result")
    assert "moderator" in board.text
    assert "No games won or lost" in (await club.ann.run("stats")).text
    assert not (await club.ann.run("play")).private


async def test_a_board_is_redrawn_again_some_time_after_a_refusal(club):
    board = await club.friends_game()
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await club.ann.run("hint")
    for _ in range(BACK_OFF // 300):
        await club.env.advance_time(300)
    await club.join("mod", manage_messages=True).run("stop", player=club.ann.actor)
    assert "moderator" in board.text


async def test_a_brief_disconnection_is_given_back_without_an_edit(club):
    board = await club.friends_game(clock=60)
    mark = club.mark()
    club.env.bot.dispatch("shard_disconnect", 0)
    await club.env.advance_time(60)
    assert "Your move" in board.text and not club.requests(mark)
    await club.env.advance_time(SWEEP_INTERVAL)
    assert "ran out of time" in board.text


async def test_a_channel_that_refuses_edits_is_soon_left_alone(club):
    await club.ann.run("play", heaps="99 99", takes="1-2")
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    mark = club.mark()
    for _ in range(8):
        assert not (await club.ann.run("take", count=1, heap="A")).private
    assert len(edits(club, mark)) == REFUSALS_PER_CHANNEL


async def test_a_move_that_could_not_be_saved_costs_no_time(club, logged_errors):
    await club.env.advance_time(5)
    board = await club.friends_game(heaps="3 4", clock=60)
    await club.env.advance_time(58)
    club.sql("CREATE TRIGGER broken BEFORE UPDATE ON games BEGIN SELECT json('{'); END")
    (await club.ann.press(board, "Take 1 from A")).refuses("nothing changed")
    logged_errors.clear()
    club.sql("DROP TRIGGER broken")
    await club.env.advance_time(4)
    await club.ann.press(board, "Take 1 from A")
    assert board.heaps == (2, 4)


async def test_clocks_stand_still_while_a_shard_is_disconnected(club, monkeypatch):
    board = await club.friends_game(clock=60)
    with monkeypatch.context() as disconnected:
        disconnected.setattr(discord.ShardInfo, "is_closed", lambda shard: True)
        await club.env.advance_time(300)
    await club.env.advance_time(45)
    assert "Your move" in board.text
    await club.env.advance_time(30)
    assert "ran out of time" in board.text
