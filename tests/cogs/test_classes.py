import re

import discord
import pytest
from simcord import ResponseMessage

from bot.engine.rules import NAMES
from bot.features.play.clocks import SWEEP_INTERVAL
from bot.policy.days import DAY
from tests.club import Seen

WEEK, MONTH = 7 * DAY, 30 * DAY


@pytest.fixture
def teacher(club):
    return club.join("teacher")


async def opened(teacher, *members, **options):
    card = await teacher.run("class", **options)
    for member in members:
        await member.press(card, "Join")
    return card


def boards(club):
    """The live ones."""
    stored = club.env.backend.messages[club.channel.id].values()
    seen = [Seen(ResponseMessage(club.env, message)) for message in stored]
    return [board for board in seen if "Resign" in board.controls]


def seated(board, *people):
    """A board's players, with the one to move first."""
    by_mention = {person.mention: person for person in people}
    mover = re.search(r"Your move, (<@\d+>)", board.text)[1]
    others = [person for name, person in by_mention.items() if name in board.text and name != mover]
    return by_mention[mover], *others


async def play(board, people, *moves):
    for move in moves:
        await seated(board, *people)[0].press(board, f"Take {move}")


async def end(player, card):
    await player.press(await player.press(card, "End class"), "Yes, end it")


async def commonest_mistake(teacher, card):
    progress = await teacher.press(card, "Progress")
    assert not progress.followups
    return await teacher.press(progress, "Commonest mistake")


def line_of(progress, member):
    text = progress.text.replace("\N{NO-BREAK SPACE}", " ")
    return re.search(f"{member.mention}: (.*)\n-# (.*)", text).groups()


async def test_a_round_with_an_odd_one_out(club, teacher):
    students = club.ann, club.ben, club.cat
    card = await opened(teacher, heaps="1 2 4")
    (await teacher.press(card, "Pair up")).refuses("at least two")
    for student in (*students, club.ann):
        (await student.press(card, "Join")).refuses(
            teacher.mention, "lessons", "accuracy", "puzzles"
        )
    assert not card.private and "3 members" in card.text and club.pinged() == []
    (await club.ann.press(card, "Pair up")).refuses("Only the teacher", teacher.mention)
    await teacher.press(card, "Pair up")
    assert sorted(club.pinged()) == sorted(student.id for student in students)
    alone, shared = sorted(boards(club), key=lambda board: "easy bot" not in board.text)
    assert alone.heaps == shared.heaps == (1, 2, 4) and club.link(shared) in card.text
    (await teacher.press(card, "Pair up")).refuses("still in a game")

    first, second = seated(shared, *students)
    before = club.mark()
    await play(shared, students, "4 from C")
    assert len(club.requests(before)) == 1
    await play(shared, students, "2 from B", "1 from A")
    assert f"{first.mention} beat {second.mention}" in card.text and "1 of 2 done" in card.text
    assert "%" not in card.text

    late, (busy,) = club.join("late"), seated(alone, *students)
    await late.press(card, "Join")
    assert f"Not in this round: {late.mention}" in card.text
    await teacher.press(card, "Pair up")
    assert "Round 2" in card.text and busy.mention in card.text.split("From earlier rounds")[1]
    assert not any(first.mention in b.text and second.mention in b.text for b in boards(club))


@pytest.mark.parametrize("variant", NAMES)
async def test_every_variant_can_be_taught(club, teacher, variant):
    card = await opened(teacher, club.ann, club.ben, variant=variant)
    await teacher.press(card, "Pair up")
    (board,) = boards(club)
    assert f"`{' '.join(map(str, board.heaps))}`" in card.text
    while "Resign" in board.controls:
        await seated(board, club.ann, club.ben)[0].press(board, next(iter(board.controls)))
    mistake = await commonest_mistake(teacher, card)
    assert "Mistake" in (await teacher.press(mistake, "Share")).text and " beat " in card.text
    assert club.sql("SELECT variant FROM games") == [(variant,)]


