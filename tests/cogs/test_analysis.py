import asyncio

import pytest

from tests.examples import BOTH_SLIP, MISERE_SWITCH, typed


async def test_the_nim_sum_is_worked_out(club):
    answer = await club.ann.run("analyze", heaps="11 19")
    assert answer.private and "The player to move wins" in answer.text
    assert "16 + 8\nNim-sum **24**" in answer.text and "**8 from B**" in answer.text
    assert "A and B are unequal" in answer.pictures[0] and "XOR" not in answer.text
    working = await club.ann.press(answer, "Working")
    assert working.private and "XOR 24 = 1 1 0 0 0" in " ".join(working.text.split())
    assert all(name in working.text for name in ("binary", "nim-sum", "nimbers"))


async def test_the_traps_in_popular_accounts(club):
    singles = await club.ann.run("analyze", heaps="1 1", ending="misere")
    assert "The player to move wins" in singles.text and "nim-sum is 0" in singles.text
    unequal = await club.ann.run("analyze", heaps="1 5", takes="1-3")
    assert "The player to move loses" in unequal.text and "B: 5 counts as 1" in unequal.text


async def test_the_largest_position_is_solved_and_shared(club):
    answer = await club.ann.run("analyze", heaps="8191 " * 19 + "4095")
    assert "**4096 from I** and 9 other moves" in answer.text
    assert "XOR" in (await club.ann.press(answer, "Working")).text
    assert "S with T" in (await club.ann.run("analyze", heaps="8191 " * 20)).text
    answer = await club.ann.run("analyze", heaps="10000 " * 20, takes="1 3 25", ending="misere")
    await club.restart()
    shared = await club.ann.press(answer, "Share")
    assert not shared.private and (shared.text, shared.pictures) == (answer.text, answer.pictures)
    (await club.ann.run("analyze", heaps="10001")).refuses("at most 10000")


async def test_a_typed_game_is_reviewed_and_nothing_is_stored(club):
    answer = await club.ann.run("analyze", heaps="6 2 3 7 3", moves=typed(BOTH_SLIP))
    assert (
        "The second player won" in answer.text
        and "**Move 5 lost the game:** the first player" in answer.text
    )
    table = (await answer.message.attachments[-1].read()).decode().splitlines()
    assert table[6].split("  ")[0] == "3" and table[6].split()[-2:] == ["3", "Mistake"]
    assert len(table) == 4 + len(BOTH_SLIP)
    await club.restart()
    shared = await club.ann.press(answer, "Share")
    assert shared.text == answer.text and shared.message.attachments
    assert club.sql("SELECT * FROM games") == []


async def test_an_unfinished_typed_game(club):
    moves = typed(MISERE_SWITCH[:4])
    answer = await club.ann.run("analyze", heaps="4 2 4 5", ending="misere", moves=moves)
    assert "is to move, and **can force a win**. Winning move: **2 from B**" in answer.text


async def test_what_now_opens_a_board_at_the_end_of_an_unfinished_game(club):
    review = await club.ann.run("analyze", heaps="3 4 5", moves="1 from A, 2 from B, 5 from C")
    assert "`2 2 0`: the second player is to move, and **every move loses**" in review.text
    assert "From `2 4 5`, **1 from A** leaves `1 4 5`, a trap" in review.text
    assert "From `2 4 5`" in (await club.ann.press(review, "What if?")).text
    now = await club.ann.press(review, "What now?")
    assert "Second player to move" in now.text and "`2 2 0` is a trap" in now.text
    for moves in ("1 from B", "2 from B, 1 from A"):  # No mistake, and then a game that is over.
        assert "What now?" not in (await club.ann.run("analyze", heaps="1 2", moves=moves)).controls


@pytest.mark.parametrize("options", [{"takes": "1-3"}, {"variant": "kayles"}, {"takes": "1 3 4"}])
async def test_an_analysis_explains_its_terms_once(club, options):
    text = (await club.ann.run("analyze", heaps="10", **options)).text
    assert text.count("**counts as**") == text.count("The nim-sum is what is left over") == 1
    assert text.index("**counts as**") < text.index("10 counts as")


