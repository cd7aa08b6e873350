"""Every custom_id that 1.2.0 added, as a literal, still means what it did. Only add to this."""

import pytest

from tests.messages import heaps_in


def games(club, columns):
    return club.sql(f"SELECT {columns} FROM games ORDER BY id")


@pytest.fixture
async def lost(club):
    """Game 7, against the hard bot, in which Ann let a win go at 2 5 and then resigned."""
    await club.ann.press(await club.ann.run("play", heaps="2 5", level="hard"), "Take 1 from B")
    await club.ann.run("resign")


@pytest.mark.parametrize(("name", "level"), [("easier", "medium"), ("play_again", "hard")])
async def test_another_game_after_a_loss(club, press, lost, name, level):
    assert (await press(f"nim:{name}:7")).heaps == (2, 5)
    assert games(club, "level") == [("hard",), (level,)]


async def test_trying_the_losing_move_again(press, lost):
    assert "3 from B: Winning move" in (await press("nim:slip_move:7:0", "1:3")).text
    assert "1 from A: Mistake" in (await press("nim:slip_move:7:0", "0:1")).text
    assert "3 from B: Winning move" in (await press("nim:slip_solution:7")).text


async def test_challenge_friend(club, press):
    await club.ann.run("play", takes="1-3")
    await club.ann.run("resign")
    await press("nim:challenge_friend:7")
    await press("nim:challenge_friend", by=club.ben)
    assert club.sql("SELECT host_id, guest_id, takes FROM invitations ORDER BY id") == [
        (club.ann.id, None, "[1, 2, 3]"),
        (club.ben.id, None, "[]"),
    ]


async def test_challenge_them(club, press, live):
    await press("nim:challenge_them:7:1", by=club.cat)
    assert club.sql("SELECT host_id, guest_id FROM invitations WHERE state = 'open'") == [
        (club.cat.id, club.ben.id)
    ]


async def test_open_lesson(press):
    assert "Lesson 4 of" in (await press("nim:open_lesson:3")).text


async def test_what_follows_a_puzzle(club, press):
    await club.ann.run("puzzle", heaps="2 5")
    assert "you tried **4 from B**" in (await press("nim:learn_from_puzzle:9:1:4")).text
    assert heaps_in((await press("nim:puzzle_working:9:1:4")).text) == [(2, 2), (2, 1)]


async def test_practise(club, press):
    assert (await press("nim:practise:5")).private
    assert club.sql("SELECT owner_id, ending FROM puzzles") == [(club.ann.id, "misere")]


async def test_removing_a_member_and_ending_a_class(club, press):
    card = await club.ann.run("class")
    for member in (club.ben, club.cat):
        await member.press(card, "Join")
    assert "Who should leave" in (await press("nim:ask_remove:4")).text
    await press("nim:remove:4:0", str(club.ben.id))
    assert club.sql("SELECT user_id FROM members") == [(club.cat.id,)]
    assert "goes on" in (await press("nim:keep_class")).text
    await press("nim:end_class_now:4")
    assert club.sql("SELECT state FROM classes") == [("ended",)]


async def test_leaderboard(club, press):
    # The second number is the bytes of a language's code: 25966 is "en", and 25701 is "de".
    card = await club.ann.run("leaderboard")
    assert "last 30 days" in (await press("nim:leaderboard:1:25966", on=card)).text
    in_german = (await press("nim:leaderboard:0:25701", on=card)).text
    assert "Bestenliste" in in_german and "30" not in in_german


async def test_daily(club, press):
    assert not (await press("nim:daily")).private
    assert club.sql("SELECT kind FROM puzzles") == [("daily",)]


async def test_commands(press):
    assert "`/nim analyze`" in (await press("nim:commands")).text
