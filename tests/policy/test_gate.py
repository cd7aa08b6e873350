"""No spoilers."""

import ast
import re
from pathlib import Path

import pytest

from bot.policy.days import DAY
from tests.cogs.test_puzzles import answers

ROOT = Path(__file__).parents[2]
SOLVER = {f"bot.engine.{name}" for name in ("solver", "analysis", "review", "exploring", "crux")}
# The services that may solve, and why each spoils nothing or is gated.
SOLVING_SERVICES = {
    "coach",  # gives facts, whose screens reveal them
    "generator",  # gives positions, and never who wins them
    "lessons",  # fixed positions
    "line",  # Its moves are shown only on a What if? board, which is gated.
    "mistakes",  # the same as coach
    "puzzles",  # calls the gate itself
}


def solves(tree):
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    named = {node.module for node in imports}
    named |= {f"{node.module}.{alias.name}" for node in imports for alias in node.names}
    return bool(named & SOLVER) or any(name.endswith((".reasons", ".working")) for name in named)


def test_no_route_to_the_solver_skips_the_gate():
    """Sending a screen gates its `spoiler`, so any screen made near the solver must say."""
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
    assert [where for where, keywords in screens if "spoiler" not in keywords] == []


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


async def test_nobody_can_stall_a_reveal(club):
    card = await club.cat.run("puzzle", heaps=NOW, sealed=True)
    await club.env.advance_time(1)
    await without_hints(club)
    assert "Revealed" in (await club.cat.press(card, "Reveal")).text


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


async def test_plain_nims_table_is_never_held_and_another_marks_your_own_game(club):
    await without_hints(club)
    assert not is_held(await club.ann.run("table"))
    await club.cat.run("play", heaps="21", takes="1-3")
    assert "marked as assisted" in (await club.cat.run("table", takes="1-3")).text


async def test_share_asks_about_the_move_explained_or_the_start_of_a_review(club):
    await club.played("6 9 14", ["2 from B", "3 from C"])
    await club.ann.run("resign")
    first, second = [await club.ann.run("explain", move=number) for number in (1, 2)]
    review = await club.ann.run("review")
    await club.cat.run("puzzle", heaps=NOW, sealed=True)
    assert not await may_share(club.ann, second)
    assert await may_share(club.ann, first) and await may_share(club.ann, review)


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


async def test_a_refusal_names_whatever_ends_last(club):
    await without_hints(club)
    await club.restart(down_for=601)
    await club.cat.run("puzzle", heaps=START, sealed=True)
    await club.ann.run("take", count=1, heap="A")
    (await club.join("dan").run("analyze", heaps=START)).refuses("sealed puzzle")
