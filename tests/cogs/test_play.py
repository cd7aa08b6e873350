import pytest

from tests import search
from tests.examples import at
from tests.spellings import REFUSED, THREE_FOUR_FIVE


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "perfect"])
@pytest.mark.parametrize(("ending", "first"), [("normal", "me"), ("misere", "opponent")])
async def test_a_random_start_can_be_won_against_every_level(club, level, ending, first):
    board = await club.ann.run("play", level=level, ending=ending, first=first)
    assert not board.private and f"{level} bot" in board.text
    await club.ann.play_out(board, misere=ending == "misere")
    assert f"{club.ann.mention} won" in board.text


async def test_the_playground_game_by_command(club):
    board = await club.ann.run("play", heaps="21", takes="1-3", level="perfect")
    while any(board.heaps):
        old, board = board, await club.ann.run("take", count=board.heaps[0] % 4)
        assert not club.is_posted(old)
    assert f"{club.ann.mention} won by taking the last stone" in board.text


async def test_a_game_in_a_dm(club):
    ann = club.ann.in_dm()
    (await ann.run("challenge")).refuses("just the two of us")
    board = await ann.run("play")
    await ann.play_out(board)
    assert f"{ann.mention} won" in board.text


async def test_a_thread_is_a_channel_of_its_own(club):
    parent = club.env.bot.get_channel(club.channel.id)
    await (await parent.send("Class")).create_thread(name="Table 1")
    ann = club.ann.moved_to(club.channel.threads[0])
    outside, inside = await club.ann.run("play", heaps="7 7"), await ann.run("play", heaps="2 5")
    await ann.play_out(inside)
    assert f"{ann.mention} won" in inside.text and outside.heaps == (7, 7)


async def test_a_pressed_move_is_one_request_with_the_reply_in_it(club):
    board = await club.ann.run("play", heaps="3 4 5", level="perfect")
    mark = club.mark()
    await club.ann.press(board, "Take 1 from B")
    assert len(club.requests(mark)) == 1
    assert "the bot took" in board.text and not search.wins(at(*board.heaps))


async def test_controls_survive_a_restart(club):
    board = await club.ann.run("play", heaps="3 4 5")
    await club.ann.press(board, "Take 2 from A")
    await club.restart()
    await club.ann.play_out(board)
    assert f"{club.ann.mention} won" in board.text


async def test_a_form_takes_from_a_big_heap_even_across_a_restart(club):
    board = await club.friends_game(heaps="100 3")
    for typed, cause in [("abc", "`abc`"), ("101", "only 100 stones"), ("0", "at least one")]:
        form = await club.ann.open_form(board, "Take from A (100)…")
        (await club.ann.submit(form, typed)).refuses(cause)
    form = await club.ann.open_form(board, "Take from A (100)…")
    await club.restart()
    await club.ann.submit(form, " ６０ ")
    assert board.heaps == (40, 3)


async def test_a_form_left_open_while_the_game_moves_on_plays_nothing(club):
    board = await club.ann.run("play", heaps="100 100", level="perfect")
    first, second = [await club.ann.open_form(board, "Take from A (100)…") for _ in range(2)]
    await club.ann.submit(first, "10")
    late = await club.ann.submit(second, "10")
    late.followups[0].refuses("moved on")
    assert board.heaps == (90, 90)


async def test_the_bot_can_win_with_its_opening_move(club):
    board = await club.ann.run("play", heaps="5", first="opponent")
    assert "The bot won" in board.text
    again = await club.ann.press(board, "Rematch")
    assert again.heaps == (5,) and "Take 5 from A" in again.controls


async def test_a_rematch_draws_fresh_heaps_and_the_other_side_starts(club):
    board = await club.ann.run("play", level="hard", ending="misere", takes="1-3")
    await club.ann.play_out(board, misere=True, takes=(1, 2, 3))
    (await club.ben.press(board, "Rematch")).refuses("other players")
    again = await club.ann.press(board, "Rematch")
    assert (
        "The hard bot vs" in again.text
        and "last stone loses\nA move takes **1 to 3**" in again.text
    )
    assert "Move 1: the bot" in again.text
    assert len(set(club.sql("SELECT heaps FROM games"))) == 2


async def test_every_spelling_of_heaps(club):
    for text in THREE_FOUR_FIVE:
        assert (await club.ann.run("play", heaps=text)).heaps == (3, 4, 5)
        await club.ann.run("resign")


async def test_refused_heaps_are_named_and_start_nothing(club):
    for text, _, blamed in REFUSED:
        (await club.ann.run("play", heaps=text)).refuses(blamed, "like `3 4 5`")
    (await club.ann.run("play", heaps="1 1", takes="2 3")).refuses("no move from `1 1`")
    (await club.ann.run("play", heaps="**@everyone**`")).refuses("`**@everyone**`")
    (await club.ann.run("play", heaps="x" * 6000)).refuses("xxx…`")
    assert club.sql("SELECT * FROM games") == [] and club.pinged() == []


