from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.position import IllegalMove, Move
from bot.engine.reading import notation
from bot.engine.reading.errors import NotationError, Problem
from bot.engine.reading.heaps import parse_heaps
from bot.engine.reading.takes import parse_takes
from bot.engine.rules import ANALYZE
from tests.examples import at, parse_game
from tests.spellings import REFUSED, THREE_FOUR_FIVE


def refusal(parse, *arguments):
    with pytest.raises(NotationError) as caught:
        parse(*arguments)
    return caught.value


@pytest.mark.parametrize("text", THREE_FOUR_FIVE)
def test_spellings_of_the_same_heaps(text):
    assert parse_heaps(text) == (3, 4, 5)


@pytest.mark.parametrize(("text", "problem", "blamed"), REFUSED)
def test_refused_heaps(text, problem, blamed):
    error = refusal(parse_heaps, text)
    assert (error.problem.name, error.text) == (problem, blamed)


@given(st.lists(st.integers(0, 100), min_size=1, max_size=8).filter(any), st.sampled_from(" ,;"))
def test_any_playable_heaps_can_be_typed(heaps, separator):
    assert parse_heaps(separator.join(map(str, heaps))) == tuple(heaps)


@pytest.mark.parametrize("text", ["1,500", "12,500", "3 1,500", "1,500, 2,500", "[1,500]"])
def test_a_comma_that_could_mark_thousands_is_refused_where_thousands_fit(text):
    assert refusal(parse_heaps, text, ANALYZE).problem is Problem.THOUSANDS_OR_LIST


def test_analyze_limits():
    assert parse_heaps("10000 " * 20, ANALYZE) == (10_000,) * 20
    assert parse_heaps("1,200,300", ANALYZE) == (1, 200, 300)
    assert refusal(parse_heaps, "10001", ANALYZE).problem is Problem.TOO_LARGE
    assert refusal(parse_heaps, "9" * 6000, ANALYZE).problem is Problem.TOO_LARGE
    assert refusal(parse_heaps, "1 " * 21, ANALYZE).problem is Problem.TOO_MANY


@pytest.mark.parametrize(
    "text",
    [
        "1-3",
        "1 - 3",
        "1–3",
        "1 to 3",
        "1, 2 or 3",
        "1 2 3",
        "3,2,1,1",
        "1-2-3",
        "{1, 2-3}",
        "１－３",
        "up to 3",
        "At most 3 stones.",
        "take 1, 2, or 3",
        "1..3",
    ],
)
def test_spellings_of_the_same_takes(text):
    assert parse_takes(text).listed == (1, 2, 3)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("0-3", Problem.ZERO_TAKE),
        ("3-1", Problem.BACKWARDS),
        ("1-26", Problem.TOO_LARGE),
        ("1-99999999999", Problem.TOO_LARGE),
        ("1 -3", Problem.NEGATIVE),
        ("1e2", Problem.UNREADABLE),
        ("from 3", Problem.UNREADABLE),
        ("> half", Problem.UNREADABLE),
        (",", Problem.EMPTY),
        ("up to 0", Problem.ZERO_TAKE),
        ("at least 1", Problem.UNREADABLE),
        ("cubes", Problem.UNREADABLE),
        ("1, 3, 5...10", Problem.DOTS),
    ],
)
def test_refused_takes(text, problem):
    assert refusal(parse_takes, text).problem is problem


@pytest.mark.parametrize(
    "text", ["B", "b", " b ", "2", "Ｂ", "２", "heap B", "pile 2", "B (4 stones)"]
)
def test_spellings_of_a_heap(text):
    assert notation.parse_heap(text) == 1


@pytest.mark.parametrize(
    "text",
    [
        "3 from D, 1 from 5",
        "Take 3 from d; take 1 stone from heap E.",
        "3 from D 1 from E",
        "`3 from D`, `1 from E`,",
    ],
)
def test_spellings_of_a_game(text):
    assert parse_game(at(6, 2, 3, 7, 3), text).moves == (Move(3, 3), Move(4, 1))


@pytest.mark.parametrize(
    "text",
    [
        "remove 2 from pile A; remove 3 from row 3",
        "Left takes 2 from A. Right took 3 from C.",
        "Player 1 takes 2 from A, Player 2: 3 from C",
        "I take 2 from A and Alice takes 3 from C",
        "1. 2 from A 2. 3 from C",
        "1) 2 from 1 2) 3 from 3",
        "1. A2 C3",
        "- 2 from A - 3 from C",
        "2 from A then 3 from C",
        "2 from A -> 3 from C",
        "pile:1, take:2; pile:3, take:3;",
        "count:2 heap:A count:3 heap:C",
        "3 4 5 -> 1 4 5 -> 1 4 2",
        "(3,4,5)→(1,4,5)→(1,4,2)",
        "3 4 5 -> 1 4 5, 1 4 5 -> 1 4 2",
        "Move 1: you took 2 from A Move 2: the bot took 3 from C",
        "1. @ann: 2 from A → 1 4 5 (0) ✅ Winning move 2. You: 3 from C → 1 4 2 (7) ▫️ Already lost",
    ],
)
def test_a_game_as_worksheets_and_programs_write_it(text):
    assert parse_game(at(3, 4, 5), text).moves == (Move(0, 2), Move(2, 3))


