"""Every custom_id that 1.0.0 posted, as a literal, still means what it did. Only add to this.

The numbers within an id differ from each other, so that no two can change places unnoticed.
"""

import json

import pytest

from tests.messages import heaps_in


def game(club, columns, number=7):
    (row,) = club.sql(f"SELECT {columns} FROM games WHERE id = ?", number)
    return row


async def test_a_move_from_a_menu(club, press, live):
    await press("nim:move:7:3:0", "2:3", on=live)
    assert live.heaps == (3, 3, 1)
    await press("nim:move:7:3:0", "0:1", on=live, by=club.ben)
    assert game(club, "moves") == ("1B 1C 3C",), "an outdated revision moves nothing"


async def test_a_move_from_a_form(club, posted):
    board = await club.played("3 4 90", ["1 from B", "1 from A"])
    form = await club.ann.open_form(posted(board, "nim:move:7:3:2"), "Old")
    # A form can be open during an upgrade, so it is put back as it was released.
    count = {"type": 4, "style": 1, "custom_id": "count"}
    field = {"type": 18, "label": "How many stones?", "component": count}
    form._interaction.modal.update(custom_id="nim:move:7:3:2", components=[field])
    await club.ann.submit(form, "40")
    assert board.heaps == (2, 3, 50)


async def test_undo(club, press):
    board = await club.ann.run("play", heaps="9 9")
    await club.ann.press(board, "Take 1 from A")
    await press("nim:undo:7:2", on=board)
    assert board.heaps == (9, 9)


async def test_hint(press, live):
    first = await press("nim:hint:7:3:1", on=live)
    assert first.private and "More" in first.controls and "4 from C" not in first.text
    last = await press("nim:hint:7:3:4")
    assert "More" not in last.controls and "4 from C" in last.text


async def test_why(press, live):
    why = await press("nim:why:7:3", on=live)
    assert why.private and "1 from B" in why.text and "Mistake" in why.text


async def test_resigning(club, press, live):
    question = await press("nim:ask_resign:7:3", on=live)
    assert question.private and "Yes, resign" in question.controls
    assert game(club, "outcome") == (None,)
    await press("nim:resign:7")
    assert game(club, "outcome, winner") == ("resigned", 1)


async def test_show(club, press, live):
    board = await press("nim:show:7")
    assert not board.private and board.heaps == (3, 3, 4)
    assert game(club, "message_id") == (board.message.id,)


async def test_rematch(club, press, finished):
    await press("nim:rematch:7", on=finished)
    offers = club.sql("SELECT rematch_of, guest_id FROM invitations WHERE state = 'open'")
    assert offers == [(7, club.ben.id)]


@pytest.mark.parametrize(
    ("custom_id", "level", "ending"),
    [
        ("nim:play:0:0", "easy", "normal"),
        ("nim:play:1:0", "medium", "normal"),
        ("nim:play:2:0", "hard", "normal"),
        ("nim:play:3:0", "perfect", "normal"),
        ("nim:play:3:1", "perfect", "misere"),
    ],
)
async def test_play(club, press, custom_id, level, ending):
    assert not (await press(custom_id)).private
    assert game(club, "level, ending") == (level, ending)


async def test_accept(club, press):
    card = await club.ann.run("challenge", heaps="4 6")
    await press("nim:accept:5", on=card, by=club.ben)
    assert card.heaps == (4, 6) and game(club, "accepts") == (5,)


async def test_decline(club, press):
    card = await club.ann.run("challenge", opponent=club.ben.actor)
    await press("nim:decline:5", on=card, by=club.ben)
    await club.ann.run("challenge")
    await press("nim:decline:6")
    assert club.sql("SELECT id, state FROM invitations") == [(5, "declined"), (6, "withdrawn")]


@pytest.mark.parametrize(
    ("custom_id", "value", "private"),
    [
        ("nim:explain:7:3", None, True),
        ("nim:pick_move:7", "3", True),
        ("nim:share_explanation:7:3", None, False),
    ],
)
async def test_explanations(press, finished, custom_id, value, private):
    why = await press(custom_id, value)
    assert why.private == private and "2 from A" in why.text and "Mistake" in why.text


async def test_review(club, press, finished):
    own, shared = await press("nim:review:7", on=finished), await press("nim:share_review:7")
    assert own.private and not shared.private
    for review in (own, shared):
        moves = await club.ann.press(review, "All moves")
        assert {(3, 4, 5), (3, 3, 4), (1, 3, 4)} <= set(heaps_in(moves.text))