async def test_progress_is_the_teachers_and_covers_members_in_this_class(club, teacher):
    students = ann, ben = club.ann, club.ben
    await ann.press(await teacher.run("puzzle", heaps="1 5"), "Take 4 from B")
    await club.played("1 2", ["1 from B", "1 from A", "1 from B"])
    await club.env.advance_time(1)
    card = await opened(teacher, *students, heaps="1 2 4")
    puzzle = await teacher.run("puzzle", heaps="2 5")
    for student, move in ((ann, "3 from B"), (ben, "1 from B"), (club.cat, "3 from B")):
        await student.press(puzzle, f"Take {move}")
    await ben.press(await teacher.run("puzzle", heaps="6 7", sealed=True), "Take 1 from B")
    await teacher.press(card, "Pair up")
    first, second = seated(board := boards(club)[0], *students)
    await play(board, students, "4 from C", "1 from B", "1 from A", "1 from B")

    (await ann.press(card, "Progress")).refuses("Only the teacher")
    (await club.join("mod", manage_messages=True).press(card, "Progress")).refuses("Only the")
    progress = await teacher.press(card, "Progress")
    right = {ann: 1, ben: 0}
    assert progress.private and club.cat.mention not in progress.text
    for student, results, accuracy in ((first, "0 won, 1 lost", 0), (second, "1 won, 0 lost", 100)):
        kept = f"Accuracy {accuracy}% ({accuracy // 100} of 1)"
        facts = f"No lesson begun · {results} · {kept} · Puzzles {right[student]} of 1"
        assert line_of(progress, student)[1] == facts
    names = f"{first.actor.name} vs {second.actor.name}, round 1"
    assert "Review of game 2" in (await teacher.press(progress, names)).text
    await teacher.press(progress, "Commonest mistake")
    assert "first mistake" in progress.text
    await teacher.press(progress, "Back")
    assert "### Progress" in progress.text

    (await first.press(card, "Leave")).refuses("have left")
    (await first.press(card, "Leave")).refuses("not in this class")
    (await teacher.press(progress, "Commonest mistake")).refuses("Nobody in the class")
    progress = await teacher.press(card, "Progress")
    assert first.mention not in card.text + progress.text
    assert "Commonest mistake" not in progress.controls
    await teacher.press(progress, "All games")
    assert f"Game 2: {second.mention} beat a former member" in progress.text


async def test_the_commonest_mistake_names_nobody_and_is_the_teachers_to_share(club, teacher):
    students = [club.join(f"student{n}") for n in range(8)]
    card = await opened(teacher, *students, heaps="1 3", hints=False)
    await teacher.press(card, "Pair up")
    *early, slow = boards(club)
    await play(early[0], students, "1 from A", "3 from B")
    for board in early[1:]:
        await play(board, students, "3 from B", "1 from A")
    mistake = await commonest_mistake(teacher, card)
    assert mistake.private and "3 from B: Mistake" in mistake.text and "2 players" in mistake.text
    (await teacher.press(mistake, "Share")).refuses("give away game 4", club.link(slow))
    await play(slow, students, "2 from B")
    shared = await teacher.press(mistake, "Share")
    assert not shared.private and "2 from B" in shared.text and "<@" not in shared.text
    await club.restart()
    (await teacher.press(mistake, "Share")).refuses("already shared")
    assert "Review of game 1" in (await teacher.in_dm().run("review", game=1)).text
    (await club.cat.in_dm().run("review", game=1)).refuses("only for its players")


async def test_a_channel_has_one_class_whose_teacher_can_post_it_again(club, teacher):
    (await teacher.in_dm().run("class")).refuses("in a server")
    old = await opened(teacher, club.ann, teacher, heaps="3 4")
    (await club.ann.run("class")).refuses(teacher.mention, "already has a class")
    card = await teacher.run("class", heaps="9")
    card.followups[0].refuses("old rules")
    assert old.message.id not in [each.id for each in club.channel.history()]
    assert "`3 4`" in card.text
    await club.env.bot.http.delete_message(club.channel.id, card.message.id)
    card = await teacher.run("class")
    await club.restart()
    await teacher.press(card, "Pair up")
    assert not card.followups and seated(boards(club)[0], teacher, club.ann)[1]

    (await club.ann.press(card, "End class")).refuses("or a moderator")
    await end(club.join("mod", manage_messages=True), card)
    assert "has ended" in card.text and list(card.controls) == ["All games"]
    await club.ann.run("resign")
    assert f"{teacher.mention} beat {club.ann.mention}" in card.text
    assert "Join" in (await club.ann.run("class")).controls


