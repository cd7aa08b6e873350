"""Reviews and analyses of random games, checked against the exhaustive search."""

import re
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import solver
from bot.engine.game import Game
from bot.features.analysis.ui import typed_game
from bot.features.analysis.ui.analysis import solved
from bot.features.coaching.ui.review import moves_page, review, shared_review
from bot.storage.models import Outcome
from tests import search
from tests.examples import match_of, parse_game, positions
from tests.messages import moves_in, read


def random_game(start, rng, most=None):
    game = Game(start)
    while game.winner is None:
        game = game.play(rng.choice(game.position.moves()[:most]))
    return game


def finished(game, **changes):
    return match_of(game, outcome=Outcome.PLAYED_OUT, winner=game.winner, **changes)


@given(positions(stones=7), st.randoms())
async def test_what_a_review_calls_winning_does_win(start, rng):
    game = random_game(start, rng)
    first_page, before = review(finished(game), 1), list(game.positions())
    text, rest = read(first_page), read(moves_page(finished(game), 1, 0))
    won = list(map(search.wins, before))
    lanes, marked = first_page.picture.arguments
    assert [lane == played % 2 for played, lane in enumerate(lanes)] == won
    assert ("best play wins for you" in rest) == won[0]
    for heaps, total in re.findall(r"→ `(.*)` \((\d+)\)", rest):
        left = replace(start, heaps=tuple(map(int, heaps.split())))
        is_exception = "But once no heap" in rest and max(solver.values(left)) <= 1
        assert search.wins(left) == (int(total) != is_exception)  # The key says just this.
    slips = [n for n in range(1, len(before)) if won[n - 1] and won[n]]
    if not slips:
        assert "No move changed that" in text and "have gone" not in rest and marked is None
        return
    number, line = re.search(r"Move (\d+) lost the game(.*)", text).groups()
    position = before[slips[-1] - 1]
    assert int(number) == marked == slips[-1]
    assert moves_in(line) and set(moves_in(line)) <= set(search.winning_moves(position))
    shown = ",".join(re.findall(r"\d+ from \w", rest.split("have gone")[1]))
    better = parse_game(position, shown)
    assert len(better.moves) <= 10 and better.moves[0] == moves_in(line)[0]
    assert not any(map(search.wins, list(better.positions())[1::2]))


@given(positions())
async def test_what_an_analysis_calls_winning_does_win(position):
    text, wins = read(solved(Game(position))), search.winning_moves(position)
    assert f"The player to move {'wins' if wins else 'loses'}" in text.splitlines()[0]
    assert moves_in(text) == wins[:10]


@settings(max_examples=20)
@given(
    positions(heaps=8, stones=100),
)
async def test_long_games_fit(start):
    game = random_game(start, Random(1), most=3)
    match = finished(game, players=(2**63 - 1, 2**63 - 2), level=None)
    assert read(shared_review(match, True).drawn()) and read(typed_game.typed_game(game))
    assert "The moves" in read(moves_page(match, 1, 0))
    assert "The moves" in read(typed_game.moves_page(game, 0))
