import subprocess
from random import Random

import pytest

from bot.features.play.clocks import SWEEP_INTERVAL
from tests.examples import BOTH_SLIP


async def beat_perfect(player, **options):
    await player.play_out(await player.run("play", level="perfect", **options))


async def test_stats_set_assisted_games_apart(club):
    assert "No games won or lost yet" in (await club.ann.run("stats")).text
    await club.played("6 2 3 7 3", [row[0] for row in BOTH_SLIP])
    board = await club.ann.run("play", level="easy", heaps="4")
    await club.ann.run("hint")
    await club.ann.play_out(board)
    stats = await club.ann.run("stats")
    assert stats.private
    assert "**Unassisted games**\nFriends: 0 won, 1 lost\nAccuracy: 33% (1 of 3)" in stats.text
    assert "**Assisted games**\nEasy bot: 1 won, 0 lost\nAccuracy: 100% (1 of 1)" in stats.text


async def test_another_players_stats_cover_this_server_only(club):
    await beat_perfect(club.ann)
    await beat_perfect(club.ann.in_dm())
    assert "Perfect bot: 2 won" in (await club.ann.run("stats")).text
    seen = await club.ben.run("stats", player=club.ann.actor)
    assert "Perfect bot: 1 won" in seen.text and "Lessons" not in seen.text
    (await club.ben.in_dm().run("stats", player=club.bot_as_option())).refuses("in a server")
    (await club.ben.in_dm().run("leaderboard")).refuses("in a server")


async def test_only_unassisted_wins_over_perfect_from_drawn_heaps_are_ranked(club):
    await beat_perfect(club.cat, heaps="5")
    await club.cat.play_out(await club.cat.run("play", level="hard"))
    await club.cat.play_out(await club.cat.run("play", level="perfect", takes="1"), takes=(1,))
    assisted = await club.cat.run("play", level="perfect")
    await club.cat.run("hint")
    await club.cat.play_out(assisted)
    assert "Nobody is here yet" in (await club.cat.run("leaderboard")).text
    for player in (club.ann, club.ben, club.ben, club.cat):
        await beat_perfect(player)
    board = await club.cat.run("leaderboard")
    assert not board.private and club.pinged() == []
    assert "**1.** `ben`: 0 puzzles, 2 wins" in board.text
    assert board.text.count("**2.**") == 2


def tables_naming(club, user_id):
    tables = club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in tables if str(user_id) in str(club.sql(f"SELECT * FROM {name}"))}


def tables_with_a_user(club):
    """A column that ends in _id holds a user, unless it is known to hold something else."""
    things = "guild channel message board game class puzzle duel"
    columns = club.sql("""
        SELECT tables.name, columns.name FROM sqlite_master tables, pragma_table_info(tables.name)
        columns WHERE tables.type = 'table' AND columns.name LIKE '%^_id' ESCAPE '^'
    """)
    return {table for table, column in columns if column[:-3] not in things.split()}


def files_holding(club, user_id):
    """SQLite stores an id as 8 bytes or, as a key, in eight groups of 7 bits and a byte."""
    groups = bytes(user_id >> shift & 0x7F | 0x80 for shift in range(57, 7, -7))
    forms = user_id.to_bytes(8), groups + bytes([user_id & 0xFF])
    # Reading them in this process would release SQLite's locks, so copies are read.
    copies = club.path.parent / "copies"
    copies.mkdir(exist_ok=True)
    subprocess.run(["cp", *club.path.parent.glob("nim.db*"), copies], check=True)
    return [file.name for file in copies.iterdir() if any(f in file.read_bytes() for f in forms)]


