"""What was refused is made good once it can be."""

import pytest

from bot.publishing.channel_access import BACK_OFF
from tests.cogs.test_classes import boards, opened


def refused(club):
    return [request for request in club.requests() if request.path.endswith("/messages")]


async def test_boards_are_posted_once_an_interaction_shows_that_they_can_be(club):
    card = await opened(club.ann, club.ann, club.ben, club.cat, clock=60)
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await club.ann.press(card, "Pair up")
    await club.env.advance_time(120)
    assert len(refused(club)) == 1
    club.env.backend.faults.clear()
    await club.env.advance_time(120)
    assert boards(club) == []
    await club.ben.run("help")
    assert len(boards(club)) == 2 and all("Time runs out" in board.text for board in boards(club))


async def test_a_refused_debt_outlives_a_restart(club):
    board = await club.ann.run("play")
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await club.ann.run("hint")
    await club.env.advance_time(60)
    await club.restart()
    await club.env.advance_time(15)
    assert "assisted" in board.text


async def test_with_nobody_there_it_is_tried_again_at_longer_and_longer_intervals(club):
    board = await club.ann.run("play")
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=2)
    await club.ann.run("hint")
    for is_mended in (False, False, True):
        await club.wait(BACK_OFF + 1)
        assert ("assisted" in board.text) == is_mended


async def test_a_busy_channel_does_not_try_at_every_click(club):
    await club.ann.run("play")
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    for command in ["hint", *["help"] * 10]:
        await club.ann.run(command)
    assert sum(request.method == "PATCH" for request in club.requests()) == 2


@pytest.mark.parametrize("against_the_bot", [True, False])
async def test_a_clock_that_runs_out_in_an_archived_thread(club, against_the_bot):
    if against_the_bot:
        board = await club.ann.run("challenge", opponent=club.bot_as_option(), clock=60)
    else:
        board = await club.friends_game(clock=60)
    club.env.inject_error("PATCH", "/channels/*", status=400, code=50083)
    await club.bring_deadlines_forward(60)
    assert "ran out of time" in board.text


async def test_a_puzzle_card_keeps_its_language_through_a_loss_of_access(club):
    club.env.bot.language = "de"
    card = await club.ann.run("puzzle", heaps="3 5 7")
    club.env.bot.language = None
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    for player in (club.ben, club.cat):
        await player.press(card, next(iter(card.controls)))
    assert "2 von 2" in card.text


async def test_a_background_edit_keeps_the_mentions(club):
    card = await opened(club.ann, club.ben, club.cat)
    await club.ann.press(card, "Pair up")
    (board,), mark = boards(club), club.mark()
    await club.join("mod", manage_messages=True).run("stop", player=club.ben.actor)
    (edit,) = [r for r in club.requests(mark) if r.path.endswith(str(board.message.id))]
    assert set(map(int, edit.json["allowed_mentions"]["users"])) == {club.ben.id, club.cat.id}


async def test_a_standing_ping_follows_its_board(club):
    await club.friends_game()
    board = await club.ben.run("board")
    (ping,) = club.pings()
    assert ping.endswith(club.link(board))


async def test_an_old_board_is_retired_where_it_cannot_be_deleted(club):
    old = await club.ann.run("play", heaps="9 9")
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013, times=None)
    board = await club.ann.run("take", count=1, heap="A")
    assert club.link(board) in old.text and not old.controls
    assert club.sql("SELECT * FROM copies") == []


async def test_tidying_that_is_refused_holds_up_no_ping(club):
    await club.friends_game(heaps="9 9", clock=60)
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013, times=None)
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50013)
    board = await club.ann.run("board")
    await club.bring_deadlines_forward(60)
    assert "ran out of time" in board.text and "ran out of time" in club.pings()[-1]