@pytest.mark.parametrize(
    "text",
    ["2, 1, 2", "2 1 2", "1. 2 2. 1 3. 2", "20 -> 18 -> 17 -> 15", "Take 2. Take 1. Take 2."],
)
def test_one_heap_needs_no_name(text):
    assert parse_game(at(20), text).moves == (Move(0, 2), Move(0, 1), Move(0, 2))


@pytest.mark.parametrize(
    ("heaps", "text", "problem", "number", "blamed"),
    [
        ((3, 4), "1 from A, leave 2 in B, 1 from A", "MISPRINT", 1, "1 from A, leave 2 in B"),
        ((3, 4), "1 from A twice, 1 from B", "NAME_OR_WORD", 2, "twice, 1 from B"),
        ((3, 4), "1) 1 from A 2) pass 3) 1 from B", "UNKNOWN_WORD", 2, "2) pass"),
        ((3, 4), "don't take 2 from A", "UNKNOWN_WORD", 1, "don't take 2 from A"),
        ((3, 4), "A: 2", "UNREADABLE", 1, "A: 2"),
        ((3, 4), "B to 1", "UNREADABLE", 1, "B to 1"),
        ((3, 4), "1-2 from A", "UNREADABLE", 1, "1-2 from A"),
        ((3, 4), "1 from A, 2", "WHICH_HEAP", 2, "2"),
        ((3, 4), "1 2", "WHICH_HEAP", 1, "1"),
        ((3, 4), "Move 3: you took 2 from A", "MISNUMBERED", 1, "Move 3: you took 2 from A"),
        ((3, 4), "You took 1 from A. you took 2 from B", "OUT_OF_TURN", 2, "you took 2 from B"),
        ((3, 4), "1 4 -> 1 2", "WRONG_BEFORE", 1, "1 4 -> 1 2"),
        ((3, 4), "2 from A -> 2 4", "MISPRINT", 1, "2 from A -> 2 4"),
        ((3, 4), "3 4 -> 1 4 -> 0 3", "NOT_ONE_MOVE", 2, "-> 0 3"),
        ((3, 4), "3 4 -> 3 5", "NOT_ONE_MOVE", 1, "3 4 -> 3 5"),
        ((3, 4), "3 4 -> 4", "NOT_ONE_MOVE", 1, "3 4 -> 4"),
        ((20,), "Left: 2", "WRONG_START", 0, "Left: 2"),
        ((20,), "2 left", "WRONG_START", 0, "2 left"),
        ((20,), "2 -> 1", "WRONG_BEFORE", 1, "2 -> 1"),
        ((2000,), "1,500", "THOUSANDS_OR_LIST", 1, "1,500"),
    ],
)
def test_a_doubtful_move_is_refused(heaps, text, problem, number, blamed):
    error = refusal(parse_game, at(*heaps), text)
    assert (error.problem.name, error.number, error.text) == (problem, number, blamed)


def test_a_bad_move_is_blamed_by_number():
    with pytest.raises(IllegalMove) as caught:
        parse_game(at(3, 4), "1 from A, 3 from A")
    assert (caught.value.number, caught.value.position.heaps) == (2, (2, 4))
    error = refusal(parse_game, at(3, 4), "1 from A, -1 from B")
    assert (error.number, error.text) == (2, "-1 from B")


@given(st.text("0123456789 ,;-.`[]²３٣ıİſKabz", max_size=12) | st.text(max_size=12))
def test_any_text_is_read_within_the_limits_or_refused(text):
    with suppress(NotationError):
        assert all(0 <= size <= 100 for size in parse_heaps(text))
    with suppress(NotationError):
        assert parse_takes(text).smallest >= 1
    with suppress(NotationError):
        assert notation.parse_heap(text) < 99
    with suppress(NotationError, IllegalMove):
        assert parse_game(at(9, 9), f"1 from {text}").moves[0].stones == 1


def test_thousands_of_characters_are_refused_unread():
    assert refusal(parse_heaps, "1 " * 3000).problem is Problem.TOO_LONG
    assert parse_heaps("3" + " " * 5000 + "4") == (3, 4)


def test_a_typed_game_may_split_its_rows_only_so_far():
    start = notation.parse_start("9000", notation.parse_rules(None, None, "kayles"), ANALYZE)
    error = refusal(parse_game, start, ",".join(f"A{2 * n}" for n in range(1, 300)))
    assert (error.problem, error.number) == (Problem.TOO_MANY, 200)
