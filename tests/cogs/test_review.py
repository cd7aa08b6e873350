import re

import pytest

from tests.examples import BOTH_SLIP, MISTAKE


async def both_slip(club):
    return await club.played("6 2 3 7 3", [row[0] for row in BOTH_SLIP])


async def test_the_first_page_is_about_the_move_that_lost_the_game(club):
    review = await club.ann.press(await both_slip(club), "Review")
    assert review.private and review.blue == ["Retry move 5"]
    assert "**Move 5 lost the game:** you took 3 from A, but **1 from C** would have" in review.text
    assert "From `6 0 3 4 0`, **1 from C** leaves `6 0 2 4 0`, a trap" in review.text
    assert "▲\xa0you" in review.text and "changed hands at moves 3, 4 and 5" in review.pictures[0]
    board = await club.ann.press(review, "What if?")
    assert "From `6 0 3 4 0`, **the first player wins**" in board.text


async def test_all_moves_has_the_rest(club):
    review = await club.ann.press(await both_slip(club), "Review")
    first_page = review.text, review.pictures
    await club.ann.press(review, "All moves")
    assert "(nim-sum 3), best play wins for you" in review.text
    table = re.findall(r"\*\*\d+\.\*\* .*: (.*) → `.*` \((\d+)\) \S+ ([\w ]+)", review.text)
    assert table == [(move, str(total), verdict) for move, total, verdict, _ in BOTH_SLIP]
    assert "From move 5, at `6 0 3 4 0`, this wins for you:\n- **1 from C**" in review.text
    why = await club.ann.press(review, f"Move 3: {MISTAKE}")
    assert why.private and "2 from E: Mistake" in why.text and "Retry move 3" in why.controls
    await club.ann.press(review, "Back")
    assert (review.text, review.pictures) == first_page


async def test_retry_reopens_a_mistake_against_the_perfect_bot(club):
    await both_slip(club)
    anns, bens = await club.ann.run("review"), await club.ben.run("review")
    assert bens.blue == ["What if?"] and "Retry move 5" in bens.controls
    await club.restart()
    await club.ben.press(bens, "All moves")  # The winner slipped too, and retries that from here.
    assert (await club.ben.press(bens, "Retry move 4")).heaps == (6, 2, 3, 4, 0)
    board = await club.ann.press(anns, "Retry move 5")
    assert board.heaps == (6, 0, 3, 4, 0) and "(assisted) vs the perfect bot" in board.text
    (await club.ann.press(anns, "Retry move 5")).refuses("already in a game")


async def test_resigning_a_win_is_what_lost_the_game(club):
    await club.played("2 3", ["1 from A", "1 from B"])
    await club.ann.run("resign")
    review = await club.ann.run("review")
    assert "**You could still have forced a win.** At move 3, **1 from B** would" in review.text
    assert (await club.ann.press(review, "Retry move 3")).heaps == (1, 2)
    await club.ann.run("resign")
    await club.played("2 3", ["1 from B"])
    await club.ann.run("resign")
    review = await club.ann.run("review")
    assert "The other player had to move from `2 2`, a trap" in review.text
    assert "Second player to move" in (await club.ann.press(review, "What if?")).text


async def test_all_moves_retries_the_same_move_as_the_first_page(club):
    await club.played("2 3", ["1 from A", "1 from B"])
    await club.ann.run("resign")
    page = await club.ann.press(await club.ann.run("review"), "All moves")
    assert "From move 3, at `1 2`" in page.text and page.blue == ["Retry move 3"]
    assert page.text.index("The nim-sum is") < page.text.index("**1.**")


@pytest.mark.parametrize(
    ("heaps", "choice", "verdict"),
    [
        ("1 1", "Go first", "❌ You chose to go first. **That choice lost the game.**"),
        ("1", "Go second", "❌ You chose to go second. **That choice lost the game.**"),
        ("1 1", "Go second", "✅ You chose to go second. That was the winning side."),
    ],
)
async def test_a_choice_of_sides_is_judged(club, heaps, choice, verdict):
    board = await club.ann.run("play", heaps=heaps, first="choose", level="perfect")
    await club.ann.press(board, choice)
    for move in [label for label in board.controls if label.startswith("Take")][:1]:
        await club.ann.press(board, move)
    review = await club.ann.press(board, "Review")
    assert verdict in review.text
    assert verdict in (await club.ann.press(review, "All moves")).text


async def test_who_may_review_what(club):
    (await club.ann.run("review")).refuses("not finished a game")
    await club.friends_game()
    (await club.ann.run("review")).refuses("still going")
    (await club.cat.run("review", game=1)).refuses("still going")
    await club.ben.run("resign")
    await club.ann.run("play")
    assert (
        "No moves were made"
        in (await club.ann.press(await club.ann.run("review"), "All moves")).text
    )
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
    assert not shared.private and f"{club.ann.mention} took 3 from A" in shared.text
    assert club.pinged(mark) == []
    text = shared.text
    for label in ("All moves", "What if?"):
        opened = await club.cat.press(shared, label)
        assert opened.private and "Retry" not in " ".join(opened.controls) and shared.text == text


async def test_the_longest_game_has_pages_for_all_800_moves(club):
    await club.friends_game(heaps="100 " * 8)
    moves = [f"1{heap}" for heap in "ABCDEFGH" for _ in range(100)]
    club.sql("UPDATE games SET moves = ?", " ".join(moves[:-1]))
    await club.ben.run("take", count=1)
    review = await club.ann.run("review")

    async def turn(label):
        await club.ann.press(review, label)
        shown = re.findall(r"\*\*(\d+)\.\*\*", review.text)
        assert re.findall(r"Move (\d+):", " ".join(review.controls)) == shown
        return list(map(int, shown))

    opening = await turn("All moves") + await turn("Next")
    assert opening == list(range(1, len(opening) + 1))
    last = await turn("Last")
    ending = await turn("Previous") + last
    assert ending == list(range(801 - len(ending), 801))
    middle = [label for label in review.controls if label.startswith("Go to move")][12]
    await club.ann.press(review, middle)
    assert f"**{middle.split()[-1]}.**" in review.text and "Previous" in review.controls
    await club.ann.press(review, "First")
    assert "How it should have gone" in review.text
