"""Every custom_id that 1.3.0 puts on a public message, as a literal. Only add to this.

A row is now named by its id and its stamp. A game with no row is packed into three numbers.
"""

import pytest

from tests.messages import heaps_in


@pytest.fixture
async def club(club, monkeypatch):
    monkeypatch.setattr("bot.storage.stamps.new", lambda: 0xABC)
    return club


async def test_a_stamped_move(press, live):
    assert (await press("nim:move:7.abc:3:0", "2:4", on=live)).heaps == (3, 3, 0)
    (await press("nim:why:7.abd:4")).refuses("out of date")


@pytest.mark.parametrize(("side", "heaps"), [(0, (2, 5)), (1, (2, 2))])
async def test_choosing_a_side(club, press, side, heaps):
    board = await club.ann.run("play", heaps="2 5", first="choose", level="perfect")
    assert (await press(f"nim:choose_side:7.abc:1:{side}", on=board)).heaps == heaps


async def test_a_duel(club, press, finished):
    card = await press("nim:duel:7.abc", on=finished)
    await press("nim:accept:6.abc", on=card, by=club.ben)
    assert "duel" in (await press("nim:ask_resign_duel:1.abc")).text
    assert "Go first" in (await press("nim:start_game:1.abc:0", on=card)).controls
    await club.ann.run("resign")
    assert "Review" in (await press("nim:pick_review", "8.abc")).text


@pytest.mark.parametrize(
    ("custom_id", "heaps"),
    [
        ("nim:what_if:0:4:219:0", (1, 2, 3)),
        ("nim:what_if:1152921521786716272:7:139:0", (5, 6)),  # A: 1-3, B: squares
        ("nim:typed_what_if:0:4:57547114:1", (0, 2, 3)),
        ("nim:game_what_if:7.abc:2", (3, 3, 4)),
        ("nim:puzzle_what_if:9.abc", (2, 9)),
    ],
)
async def test_what_if_on_shared_cards(club, press, finished, custom_id, heaps):
    await club.ann.run("puzzle", heaps="2 9")
    board = await press(custom_id)
    assert board.private and heaps_in(board.text)[0] == heaps and "Best move" in board.controls
    assert ("squares" in board.text) == (heaps == (5, 6))


async def test_all_moves_of_a_shared_typed_game(press):
    assert "2 from C" in (await press("nim:typed_page:0:4:57547114:0")).text
    assert "1 from B" in (await press("nim:explain_typed:0:4:57547114:2")).text


async def test_the_friends_leaderboard(club, press, finished):
    card = await club.ann.run("leaderboard")
    assert "1 person beaten" in (await press("nim:leaderboard:2:25966", on=card)).text
