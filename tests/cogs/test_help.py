import re


def commands_in(seen):
    return re.findall(r"`/nim ([a-z]+)` \w", seen.text)


async def test_help_gives_the_four_ways_in_and_explains_the_rest_behind_more(club):
    card = await club.ann.run("help")
    assert commands_in(card) == ["play", "challenge", "learn", "daily"] and len(card.text) < 300
    named = commands_in(await club.ann.press(card, "More"))
    assert set(named) == {command.name for command in club.env.bot.nim.commands}


async def test_more_says_what_is_stored_and_has_no_link_without_a_privacy_policy(club):
    more = await club.ann.press(await club.ann.run("help"), "More")
    assert "I store only Discord ids" in more.text and "Privacy policy" not in more.text


async def test_play_the_bot_starts_at_the_lowest_rung_not_beaten(club):
    ann, card = club.ann, await club.ann.run("help")

    async def offered():
        await ann.press(card, "Play the bot")
        ((level,),) = club.sql("SELECT level FROM games ORDER BY id DESC LIMIT 1")
        await ann.run("resign")
        return level

    async def beat(level, **options):
        board = await ann.in_dm().run("play", level=level, **options)
        await ann.in_dm().run("hint")
        await ann.in_dm().play_out(board)

    await beat("hard", heaps="4")  # typed heaps climb nothing
    assert await offered() == "easy"
    for beaten, following in {"medium": "hard", "easy": "hard", "hard": "perfect"}.items():
        await beat(beaten)
        assert await offered() == following
