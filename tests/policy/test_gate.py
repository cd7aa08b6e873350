"""No spoilers."""

import ast
import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from bot.engine.game import Game
from bot.engine.rules import NAMES, Rules
from bot.engine.starts import random_start
from bot.engine.take_rules import TakeRule
from bot.policy.days import DAY
from bot.policy.gate import Giveaways, likeness
from tests.cogs.test_puzzles import answers
from tests.examples import taking

ROOT = Path(__file__).parents[2]
SOLVER = {"bot.engine.solver", "bot.engine.analysis", "bot.engine.review"}
# The services that may solve, and why each spoils nothing or is gated.
SOLVING_SERVICES = {
    "coach",  # gives facts, whose screens reveal them
    "generator",  # gives positions, and never who wins them
    "lessons",  # fixed positions
    "mistakes",  # the same as coach
    "puzzles",  # calls the gate itself
}


def solves(tree):
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    named = {node.module for node in imports}
    named |= {f"{node.module}.{alias.name}" for node in imports for alias in node.names}
    return bool(named & SOLVER) or any(name.endswith((".reasons", ".working")) for name in named)


def test_no_route_to_the_solver_skips_the_gate():
    """Sending a screen gates what it `reveals`, so any screen made near the solver must say."""
    trees = {
        path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
        for folder in ("bot/ui", "bot/games", "bot/features", "bot/app", "cogs")
        for path in (ROOT / folder).rglob("*.py")
    }
    solving = {path: tree for path, tree in trees.items() if solves(tree)}
    assert not [path for path in solving if path.parts[0] == "cogs"]
    use_cases = [path for path in solving if "features" in path.parts and "ui" not in path.parts]
    assert {path.stem for path in use_cases} == SOLVING_SERVICES
    screens = [
        (f"{path}:{call.lineno}", {keyword.arg for keyword in call.keywords})
        for path, tree in solving.items()
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Screen"
    ]
    assert len(screens) > 5
    assert [where for where, keywords in screens if "reveals" not in keywords] == []


START, A_MOVE_AGO, NOW, ONE_MOVE_ON = "6 9 12", "6 9 11", "6 7 11", "2 7 11"
TWO_MOVES_ON = "2 7 9"


def is_held(seen):
    return bool(re.search("That would (give away|spoil)", seen.text)) and seen.private


async def may_ask(player, heaps, **options):
    return not is_held(await player.run("analyze", heaps=heaps, **options))


async def may_share(player, analysis):
    shared = await player.press(analysis, "Share")
    assert is_held(shared) or not shared.private
    return not shared.private


async def without_hints(club, **options):
    return await club.played(START, ["1 from C", "2 from B"], hints=False, **options)


def elsewhere(club, player):
    return player.moved_to(club.guild.create_text_channel("other"))


# What is at stake


async def test_a_game_without_hints_holds_where_it_has_been_and_one_move_on(club):
    board = await without_hints(club)
    for player in (club.ann, club.ben.in_dm(), club.cat):
        for heaps in (START, A_MOVE_AGO, NOW, ONE_MOVE_ON, "11 0 7 6"):
            (await player.run("analyze", heaps=heaps)).refuses("without hints", club.link(board))
        assert not await may_ask(player, NOW, ending="misere")
        assert await may_ask(player, TWO_MOVES_ON)
        assert await may_ask(player, NOW, takes="1-3")
        assert await may_ask(player, NOW, variant="kayles")
    await club.ann.run("resign")
    assert await may_ask(club.ann, NOW)


async def test_it_holds_others_only_in_its_channel_and_until_it_stands_still(club):
    anns, cats = [await each.run("analyze", heaps=ONE_MOVE_ON) for each in (club.ann, club.cat)]
    await without_hints(club)
    assert await may_ask(club.cat.in_dm(), NOW) and await may_ask(elsewhere(club, club.cat), NOW)
    await club.restart(down_for=590)
    assert "<t:" in (await club.cat.run("analyze", heaps=NOW)).text
    assert not await may_share(club.cat, cats)
    await club.env.advance_time(11)
    assert await may_ask(club.cat, NOW) and await may_share(club.cat, cats)
    assert not await may_ask(club.ann, NOW) and not await may_share(club.ann, anns)