async def test_thirty_days_unused_close_a_class(club, teacher):
    card = await opened(teacher)
    for member in (club.ann, club.ben):
        club.sql("UPDATE classes SET deadline = deadline - ?", MONTH - 60)
        await club.env.advance_time(SWEEP_INTERVAL)
        await member.press(card, "Join")
    club.sql("UPDATE classes SET deadline = deadline - ?", MONTH)
    await club.env.advance_time(SWEEP_INTERVAL)
    assert "30 days unused" in card.text and not card.controls


async def test_a_clock_starts_with_its_board(club, teacher):
    card = await opened(teacher, club.ann, club.ben, heaps="3 4", clock=60)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await teacher.press(card, "Pair up")
    await club.env.advance_time(120)
    assert not boards(club) and "runs out" not in (await teacher.run("board")).text
    board = await club.ann.run("board")
    await club.env.advance_time(45)
    assert "Time runs out" in board.text
    await club.env.advance_time(30)
    assert "ran out of time" in board.text and " beat " in card.text


async def test_a_game_that_never_gets_a_board_closes_with_no_result(club, teacher):
    card = await opened(teacher, club.ann, club.ben, clock=60)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await teacher.press(card, "Pair up")
    await club.bring_deadlines_forward(WEEK + 60)
    assert club.sql("SELECT outcome, winner, generated FROM games") == [("idle", None, 0)]


async def test_forget_takes_a_member_off_the_card_and_ends_a_teachers_class(club, teacher):
    card = await opened(teacher, club.ann, club.ben, club.cat, teacher)
    await teacher.press(card, "Pair up")
    for leaver in (club.ann, teacher):
        assert leaver.mention in card.text and card.controls
        await leaver.press(await leaver.run("forget"), "Yes, forget me")
        assert leaver.mention not in card.text
        for (table,) in club.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
            assert str(leaver.id) not in str(club.sql(f"SELECT * FROM {table}"))
    assert "has ended" in card.text and not card.controls
    assert club.sql("PRAGMA foreign_key_check") == []


async def test_latecomers_are_paired_into_the_round_under_way_on_its_heaps(club, teacher):
    card, late = await opened(teacher, club.ann, club.ben), (club.cat, club.join("dan"))
    await teacher.press(card, "Pair up")
    for student in late:
        await student.press(card, "Join")
    assert not (await teacher.press(card, "Pair up")).followups
    first, second = boards(club)
    assert first.heaps == second.heaps and set(seated(second, *late)) == set(late)
    assert "0 of 2 done" in card.text and "Round 2" not in card.text

    await club.cat.run("resign")
    (told,) = (await teacher.press(card, "Pair up")).followups
    told.refuses("still in a game", club.ann.mention, club.ben.mention)
    assert "Round 2" in card.text and "**From earlier rounds**\n⏳" in card.text
    await club.ann.run("resign")
    assert f"{club.ben.mention} beat {club.ann.mention}" in card.text


async def test_someone_who_has_left_the_server_is_not_paired(club, teacher):
    card = await opened(teacher, club.ann, club.ben, club.cat)
    club.guild.remove_member(club.cat.actor)
    (told,) = (await teacher.press(card, "Pair up")).followups
    told.refuses("left the server", club.cat.mention)
    (board,) = boards(club)
    assert club.cat.mention not in board.text


async def test_remove_drops_an_absentee_and_closes_their_game(club, teacher):
    card = await opened(teacher, club.ann, club.ben)
    await teacher.press(card, "Pair up")
    (board,), progress = boards(club), await teacher.press(card, "Progress")
    await teacher.press(progress, "Remove")
    (await teacher.press(progress, "ben")).refuses(club.ben.mention, "no result")
    assert club.sql("SELECT outcome, winner FROM games") == [("stopped", None)]
    assert "Resign" not in board.controls and club.ben.mention not in card.text
    assert "Your move" in (await club.ann.run("play")).text