async def test_a_bad_take_says_what_would_work(club):
    (await club.ann.run("take", count=1)).refuses("no game")
    board = await club.ann.run("play", heaps="3 0 5", takes="1 3 4")
    for options, phrases in [
        ({"count": 1}, ["Which heap", "A (3) or C (5)"]),
        ({"count": 4, "heap": "a"}, ["only 3 stones", "1 or 3 from A"]),
        ({"count": 2, "heap": "3"}, ["not allow taking 2", "1, 3 or 4 from C"]),
        ({"count": -1, "heap": "A"}, ["at least one"]),
        ({"count": 1, "heap": "B"}, ["B is empty"]),
        ({"count": 1, "heap": "Z"}, ["no heap Z"]),
        ({"count": 1, "heap": "0"}, ["no heap by that name"]),
        ({"count": 1, "heap": "A B"}, ["`A B`"]),
    ]:
        (await club.ann.run("take", **options)).refuses(*phrases)
    assert board.heaps == (3, 0, 5)


async def test_heaps_are_suggested(club):
    assert await club.ann.suggestions("take", "heap") == []
    await club.ann.run("play", heaps="1 0 5")
    names = [choice["name"] for choice in await club.ann.suggestions("take", "heap")]
    assert names == ["A (1 stone)", "C (5 stones)"]
    assert [c["value"] for c in await club.ann.suggestions("take", "heap", "c")] == ["C"]


async def test_a_second_game_offers_to_show_or_resign_the_first(club):
    await club.ann.run("play", heaps="3 4")
    assert (await club.ben.run("play", heaps="6 7")).heaps == (6, 7)
    offer = await club.ann.run("play")
    offer.refuses("already in a game")
    board = await club.ann.press(offer, "Show that game")
    assert board.heaps == (3, 4) and not board.private
    await club.ann.press(offer, "Resign")
    await club.ann.press(offer, "Yes, resign")
    assert "resigned" in board.text
    assert not (await club.ann.run("play")).private


async def test_resign_asks_first(club):
    board = await club.ann.run("play")
    (await club.ben.press(board, "Resign")).refuses("other players")
    question, spare, late = [await club.ann.press(board, "Resign") for _ in range(3)]
    await club.ann.press(question, "Keep playing")
    assert question.private and "Your move" in board.text
    await club.ann.run("resign")
    (await club.ann.press(spare, "Yes, resign")).refuses("is over")
    await club.ann.run("play")
    (await club.ann.press(late, "Keep playing")).refuses("Game 1 is over")


async def test_undo_takes_back_a_move_and_its_reply(club):
    board = await club.ann.run("play", heaps="5 6 7", first="opponent", level="perfect")
    opening = board.heaps
    (await club.ann.press(board, "Undo")).refuses("nothing to undo")
    await club.ann.press(board, "Take 1 from B")
    await club.ann.press(board, "Undo")
    assert board.heaps == opening and f"{club.ann.mention} (assisted)" in board.text
    await club.ann.run("take", count=1, heap="B")
    assert (await club.ann.run("undo")).heaps == opening


async def test_a_board_from_before_an_undo_is_outdated(club):
    old = await club.ann.run("play", heaps="5 6 7")
    club.env.inject_error("*", "/channels/*", status=503, times=None)
    await club.ann.run("take", count=1, heap="A")
    await club.ann.run("undo")
    new = await club.ann.press(old, "Take 2 from A")
    new.followups[0].refuses("moved on")
    assert new.heaps == (5, 6, 7) and "assisted" in new.text


async def test_board_falls_back_to_the_channels_latest_live_game(club):
    (await club.cat.run("board")).refuses("no game")
    await club.ann.run("play", heaps="3 4")
    bens = await club.ben.run("play", heaps="6 7")
    assert (await club.ann.run("board")).heaps == (3, 4)
    still = await club.cat.run("board")
    assert still.private and still.heaps == (6, 7)
    assert list(still.controls) == ["Play the bot", "Challenge them"]
    assert club.link(bens) in still.text and "Resign" in bens.controls


async def test_a_form_sent_after_the_board_has_moved_leaves_one_live_board(club):
    first = await club.ann.run("play", heaps="100 100", level="perfect")
    form = await club.ann.open_form(first, "Take from A (100)…")
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013)
    second = await club.ann.run("board")
    third = await club.ann.submit(form, "10")
    assert third.heaps == (90, 90) and not first.controls and not club.is_posted(second)


@pytest.mark.parametrize("typed", ["b", " 2"])
async def test_a_heaps_letter_or_number_narrows_the_suggestions(club, typed):
    await club.ann.run("play", heaps="3 4 5")
    (only,) = await club.ann.suggestions("take", "heap", typed)
    assert only == {"name": "B (4 stones)", "value": "B"}
