import re

import pytest

from bot.nim.analysis import judge
from bot.ui import lesson
from bot.ui.course import LESSONS
from tests import search
from tests.messages import moves_in, read

MOVE_PLACES = [place for place in lesson.PLACES if not lesson.exercise_at(place).picks_side]


@pytest.mark.parametrize("place", MOVE_PLACES, ids=str)
async def test_an_exercise_accepts_just_the_winning_moves_and_refutes_the_rest(place):
    position = lesson.exercise_at(place).position
    wins = search.winning_moves(position)
    assert moves_in(read(lesson.solution(place))) == wins and wins
    for move in position.moves():
        text, after = read(lesson.move_feedback(place, judge(position, move))), position.play(move)
        assert ("Winning move" in text) == (move in wins) == ("Try again" not in text)
        if move not in wins and not after.is_over:
            assert moves_in(text)[0] in search.winning_moves(after)


@pytest.mark.parametrize(
    ("term", "introduced"),
    [("group|balance", (3, 0)), ("nim-sum", (4, 0)), ("counts? as", (7, 1))],
)
async def test_no_term_comes_before_its_lesson(term, introduced):
    for place in MOVE_PLACES[: MOVE_PLACES.index(introduced)]:
        position = lesson.exercise_at(place).position
        screens = [lesson.move_feedback(place, judge(position, m)) for m in position.moves()]
        for screen in [lesson.exercise_screen(place), *screens]:
            assert not re.search(term, read(screen), re.IGNORECASE)


def test_a_takeaway_about_one_move_has_only_that_move_to_fit():
    several = [
        p for p in MOVE_PLACES if len(search.winning_moves(lesson.exercise_at(p).position)) > 1
    ]
    assert several == [(3, 2), (7, 2)]


async def test_who_should_start_is_advised_rightly():
    for place in set(lesson.PLACES) - set(MOVE_PLACES):
        side = "first" if search.wins(lesson.exercise_at(place).position) else "second"
        assert f"**go {side}**" in read(lesson.side_feedback(place, right=True))


def test_saved_places_keep_their_meaning():
    assert [len(each.exercises) for each in LESSONS] == [2, 3, 3, 3, 3, 3, 4, 3]
