"""`Practise` from the stats card, and what a puzzle's card says of its game."""

import pytest

from bot.storage import puzzles
from tests import search


async def answer(club, card, is_right):
    (newest,) = club.sql("SELECT max(id) FROM puzzles")[0]
    position = (await puzzles.by_id(club.env.bot.services.db, newest)).position
    wins = search.winning_moves(position)
    if "First player" in card.controls:
        label = "First player" if bool(wins) == is_right else "Second player"
    else:
        label = f"Take {next(move for move in position.moves() if (move in wins) == is_right)}"
    return await club.ann.press(card, label)


@pytest.mark.parametrize(
    ("chosen", "skill"), [({"ending": "misere"}, "Misère"), ({"ask": "winner"}, "Who starts")]
)
async def test_practice_shows_how_it_is_going_and_says_when_it_is_done(club, chosen, skill):
    for _ in range(2):
        verdict = await answer(club, await club.ann.run("puzzle", **chosen), is_right=False)
        assert "Practising" not in verdict.text
    card = await club.ann.press(await club.ann.run("stats"), "Practise")
    for right in (1, 2, 3):
        await answer(club, card, is_right=True)
        assert f"Practising **{skill}**. Your latest tries: {right} of {right + 2}" in card.text
        await club.ann.press(card, *card.blue)
    await answer(club, card, is_right=True)
    assert f"No longer a weak spot: {skill}" in card.text
    assert "Practise" not in (await club.ann.run("stats")).controls
    await club.ann.press(card, "Next puzzle")
    assert skill not in (await answer(club, card, is_right=True)).text


@pytest.mark.parametrize("game", ["Nim", "Kayles", "Coins", "Wythoff"])
async def test_a_puzzle_names_its_game(club, game):
    assert f"Puzzle · {game}" in (await club.ann.run("puzzle", variant=game.lower())).text
