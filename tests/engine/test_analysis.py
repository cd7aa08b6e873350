import pytest

from bot.engine.analysis import (
    MOST_WINS,
    Judgement,
    Reason,
    Verdict,
    assess,
    best_move,
    judge,
    judge_game,
)
from bot.engine.crux import Crux
from bot.engine.exploring import best_play
from bot.engine.pairing import groups
from bot.engine.position import Move
from bot.engine.skills import tries_in
from tests import search
from tests.examples import (
    BOTH_SLIP,
    LOST,
    MISTAKE,
    RULES,
    WIN,
    WORKED_GAMES,
    at,
    every_position,
    parse_game,
    typed,
)

VERDICTS = {WIN: Verdict.WINNING, MISTAKE: Verdict.MISTAKE, LOST: Verdict.ALREADY_LOST}


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_verdict_agrees_with_exhaustive_search(rules):
    standings = {position.heaps: assess(position) for position in every_position(rules)}
    for before in standings.values():
        wins = search.winning_moves(before.position)
        for move, after in search.options(before.position):
            expected = WIN if move in wins else MISTAKE if wins else LOST
            assert Judgement(before, move, standings[after]).verdict is VERDICTS[expected]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_reason_is_true_and_the_best_move_illustrates_it(rules):
    leads_to = {
        Reason.LAST_HEAP: {Reason.SINGLES} if rules.misere else {Reason.OVER, Reason.ZEROS},
        Reason.SWITCH: {Reason.SINGLES},
        Reason.NEAR_PAIRS: {Reason.PAIRS},
    }
    for position in every_position(rules, stones=5):
        standing = assess(position)
        if standing.reason in leads_to:
            after = position.play(best_move(standing))
            assert not search.wins(after)
            assert assess(after).reason in leads_to[standing.reason]
        elif standing.reason in (Reason.PAIRS, Reason.ZEROS):
            assert not search.wins(position)
        elif standing.reason is Reason.SINGLES:
            assert search.wins(position) == (standing.singles % 2 != rules.misere)
        elif standing.reason is Reason.GROUPS:
            assert search.wins(position) == (standing.nim_sum != 0)


@pytest.mark.parametrize(("start", "start_sum", "rows"), WORKED_GAMES)
def test_worked_games(start, start_sum, rows):
    assert assess(start).nim_sum == start_sum
    judgements = judge_game(parse_game(start, typed(rows)), MOST_WINS).values()
    assert [
        (str(j.move), j.after.nim_sum, j.verdict, ", ".join(map(str, j.before.winning_moves)))
        for j in judgements
    ] == [(move, total, VERDICTS[verdict], wins) for move, total, verdict, wins in rows]


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (at(0, 5), Reason.LAST_HEAP),
        (at(3, 5, 3, 5), Reason.PAIRS),
        (at(3, 5), Reason.NEAR_PAIRS),
        (at(1, 1, 1), Reason.SINGLES),
        (at(1, 2, 3), Reason.GROUPS),
        (at(1, 1), Reason.PAIRS),
        (at(1, 1, misere=True), Reason.SINGLES),
        (at(1, 1, 4, misere=True), Reason.SWITCH),
        (at(4, takes=(1, 2, 3)), Reason.ZEROS),
        (at(1, 5, takes=(1, 2, 3)), Reason.PAIRS),
        (at(21, misere=True, takes=(1, 2, 3)), Reason.SINGLES),
    ],
)
def test_the_simplest_reason_is_chosen(position, reason):
    assert assess(position).reason is reason


def test_a_mistake_that_ends_the_game_has_no_punishment():
    judgement = judge(at(3, misere=True), Move(0, 3))
    assert (judgement.verdict, judgement.punishment) == (Verdict.MISTAKE, None)


def test_groups():
    assert (groups(11), groups(19), groups(0)) == ([8, 2, 1], [16, 2, 1], [])


def test_turning_points_and_accuracy():
    game = parse_game(at(6, 2, 3, 7, 3), typed(BOTH_SLIP))
    assert Crux(game, game.winner).mistakes == [3, 4, 5]
    assert [each.is_right for each in tries_in(game, 0)] == [True, False, False]
    # The forced last move is no test.
    assert [each.is_right for each in tries_in(game, 1)] == [False, True, True]


def test_best_play_is_won_by_the_side_that_should_win():
    assert best_play(at(3, 4, 5), 20).winner == 0
    assert best_play(at(1, 2, 3, misere=True), 20).winner == 1
    assert len(best_play(at(50, 60), 10).moves) == 10
