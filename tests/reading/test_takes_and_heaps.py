"""Heaps and takes as books write them, and takes that differ from heap to heap."""

import pytest

from bot.app.bad_input import unreadable
from bot.engine.reading.errors import NotationError
from bot.engine.reading.notation import parse_analysed, parse_rules, parse_start
from bot.engine.rules import Rules
from bot.engine.take_rules import TakeRule
from bot.language import _, languages, speaking
from bot.ui.takes import takes_name, takes_of_each
from bot.ui.words import amounts
from tests.examples import taking

ANY, TO_3, TO_5, TO_7 = (), range(1, 4), range(1, 6), range(1, 8)


def refusal(heaps, takes=None, ending=None, variant=None):
    with pytest.raises(NotationError) as caught:
        parse_analysed(heaps, ending, takes, variant)
    return unreadable(caught.value)


@pytest.mark.parametrize(
    ("text", "heaps"),
    [
        ("5, 7, and 9 chips", (5, 7, 9)),
        ("Row 1: 3 cells Row 2: 5 cells Row 3: 7 cells", (3, 5, 7)),
        ("3 rocks, 4 marbles, 5 beans", (3, 4, 5)),
        ("3, 4 und 5 Murmeln", (3, 4, 5)),
        ("3, 4 y 5 canicas", (3, 4, 5)),
        ("3, 4 et 5 billes", (3, 4, 5)),
        ("3, 4 e 5 bolinhas de gude", (3, 4, 5)),
        ("3, 4 и 5 шариков", (3, 4, 5)),
        ("Reihe 1: 3 Felder Reihe 2: 5 Felder", (3, 5)),
        ("Ряд 1: 3 клетки Ряд 2: 5 клеток", (3, 5)),
        ("heaps of sizes 3 and 4", (3, 4)),
        ("11 más 19", (11, 19)),
        ("11+19", (11, 19)),
        ("3 + 4 + 5 counters", (3, 4, 5)),
        ("*3 + *4 + *5", (3, 4, 5)),
        ("des tas de 3 et 4 cailloux", (3, 4)),
        ("1, 2, 4, ..., 16", (1, 2, 4, 8, 16)),
        ("3 ⊕ 4", (3, 4)),
        ("| 3 | 4 | 5 |", (3, 4, 5)),
        ("**3 4 5**", (3, 4, 5)),
        ("1, 2, ..., 5", (1, 2, 3, 4, 5)),
        ("1+3+…+7", (1, 3, 5, 7)),
        ("(7, 5, . . . , 1)", (7, 5, 3, 1)),
    ],
)
def test_heaps(text, heaps):
    assert parse_analysed(text, None, None, None).heaps == heaps


@pytest.mark.parametrize(
    "text",
    ["1e2", "1E2", "1e+2", "1e-2", "3y4", "1o2", "2x3", "0x10", "2^3", "2**3", "*4", "**", "1k"],
)
def test_a_number_in_another_notation_is_refused_by_name(text):
    assert f"`{text}`" in refusal(f"5 {text} 3")


@pytest.mark.parametrize("text", ["1, 2, ...", "3, 3, ..., 3", "1, 3, ..., 8", "1, ..., 4, 9"])
def test_dots_among_heaps_need_equal_steps_and_an_end(text):
    assert f"the dots in `{text}`" in refusal(text)


def test_dots_do_not_get_round_the_limits():
    assert "9999 heaps" in refusal("1, ..., 9999", "A: 1-3")
    assert "too big" in refusal("1, ..., 99999999999", "A: 1-3")
    assert "too big" in refusal("9", "1, ..., 99999999999")


def test_a_heap_too_big_for_play_is_told_the_limit_of_play():
    rules = parse_rules(None, "A: 1-3", heaps="20000 3")
    with pytest.raises(NotationError) as caught:
        parse_start("20000 3", rules)
    assert "at most 100 stones" in unreadable(caught.value)


@pytest.mark.parametrize(
    ("text", "takes"),
    [
        ("{1,2,...,10}", range(1, 11)),
        ("1, 2, 3, …, 10", range(1, 11)),
        ("1…10", range(1, 11)),
        ("1,..,10", range(1, 11)),
        ("{1; 2; …; 10}", range(1, 11)),
        ("S = {1, \\ldots, 9, 10}", range(1, 11)),
        ("1, 2, … o 10 fichas", range(1, 11)),
        ("2, 4, ..., 8", (2, 4, 6, 8)),
        ("1, 2, 4, ..., 16", (1, 2, 4, 8, 16)),
        ("{1, 2, 4, 8, 16, . . .}", "powers of 2"),
        ("S = {1, 4, 9, ...}", "squares"),
        ("\\{1,2,\\ldots,10\\}", range(1, 11)),
        ("1, 2, 4, 8 usw.", "powers of 2"),
        ("1, 2, 4, 8 и т.д.", "powers of 2"),
        ("1, 2, 3, …", ANY),
        ("any", ANY),
        ("1; 3; 4", (1, 3, 4)),
        ("1-3; 5", (1, 2, 3, 5)),
        ("A: 1-3, B: 1-3, C: 1-3", TO_3),
    ],
)
def test_takes_that_all_heaps_share(text, takes):
    assert parse_rules(None, text, heaps="9 6 7") == taking(takes)


