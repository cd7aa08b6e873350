import re
from functools import cache
from itertools import count

import pytest

from bot.engine import solver
from bot.engine.analysis import judge
from bot.engine.position import Position
from bot.features.coaching.ui.explanation import CARD_LENGTH
from bot.features.lessons.ui import screens
from bot.features.lessons.ui.course import LESSONS
from bot.ui.pictures.panels import alt_text
from tests.messages import heaps_in, read

EXERCISES = {place: screens.exercise_at(place) for place in screens.PLACES}
SIDE_PLACES = [place for place, each in EXERCISES.items() if each.picks_side]
VALUE_PLACES = [place for place, each in EXERCISES.items() if each.choices]
MOVE_PLACES = [place for place in EXERCISES if place not in SIDE_PLACES + VALUE_PLACES]


@cache
def value(position):
    """By search, from the rules alone. Under misère it tells only traps, as 0, from the rest."""
    if position.is_over:
        return int(position.rules.misere)
    reached = {value(position.play(move)) for move in position.moves()}
    return next(n for n in count() if n not in reached)


def wins(position):
    return [move for move in position.moves() if not value(position.play(move))]


def in_bold(text):
    return re.findall(r"\*\*(.+?)\*\*", text)


def answered(place):
    """The screens for the wrong answers, and those for the right ones."""
    exercise, position = EXERCISES[place], EXERCISES[place].position
    if exercise.picks_side:
        tries = [(right, screens.side_feedback(place, right)) for right in (False, True)]
    elif exercise.choices:
        marked = [(n, n == value(position)) for n in exercise.choices]
        tries = [(right, screens.value_feedback(place, n, right)) for n, right in marked]
    else:
        marked = [(judge(position, m), m in wins(position)) for m in position.moves()]
        tries = [(right, screens.move_feedback(place, judged)) for judged, right in marked]
    return [s for right, s in tries if not right], [s for right, s in tries if right]


@pytest.mark.parametrize("place", EXERCISES, ids=str)
async def test_an_exercise_has_wrong_and_right_answers_that_each_fit_a_phone(place):
    wrong, right = answered(place)
    assert wrong and all("Try again" in read(screen) for screen in wrong)
    assert right and all("✅" in read(screen) for screen in right)
    for screen in [screens.exercise_screen(place), *wrong, *right]:
        assert len(read(screen)) <= CARD_LENGTH
        assert not re.search(".```|```.", read(screen))  # a fence needs a line to itself


@pytest.mark.parametrize("place", MOVE_PLACES, ids=str)
async def test_the_solution_and_every_refutation_win(place):
    position = EXERCISES[place].position
    advice = read(screens.solution(place)).partition("💡")[2].splitlines()[0]
    assert in_bold(advice) == [str(move) for move in wins(position)]
    for move in position.moves():
        if replies := wins(position.play(move)):
            text = read(screens.move_feedback(place, judge(position, move)))
            assert in_bold(text)[0] in map(str, replies)


@pytest.mark.parametrize("place", EXERCISES, ids=str)
async def test_a_clue_is_pictured_by_its_own_position_and_a_right_answer_ends_on_a_trap(place):
    wrong, right = answered(place)
    for screen in wrong + right:
        panels = screen.picture.panels if screen.picture else {}
        assert not re.search("[a-z]", "".join(panels))
        if shown := [standing.position for standing in panels.values()]:
            assert shown == [EXERCISES[place].position] if screen in wrong else not value(shown[-1])
    assert not any("unbalanced" in read(screen) for screen in right)


@pytest.mark.parametrize(
    ("term", "taught_at", "by_the_takeaway"),
    [
        ("trap", (0, 1), True),
        ("group", (3, 0), False),
        ("balanc", (3, 0), True),
        ("nim-sum", (4, 0), True),
        ("misère", (6, 0), False),
        ("counts? as", (7, 1), True),
        ("number missing", (7, 4), True),
        ("binary|XOR", (8, 0), True),
        ("nimber|⊕", (8, 2), True),
        ("mirror", (10, 0), True),
        (r"\bruns?\b", (10, 2), False),
    ],
)
async def test_no_term_comes_before_it_is_taught(term, taught_at, by_the_takeaway):
    def uses_it(screen):
        below_title = read(screen).partition("\n")[2]
        described = alt_text(screen.picture) if screen.picture else ""
        return re.search(term, below_title + described, re.IGNORECASE)

    for place in screens.PLACES[: screens.PLACES.index(taught_at)]:
        wrong, right = answered(place)
        assert not any(map(uses_it, [screens.exercise_screen(place), *wrong, *right])), place
    wrong, right = answered(taught_at)
    asking = [screens.exercise_screen(taught_at), *wrong]
    assert all(map(uses_it, right if by_the_takeaway else asking[:1]))
    assert not (by_the_takeaway and any(map(uses_it, asking)))


def test_a_takeaway_about_one_move_has_only_that_move_to_fit():
    several = [place for place in MOVE_PLACES if len(wins(EXERCISES[place].position)) > 1]
    assert several == [(3, 2), (7, 2), (8, 1), (10, 3)]


async def test_who_should_start_is_advised_rightly():
    for place in SIDE_PLACES:
        side = "first" if value(EXERCISES[place].position) else "second"
        assert f"**go {side}**" in read(screens.side_feedback(place, right=True))


def test_the_number_accepted_is_the_one_that_search_finds():
    positions = [EXERCISES[place].position for place in VALUE_PLACES]
    assert [solver.nim_sum(each) for each in positions] == [value(each) for each in positions]


def test_the_values_that_a_task_lists_are_true():
    tables = [
        (exercise.position.rules, found[1].split(), found[2].split())
        for exercise in EXERCISES.values()
        if (found := re.search(r"([\d ]+)\nCounts as ([\d ]+)", exercise.task))
    ]
    assert len(tables) == 5
    for rules, sizes, values in tables:
        assert [str(value(Position((int(size),), rules))) for size in sizes] == values


def test_the_rows_of_binary_are_those_of_the_heaps():
    for exercise in LESSONS[8].exercises[:2]:
        rows = re.findall(r"^[A-C] +(\d+)  ([01 ]+)$", exercise.task, re.MULTILINE)
        spelled = [(int(size), int(digits.replace(" ", ""), 2)) for size, digits in rows]
        assert spelled == [(size, size) for size in exercise.position.heaps]


def test_the_traps_that_wythoffs_lesson_names_are_the_first_four():
    rules = LESSONS[11].exercises[0].position.rules
    texts = [text for each in LESSONS[11].exercises for text in (each.task, each.takeaway)]
    pairs = [(a, b) for b in range(1, 11) for a in range(b + 1)]
    traps = [pair for pair in pairs if not value(Position(pair, rules))]
    assert traps == [*sorted(set(heaps_in(" ".join(texts)))), EXERCISES[11, 4].position.heaps]


def test_saved_places_keep_their_meaning():
    assert [len(each.exercises) for each in LESSONS] == [2, 3, 3, 3, 3, 3, 4, 7, 4, 5, 4, 5]