async def test_forget_leaves_no_trace_and_friends_keep_their_records(club):
    ann, ben = club.ann, club.ben
    finished = await club.played("1 2", ["1 from B", "1 from A", "1 from B"])
    await beat_perfect(ann)
    for card in (await ann.run("puzzle"), await ann.run("puzzle", daily=True)):
        await ann.press(card, next(iter(card.controls)))
    await ann.in_dm().run("puzzle", daily=True)
    await ann.press(await ann.run("learn"), "Take 5 from A")
    await ann.run("puzzle", heaps="2 7", sealed=True)
    await ann.press(await ann.run("class"), "Join")
    lost = await ann.run("play", heaps="2 5", level="perfect")
    await ann.press(lost, "Take 1 from B")
    await ann.press(await ann.run("resign"), "Learn the trick")
    club.sql("INSERT OR IGNORE INTO bookmarks VALUES (?, 1, 0)", ann.id)
    friend = club.cat.moved_to(club.guild.create_text_channel("other"))
    there = ann.moved_to(friend.channel)
    await friend.press(await there.run("challenge"), "Accept")
    await friend.run("resign")
    await friend.press(await there.run("challenge", duel=True), "Accept")
    live, solo = await club.friends_game(), await ann.in_dm().run("play")
    invitation = await club.cat.run("challenge", opponent=ann.actor)

    await ann.press(await ann.run("forget"), "Cancel")
    assert "Your move" in live.text
    question = await ann.run("forget")
    question.refuses("Other messages already posted remain")
    assert tables_naming(club, ann.id) == tables_with_a_user(club), "the test must fill them all"
    assert files_holding(club, ann.id)
    await ann.press(question, "Yes, forget me")

    assert tables_naming(club, ann.id) == set() and files_holding(club, ann.id) == []
    await club.env.advance_time(SWEEP_INTERVAL)
    assert tables_naming(club, ann.actor.user.dm_channel.id) == set()
    assert club.sql("PRAGMA foreign_key_check") == []
    assert "no result" in live.text and ann.mention not in live.text
    assert not solo.controls and not invitation.controls
    assert "A former player won" in (await ben.press(finished, "Review")).text
    assert "Friends: 0 won, 1 lost" in (await ben.run("stats")).text
    (await ben.press(finished, "Rematch")).refuses("has left")
    for player in (ben, club.cat):
        await player.press(await player.run("forget"), "Yes, forget me")
    assert club.sql("SELECT * FROM games") == club.sql("SELECT * FROM duels") == []


@pytest.mark.parametrize("is_big", [False, True])
async def test_no_stale_copy_of_an_id_stays_in_a_page(club, monkeypatch, is_big):
    """Rows that have moved between pages leave copies, which deleting them does not overwrite."""
    rng = Random(1)
    people = [rng.getrandbits(60) for _ in range(30)]
    database = club.env.bot.services.db
    sql = "INSERT OR IGNORE INTO points VALUES (1, ?, ?, 1, 0)"
    await database.write(*((sql, (str(rng.random()), rng.choice(people))) for _ in range(3000)))
    if is_big:  # It is rewritten only once nobody is playing.
        monkeypatch.setattr("bot.storage.scrubbing.SMALL", 0)
        monkeypatch.setattr("bot.storage.scrubbing._QUIET", SWEEP_INTERVAL)
    for person in people[:10]:
        await club.env.bot.services.records.forget(person)
    await club.env.advance_time(3 * SWEEP_INTERVAL)
    assert [bool(files_holding(club, person)) for person in people[:11]] == [False] * 10 + [True]


async def test_a_long_history_is_erased_whole(club):
    for _ in range(2):
        await club.played("1", ["1 from A"])
    await beat_perfect(club.ann)
    club.sql(
        """WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 450)
        INSERT INTO puzzles (kind, owner_id, heaps, ending, takes)
        SELECT 'personal', ?, '[1, 2]', 'normal', '[]' FROM n""",
        club.ann.id,
    )
    await club.ann.press(await club.ann.run("forget"), "Yes, forget me")
    assert club.sql("SELECT count(*) FROM puzzles") == [(0,)]
    assert club.sql("SELECT user_id FROM seats ORDER BY 1") == [(None,)] * 2 + [(club.ben.id,)] * 2


async def test_a_mistake_that_was_undone_counts_once_the_game_is_over(club):
    board = await club.ann.run("play", heaps="3 4 5", level="perfect")
    for move in ("1 from A", "2 from A", "1 from B"):
        await club.ann.press(board, f"Take {move}")
        await club.ann.press(board, "Undo")
    assert "Small heaps" not in (await club.ann.run("stats")).text
    await club.restart()
    await club.ann.play_out(board)
    assert "Small heaps: 0 of 2" in (await club.ann.run("stats")).text
