"""What happens when Discord, or a person, does the unexpected."""

import asyncio
from collections import Counter

import discord
import pytest

from bot.app.client import PERMISSIONS
from bot.features.play.clocks import SWEEP_INTERVAL
from bot.publishing.channel_access import BACK_OFF, REFUSALS_PER_CHANNEL
from bot.storage.models import Caller
from tests.messages import controls_of


async def hold_every_turn(club, monkeypatch, seconds):
    """Let one request leave every so many seconds, and have Cat use up the first turn."""
    monkeypatch.setattr("bot.publishing.sender._GAP", seconds)
    monkeypatch.setattr("bot.publishing.sender._BURST", 0)
    for command in ("play", "hint"):
        await club.cat.run(command)


def edits(club, since):
    return [request for request in club.requests(since) if request.method == "PATCH"]


async def test_a_spectator_is_not_sent_to_follow_a_game_that_has_just_ended(club):
    await club.friends_game(clock=60)
    club.sql("UPDATE games SET deadline = deadline - 60")
    seen = await club.cat.run("board")
    assert "ran out of time" in seen.text and "Follow" not in seen.text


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
    assert len(tries) <= 3, "again only after a post or an interaction there"
    assert (club.ben.id in club.pinged(mark)) == (code != 10003)


async def test_a_board_is_still_redrawn_after_its_interaction_token_has_expired(club):
    board = await club.friends_game(clock=60)
    club.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    await club.bring_deadlines_forward(60)
    assert "ran out of time" in board.text


def lose_the_next_answer(club):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)


async def test_a_move_whose_answer_is_lost_shows_with_nobody_clicking(club):
    board = await club.ann.run("play", heaps="9 9", level="perfect")
    lose_the_next_answer(club)
    custom_id, value = board.controls["Take 2 from A"]
    await club.ann.actor.select(board.message, [value], custom_id=custom_id)
    assert board.heaps == (7, 7)
    lose_the_next_answer(club)
    await club.ann.actor.slash(club.channel, "nim take", count=1, heap="B")
    assert board.heaps == (6, 6)
    lose_the_next_answer(club)
    await club.ann.actor.slash(club.channel, "nim resign")
    assert "resigned" in board.text


async def test_an_acceptance_whose_answer_is_lost_shows_the_board(club):
    card = await club.ann.run("challenge", heaps="3 4")
    lose_the_next_answer(club)
    await club.ben.actor.click(card.message, label="Accept")
    assert "Your move" in card.text and club.pinged() == [club.ann.id]


@pytest.mark.parametrize(("command", "label"), [("play", "Resign"), ("challenge", "Accept")])
async def test_a_first_message_that_is_lost_is_posted_in_the_channel(club, command, label):
    lose_the_next_answer(club)
    await club.ann.actor.slash(club.channel, f"nim {command}")
    (message,) = club.channel.history()
    assert label in controls_of([component.to_dict() for component in message.components])


@pytest.mark.parametrize(("status", "code"), [(503, 0), (429, 0), (400, 30046)])
async def test_an_edit_that_fails_for_now_is_tried_again(club, status, code):
    board = await club.friends_game(clock=60)
    club.env.inject_error("PATCH", "/channels/*", status=status, code=code, times=5)
    await club.env.advance_time(61)
    assert "Your move" in board.text
    await club.env.advance_time(31)
    assert "ran out of time" in board.text and "ran out of time" in club.pings()[-1]


async def test_an_owed_edit_outlives_a_restart_and_a_paid_one_does_not(club):
    owed, paid = await club.ann.run("play"), await club.ben.run("play", heaps="9 9")
    await club.ben.press(paid, "Take 1 from A")
    await club.env.advance_time(SWEEP_INTERVAL)
    club.env.inject_error("PATCH", "/channels/*", status=503, times=4)
    await club.join("mod", manage_messages=True).run("stop", player=club.ann.actor)
    await club.env.advance_time(4)
    assert "Your move" in owed.text
    mark = club.mark()
    await club.restart()
    await club.env.advance_time(2)
    assert "moderator" in owed.text
    assert {edit.path.split("/")[-1] for edit in edits(club, mark)} == {str(owed.message.id)}


async def test_an_edit_that_waits_its_turn_never_puts_an_older_board_back(club, monkeypatch):
    board = await club.ann.run("play", heaps="9 9", level="perfect")
    await hold_every_turn(club, monkeypatch, 60)
    mark = club.mark()
    await club.ann.run("hint")  # which the board must own up to
    await club.ann.press(board, "Take 2 from A")
    await club.env.advance_time(60)
    assert board.heaps == (7, 7) and "assisted" in board.text and not edits(club, mark)