async def test_a_teacher_can_stop_their_classs_games_and_no_others(club, teacher):
    await club.cat.run("play")
    await teacher.press(await opened(teacher, club.ann, club.ben), "Pair up")
    (await teacher.run("stop", player=club.cat.actor)).refuses("Manage Messages")
    (await club.cat.run("stop", player=club.ann.actor)).refuses("Manage Messages")
    await teacher.run("stop", player=club.ann.actor)
    assert club.sql("SELECT outcome FROM games ORDER BY id") == [(None,), ("stopped",)]


async def test_end_class_asks_first(club, teacher):
    card = await opened(teacher)
    question = await teacher.press(card, "End class")
    (await teacher.press(question, "Cancel")).refuses("goes on")
    assert "Join" in card.controls


async def test_without_hints_the_odd_one_out_has_no_undo(club, teacher):
    students = club.ann, club.ben, club.cat
    await teacher.press(await opened(teacher, *students, heaps="9 8 7", hints=False), "Pair up")
    (alone,) = (board for board in boards(club) if "easy bot" in board.text)
    (student,) = seated(alone, *students)
    await student.press(alone, next(iter(alone.controls)))
    assert "Undo" not in alone.controls and "Resign" in alone.controls
    (await student.run("undo")).refuses("without hints")


async def test_progress_puts_those_who_need_help_first_and_counts_every_game(club, teacher):
    students = [club.join(f"student{n}") for n in range(6)]
    await students[0].press(await students[0].run("play", heaps="9"), "Take 1 from A")
    await students[0].run("resign")  # a mistake, but not in this class
    card = await opened(teacher, *students, heaps="3 5")
    await teacher.press(card, "Pair up")
    stuck, stopped, untouched = boards(club)
    (weak, able), (slipped, waiting) = seated(stuck, *students), seated(stopped, *students)
    await play(stuck, students, "1 from B", "1 from B", "1 from B", "2 from A", "2 from B")
    await play(stopped, students, "1 from A")
    await teacher.run("stop", player=slipped.actor)

    progress = await teacher.press(card, "Progress")
    order = re.findall("(.) (<@\\d+>):", progress.text)
    assert order[0] == ("🔴", weak.mention) and order[-1][0] == "⚪"
    assert (
        line_of(progress, weak)[0]
        == "**Equal pairs**, missed 2 of 2. Send to lesson 2, Equal pairs."
    )
    assert "Playing now" in line_of(progress, weak)[1]
    for student in (slipped, able):
        assert line_of(progress, student)[0].endswith("Last mistake: **Equal pairs** (lesson 2).")
    for student in (waiting, *seated(untouched, *students)):
        assert line_of(progress, student)[0] == "nothing to judge yet."


async def test_progress_names_the_skill_that_a_students_own_stats_name(club, teacher):
    """Small heaps has more misses, 3 in 10, but the weak skill is Equal pairs, with 2 in 2."""
    card = await opened(teacher, club.ann, club.ben)
    await teacher.press(card, "Pair up")
    await club.ann.run("resign")
    for heaps, taken in [("3 5", 1)] * 2 + [("3 4 5", 1)] * 3 + [("3 4 5", 2)] * 7:
        await club.ann.run("play", heaps=heaps)
        await club.ann.run("take", count=taken, heap="A")
        await club.ann.run("resign")
    club.sql("UPDATE games SET class_id = 1, round = 1")  # A class cannot choose each start.
    stats, progress = await club.ann.run("stats"), await teacher.press(card, "Progress")
    assert re.search("Work on:.*Equal pairs", stats.text) and "7 of 10" in stats.text
    assert (
        f"🔴 {club.ann.mention}: **Equal pairs**, missed 2 of 2. Send to lesson 2" in progress.text
    )


async def test_an_onlooker_is_offered_the_class_while_it_is_open(club, teacher):
    card = await opened(teacher, club.ann, club.ben, heaps="3 5")
    await teacher.press(card, "Pair up")
    (board,) = boards(club)
    for label in ("Take 1 from A", "Hint", "Why?", "Resign"):
        offer = await club.cat.press(board, label)
        assert offer.private and list(offer.controls) == offer.blue == ["Join"]
    (await club.cat.press(offer, "Join")).refuses("You are in the class")
    await play(board, (club.ann, club.ben), "1 from A")
    assert "Join" in (await club.join("dan").press(board, "Why?")).controls
    assert "Join" not in (await teacher.press(board, "Why?")).controls
    await end(teacher, card)
    for label in ("Take 1 from A", "Hint"):
        assert "Play the bot" in (await club.cat.press(board, label)).controls


