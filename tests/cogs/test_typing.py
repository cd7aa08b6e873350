from bot.app.bad_input import note_on
from bot.engine.position import variant_named
from bot.engine.reading.move_lists import read_moves
from bot.engine.rules import Limits
from tests.examples import at


async def test_a_worksheet_gets_the_same_answer_as_its_clean_form(club):
    typed = await club.ann.run(
        "analyze", heaps="A: 6, B: 2", takes="up to 3", moves="1. Left takes 3 from row A 2. B1"
    )
    clean = await club.ann.run("analyze", heaps="6 2", takes="1-3", moves="3 from A, 1 from B")
    assert "A game of 2 moves" in clean.text and typed.text == clean.text


async def test_a_pile_is_a_heap(club):
    await club.friends_game(heaps="3 4 5")
    assert (await club.ann.run("take", count=1, heap="pile 2")).heaps == (3, 3, 5)


async def test_a_refusal_names_its_cause(club):
    (await club.ann.run("analyze", heaps="011 100 101")).refuses("`011 100 101`", "binary")
    (await club.ann.run("analyze", heaps="B: 4 A: 3")).refuses("`B: 4`", "in order")
    for moves, phrases in [
        ("2 from 0", ["Move 1, `2 from 0`", "count from 1"]),
        ("1. A1 2. b9 3. C1", ["Move 2, `b9`", "only 4 stones"]),
        ("A1, 2", ["Move 2, `2`", "which heap of `2 4 5`"]),
        ("2. A1", ["`2. A1` is move 1"]),
        ("you took A1, you took B1", ["Move 2", "out of turn"]),
        ("1 4 5 -> 1 4 2", ["Move 1", "they are `3 4 5`"]),
        ("A2 -> 2 4 5", ["Move 1", "it leaves `1 4 5`"]),
        ("3 4 5 -> 1 4 5 -> 1 3 2", ["Move 2", "not one move from `1 4 5`"]),
    ]:
        (await club.ann.run("analyze", heaps="3 4 5", moves=moves)).refuses(*phrases)


def test_a_heap_number_that_could_be_a_size_gets_a_note():
    assert "move 1, `2 from 3`, as taking from heap C" in note_on(
        read_moves(at(3, 4, 5), "2 from 3")
    )
    assert "move 2, `1 from 2`, as taking from heap B" in note_on(
        read_moves(at(3, 4), "A1, 1 from 2")
    )
    for heaps, text in [((3, 4, 5), "2 from C"), ((3, 4, 5), "A1, 2 from 3"), ((1, 2), "1 from 2")]:
        assert note_on(read_moves(at(*heaps), text)) is None


async def test_one_big_heap_that_could_be_several_opens_with_a_note(club):
    opening = (await club.ann.run("analyze", heaps="1357")).text.splitlines()[0]
    assert "`1357` as one heap" in opening and "`1 3 5 7`" in opening
    for options in ({"heaps": "1000"}, {"heaps": "21"}, {"heaps": "135", "takes": "1-3"}):
        assert "as one heap" not in (await club.ann.run("analyze", **options)).text


async def test_analysis_keeps_to_the_limits_that_a_game_states(club, monkeypatch):
    monkeypatch.setattr(variant_named("kayles"), "analysis_limits", Limits(heaps=3, stones=50))
    for command, options in [("analyze", {}), ("puzzle", {"ask": "winner"})]:
        seen = await club.ann.run(command, heaps="51", variant="kayles", **options)
        seen.refuses("`51`", "50")