async def test_an_edit_that_waits_its_turn_names_nobody_forgotten_meanwhile(club, monkeypatch):
    board = await club.friends_game()
    await hold_every_turn(club, monkeypatch, 60)
    await club.ann.press(await club.ann.press(board, "Resign"), "Yes, resign")
    await club.ann.press(await club.ann.run("forget"), "Yes, forget me")
    await club.wait(200)
    assert "Review" in board.controls and club.ann.mention not in board.text


@pytest.mark.parametrize("duel", [False, True])
async def test_forgetting_tidies_a_card_that_its_game_has_yet_to_take_over(club, monkeypatch, duel):
    card = await club.ann.run("challenge", duel=duel)
    await hold_every_turn(club, monkeypatch, 60)
    # Two presses of Rematch can begin a game before the first one's card has been noted.
    ben = Caller(club.ben.id, club.channel.id, club.guild.id)
    await club.env.bot.services.invitations.accept(ben, 1, message_id=None)
    await club.ann.press(await club.ann.run("forget"), "Yes, forget me")
    await club.wait(200)
    assert not card.controls


async def test_nothing_waits_for_an_outbox_that_has_stopped(club, monkeypatch):
    await club.ann.run("play")
    await hold_every_turn(club, monkeypatch, 600)
    await club.ann.run("hint")
    waiting = asyncio.create_task(club.env.bot.publisher.outbox.finish())
    club.env.bot.publisher.outbox.stop()
    assert await asyncio.wait_for(waiting, 5) is None


async def test_paid_changes_are_cleared_even_if_that_fails_at_first(club):
    board = await club.ann.run("play", heaps="9 9")
    club.sql("CREATE TRIGGER jam BEFORE DELETE ON changes BEGIN SELECT raise(ABORT, 'no'); END")
    await club.ann.press(board, "Take 1 from A")
    await club.env.advance_time(SWEEP_INTERVAL)
    assert club.sql("SELECT * FROM changes")
    club.sql("DROP TRIGGER jam")
    await club.env.advance_time(SWEEP_INTERVAL)
    assert club.sql("SELECT * FROM changes") == []


@pytest.mark.parametrize("can_tell", [True, False], ids=["hidden", "refused unforeseen"])
async def test_a_tally_is_kept_true_through_presses_where_edits_are_refused(club, can_tell):
    if can_tell:
        hidden = discord.PermissionOverwrite(view_channel=False)
        channel = club.env.bot.get_channel(club.channel.id)
        await channel.set_permissions(club.guild.me, overwrite=hidden)
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    card = await club.ann.run("puzzle", heaps="3 5 7")
    await club.ben.press(card, "Take 1 from A")
    assert "1 of 1 right" in card.text
    for _ in range(4):  # The setter's token runs out.
        await club.wait(240)
    assert (await club.cat.press(card, "Take 1 from A")).private
    assert "2 of 2 right" in card.text


async def test_a_picture_that_is_refused_costs_only_the_picture(club):
    board = await club.ann.run("play", heaps="3 4 5")
    await club.ann.press(board, "Take 1 from A")
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    verdict = await club.ann.press(board, "Why?")
    assert "Mistake" in verdict.text and verdict.controls and not verdict.pictures
    assert (await club.ann.press(board, "Why?")).pictures


async def test_six_typed_moves_leave_one_message(club):
    await club.ann.run("play", heaps="99 99", takes="1-2")
    for _ in range(6):
        board = await club.ann.run("take", count=1, heap="A")
    assert [message.id for message in club.channel.history()] == [board.message.id]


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
    assert not club.is_posted(old) and "ran out of time" in board.text and shared.pictures


async def test_a_board_is_redrawn_again_some_time_after_a_refusal(club):
    board = await club.friends_game()
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await club.ann.run("hint")
    for _ in range(BACK_OFF // 300):
        await club.wait(300)
    await club.join("mod", manage_messages=True).run("stop", player=club.ann.actor)
    assert "moderator" in board.text


async def test_a_brief_disconnection_is_given_back(club):
    board = await club.friends_game(clock=60)
    club.env.bot.dispatch("shard_disconnect", 0)
    await club.env.advance_time(60)
    assert f"<t:{int(club.env.now().timestamp()) + SWEEP_INTERVAL}:R>" in board.text
    await club.env.advance_time(SWEEP_INTERVAL)
    assert "ran out of time" in board.text


async def test_a_channel_that_refuses_edits_is_soon_left_alone(club):
    await club.ann.run("play", heaps="99 99", takes="1-2")
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    for _ in range(8):
        assert not (await club.ann.run("take", count=1, heap="A")).private
    tries = Counter(r.method for r in club.requests() if r.path.startswith("/channels"))
    assert max(tries.values()) <= 2 * REFUSALS_PER_CHANNEL, "one more round, for the interactions"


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
        await club.wait(300)
    await club.env.advance_time(45)
    assert "Your move" in board.text
    await club.env.advance_time(30)
    assert "ran out of time" in board.text
