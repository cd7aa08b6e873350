"""The three rules against spoilers, as players meet them."""

import re
from itertools import product
from random import Random

import pytest

from bot.engine.position import Position, shape
from bot.engine.rules import NAMES, Rules
from bot.engine.starts import random_start
from bot.engine.take_rules import TakeRule
from bot.engine.takes import ANY, Takes
from bot.policy.days import DAY
from tests.cogs.test_classes import boards, commonest_mistake, opened, play, seated
from tests.cogs.test_puzzles import answers
from tests.examples import taking

START, NOW, ONE_MOVE_ON, TWO_MOVES_ON = "6 9 12", "6 7 11", "2 7 11", "2 7 9"
PLAYING = "without hints, so this waits"


def is_held(seen):
    return bool(re.search(f"That would (give away|spoil)|{PLAYING}", seen.text)) and seen.private


def typed(seen):
    return " ".join(map(str, seen.heaps))


async def may_ask(player, heaps, **options):
    return not is_held(await player.run("analyze", heaps=heaps, **options))


async def may_share(player, card):
    shared = await player.press(card, "Share")
    assert is_held(shared) or not shared.private
    return not shared.private


async def without_hints(club):
    """Ann and Ben's game, which began at START and stands at NOW."""
    return await club.played(START, ["1 from C", "2 from B"], hints=False)


def elsewhere(club, player):
    return player.moved_to(club.guild.create_text_channel("other"))


# Rule 1


async def test_without_hints_whatever_you_choose_waits_wherever_you_ask(club):
    set_puzzle = await club.cat.run("puzzle", heaps="2 5")
    sealed = await club.ann.run("puzzle", heaps="2 6", sealed=True)
    await club.cat.run("play")
    others_game = await club.cat.run("resign")
    what_if = await club.ann.press(await club.ann.run("analyze", heaps="8 9"), "What if?")
    board = await club.friends_game(heaps="3 4 5", hints=False)
    ann = club.ann.in_dm()
    for refusal in (
        await club.ann.run("analyze", heaps="3 4 5 9 9"),
        await ann.run("analyze", heaps="40 50", variant="wythoff"),
        await ann.run("table"),
        await ann.run("play", heaps="20 30"),
        await club.ann.press(what_if, "Best move"),
        await club.ann.press(set_puzzle, "Take 3 from B"),
        await club.ann.press(sealed, "Reveal"),
        await club.ann.press(others_game, "Review"),
    ):
        refusal.refuses("game 2", PLAYING, club.link(board))
    assert "No attempts" in set_puzzle.text and await may_ask(club.cat, "3 4 5")

    question = await club.ann.press(refusal, "Resign")
    await club.ann.press(question, next(iter(question.controls)))
    assert "Rematch" in board.controls and await may_ask(club.ann, "3 4 5 9 9")


async def test_without_hints_you_still_get_what_the_bot_dealt_you(club):
    await without_hints(club)
    ann = club.ann.in_dm()
    for card in (await ann.run("daily"), await ann.run("puzzle", ending="normal", ask="move")):
        assert "Winning move" in (await ann.press(card, answers(card)[0])).text
    board = await ann.run("play")
    assert "force a win" in (await ann.run("hint")).text
    await ann.press(board, answers(board)[1])
    board = await ann.run("resign")
    review = await ann.run("review")
    assert not is_held(review) and not is_held(await ann.press(board, "Learn the trick"))
    assert is_held(await ann.press(review, "Retry move 1"))


async def test_a_game_from_typed_heaps_waits_though_it_began_first(club):
    ann = club.ann.in_dm()
    board = await ann.run("play", heaps="6 7 12", level="perfect")
    await ann.press(board, "Take 1 from A")  # The gate now knows that she was free.
    before = board.heaps
    await without_hints(club)
    for label in ("Take 1 from C", "Hint"):
        (await ann.press(board, label)).refuses(PLAYING)
    assert board.heaps == before and "assisted" not in board.text