async def test_a_sealed_puzzle_holds_its_channel_but_not_its_setter(club):
    analysis = await club.ben.run("analyze", heaps=NOW)
    card = await club.ann.run("puzzle", heaps=NOW, sealed=True)
    await club.ben.press(card, "Take 1 from A")  # an answer does not lift it
    for heaps in (NOW, ONE_MOVE_ON):
        (await club.ben.run("analyze", heaps=heaps)).refuses("sealed", club.link(card), "<t:")
    assert not await may_share(club.ben, analysis)
    assert await may_ask(club.ben, TWO_MOVES_ON) and await may_ask(elsewhere(club, club.ben), NOW)
    assert await may_share(club.ann, await club.ann.run("analyze", heaps=NOW))
    await club.ann.press(card, "Reveal")
    assert await may_ask(club.ben, NOW) and await may_share(club.ben, analysis)


async def test_a_seal_that_nobody_lifts_holds_for_a_week(club):
    await club.ann.run("puzzle", heaps=NOW, sealed=True)
    await club.restart(down_for=7 * DAY - 60)
    assert not await may_ask(club.ben, NOW)
    await club.restart(down_for=120)
    assert await may_share(club.ben, await club.ben.run("analyze", heaps=NOW))


async def test_the_daily_holds_a_server_until_they_answer_and_sharing_until_it_closes(club):
    card = await club.cat.run("daily")
    heaps, ann = " ".join(map(str, card.heaps)), elsewhere(club, club.ann)
    (await ann.run("analyze", heaps=heaps)).refuses("Answer it first", club.link(card), "<t:")
    assert await may_ask(club.ann.in_dm(), heaps)
    await club.ann.press(card, answers(card)[1])
    analysis = await ann.run("analyze", heaps=heaps)
    assert not is_held(analysis) and not await may_share(ann, analysis)
    await club.restart(down_for=DAY)
    assert await may_ask(club.ben, heaps) and await may_share(ann, analysis)


async def test_an_unsealed_puzzle_holds_only_share_in_its_channel_for_a_day(club):
    sealed = await club.cat.run("puzzle", heaps=NOW, sealed=True, ask="winner")
    await club.cat.run("puzzle", heaps=NOW)
    assert "Revealed" in (await club.cat.press(sealed, "Reveal")).text
    analysis, away = await club.ben.run("analyze", heaps=NOW), elsewhere(club, club.ben)
    assert not is_held(analysis) and not await may_share(club.ben, analysis)
    assert await may_share(away, await away.run("analyze", heaps=NOW))
    await club.restart(down_for=DAY)
    assert await may_share(club.ben, analysis)
    (await club.ben.press(analysis, "Share")).refuses("already shared")


async def test_your_own_board_with_hints_on_holds_nothing_but_marks_you(club):
    board = await club.ann.run("play", level="perfect")
    heaps = " ".join(map(str, board.heaps))
    assert await may_share(club.cat, await club.cat.run("analyze", heaps=heaps))
    assert "assisted" not in (await club.ann.run("analyze", heaps="20 30")).text + board.text
    answer = await club.ann.in_dm().run("analyze", heaps=heaps)
    assert "marked as assisted" in answer.text and "(assisted)" in board.text
    assert await may_share(club.ann.in_dm(), answer)
    await club.ann.play_out(board)
    assert "Nobody is here yet" in (await club.ann.run("leaderboard")).text


@pytest.mark.parametrize("teacher_plays", [False, True])
async def test_a_classs_game_holds_nothing_from_a_teacher_who_is_not_in_it(club, teacher_plays):
    card = await club.cat.run("class", heaps=NOW, hints=False)
    for member in (club.ann, club.cat if teacher_plays else club.ben):
        await member.press(card, "Join")
    await club.cat.press(card, "Pair up")
    assert await may_ask(club.cat, NOW) != teacher_plays
    assert not await may_ask(club.join("dan"), NOW)


async def test_nobody_can_stall_a_reveal(club):
    card = await club.cat.run("puzzle", heaps=NOW, sealed=True)
    await club.env.advance_time(1)
    await without_hints(club)
    assert "Revealed" in (await club.cat.press(card, "Reveal")).text