async def test_the_longest_typed_game_fits(club):
    moves = ",".join(f"1 from {'ABCDEFGHIJKLMNOPQRS'[n % 19]}" for n in range(666))
    answer = await club.ann.run("analyze", heaps="10000 " * 19 + "1", moves=moves)
    assert answer.pictures and not any("Retry" in label for label in answer.controls)
    assert (await club.ann.press(answer, "Share")).text == answer.text
    await club.ann.press(answer, "All moves")
    jump = [label for label in answer.controls if label.startswith("Go to move")][-1]
    assert f"**{jump.split()[-1]}.**" in (await club.ann.press(answer, jump)).text
    await club.ann.press(answer, "Last")
    (last,) = [label for label in answer.controls if label.startswith("Move 666")]
    assert "Move 666: the second player" in (await club.ann.press(answer, last)).text


async def test_any_move_of_a_typed_game_is_explained_and_retried(club):
    review = await club.ann.run("analyze", heaps="6 2 3 7 3", moves=typed(BOTH_SLIP))
    first_page, shared = review.text, await club.ann.press(review, "Share")
    await club.restart()
    page = await club.ben.press(shared, "All moves")
    assert page.private and shared.text == first_page
    verdict = await club.ben.press(page, "Move 7: Already lost")
    assert "lost at move 5 (3 from A)" in verdict.text
    for label in ("Go to move 5", "Previous"):
        await club.ben.press(verdict, label)
    assert "2 from B: Mistake" in verdict.text
    assert "XOR" in (await club.ben.press(verdict, "Working")).text
    posted = await club.ben.press(verdict, "Share")
    board = await club.cat.press(posted, "What if?")
    assert "From `6 2 3 4 0`, **the second player wins**" in board.text
    await club.ben.press(page, "Back")
    assert page.text == first_page and len(page.message.attachments) == 2
    assert (await club.ben.press(verdict, "Retry move 4")).heaps == (6, 2, 3, 4, 0)
    assert (await club.ann.press(review, "Retry move 5")).heaps == (6, 0, 3, 4, 0)


async def test_a_long_game_is_kept_for_a_week_from_when_it_was_last_offered(club):
    async def days_pass(days):
        club.sql("UPDATE kept_games SET offered = offered - ?", days * 86_400)
        await club.bring_deadlines_forward(0)

    game = {"heaps": "100 99 98", "takes": "squares", "moves": "1 from A, 4 from C, " * 20}
    first = await club.ann.run("analyze", **game)
    await days_pass(6)
    second, third = [await player.run("analyze", **game) for player in (club.ben, club.cat)]
    (row,) = club.sql("SELECT * FROM kept_games WHERE length(moves) > 200")
    assert not any(str(each.id) in str(row) for each in (club.ann, club.ben, club.channel))
    await days_pass(6.9)
    await club.restart()
    assert (await club.ann.press(first, "Share")).pictures == second.pictures
    await days_pass(7.1)
    assert club.sql("SELECT * FROM kept_games") == []
    (await club.cat.press(third, "Share")).refuses("analysed afresh")


async def test_a_bad_move_is_refused_by_number(club):
    for moves, phrases in [
        ("1 from A, 9 from B", ["Move 2", "only 4 stones"]),
        ("3 from A, 4 from B, 1 from A", ["Move 3", "already over"]),
        ("1 from A, pass", ["move 2, `pass`", "like `2 from A, 1 from B`"]),
    ]:
        (await club.ann.run("analyze", heaps="3 4", moves=moves)).refuses(*phrases)


async def test_a_heap_number_that_could_be_a_size_is_explained(club):
    answer = await club.ann.run("analyze", heaps="3 4 5", moves="2 from 3")
    assert "as taking from heap C" in answer.text


async def test_the_lines_of_a_review_paste_back(club):
    answer = await club.ann.run("analyze", heaps="6 2 3 7 3", moves=typed(BOTH_SLIP))
    first_page, moves = answer.text, (await club.ann.press(answer, "All moves")).text
    pasted = " ".join(line for line in moves.splitlines() if line[:3].strip("*").isdigit())
    assert (await club.ann.run("analyze", heaps="6 2 3 7 3", moves=pasted)).text == first_page


async def test_a_slow_share_is_acknowledged_first(club, monkeypatch):
    answer = await club.ann.run("analyze", heaps="3 4", moves="1 from B")
    monkeypatch.setattr("bot.ui.sending.PATIENCE", 0)
    monkeypatch.setattr("bot.app.cog.in_lane", lambda _size, work: asyncio.sleep(0.05, work()))
    result = await club.ann.actor.click(answer.message, label="Share")
    assert result.deferred and [each.ephemeral for each in result.followups] == [False]