async def test_a_student_gets_nothing_from_a_classmates_retry(club):
    students = [club.join(name) for name in "abcd"]
    await club.cat.press(await opened(club.cat, *students, heaps=NOW, hints=False), "Pair up")
    quick, slow = boards(club)
    classmate, student = seated(quick, *students)[0], seated(slow, *students)[0]
    await classmate.press(quick, "Take 1 from A")
    finished = await classmate.run("resign")
    (await student.press(finished, "Review")).refuses(PLAYING, club.link(slow))
    retry = await classmate.press(await classmate.press(finished, "Review"), "Retry move 1")
    await classmate.press(retry, next(iter(retry.controls)))
    (await student.press(retry, "Why?")).refuses(PLAYING, club.link(slow))
    retry = await classmate.run("resign")
    (await student.press(retry, "Review")).refuses(PLAYING, club.link(slow))


async def test_your_own_earlier_game_of_the_same_round_is_no_other_deal(club):
    students = [club.ann, club.ben, club.join("dan"), club.join("eve")]
    card = await opened(club.cat, *students, hints=False)
    await club.cat.press(card, "Pair up")
    again, absent = seated(boards(club)[0], *students)
    await club.cat.run("stop", player=absent.actor)
    await club.cat.press(card, "Pair up")
    assert "Round 2" not in card.text
    (await again.run("review", game=1)).refuses(PLAYING)


# Rule 2


async def test_a_seal_holds_its_server_but_not_its_setter(club):
    card = await club.ann.run("puzzle", heaps=NOW, sealed=True)
    await club.ben.press(card, "Take 1 from A")  # Answering does not lift it.
    ben = elsewhere(club, club.ben)
    for heaps in (NOW, ONE_MOVE_ON, "11 0 7 6"):
        (await ben.run("analyze", heaps=heaps)).refuses("sealed", club.link(card), "<t:")
    assert not await may_ask(ben, NOW, ending="misere")
    assert not await may_ask(ben, "6 7 14", moves="3 from C")
    assert is_held(await ben.run("puzzle", heaps=ONE_MOVE_ON))
    assert is_held(await ben.run("play", heaps=NOW))
    assert await may_ask(ben, TWO_MOVES_ON) and await may_ask(ben, NOW, takes="1-3")
    assert await may_ask(ben, NOW, variant="kayles") and await may_ask(ben.in_dm(), NOW)
    setters = await club.ann.run("analyze", heaps=NOW)
    assert not await may_share(club.ann, setters)
    assert "It's your move" in card.text
    await club.ann.press(card, "Reveal")
    assert "It's your move" not in card.text
    assert await may_ask(ben, NOW) and await may_share(club.ann, setters)


async def test_a_seal_that_nobody_lifts_holds_for_a_week(club):
    await club.ann.run("puzzle", heaps=NOW, sealed=True)
    await club.restart(down_for=7 * DAY - 60)
    assert not await may_ask(club.ben, NOW)
    await club.restart(down_for=120)
    assert await may_share(club.ben, await club.ben.run("analyze", heaps=NOW))


async def test_sealing_the_last_rounds_start_holds_its_reviews_and_retries(club):
    students = club.ann, club.ben
    await club.cat.press(await opened(club.cat, *students, heaps="3 4 5"), "Pair up")
    (board,) = boards(club)
    loser, _winner = seated(board, *students)
    await play(board, students, "1 from A")
    board = await loser.run("resign")
    review = await loser.press(board, "Review")
    retry = await loser.press(review, "Retry move 1")
    card = await club.cat.run("puzzle", heaps="3 4 5", sealed=True)
    for seen, label in ((board, "Review"), (retry, "Hint")):
        (await loser.press(seen, label)).refuses("sealed puzzle", club.link(card))
    await loser.run("resign")
    for label in ("Retry move 1", "What if?", "All moves"):
        (await loser.press(review, label)).refuses("sealed puzzle")


async def test_a_seal_near_your_start_holds_nothing_of_your_game(club):
    await club.cat.run("puzzle", heaps="3 5 8", sealed=True)
    board = await club.ann.run("play", heaps="3 5 7", level="perfect")
    await club.ann.press(board, "Take 7 from C")
    assert "force a win" in (await club.ann.press(board, "Hint")).text
    board = await club.ann.run("resign")
    for label in ("Review", "Learn the trick"):
        assert not is_held(await club.ann.press(board, label))
    # The bot would open a rematch, in public and one move on from the seal, so Ann opens instead.
    rematch = await club.ann.press(board, "Rematch")
    assert not rematch.private and rematch.heaps == (3, 5, 7)


async def test_a_verdict_is_held_if_its_move_leaves_the_sealed_position(club):
    await club.cat.run("puzzle", heaps="2 5 9", sealed=True)
    board = await club.played("2 5 10", ["1 from C"])
    (await club.ann.press(board, "Why?")).refuses("sealed puzzle", "`2 5 9`")
    assert "assisted" not in board.text


