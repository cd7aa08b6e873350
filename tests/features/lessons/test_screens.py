import re
from functools import cache
from io import BytesIO
from itertools import count

import pytest
from PIL import Image

from bot.engine import solver
from bot.engine.analysis import judge
from bot.engine.position import Position
from bot.features.coaching.ui.explanation import CARD_LENGTH
from bot.features.lessons.course import LESSONS, exercise_at
from bot.features.lessons.ui import screens
from bot.ui.canvas import WIDTH
from bot.ui.screen import PNG
from tests.messages import heaps_in, read

EXERCISES = {place: exercise_at(place) for place in screens.PLACES}
SIDE_PLACES = [place for place, each in EXERCISES.items() if each.picks_side]
VALUE_PLACES = [place for place, each in EXERCISES.items() if each.choices]
MOVE_PLACES = [place for place in EXERCISES if place not in SIDE_PLACES + VALUE_PLACES]


@cache
def value(position):
    """By search, from the rules alone. Under misère it tells only traps, as 0, from the rest."""
    if position.is_over:
        return int(position.rules.misere)
    afters = (position.play(move) for move in position.moves())
    if not position.rules.is_sum:  # Sorting shortens the search, where the heaps share a rule.
        afters = (Position(tuple(sorted(after.heaps)), after.rules) for after in afters)
    reached = set(map(value, afters))
    return next(n for n in count() if n not in reached)


def wins(position):
    return [move for move in position.moves() if not value(position.play(move))]


def in_bold(text):
    return re.findall(r"\*\*(.+?)\*\*", text)


@cache
def answered(place):
    """The screens for the wrong answers, and those for the right ones."""
    exercise, position = EXERCISES[place], EXERCISES[place].position
    if exercise.picks_side:
        tries = [(right, screens.side_feedback(place, right, None)) for right in (False, True)]
    elif exercise.choices:
        marked = [(n, n == value(position)) for n in exercise.choices]
        tries = [(right, screens.value_feedback(place, n, right, None)) for n, right in marked]
    else:
        marked = [(judge(position, m), m in wins(position)) for m in position.moves()]
        tries = [(right, screens.move_feedback(place, judged, None)) for judged, right in marked]
    return [s for right, s in tries if not right], [s for right, s in tries if right]


@pytest.mark.parametrize("place", EXERCISES, ids=str)
async def test_an_exercise_has_wrong_and_right_answers_that_each_fit_a_phone(place):
    wrong, right = answered(place)
    assert wrong and all("Try again" in read(screen) for screen in wrong)
    assert right and all("✅" in read(screen) for screen in right)
    for screen in [screens.exercise_screen(place), *wrong, *right]:
        assert len(read(screen)) <= CARD_LENGTH + 150  # with the terms that it explains
        assert not re.search(".```|```.", read(screen))  # a fence needs a line to itself


@pytest.mark.parametrize("place", MOVE_PLACES, ids=str)
async def test_the_solution_and_every_refutation_win(place):
    position = EXERCISES[place].position
    advice = read(screens.solution(place)).partition("💡")[2].splitlines()[0]
    assert in_bold(advice) == [str(move) for move in wins(position)]
    for move in position.moves():
        if replies := wins(position.play(move)):
            text = read(screens.move_feedback(place, judge(position, move), None))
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


@pytest.mark.parametrize("lesson", range(len(LESSONS)))
@pytest.mark.parametrize(
    "term",
    [
        "trap",
        "group",
        "balanc",
        "nim-sum",
        "misère",
        "counts? as",
        "binary",
        "XOR",
        "nimber",
        "mirror",
        r"runs?\b",
    ],
)
async def test_each_lesson_explains_a_term_where_it_first_uses_it(lesson, term):
    """An explanation has its term in bold. A right answer may be the first thing they do."""
    for place in (place for place in screens.PLACES if place[0] == lesson):
        wrong, right = answered(place)
        for shown in ([screens.exercise_screen(place)], wrong, right):
            texts = [read(screen).partition("\n")[2] for screen in shown]
            if using := [text for text in texts if re.search(rf"\b{term}", text, re.IGNORECASE)]:
                assert all(re.search(term, " ".join(in_bold(t)), re.IGNORECASE) for t in using), (
                    using
                )
                if shown is not wrong:
                    return


async def test_a_coins_exercise_marks_just_the_gaps_that_count():
    strip = read(screens.exercise_screen((9, 4)))
    assert "✳️✳️✳️🟡⬜🔴✳️🔵" in strip and "A pairs with the left edge" in strip


def test_a_takeaway_about_one_move_has_only_that_move_to_fit():
    several = [place for place in MOVE_PLACES if len(wins(EXERCISES[place].position)) > 1]
    assert several == [(3, 2), (3, 3), (7, 2), (8, 1), (10, 3), (10, 4), (12, 4)]


async def test_who_should_start_is_advised_rightly():
    for place in SIDE_PLACES:
        side = "first" if value(EXERCISES[place].position) else "second"
        assert f"**go {side}**" in read(screens.side_feedback(place, True, None))


def test_the_number_accepted_is_the_one_that_search_finds():
    positions = [EXERCISES[place].position for place in VALUE_PLACES]
    assert [solver.nim_sum(each) for each in positions] == [value(each) for each in positions]


def test_the_values_that_a_task_lists_are_true():
    tables = [
        (exercise.position.rules, found[1].split(), found[2].split())
        for exercise in EXERCISES.values()
        if (found := re.search(r"([\d ]+)\nCounts as ([\d ]+)", exercise.task))
    ]
    assert len(tables) == 6
    for rules, sizes, values in tables:
        assert [str(value(Position((int(size),), rules))) for size in sizes] == values


def test_the_rows_of_binary_are_those_of_the_heaps():
    for exercise in LESSONS[8].exercises[:2]:
        rows = re.findall(r"^[A-C] +(\d+)  ([01 ]+)$", exercise.task, re.MULTILINE)
        spelled = [(int(size), int(digits.replace(" ", ""), 2)) for size, digits in rows]
        assert spelled == [(size, size) for size in exercise.position.heaps]


def test_the_traps_that_wythoffs_lesson_names_are_the_first_eight():
    rules = LESSONS[11].exercises[0].position.rules
    texts = [text for each in LESSONS[11].exercises for text in (each.task, each.takeaway)]
    pairs = [(a, b) for b in range(1, 21) for a in range(b + 1)]
    traps = [pair for pair in pairs if not value(Position(pair, rules))]
    assert traps == sorted(set(heaps_in(" ".join(texts))))


def test_saved_places_keep_their_meaning():
    assert [len(each.exercises) for each in LESSONS] == [2, 3, 3, 4, 3, 3, 4, 7, 4, 6, 5, 6, 6]


@pytest.mark.parametrize("place", [place for place, each in EXERCISES.items() if each.terms])
async def test_a_word_is_explained_above_the_task_and_not_in_small_print(place):
    text, exercise = read(screens.exercise_screen(place)), EXERCISES[place]
    for term in exercise.terms:
        assert text.index(term.meaning) < text.index(exercise.task)
        assert f"-# {term.meaning}" not in text


@pytest.mark.parametrize("place", [(3, 3), (9, 5), (10, 4), (11, 5)], ids=str)
async def test_a_full_last_step_keeps_its_picture_and_shrinks_it_to_fit(place):
    for screen in answered(place)[1]:
        width, height = Image.open(BytesIO(screen.drawn().files[PNG])).size
        assert height * WIDTH / width <= screen.picture.room + 1
        assert EXERCISES[place].takeaway in read(screen)
