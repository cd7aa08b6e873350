import pytest

from bot.policy.days import DAY
from bot.ui.members import REMEMBERED_FOR
from tests.cogs.test_puzzles import answers


def score(club, user_id, dailies, wins=0):
    club.sql("INSERT INTO standings VALUES (?, ?, ?, ?)", user_id, club.guild.id, dailies, wins)


def scorers(club, dailies):
    players = [club.join(f"p{n}") for n in range(len(dailies))]
    for player, solved in zip(players, dailies, strict=True):
        score(club, player.id, solved)
    return players


async def table(player):
    return (await player.run("leaderboard")).text.split("\n\n")[1].splitlines()[:-1]


async def test_the_asker_sees_their_own_place(club):
    players = scorers(club, range(20, 7, -1))
    top = [f"**{n + 1}.** `p{n}`: {20 - n} puzzles, 0 wins" for n in range(10)]
    assert await table(players[3]) == top
    assert await table(players[12]) == [*top, "**13.** `p12`: 8 puzzles, 0 wins"]
    assert await table(club.ann) == [*top, "`ann` has no place yet."]


async def test_tied_players_who_do_not_fit_are_counted(club):
    players = scorers(club, [5, 5, *[2] * 11, 1])
    assert (await table(players[0]))[10:] == ["-# 3 more players share place 3."]
    club.guild.remove_member(players[11].actor)
    await club.env.advance_time(REMEMBERED_FOR)
    assert (await table(players[12]))[10:] == [
        "**3.** `p12`: 2 puzzles, 0 wins",
        "-# 1 more player shares place 3.",
    ]


async def test_those_who_left_take_no_place(club):
    players = scorers(club, range(20, 7, -1))
    for gone in (players[0], players[11]):
        club.guild.remove_member(gone.actor)
    shown = await table(players[12])
    assert shown[0] == "**1.** `p1`: 19 puzzles, 0 wins"
    assert shown[9:] == ["**10.** `p10`: 10 puzzles, 0 wins", "**11.** `p12`: 8 puzzles, 0 wins"]


@pytest.mark.parametrize(("departed", "place"), [(250, 2), (320, 22)])
async def test_the_best_300_are_checked(club, departed, place):
    for stranger in range(1, departed + 1):
        score(club, stranger, 9)
    score(club, club.ann.id, 1, 2)
    score(club, club.ben.id, 1, 1)
    assert (await table(club.ben))[-1] == f"**{place}.** `ben`: 1 puzzle, 1 win"


async def test_a_nickname_is_shown_as_typed_and_not_stored(club):
    member = club.guild.add_member(club.env.create_user("dan"), nick="_*@everyone` [a](b.c) {x}")
    score(club, member.id, 1)
    assert (await table(club.ann))[0] == "**1.** `_*@everyone´ [a](b.c) {x}`: 1 puzzle, 0 wins"
    assert club.pinged() == []
    assert not any(b"everyone" in file.read_bytes() for file in club.path.parent.iterdir())


async def test_the_last_30_days_give_a_newcomer_a_chance(club):
    for player, days in ((club.ann, (1, 1, 1)), (club.ben, (29, 1))):
        for wait in days:
            await club.restart(down_for=wait * DAY)
            card = await player.run("daily")
            await player.press(card, answers(card)[0])
    await club.ben.play_out(await club.ben.run("play", level="perfect", ending="normal"))
    board = await club.cat.run("leaderboard")
    assert "**1.** `ann`: 3 puzzles" in board.text
    await club.cat.press(board, "Last 30 days")
    assert "**1.** `ben`: 2 puzzles, 1 win" in board.text and "`ann`" not in board.text
    await club.ben.press(await club.ben.run("forget"), "Yes, forget me")
    await club.cat.press(board, "All time")
    assert "`ann`: 3 puzzles" in board.text
    await club.cat.press(board, "Last 30 days")
    assert "Nobody is here yet" in board.text
