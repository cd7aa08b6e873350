import re


async def test_help_names_every_command(club):
    named = re.findall(r"`/nim ([a-z]+)`", (await club.ann.run("help")).text)
    assert sorted(named) == sorted(command.name for command in club.env.bot.nim.commands)


async def test_play_the_bot_starts_at_the_lowest_level_not_beaten(club):
    ann, card = club.ann, await club.ann.run("help")

    async def offered():
        await ann.press(card, "Play the bot")
        ((level,),) = club.sql("SELECT level FROM games ORDER BY id DESC LIMIT 1")
        await ann.run("resign")
        return level

    async def beat(level):
        board = await ann.in_dm().run("play", level=level, heaps="4")
        await ann.in_dm().run("hint")
        await ann.in_dm().play_out(board)

    assert await offered() == "easy"
    steps = {"medium": "easy", "easy": "hard", "hard": "perfect", "perfect": "perfect"}
    for beaten, following in steps.items():
        await beat(beaten)
        assert await offered() == following