async def test_a_reveal_waits_for_what_came_before_it_and_for_your_own_game(club):
    dan, ann = club.join("dan", manage_messages=True), club.ann.in_dm()
    own = await ann.run("puzzle", heaps=START, sealed=True)
    await club.env.advance_time(1)
    await without_hints(club)
    (await ann.press(own, "Reveal")).refuses("your game 1")

    await club.restart(down_for=601)
    later = await club.cat.run("puzzle", heaps=START, sealed=True)
    await club.ann.run("take", count=1, heap="A")
    (await club.cat.press(later, "Reveal")).refuses("game 1 here")
    await club.ann.run("resign")
    last = await club.cat.run("puzzle", heaps=START, sealed=True, ask="winner")
    (await dan.press(last, "Reveal")).refuses("sealed puzzle", club.link(later))
    for player, card in ((ann, own), (dan, later), (dan, last)):
        assert "Revealed" in (await player.press(card, "Reveal")).text


# What each route asks


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("analyze", {}),
        ("puzzle", {}),
        ("puzzle", {"ask": "winner"}),
        ("play", {"level": "perfect", "first": "opponent"}),
    ],
)
async def test_what_is_typed_is_checked(club, command, options):
    await club.ann.run("puzzle", heaps=NOW, sealed=True)
    assert is_held(await club.ben.run(command, heaps=ONE_MOVE_ON, **options))
    # The puzzle is one move on from these, and the answer may well show it.
    assert not is_held(await club.ben.run(command, heaps="6 7 14", **options))


async def test_so_are_the_positions_that_moves_reaches(club):
    await club.ann.run("puzzle", heaps=NOW, sealed=True)
    assert not await may_ask(club.ben, "6 9 14", moves="2 from B, 3 from C")
    assert await may_ask(club.ben, "6 9 14", moves="2 from B")


async def test_a_shared_puzzles_verdict_is_checked_against_all_but_itself(club):
    card, other = [await club.cat.run("puzzle", heaps=heaps) for heaps in (NOW, "6 7 14")]
    await without_hints(club)
    assert is_held(await club.ann.press(card, "Take 1 from A")) and "No attempts" in card.text
    assert "Mistake" in (await club.ann.press(other, "Take 3 from C")).text
    daily = await club.cat.run("daily")
    assert "Winning move" in (await club.cat.press(daily, answers(daily)[0])).text


@pytest.mark.parametrize(
    ("rules", "neighbour"),
    [
        ({"takes": "1-3"}, {"takes": "1-4"}),
        ({"takes": "squares"}, {"takes": "1 4"}),
        ({"variant": "kayles"}, {"variant": "wythoff"}),
    ],
)
async def test_a_table_is_checked_by_its_rules(club, rules, neighbour):
    earlier = await club.cat.run("table", **rules)
    await club.friends_game(heaps="9 11", hints=False, **rules)
    for player in (club.ann.in_dm(), club.cat):
        assert is_held(await player.run("table", size=4, **rules))
        assert not is_held(await player.run("table", **neighbour))
    assert not await may_share(club.cat, earlier)


async def test_plain_nims_table_is_never_held_and_another_marks_your_own_game(club):
    await without_hints(club)
    assert not is_held(await club.ann.run("table"))
    await club.cat.run("play", heaps="21", takes="1-3")
    assert "marked as assisted" in (await club.cat.run("table", takes="1-3")).text


async def test_help_in_a_game_is_checked_only_at_a_typed_start(club):
    typed = await club.cat.run("play", heaps=START)
    await club.cat.press(typed, "Take 5 from B")
    dan = club.join("dan")
    await dan.press(await dan.run("play", heaps="6 7 14"), "Take 3 from C")  # which reaches NOW
    await without_hints(club)
    for command in ("hint", "explain"):
        assert is_held(await club.cat.run(command)) and not is_held(await dan.run(command))
    assert "(assisted)" not in typed.text


async def test_only_your_own_game_keeps_you_from_a_finished_one_of_your_own(club):
    for player in (club.cat, club.ann):
        await player.press(await player.run("play", heaps=START), "Take 5 from B")
        await player.run("resign")
    verdict = await club.ann.run("explain", move=2)
    await without_hints(club)
    review = await club.cat.run("review")
    assert "Review of game 1" in review.text and not await may_share(club.cat, review)
    assert is_held(await club.join("dan").run("review", game=1))
    assert is_held(await club.ann.run("review", game=2))
    assert is_held(await club.ann.press(verdict, "Previous"))  # which replaces, and does not send