async def test_the_daily_holds_you_until_you_answer_and_the_public_all_day(club):
    card = await club.cat.run("daily")
    heaps, ann = typed(card), elsewhere(club, club.ann)
    (await ann.run("analyze", heaps=heaps)).refuses("Answer it first", club.link(card), "<t:")
    assert await may_ask(club.ann.in_dm(), heaps)
    await club.ann.press(card, answers(card)[1])
    analysis = await ann.run("analyze", heaps=heaps)
    assert not is_held(analysis) and not await may_share(ann, analysis)
    opening = await ann.run("play", heaps=heaps, level="perfect", first="opponent")
    opening.refuses("spoil the daily", "if you move first", club.link(card), "<t:")
    board = await ann.run("play", heaps=heaps, level="perfect", first="choose")
    (await ann.press(board, "Go second")).refuses("spoil the daily")
    await club.restart(down_for=DAY)
    assert await may_ask(club.ben, heaps) and await may_share(ann, analysis)


async def test_sealing_the_dailys_position_keeps_nobody_from_their_streak(club):
    card = await club.cat.run("daily")
    await club.cat.press(card, answers(card)[0])
    await club.cat.run("puzzle", heaps=typed(card), sealed=True)
    assert "Winning move" in (await club.ann.press(card, answers(card)[0])).text


async def test_a_table_is_held_for_a_puzzles_rules_apart_from_plain_nim(club):
    for rules in ({}, {"takes": "squares"}, {"variant": "kayles"}, {"takes": "1-2; 1-3"}):
        await club.cat.run("puzzle", heaps="9 11", sealed=True, ask="winner", **rules)
    for rules in ({"takes": "1 4 9 16"}, {"variant": "kayles"}, {"takes": "1-3"}):
        assert is_held(await club.ann.run("table", size=4, **rules))
    for rules in ({}, {"takes": "1 4"}, {"variant": "wythoff"}):
        assert not is_held(await club.ann.run("table", size=4, **rules))


async def test_in_a_sum_a_heaps_takes_go_with_it(club):
    await club.cat.run("puzzle", heaps="9 11", takes="1-2; 1-3", sealed=True, ask="winner")
    assert not await may_ask(club.ann, "11 9", takes="1-3; 1-2")
    assert await may_ask(club.ann, "11 9", takes="1-2; 1-3")
    assert not await may_ask(club.ann, "8 9", takes="1-3; 1-2")
    assert await may_ask(club.ann, "6 11", takes="1-2; 1-3")


async def test_a_personal_puzzle_is_never_held(club):
    puzzle = await club.ann.run("puzzle", ending="normal", ask="move")
    await club.cat.run("puzzle", heaps=typed(puzzle), sealed=True, ask="winner")
    assert "Winning move" in (await club.ann.press(puzzle, answers(puzzle)[0])).text


# Rule 3


async def test_the_teacher_cannot_share_the_move_that_a_slow_student_needs(club):
    students = [club.join(name) for name in "abcd"]
    card = await opened(club.cat, *students, heaps="3 4 5", hints=False)
    await club.cat.press(card, "Pair up")
    quick, slow = boards(club)
    await play(quick, students, "1 from A", "5 from C")
    mistake = await commonest_mistake(club.cat, card)
    assert "nim-sum" in (await club.cat.press(mistake, "Working")).text
    (await club.cat.press(mistake, "Share")).refuses("game 2 here", club.link(slow), "is over")
    slow = await seated(slow, *students)[0].press(card, "Show my game")
    await play(slow, students, "5 from C")
    assert await may_share(club.cat, mistake)
    (await club.cat.press(mistake, "Share")).refuses("already shared")


async def test_beside_a_game_without_hints_others_may_play_it_moving_first(club):
    board = await club.friends_game(heaps="21", takes="1-3", hints=False)
    for heaps in ("21", "20"):
        options = {"heaps": heaps, "takes": "1-3", "level": "perfect"}
        opening = await club.cat.run("play", first="opponent", **options)
        opening.refuses("game 1 here", club.link(board), "if you move first")
        assert not (await club.cat.run("play", **options)).private
        assert not is_held(await club.cat.run("hint"))
        await club.cat.run("resign")
    assert not await may_share(club.cat, await club.cat.run("table", takes="1-3"))


