"""Looking up members, within the gateway's limit and with names that stay in their place."""

import asyncio

import discord
import pytest

from bot.ui.members import REMEMBERED_FOR
from bot.ui.words import literal
from tests.cogs.test_leaderboard import score

FAMILY = "👩\u200d👩\u200d👧"


@pytest.fixture
def look_ups(monkeypatch):
    """The server of each look-up that reaches the gateway, apart from the sweep's own."""
    asked, query = [], discord.Guild.query_members

    async def counted(guild, **options):
        if options["user_ids"] != [guild.me.id]:
            asked.append(guild.id)
        await asyncio.sleep(0)
        return await query(guild, **options)

    monkeypatch.setattr(discord.Guild, "query_members", counted)
    return asked


async def test_presses_of_the_leaderboard_share_a_look_up_for_a_short_while(club, look_ups):
    score(club, club.ann.id, 1)
    board = await club.ben.run("leaderboard")
    for label in ("Last 30 days", "All time") * 3:
        await club.ben.press(board, label)
    assert "`ann`" in board.text and len(look_ups) == 1
    await club.env.advance_time(REMEMBERED_FOR)
    assert "ann" not in repr(vars(club.env.bot.members))
    await club.ben.run("leaderboard")
    assert len(look_ups) == 2


async def test_look_ups_at_the_same_moment_are_one(club, look_ups):
    asking = (club.env.bot.members.names(club.guild.id, [club.ann.id, 5]) for _ in range(200))
    assert await asyncio.gather(*asking) == [{club.ann.id: "ann"}] * 200
    assert len(look_ups) == 1


async def test_greedy_servers_leave_look_ups_for_the_others(club, look_ups):
    members, greedy = club.env.bot.members, [club.env.create_guild() for _ in range(10)]
    await club.env.settle()
    for guild in greedy:
        answers = [await members.names(guild.id, [5], fresh=True) for _ in range(120)]
        assert answers[0] == {} and answers[-1] is None
    assert await members.names(club.guild.id, [club.ann.id]) == {club.ann.id: "ann"}
    assert len(look_ups) <= 100


async def test_past_its_share_a_server_gets_no_names_for_a_minute(club, look_ups):
    score(club, club.ann.id, 1)
    card = await club.cat.run("class")
    await club.ben.press(card, "Join")
    for _ in range(21):
        await club.cat.press(card, "Pair up")
    assert len(look_ups) == 20
    assert f"**1.** {club.ann.mention}" in (await club.ben.run("leaderboard")).text
    await club.env.advance_time(60)
    assert "**1.** `ann`" in (await club.ben.run("leaderboard")).text


async def test_nothing_is_asked_of_a_server_that_the_bot_is_not_in(club, look_ups):
    assert await club.env.bot.members.names(12345, [club.ann.id]) is None
    assert not look_ups


async def test_pair_up_notices_someone_who_left_since_progress_named_them(club):
    teacher = club.join("tess")
    card = await teacher.run("class")
    for student in (club.ann, club.ben, club.cat):
        await student.press(card, "Join")
    await teacher.press(card, "Progress")
    club.guild.remove_member(club.cat.actor)
    (note,) = (await teacher.press(card, "Pair up")).followups
    assert club.cat.mention in note.text and "left the server" in note.text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a\u202eb\u2067c", "`abc`"),
        ("a\r\n# b\u2028c\x85d", "`a # b c d`"),
        ("\u202e", "`…`"),
        (f"{FAMILY} می\u200cروم", f"`{FAMILY} می\u200cروم`"),
    ],
)
def test_echoed_text_cannot_break_or_reverse_its_line(typed, shown):
    assert literal(typed) == shown


async def test_nor_can_a_name_in_a_menu(club):
    card = await club.ann.run("class")
    odd = club.guild.add_member(club.env.create_user("dan"), nick=f"\u202eda\nn {FAMILY}")
    await odd.click(card.message, label="Join")
    chooser = await club.ann.press(await club.ann.press(card, "Progress"), "Remove")
    assert f"da n {FAMILY}" in chooser.controls