async def test_share_asks_about_the_move_explained_or_the_start_of_a_review(club):
    await club.played("6 9 14", ["2 from B", "3 from C"])
    await club.ann.run("resign")
    first, second = [await club.ann.run("explain", move=number) for number in (1, 2)]
    review = await club.ann.run("review")
    await club.cat.run("puzzle", heaps=NOW, sealed=True)
    assert not await may_share(club.ann, second)
    assert await may_share(club.ann, first) and await may_share(club.ann, review)


async def test_what_the_bot_chose_is_not_checked_until_it_is_shared(club):
    board, puzzle = await club.ann.run("play"), await club.ann.run("puzzle", ending="normal")
    for seen in (board, puzzle):
        heaps = " ".join(map(str, seen.heaps))
        await club.cat.run("puzzle", heaps=heaps, sealed=True, ask="winner")
    assert not is_held(await club.ann.run("hint"))
    assert "Winning move" in (await club.ann.press(puzzle, answers(puzzle)[0])).text
    await club.ann.press(board, answers(board)[1])
    assert not await may_share(club.ann, await club.ann.run("explain"))
    await club.ann.run("resign")
    retry = await club.ann.press(await club.ann.run("review"), "Retry move 1")
    assert not is_held(await club.ann.press(retry, "Hint"))


async def test_a_rematch_of_typed_heaps_is_typed(club):
    await club.ben.run("play", heaps=NOW)
    board = await club.ben.run("resign")
    await club.ann.run("puzzle", heaps=NOW, sealed=True)
    assert is_held(await club.ben.press(board, "Rematch"))


async def test_thirty_bystanders_are_never_refused_beside_small_stakes(club):
    await club.cat.run("puzzle", heaps="1 2", sealed=True)
    await club.friends_game(heaps="2 3", hints=False)
    dan, eve = club.join("dan"), club.join("eve")
    await eve.press(await dan.run("challenge", heaps="1 1 2", hints=False), "Accept")
    for number in range(30):
        player = club.join(f"bystander{number}")
        board = await player.run("play")
        while "Rematch" not in board.controls:
            assert not is_held(await player.press(board, "Hint"))
            await player.press(board, next(iter(board.controls)))
        assert not is_held(await player.run("explain"))
        assert await may_share(player, await player.press(board, "Review"))


async def test_a_table_of_takes_that_play_alike_is_held_too(club):
    await club.friends_game(heaps="21", takes="squares", hints=False)
    assert is_held(await club.ann.run("table", takes="1 4 9 16 25"))


async def test_a_classmates_review_does_not_solve_your_own_start(club):
    card, students = await club.cat.run("class", hints=False), [club.join(n) for n in "abcd"]
    for student in students:
        await student.press(card, "Join")
    await club.cat.press(card, "Pair up")
    done, live = (set(club.sql("SELECT user_id FROM seats WHERE game_id = ?", n)) for n in (1, 2))
    finished, playing = ([s for s in students if (s.id,) in game] for game in (done, live))
    await finished[0].run("resign")
    (await playing[0].run("review", game=1)).refuses("your game 2")
    for player in (*finished, club.cat, club.ann):
        assert "Review of game 1" in (await player.run("review", game=1)).text


async def test_a_refusal_names_whatever_ends_last(club):
    await without_hints(club)
    await club.restart(down_for=601)
    await club.cat.run("puzzle", heaps=START, sealed=True)
    await club.ann.run("take", count=1, heap="A")
    (await club.join("dan").run("analyze", heaps=START)).refuses("sealed puzzle")


@pytest.mark.parametrize(
    "rules",
    [taking((2, 3)), taking(TakeRule.HALF), *(Rules(variant=name) for name in NAMES)],
)
def test_the_gates_shortcut_misses_nothing(rules):
    rng = Random(1)
    games = [Game(random_start(rules, rng)) for _ in range(30)]
    for number in range(len(games)):
        while not (position := games[number].position).is_over:
            games[number] = games[number].play(rng.choice(position.moves()))
    for game, other in pairwise(games):
        history = [*game.positions()]
        following = [each.play(move) for each in history for move in each.moves()]
        held = {likeness(each) for each in history + following if not each.is_over}
        for asked in [*rng.choices(following, k=20), *other.positions()]:
            assert (asked in Giveaways(history)) == (likeness(asked) in held)
