"""Reviews and analyses of random games, checked against the exhaustive search."""

import re
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.game import Game
from bot.features.analysis.ui.analysis import solved, typed_game
from bot.features.coaching.ui.review import review
from bot.storage.models import Outcome
from tests import search
from tests.examples import match_of, parse_game, positions
from tests.messages import moves_in, read


def random_game(start, rng, most=None):
    game = Game(start)
    while game.winner is None:
        game = game.play(rng.choice(game.position.moves()[:most]))
    return game


def reviewed(game, viewer_id=1, **changes):
    match = match_of(game, outcome=Outcome.PLAYED_OUT, winner=game.winner, **changes)
    return read(review(match, viewer_id, 0, offer=True))


@given(positions(stones=7), st.randoms())
async def test_what_a_review_calls_winning_does_win(start, rng):
    game = random_game(start, rng)
    text, before = reviewed(game), list(game.positions())
    assert ("best play wins for you" in text) == search.wins(start)
    slips = [
        n for n in range(1, len(before)) if search.wins(before[n - 1]) & search.wins(before[n])
    ]
    named = re.findall(r"- Move (\d+)(.*)", text)
    assert [int(number) for number, _ in named] == slips[:6]
    for number, line in named:
        assert moves_in(line) == search.winning_moves(before[int(number) - 1])[:3]
    if slips:
        line = ",".join(
            re.findall(r"\d+ from \w", text.split("have gone")[1].split("The moves")[0])
        )
        better = list(parse_game(before[slips[0] - 1], line).positions())
        assert len(better) <= 11 and not any(map(search.wins, better[1::2]))


@given(positions())
async def test_what_an_analysis_calls_winning_does_win(position):
    text, wins = read(solved(position, shareable=True)), search.winning_moves(position)
    assert f"The player to move {'wins' if wins else 'loses'}" in text.splitlines()[0]
    assert moves_in(text) == wins[:10]


@settings(max_examples=20)
@given(
    positions(heaps=8, stones=100),
)
async def test_long_games_fit(start):
    game = random_game(start, Random(1), most=3)
    assert "The moves" in reviewed(game, None, players=(2**63 - 1, 2**63 - 2), level=None)
    assert "The moves" in read(typed_game(game, shareable=True))