async def test_the_chat_of_a_voice_channel_needs_connect(club):
    mod = club.join("mod", administrator=True)
    for connect in (False, True):
        chat = club.guild.create_voice_channel("voice")
        await club.env.settle()
        await club.env.bot.get_channel(chat.id).set_permissions(club.guild.me, connect=connect)
        await mod.moved_to(chat).run("daily", schedule=True)
    assert club.sql("SELECT channel_id FROM schedules") == [(chat.id,)]


async def test_a_403_that_may_pass_is_not_repeated_by_every_board(club):
    card = await opened(club.ann, *(club.join(f"student{n}") for n in range(8)))
    club.env.inject_error("POST", "/channels/*", status=403, code=40333, times=None)
    await club.ann.press(card, "Pair up")
    await club.env.advance_time(60)
    assert len(refused(club)) <= 5
    club.env.backend.faults.clear()
    await club.env.advance_time(120)
    assert len(boards(club)) == 4


async def test_a_request_that_keeps_failing_does_not_lengthen_anothers_wait(club):
    board = await club.friends_game(heaps="9 9")
    club.env.inject_error("DELETE", "/channels/*", status=400, code=50035, times=None)
    await club.ann.press(board, "Take 1 from A")  # Her ping is now outdated, and will not go.
    await club.wait(600)
    club.env.inject_error("PATCH", "/channels/*", status=400, code=50035)
    await club.ben.run("hint")
    await club.env.advance_time(2)
    assert "assisted" in board.text


async def test_presses_do_not_cut_short_the_wait_after_a_failure(club):
    await club.ann.run("play", heaps="99 99", takes="1-2")
    club.env.inject_error("DELETE", "/channels/*", status=429, times=None)
    board = await club.ann.run("take", count=1, heap="A")
    await club.wait(120)
    mark = club.mark()
    for _ in range(10):
        await club.ann.press(board, "Take 1 from A")
        await club.env.advance_time(1.5)
    assert sum(request.method == "DELETE" for request in club.requests(mark)) <= 1


async def test_a_success_ends_the_longer_waits_that_failures_had_earned(club):
    board = await club.friends_game(heaps="99 99", takes="1-2")
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013, times=None)
    await club.ann.press(board, "Take 1 from A")  # Her ping will not go, so the debt lives on.
    for played, player in enumerate([club.ben, club.ann] * 3, 2):
        club.env.inject_error("PATCH", "/channels/*", status=400, code=50035)
        club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
        custom_id, value = board.controls["Take 1 from A"]
        await player.actor.select(board.message, [value], custom_id=custom_id)
        await club.env.advance_time(2)
        assert board.heaps == (99 - played, 99)


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [("/channels/*", 400, 200000), ("/channels/*", 403, 50013), ("/webhooks/*", 401, 50027)],
)
async def test_a_ping_arrives_once_if_either_way_of_sending_it_works(club, path, status, code):
    club.env.inject_error("POST", path, status=status, code=code, times=None)
    await club.friends_game()
    assert len(club.pings()) == 1


async def test_an_older_puzzle_card_that_cannot_be_deleted_is_soon_left_alone(club):
    older, _newer = [await club.ann.run("puzzle", heaps=heaps) for heaps in ("3 5 7", "2 7")]
    club.sql("UPDATE copies SET subject = (SELECT min(subject) FROM copies)")
    await club.restart()  # This loses the tokens, which could have deleted it.
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013, times=None)
    await club.ben.press(older, "Take 1 from A")
    for _ in range(6):
        await club.env.advance_time(10)
        await club.cat.run("help")
    assert "1 of 1 right" in older.text
    assert sum(request.method == "DELETE" for request in club.requests()) == 1


async def test_one_games_ping_reopens_a_thread_for_anothers_board(club):
    await club.friends_game(clock=60)
    board = await club.cat.run("play")
    path = f"/channels/*/messages/{board.message.id}"
    club.env.inject_error("PATCH", path, status=400, code=50083)
    await club.cat.run("hint")
    await club.env.advance_time(30)
    assert "assisted" not in board.text
    await club.wait(60)
    assert "assisted" in board.text