@pytest.mark.parametrize(
    ("text", "each"),
    [
        ("A: 1-3, B: squares, C: any", [TO_3, "squares", ANY]),
        ("1-3; 1-5; 1-7", [TO_3, TO_5, TO_7]),
        ("{1,2,3}, {1,...,5}, {1-7}", [TO_3, TO_5, TO_7]),
        ("1 2 | 3 4 | 5", [[1, 2], [3, 4], [5]]),
        ("{1} + {2} + {3}", [[1], [2], [3]]),
        ("A) 1-3 B) 1-5 C) 1-7", [TO_3, TO_5, TO_7]),
        ("first pile: 1-3, the second pile: 1-5", [TO_3, TO_5, ANY]),
        ("1; 1; 2", [[1], [1], [2]]),
        ("1 3; 2 4; 5", [[1, 3], [2, 4], [5]]),
        ("up to 3; primes; any;", [TO_3, "primes", ANY]),
        ("1, 4, 9, ...; 1-3; 1-3", ["squares", TO_3, TO_3]),
        ("A: 1-3", [TO_3, ANY, ANY]),
        ("A: 1-3, B: 1-3", [TO_3, TO_3, ANY]),
        ("c=1-7 and a=1, 2 or 3.", [TO_3, ANY, TO_7]),
        ("A 1-3, B 1 or a prime, C half", [TO_3, "1 or primes", "half"]),
        ("Pile 1: {1, 2, 3} Pile 2: {1, ..., 5}", [TO_3, TO_5, ANY]),
        ("A: 1 a 3, B: 1, 3 o 4 y C: cualquiera", [TO_3, [1, 3, 4], ANY]),
        ("Haufen A: bis zu 3; Haufen B: Quadratzahlen", [TO_3, "squares", ANY]),
        ("A : 1 à 3 ; B : au plus la moitié", [TO_3, "half", ANY]),
        ("А: от 1 до 3, В: любое, С: простые", [TO_3, ANY, "primes"]),
    ],
)
def test_takes_for_each_heap(text, each):
    assert parse_rules(None, text, heaps="9 10 14") == taking(*each)


@pytest.mark.parametrize("language", ["en", *sorted(languages())])
def test_whatever_is_printed_as_takes_pastes_back(language):
    each = [ANY, TO_3, [2], [1, 2], [1, 3, 4], [1, 2, 3, 5, 7, 8], *TakeRule]
    heaps = "9 " * len(each)
    with speaking(language):
        for turned in (each[n:] + each[:n] for n in range(len(each))):
            rules = taking(*turned)
            assert parse_rules(None, takes_of_each(rules), heaps=heaps) == rules
            assert parse_rules(None, "; ".join(map(takes_name, rules.takes)), heaps=heaps) == rules
            first = rules.takes[0]
            for text in [takes_name(first), *([amounts(first.listed)] if first.listed else [])]:
                assert parse_rules(None, text).shared == first
                assert parse_rules(None, f"B: {text}, A: 9").takes[1] == first
        assert parse_rules(None, _("mixed")).mixed


def test_random_heaps_are_as_many_as_the_takes_need():
    assert parse_rules(None, "A: 1-3") == taking(TO_3, ANY)
    assert parse_rules(None, "D: 1-3") == taking(ANY, ANY, ANY, TO_3)
    assert parse_rules(None, "1-3; 1-5; 1-7") == taking(TO_3, TO_5, TO_7)
    assert parse_rules(None, "Mixed") == parse_rules(None, "gemischt") == Rules(mixed=True)
    for text in ("I: 1-3", "1-2;" * 8 + "1-3"):
        with pytest.raises(NotationError):
            parse_rules(None, text)


@pytest.mark.parametrize(
    ("heaps", "takes", "phrase"),
    [
        ("9 10", "1-3; 1-5; 1-7", "lists in `takes` is 3, but the number of heaps is 2"),
        ("9 10 14", "1-3; 1-3", "lists in `takes` is 2"),
        ("9 10 14", "1-3, 1-5, 1-7", "names some takes twice"),
        ("9 10", "1 2, 1 2 3", "names some takes twice"),
        ("9 10", "C: 1-3", "names `C`, but the heaps here go no further than B"),
        ("9 10", "heap 0: 1-3", "names `heap 0`"),
        ("9 10", "Z: 1-3", "names `Z`"),
        ("9 10", "A: 1-3, A: 1-5", "names `A` twice"),
        ("9 10", "A:, B: 1-5", "names `A`, but does not say"),
        ("9 10", "A: 1-3, B: cubes", "`cubes`"),
        ("9 10", "1-3, B: 1-5", "`1-5`"),
        ("9", "mixed", "two heaps or more"),
        ("9 10", "mixed", "an analysis must know them"),
        ("2 3", "A: 3, B: 4", "every heap is too small"),
        ("99", "1, 4, ..., 25", "the dots"),
        ("99", "1, 3, 5, ...", "the dots"),
    ],
)
def test_doubtful_takes_are_refused_by_name(heaps, takes, phrase):
    assert phrase in refusal(heaps, takes)


def test_divisors_on_any_heap_refuse_misere():
    assert "does not go with `takes:divisors`" in refusal("9 10", "B: divisors", "misere")


async def test_enter_never_swaps_typed_takes_for_other_takes(club):
    async def offered(typed, command="play"):
        return [choice["value"] for choice in await club.ann.suggestions(command, "takes", typed)]

    assert await offered("mi") == ["mixed"]
    assert "mixed" not in await offered("", "analyze")
    assert await offered("A: 1-3, B: cubes") == ["A: 1-3, B: cubes"]
    assert await offered("A: 1-3, " + " " * 100 + "B: 1-5") == []
    assert await offered("🪨" * 51) == []