async def test_review_pages_count_from_0(club, press):
    await club.friends_game(heaps="100 100")
    await club.ann.run("resign")
    club.sql("UPDATE games SET moves = ?", " ".join(["1A"] * 99))
    await club.restart()
    assert (99, 100) in heaps_in((await press("nim:review_page:7:0")).text)
    second = await press("nim:review_page:7:1")
    assert (99, 100) not in heaps_in(second.text)
    assert (99, 100) in heaps_in((await club.ann.press(second, "Previous")).text)


async def test_retry(club, press, finished):
    board = await press("nim:retry:7:3")
    assert not board.private and board.heaps == (3, 3, 4)
    assert game(club, "level", number=8) == ("perfect",)


@pytest.mark.parametrize("custom_id", ["nim:share_position:1:26", "nim:share_typed_game:1:26"])
async def test_a_button_that_is_no_longer_known_offers_the_ways_in(press, custom_id):
    answer = await press(custom_id)
    answer.refuses("out of date")
    assert answer.blue == ["Play the bot"] and "Lessons" in answer.controls
    assert "More" not in answer.controls, "it lists commands, which a friend may not have"


async def test_puzzle(club, press):
    assert (await press("nim:puzzle")).private
    assert club.sql("SELECT kind, owner_id FROM puzzles") == [("personal", club.ann.id)]


async def test_next_puzzle_keeps_the_rules_of_the_last(club, press):
    await press("nim:next_puzzle:9", on=await club.ann.run("puzzle", takes="1-3"))
    ((takes,),) = club.sql("SELECT takes FROM puzzles WHERE id = 10")
    assert json.loads(takes) == [1, 2, 3]


async def test_answer(club, press, posted):
    card = await club.ann.run("puzzle", heaps="3 60")
    assert "Mistake" in (await press("nim:answer:9:0", "0:2", on=card)).text
    form = await club.ben.open_form(posted(card, "nim:answer:9:1"), "Old")
    assert "Winning move" in (await club.ben.submit(form, "57")).text
    attempts = club.sql("SELECT puzzle_id, user_id, solved FROM attempts ORDER BY solved")
    assert attempts == [(9, club.ann.id, 0), (9, club.ben.id, 1)]


EXERCISES = [
    ["5", "1 2"],
    ["2 5", "6 4", "4 1 4 3"],
    ["1 1 3", "1 2 2", "6 1 2"],
    ["1 4 7", "2 3 4", "3 5 7"],
    ["5 9 14", "3 9 12", "2 5 4"],
    ["2 5 6", "1 3 5 7", "1 3 5 3"],
    ["4", "1 5 1", "2 1", "3 4 6"],
    ["6", "21", "5 7"],
]


def solved(club):
    return club.sql("SELECT lesson, exercise FROM solved_exercises ORDER BY id")


async def test_every_exercise_keeps_its_place(press):
    screen = await press("nim:learn")
    assert "`5`" in screen.text
    for lesson, exercises in enumerate(EXERCISES):
        await press("nim:pick_lesson", str(lesson), on=screen)
        assert f"`{exercises[0]}`" in screen.text
        for step, heaps in enumerate(exercises):
            await press(f"nim:exercise:{lesson}:{step}", on=screen)
            assert f"`{heaps}`" in screen.text


async def test_lessons(press):
    contents = await press("nim:lessons")
    assert sum(value is not None for _, value in contents.controls.values()) >= len(EXERCISES)


async def test_lesson_move(club, press):
    await press("nim:lesson_move:1:2:0", "3:1")
    assert solved(club) == []
    await press("nim:lesson_move:1:2:0", "3:2")
    assert solved(club) == [(1, 2)]


async def test_lesson_side(club, press):
    await press("nim:lesson_side:5:0:1")
    await press("nim:lesson_side:5:1:0")
    assert solved(club) == []
    await press("nim:lesson_side:5:0:0")
    await press("nim:lesson_side:5:1:1")
    assert solved(club) == [(5, 0), (5, 1)]


async def test_lesson_solution(press):
    screen = await press("nim:lesson_solution:1:2")
    assert "`4 1 4 3`" in screen.text and "2 from D" in screen.text


async def test_forget(club, press):
    await club.ann.run("play")
    assert not (await press("nim:keep_records")).controls
    assert club.sql("SELECT id FROM games") == [(7,)]
    await press("nim:forget")
    assert club.sql("SELECT id FROM games") == []
