"""No spoilers."""

import ast
from pathlib import Path

import pytest

from tests.cogs.test_puzzles import answers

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


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("analyze", {"heaps": "5 0 4 3"}),
        ("analyze", {"heaps": "1 4 5"}),  # one move on
        ("analyze", {"heaps": "9 4 5", "moves": "6 from A"}),
        ("analyze", {"heaps": "3 4 5", "takes": "1-5"}),
        ("puzzle", {"heaps": "3 4 5"}),
        ("puzzle", {"heaps": "1 4 5"}),  # even its refusal would tell
        ("review", {"game": 1}),
    ],
)
async def test_a_game_without_hints_cannot_be_solved_from_anywhere(club, command, options):
    await club.played("3 4 5", ["1 from A"])
    await club.ann.run("resign")
    await club.friends_game(heaps="3 4 5", hints=False)
    for player in (club.ann, club.ben.in_dm()):
        (await player.run(command, **options)).refuses("your game 2", "without hints")
    await club.ann.run("resign")
    assert "without hints" not in (await club.ann.run(command, **options)).text


async def test_buttons_from_before_the_game_are_gated_too(club):
    analysis, puzzle = [await club.ann.run(each, heaps="3 4 5") for each in ("analyze", "puzzle")]
    await club.friends_game(heaps="3 4 5", hints=False)
    twin = await club.ann.in_dm().run("play", heaps="3 4 5")
    (await club.ann.press(analysis, "Working")).refuses("without hints")
    (await club.ann.press(puzzle, "Take 2 from A")).refuses("without hints")
    (await club.ann.in_dm().press(twin, "Hint")).refuses("without hints")
    assert "No attempts yet" in puzzle.text


async def test_analysing_your_own_board_marks_you_assisted(club):
    board = await club.ann.run("play", level="perfect")
    assert "assisted" not in (await club.ann.run("analyze", heaps="20 30")).text + board.text
    answer = await club.ann.in_dm().run("analyze", heaps=" ".join(map(str, board.heaps)))
    assert "marked as assisted" in answer.text and "(assisted)" in board.text
    await club.ann.play_out(board)
    assert "Nobody is here yet" in (await club.ann.run("leaderboard")).text


async def test_a_neighbours_game_without_hints(club):
    await club.cat.run("play", heaps="3 4 5")
    await club.cat.run("resign")
    await club.friends_game(heaps="3 4 5", hints=False)
    (await club.cat.run("analyze", heaps="3 4 5")).refuses("game 2 here")
    (await club.join("dan").run("review", game=1)).refuses("game 2 here")
    assert "Review of game 1" in (await club.cat.run("review")).text
    assert "player to move wins" in (await club.cat.in_dm().run("analyze", heaps="3 4 5")).text


async def test_the_daily_puzzle_must_be_answered_first_and_scores_only_on_its_day(club):
    card = await club.ann.run("puzzle", daily=True)
    heaps = " ".join(map(str, card.heaps))
    options = {"heaps": heaps, "ending": "misere" if "loses" in card.text else "normal"}
    (await club.ann.run("analyze", **options)).refuses("Answer it first")
    await club.ann.press(card, answers(card)[1])
    analysis = await club.ann.run("analyze", **options)
    (await club.ann.press(analysis, "Share")).refuses("still open")
    await club.restart(down_for=24 * 3600)
    assert "no longer scores" in (await club.ben.press(card, answers(card)[0])).text
    assert "Nobody is here yet" in (await club.ben.run("leaderboard")).text
    assert not (await club.ann.press(analysis, "Share")).private


async def test_share_waits_for_a_set_puzzle_and_then_posts_once(club):
    await club.ann.run("puzzle", heaps="3 5 7")
    analysis = await club.ben.run("analyze", heaps="7 5 3")
    (await club.ben.press(analysis, "Share")).refuses("still open")
    await club.restart(down_for=24 * 3600)
    assert not (await club.ben.press(analysis, "Share")).private
    (await club.ben.press(analysis, "Share")).refuses("already shared")


async def test_share_checks_every_position_that_it_would_show(club):
    await club.played("3 4 5", ["1 from B"])
    await club.ann.run("resign")
    await club.cat.run("play", heaps="1 4 5")  # never played, but where the better move leads
    for command in ("explain", "review"):
        (await club.ann.press(await club.ann.run(command), "Share")).refuses("spoil game 2")


async def test_help_that_is_refused_does_not_mark_you_assisted(club):
    board = await club.cat.run("play", heaps="4 4 5", first="opponent", level="perfect")
    await club.friends_game(heaps=" ".join(map(str, board.heaps)), hints=False)
    for command in ("hint", "explain"):
        (await club.cat.run(command)).refuses("game 2 here")
    assert "assisted)" not in board.text


async def test_a_puzzles_verdict_cannot_lead_to_your_own_board(club):
    await club.friends_game(heaps="3 4 5", hints=False)
    ann = club.ann.in_dm()
    (await ann.press(await ann.run("puzzle", heaps="9 4 5"), "Take 6 from A")).refuses("your game")


async def test_a_screen_that_replaces_another_is_gated_too(club):
    await club.played("3 4 5", ["1 from A", "1 from B"])
    await club.ann.run("resign")
    verdict = await club.ann.run("explain", move=2)
    await club.friends_game(heaps="3 4 5", hints=False)
    (await club.ann.press(verdict, "Previous")).refuses("without hints")