async def test_a_game_is_at_stake_where_it_now_stands_and_in_its_own_channel(club):
    await without_hints(club)
    away = elsewhere(club, club.cat)
    for player, heaps, is_shared in (
        (club.cat, NOW, False),
        (club.cat, ONE_MOVE_ON, False),
        (club.cat, TWO_MOVES_ON, True),
        (club.cat, START, True),
        (away, NOW, True),
    ):
        assert await may_share(player, await player.run("analyze", heaps=heaps)) == is_shared
    club.sql("UPDATE games SET position = NULL")  # That is how an older release left it.
    assert not await may_share(club.cat, await club.cat.run("analyze", heaps=NOW))


async def test_a_duels_heaps_are_at_stake_while_sides_are_chosen(club):
    duel = await club.ann.run("challenge", opponent=club.ben.actor, duel=True)
    await club.ben.press(duel, "Accept")
    await club.ann.press(duel, "Start game")
    assert "Go first" in duel.controls
    (await club.ben.in_dm().run("table")).refuses(PLAYING, club.link(duel))
    analysis = await club.cat.run("analyze", heaps=typed(duel))
    (await club.cat.press(analysis, "Share")).refuses("game 1 here", club.link(duel))


async def test_an_unsealed_puzzle_holds_only_share_in_its_channel_for_a_day(club):
    await club.cat.run("puzzle", heaps=NOW)
    analysis, away = await club.ben.run("analyze", heaps=NOW), elsewhere(club, club.ben)
    assert not is_held(analysis) and not await may_share(club.ben, analysis)
    assert await may_share(away, await away.run("analyze", heaps=NOW))
    await club.restart(down_for=DAY)
    assert await may_share(club.ben, analysis)


async def test_only_what_began_before_a_puzzle_holds_its_reveal(club):
    first = await club.cat.run("puzzle", heaps=NOW, sealed=True)
    await club.env.advance_time(1)
    board = await without_hints(club)
    second = await club.cat.run("puzzle", heaps=NOW, sealed=True, ask="winner")
    (await club.cat.press(second, "Reveal")).refuses("game 1 here", club.link(board))
    await club.ann.run("resign")
    (await club.cat.press(second, "Reveal")).refuses("sealed puzzle", club.link(first))
    await club.env.advance_time(1)
    await without_hints(club)
    for card in (first, second):
        assert "Revealed" in (await club.cat.press(card, "Reveal")).text


# With hints on


@pytest.mark.parametrize("route", ["analyze", "table", "What if?"])
async def test_asking_by_the_rules_of_your_game_marks_you_as_assisted(club, route):
    ann = club.ann.in_dm()
    earlier = await ann.run("analyze", heaps="50", takes="1-3")
    board = await club.ann.run("play", heaps="21", takes="1-3", first="choose")
    assert "assisted" not in (await ann.run("analyze", heaps="21")).text + board.text
    if route == "What if?":
        card = await ann.press(earlier, route)
    else:
        card = await ann.run(route, takes="1-3", **({"heaps": "50"} if route == "analyze" else {}))
    assert "your game 1, so you are marked as assisted" in card.text and "(assisted)" in board.text
    await club.ann.press(board, "Go second")
    assert club.sql("SELECT assisted FROM seats WHERE live") == [(1,)]


# Comparing positions

SUM = Rules(takes=(Takes((2, 3)), ANY, Takes(rule=TakeRule.HALF)))


@pytest.mark.parametrize(
    "rules", [taking((2, 3)), taking(TakeRule.DIVISORS), SUM, *(Rules(variant=n) for n in NAMES)]
)
def test_each_games_quick_test_of_one_move_on_agrees_with_listing_the_moves(rules):
    rng, answered = Random(1), set()
    for _game in range(6):
        position, near = random_start(rules, rng), []
        while not position.is_over:
            tried = [position.play(rng.choice(position.moves())) for _ in range(2)]
            near += [position, tried[1]]
            position = tried[0]
        near = [Position(each.heaps, rules) for each in near if each.heaps]
        for one, other in product(near[-12:], repeat=2):
            reached = {shape(one.play(move)): 1 for move in one.moves()} | {shape(one): 0}
            listed = reached.get(shape(other))
            assert one.variant.moves_to(one, other) == listed, (one, other)
            answered.add(listed)
    assert answered == {0, 1, None}