async def test_an_onlooker_who_asks_why_too_soon_is_offered_a_game(club):
    offer = await club.cat.press(await club.friends_game(), "Why?")
    offer.refuses("No move has been made")
    assert list(offer.controls) == ["Play the bot", "Challenge them"]


async def test_progress_does_not_spoil_a_game_of_the_teachers_own(club, teacher):
    people = teacher, club.ann, club.ben, club.cat
    card = await opened(teacher, *people, heaps="3 5", hints=False)
    await teacher.press(card, "Pair up")
    (others,) = (board for board in boards(club) if teacher.mention not in board.text)
    await play(others, people, "1 from B")
    progress = await teacher.press(card, "Progress")
    assert "🟡" not in progress.text and "leaves out the round under way" in progress.text
    assert "Commonest mistake" not in progress.controls and "Playing" in progress.text
    await teacher.run("resign")
    progress = await teacher.press(card, "Progress")
    assert "🟡" in progress.text and "Commonest mistake" in progress.controls


async def test_an_ended_class_still_leads_its_teacher_to_every_game(club, teacher):
    card = await opened(teacher, club.ann, club.ben)
    await teacher.press(card, "Pair up")
    await club.ann.run("resign")
    await end(teacher, card)
    (await club.ann.press(card, "All games")).refuses("Only the teacher")
    games = await teacher.press(card, "All games")
    assert games.private and "Progress" not in games.controls
    assert "game 1" in (await teacher.press(games, next(iter(games.controls)))).text


async def test_a_moderator_can_end_a_class_without_its_card(club, teacher):
    card, moderator = await opened(teacher), club.join("mod", manage_messages=True)
    (await club.ann.press(await club.ann.run("class"), "End class")).refuses("Only")
    await end(moderator, await moderator.run("class"))
    assert club.sql("SELECT state FROM classes") == [("ended",)] and "Join" not in card.controls


async def test_the_teacher_is_told_when_the_boards_cannot_be_posted(club):
    closed = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("news", overwrites=closed)
    teacher, ann = (club.join(name, administrator=True).moved_to(channel) for name in "ta")
    (warning,) = (await teacher.press(await opened(teacher, teacher, ann), "Pair up")).followups
    warning.refuses("can't post their boards", "/nim board")
    assert "Resign" in (await ann.run("board")).controls


async def test_pair_up_remembers_the_earlier_rounds(club, teacher):
    members = [club.join(f"member{n}") for n in range(6)]
    card = await opened(teacher, *members, heaps="9 9")
    for _ in range(5):
        await teacher.press(card, "Pair up")
        for board in boards(club):
            await seated(board, *members)[0].run("resign")
    pairs = club.sql("SELECT min(user_id), max(user_id) FROM seats GROUP BY game_id")
    assert len(pairs) == len(set(pairs)) == 15


async def test_an_absentees_partner_and_a_latecomer_join_the_round_under_way(club, teacher):
    card = await opened(teacher, club.ann, club.ben, club.join("dan"), club.join("eve"))
    await teacher.press(card, "Pair up")
    progress = await teacher.press(card, "Progress")
    await teacher.press(progress, "Remove")
    await teacher.press(progress, "ben")
    await club.cat.press(card, "Join")
    assert not (await teacher.press(card, "Pair up")).followups
    first, second = boards(club)
    assert first.heaps == second.heaps and "Round 2" not in card.text


async def test_a_teacher_cannot_void_their_own_game_by_removing_themselves(club, teacher):
    card = await opened(teacher, teacher, club.ann)
    await teacher.press(card, "Pair up")
    progress = await teacher.press(card, "Progress")
    await teacher.press(progress, "Remove")
    await teacher.press(progress, "teacher")
    assert club.sql("SELECT outcome FROM games") == [(None,)]
