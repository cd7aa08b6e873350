import re

from tests.examples import BOTH_SLIP, MISTAKE


async def both_slip(club):
    return await club.played("6 2 3 7 3", [row[0] for row in BOTH_SLIP])


async def test_the_first_worked_game(club):
    review = await club.ann.press(await both_slip(club), "Review")
    assert review.private and "best play wins for you" in review.text
    table = re.findall(r"\*\*\d+\.\*\* .*: (.*) → `.*` \((\d+)\) \S+ ([\w ]+)", review.text)
    assert table == [(move, str(total), verdict) for move, total, verdict, _ in BOTH_SLIP]
    assert re.findall(r"- Move (\d+)", review.text) == ["3", "4", "5"]
    assert "Move 3: you took 2 from E, but **1 from C** would have won" in review.text
    assert "this wins for you:\n- **1 from C** → `6 2 2 4 2`, answered by" in review.text
    why = await club.ann.press(review, f"Move 5: {MISTAKE}")
    assert why.private and "3 from A: Mistake" in why.text and "Retry move 5" in why.controls


async def test_retry_reopens_your_own_mistake_against_the_perfect_bot(club):
    await both_slip(club)
    anns, bens = await club.ann.run("review"), await club.ben.run("review")
    await club.restart()
    assert (await club.ben.press(bens, "Retry move 4")).heaps == (6, 2, 3, 4, 0)
    board = await club.ann.press(anns, "Retry move 5")  # her last mistake, not her first
    assert board.heaps == (6, 0, 3, 4, 0) and "(assisted) vs the perfect bot" in board.text
    (await club.ann.press(anns, "Retry move 5")).refuses("already in a game")


async def test_who_may_review_what(club):
    (await club.ann.run("review")).refuses("not finished a game")
    await club.friends_game()
    (await club.ann.run("review")).refuses("still going")
    (await club.cat.run("review", game=1)).refuses("still going")
    await club.ben.run("resign")
    await club.ann.run("play")
    assert "No moves were made" in (await club.ann.run("review")).text
    assert "Review of game 1" in (await club.cat.run("review", game=1)).text
    assert "Review of game 1" in (await club.ann.in_dm().run("review", game=1)).text
    (await club.cat.in_dm().run("review", game=1)).refuses("only for its players")
    (await club.cat.run("review", game=99)).refuses("no record")
    (suggested,) = await club.ann.suggestions("review", "game")
    assert suggested["value"] == 1 and "won against a friend" in suggested["name"]
    assert await club.cat.suggestions("review", "game") == []


async def test_a_shared_review_names_both_players_and_pings_neither(club):
    review = await club.ann.press(await both_slip(club), "Review")
    mark = club.mark()
    shared = await club.ann.press(review, "Share")
    assert not shared.private and f"best play wins for {club.ann.mention}" in shared.text
    assert club.pinged(mark) == []
    assert "Retry" not in " ".join((await club.cat.press(shared, "Review")).controls)


async def test_the_longest_game_pages_through_all_800_moves(club):
    await club.friends_game(heaps="100 " * 8)
    moves = [f"1{heap}" for heap in "ABCDEFGH" for _ in range(100)]
    club.sql("UPDATE games SET moves = ?", " ".join(moves[:-1]))
    await club.ben.run("take", count=1)
    review, numbers = await club.ann.run("review"), []
    while True:
        numbers += map(int, re.findall(r"\*\*(\d+)\.\*\*", review.text))
        if "Next" not in review.controls:
            break
        await club.ann.press(review, "Next")
    assert numbers == list(range(1, 801))
    await club.ann.press(review, "First")
    assert "Turning points" in review.text and "and so on" in review.text
