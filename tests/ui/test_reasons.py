"""What players are told, checked against the exhaustive search."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.analysis import assess, judge
from bot.engine.game import Game
from bot.engine.position import Move
from bot.features.coaching.ui.explanation import account, headline, verdict_screen
from bot.features.coaching.ui.hint import hint
from bot.features.coaching.ui.working import working, working_screen
from tests import search
from tests.examples import LOST, MISTAKE, WIN, at, every_position, match_of, positions
from tests.messages import moves_in, read


def told(position, move):
    return "\n".join(filter(None, account(judge(position, move))))


@settings(max_examples=300)
@given(positions(), st.data())
def test_a_verdict_and_the_moves_it_names_are_right(position, data):
    move = data.draw(st.sampled_from(position.moves()))
    wins, after = search.winning_moves(position), position.play(move)
    text = f"{headline(judge(position, move))}\n{told(position, move)}"
    verdict = WIN if move in wins else MISTAKE if wins else LOST
    assert [v for v in (WIN, MISTAKE, LOST) if v.lower() in text.lower()] == [verdict]
    assert f"{move}: {verdict}" in text.splitlines()[0]
    if verdict == MISTAKE:
        better, _, reply = text.partition("would have won")
        assert moves_in(better) == wins[:10]
        assert len(moves_in(reply)) == (not after.is_over)
        assert set(moves_in(reply)) <= set(search.winning_moves(after))


@settings(max_examples=250)
@given(positions())
async def test_a_hint_wins_whenever_a_win_is_there_and_admits_it_otherwise(position):
    steps = [read(hint(match_of(Game(position)), assess(position), n)) for n in (1, 2, 3, 4)]
    if wins := search.winning_moves(position):
        assert "You can force a win" in steps[0]
        assert not any(map(moves_in, steps[:3]))
        (move,) = moves_in(steps[3])
        assert move in wins and f"Take from heap {str(move)[-1]}" in steps[2]
        if biggest := re.search(r"biggest group left over, (\d+)", steps[2]):
            assert assess(position).values[move.heap] & int(biggest[1])
    else:
        assert "can't force a win" in steps[0] and "winning" not in steps[0].lower()
        assert moves_in(steps[0])[0] in position.moves()


def test_the_working_cancels_pairs():
    assert working(assess(at(11, 19, 4))).splitlines() == [
        "**A**: 11 = **8** + 2 + 1",
        "**B**: 19 = **16** + 2 + 1",
        "**C**: **4**",
        "Left over: 16 + 8 + 4",
        "Nim-sum **28**: unbalanced",
    ]


def test_the_misere_switch_is_explained_when_it_is_the_reason():
    position = at(1, 2, 1, 1, misere=True)
    right, balanced, timid = Move(1, 2), Move(1, 1), Move(0, 1)
    assert "3 is odd, so whoever moves next also moves last, and loses" in told(position, right)
    assert "4 is even, so whoever moves next avoids the last" in told(position, balanced)
    for move in (right, balanced, timid):
        assert told(position, move).count("single stones, and nothing else") == 1
    assert "When only one heap" not in told(at(1, 1, 1, misere=True), Move(0, 1))


@pytest.mark.parametrize(
    ("takes", "stop"),
    [((), "But once only one heap has more"), ((1, 2, 3, 4), "But once at most one heap counts")],
)
def test_a_misere_plan_says_once_when_to_stop_balancing(takes, stop):
    text = told(at(3, 4, 2, misere=True, takes=takes), Move(1, 2))
    assert text.count(stop) == 1 and text.index("mend it") < text.index(stop)


def test_a_mistake_that_ends_the_game_is_named():
    assert "But 4 from A took the last stone" in told(at(4, misere=True), Move(0, 4))
    assert "But 3 from A was the last move" in told(at(4, misere=True, takes=(2, 3)), Move(0, 3))


@pytest.mark.parametrize(("heaps", "target"), [((1, 5, 1), 1), ((1, 5), 0), ((0, 5), 1)])
def test_at_the_switch_the_working_does_not_point_to_balancing(heaps, target):
    text = working(assess(at(*heaps, misere=True)))
    assert text.endswith(f"B must become {target}") and "balance" not in text


@pytest.mark.parametrize("misere", [False, True])
async def test_a_hint_takes_from_the_heap_that_it_called_spare(misere):
    for position in every_position(at(misere=misere).rules, heaps=3):
        if search.winning_moves(position):
            match, standing = match_of(Game(position)), assess(position)
            text = "\n".join(read(hint(match, standing, step)) for step in (2, 3))
            chosen = re.search(r"Take from heap (\w)", text)[1]
            assert re.findall(r"Heap (\w) is spare", text) in ([], [chosen])
            if biggest := re.search(r"biggest group left over, (\d+)", text):
                assert re.search(rf"^\*\*{chosen}\*\*: .*\*\*{biggest[1]}\*\*", text, re.MULTILINE)


@pytest.mark.parametrize(
    ("misere", "trap"), [(False, "a multiple"), (True, "1 more than a multiple")]
)
def test_the_playground_game_is_told_in_multiples(misere, trap):
    text = told(at(22, takes=(1, 2, 3), misere=misere), Move(0, 3))
    assert f"leaves {trap} of 4" in text and not re.search("(?i)nim-sum|counts as", text)


async def test_among_misere_singles_only_odd_or_even_is_given():
    judgement = judge(at(1, 1, misere=True), Move(0, 1))
    text = read(verdict_screen(judgement, "Move 1", None))
    assert WIN in text and "odd" in text
    assert not re.search("(?i)pair|nim-sum|balance", text)


def test_with_takes_the_values_come_before_the_reason():
    text = told(at(1, 6, takes=(1, 2, 3)), Move(1, 1))
    assert text.index("counts as **1 1**") < text.index("pair off: A with B")
    assert "remainder after dividing by 4" in read(
        working_screen({"": assess(at(1, 5, takes=(1, 2, 3)))})
    )
    assert "`9` is a **trap**" in (text := told(at(9, takes=(1, 3, 4)), Move(0, 1)))
    assert "counts as **0**" in text


@pytest.mark.parametrize("takes", [(), range(1, 26), range(1, 26, 2), [*range(1, 24), 25]])
async def test_the_largest_positions_fit(takes):
    position = at(95, 63, 79, 87, 91, 93, 94, 100, takes=takes, misere=True)
    for move in position.moves()[::90]:
        screen = verdict_screen(judge(position, move), "Move 1", None)
        assert str(move) in read(screen)
    assert "Hint" in read(hint(match_of(Game(position)), assess(position), 4))


@pytest.mark.parametrize("misere", [False, True])
def test_a_move_in_a_heap_that_counts_as_0_is_not_said_to_spoil_a_pair(misere):
    text = told(at(2, 2, 4, takes=(1, 2, 3), misere=misere), Move(2, 1))
    assert "A with B" in text and "leaves something unmatched" in text
