"""Every custom_id that 1.1.0 added, as a literal, still means what it did. Only add to this."""

import pytest

from tests.messages import heaps_in


def games(club, columns):
    return club.sql(f"SELECT {columns} FROM games ORDER BY id")


@pytest.mark.parametrize(
    ("variant", "heaps", "value", "stored"),
    [
        ("kayles", "3 6", "1:2:4", "2B4"),
        ("coins", "2 9", "1:5", "5B"),
        ("wythoff", "6 9", "2:3", "3C"),
    ],
)
async def test_a_move_in_each_game(club, press, variant, heaps, value, stored):
    board = await club.friends_game(variant=variant, heaps=heaps)
    await press("nim:move:7:1:0", value, on=board)
    assert games(club, "moves") == [(stored,)]


async def test_next_level_and_play_next(club, press):
    await club.ann.play_out(await club.ann.run("play", level="easy", heaps="2 5"))
    await press("nim:next_level:7")
    await press("nim:play_next", by=club.ben)
    assert games(club, "level, generated") == [("easy", 0), ("medium", 0), ("easy", 1)]


async def test_learn_trick(club, press):
    await club.ann.press(await club.ann.run("play", heaps="2 5", level="perfect"), "Take 1 from B")
    await club.ann.run("resign")
    assert "Equal pairs" in (await press("nim:learn_trick:7")).text


async def test_lesson_value(club, press):
    await press("nim:lesson_value:8:2:13")
    assert club.sql("SELECT * FROM solved_exercises") == []
    await press("nim:lesson_value:8:2:5")
    assert club.sql("SELECT lesson, exercise FROM solved_exercises") == [(8, 2)]


@pytest.mark.parametrize(("index", "variant"), [(1, "kayles"), (2, "coins"), (3, "wythoff")])
async def test_lesson_game(club, press, index, variant):
    await press(f"nim:lesson_game:{index}")
    assert games(club, "variant, level") == [(variant, "easy")]


async def test_move_working(press, finished):
    assert heaps_in((await press("nim:move_working:7:3")).text) == [(3, 3, 0), (1, 3, 4)]


async def test_a_packed_position_and_game(press):
    # The rules 120 are misère Nim with takes 1-3. In base 10, 259 is "2 heaps: 5 9".
    assert heaps_in((await press("nim:working:120:10:259")).text) == [(5, 9)]
    shared = await press("nim:share:120:10:259213")  # and then "2 numbers: heap 1, 3 stones"
    assert not shared.private and "3 from B" in shared.text
    assert "stone loses · take 1 to 3" in shared.text
    assert "Kayles" in (await press("nim:share:1:10:259")).text


async def test_share_kept(press):
    (await press("nim:share_kept:12345")).refuses("out of date")


async def test_share_table(press):
    shared = await press("nim:share_table:112:9")
    assert not shared.private and "Traps: `0 4 8`" in shared.text


async def test_pick_winner_and_reveal(club, press):
    card = await club.ann.run("puzzle", heaps="4 4", ask="winner", sealed=True)
    await press("nim:pick_winner:9:1", by=club.ben)
    assert club.sql("SELECT puzzle_id, solved FROM attempts") == [(9, 1)]
    await press("nim:reveal:9", on=card)
    assert "1 of 1 right" in card.text


@pytest.fixture
async def card(club, press):
    """Ann's class 4, with Ben and Cat in it."""
    card = await club.ann.run("class", heaps="2 5")
    for member in (club.ben, club.cat):
        await press("nim:join_class:4", by=member)
    return card


async def test_join_and_leave(club, press, card):
    await press("nim:leave_class:4", by=club.cat)
    assert club.sql("SELECT class_id, user_id FROM members") == [(4, club.ben.id)]


async def test_a_round_and_what_follows(club, press, card):
    (await press("nim:pair_up:4:2")).refuses("changed nothing")
    await press("nim:pair_up:4:1", on=card)
    assert games(club, "id, class_id, round") == [(7, 4, 1)]
    for player in (club.ben, club.cat):
        if not (await player.run("take", count=1, heap="A")).private:
            break
    await club.ben.run("resign")
    assert club.cat.mention in (await press("nim:progress:4:0")).text
    assert "Game 7" in (await press("nim:class_games:4:0")).text
    assert "Review of game 7" in (await press("nim:pick_review", "7")).text
    shared = await press("nim:share_mistake:7:1:12")
    assert not shared.private and "1 from A" in shared.text and "12 players" in shared.text


async def test_end_class(club, press, card):
    await club.ann.press(await press("nim:end_class:4", on=card), "Yes, end it")
    assert club.sql("SELECT state FROM classes") == [("ended",)]
