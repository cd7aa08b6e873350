import re

import pytest

from bot.engine.levels import Level
from bot.engine.rules import Rules
from bot.storage.models import Caller, Terms
from tests.club import Seen
from tests.messages import MENU, check_form, walk


def options(board):
    """Each move's label, with its mark and description."""
    listed = (each for c in walk(board.message.components) for each in c.get("options", ()))
    return {each["label"]: (each["emoji"]["name"], each["description"]) for each in listed}


async def what_if(player, heaps, **rules):
    return await player.press(await player.run("analyze", heaps=heaps, **rules), "What if?")


async def type_move(player, board, text):
    form = await player.open_form(board, "Any other move…")
    check_form(form.modal)
    return Seen((await player.actor.submit_modal(form, {"move": text})).response)


async def test_a_doubter_of_1_2_3_ends_up_in_another_trap(club):
    board = await what_if(club.ann, "1 2 3")
    assert board.private and "First player to move" in board.text and not board.pictures
    assert "`1 2 3` is a trap: every move loses, so **the second player wins**" in board.text
    assert options(board) == {
        "Take 1 from A": ("❌", "Beaten by 1 from C, leaving 0 2 2"),
        "Take 1 from B": ("❌", "Beaten by 3 from C, leaving 1 1 0"),
        "Take 2 from B": ("❌", "Beaten by 2 from C, leaving 1 0 1"),
        "Take 1 from C": ("❌", "Beaten by 1 from A, leaving 0 2 2"),
        "Take 2 from C": ("❌", "Beaten by 2 from B, leaving 1 0 1"),
        "Take 3 from C": ("❌", "Beaten by 1 from B, leaving 1 1 0"),
    }
    await club.ann.press(board, "Take 1 from A")
    assert "Second player to move" in board.text and board.blue == ["Best move"]
    assert options(board)["Take 1 from C"] == ("✅", "Leaves the trap 0 2 2")
    await club.ann.press(board, "Best move")
    assert "`0 2 2` is a trap" in board.text and "`1 from A, 1 from C`" in board.text
    assert club.sql("SELECT * FROM games") == club.sql("SELECT * FROM kept_games") == []


async def test_each_press_edits_the_board_in_one_request(club):
    board = await what_if(club.ann, "2 3")
    start = board.text
    for label, shown in [
        ("Take 1 from A", "**1 from A** threw the win away"),
        ("Working", "XOR"),
        ("Back", "**1 from A** threw the win away"),
        ("Best move", "**2 from B** kept the win"),
        ("Take 1 from B", "**1 from B** was no way out"),
        ("Best move", "The second player won"),
        ("Back", "Second player to move"),
        ("Take 1 from A", "The second player won"),
        ("Start over", start),
    ]:
        mark = club.mark()
        await club.ann.press(board, label)
        (request,) = club.requests(mark)
        assert request.json["type"] == 7 and shown in board.text


async def test_a_line_goes_deeper_than_a_button_can_carry_and_through_a_restart(club):
    board = await what_if(club.ann, "10000 9000", takes="1-3")
    for _ in range(8):
        await club.ann.press(board, "Take 1 from A")
    assert club.sql("SELECT * FROM kept_games")
    await club.restart()
    await club.ann.press(board, "Take 2 from B")
    assert "`9992 8998`" in board.text
    await club.ann.press(board, "Back")
    assert "`9992 9000` is a trap" in board.text


@pytest.mark.parametrize(
    ("rules", "move"),
    [
        ({}, "7 from T"),
        ({"takes": "primes", "ending": "misere"}, "7 from T"),
        ({"variant": "kayles"}, "T5000-5001"),
        ({"variant": "coins"}, "A to 17"),
    ],
)
async def test_the_biggest_analysis_lists_some_moves_and_takes_any(club, rules, move):
    heaps = " ".join(map(str, [*range(9400, 9970, 30), 9999]))
    board = await what_if(club.ann, heaps, **rules)
    assert {mark for mark, _ in options(board).values()} == {"✅", "❌"}
    assert "too big to play" in board.text and "Play from here" not in board.controls
    before = board.text
    (await type_move(club.ann, board, "pass")).refuses("`pass`")
    assert board.text == before
    await type_move(club.ann, board, move)
    await club.ann.press(board, "Best move")
    assert f"`{move}, " in board.text
    await club.ann.press(board, "Working")
    assert "XOR" in board.text


async def test_a_verdict_opens_before_its_move_even_after_an_undo(club):
    game = await club.ann.run("play", heaps="3 4 6", first="opponent", level="perfect")
    before = " ".join(map(str, game.heaps))
    await club.ann.press(game, "Take 1 from C")
    verdict = await club.ann.press(game, "Why?")
    shared = await club.ann.press(verdict, "Share")
    await club.ann.press(game, "Undo")
    for card in (verdict, shared):
        board = await club.ann.press(card, "What if?")
        assert "Second player to move" in board.text and f"`{before}` is a trap" in board.text
        assert "marked as assisted" in board.text


async def test_a_shared_verdict_keeps_its_position_when_the_game_is_replayed_otherwise(club):
    game = await club.ann.run("play", heaps="9 9", level="perfect")
    for move in ("Take 1 from A", "Take 1 from B"):
        await club.ann.press(game, move)
    shared = await club.ann.press(await club.ann.press(game, "Why?"), "Share")
    for label in ("Undo", "Undo", "Take 4 from A", "Take 1 from B"):
        await club.ann.press(game, label)
    assert "`8 8` is a trap" in (await club.ben.press(shared, "What if?")).text
    (await club.ben.press(shared, "Working")).refuses("moved on")


async def test_a_public_card_opens_a_private_board_and_is_never_edited(club):
    game = await club.played("13 13 13", [], variant="kayles")
    for player, pin in zip([club.ann, club.ben] * 2, ["A3", "B7", "C2", "A9"], strict=True):
        await player.press(game, f"Knock down {pin}")
    puzzle = await club.ann.run("puzzle", heaps="2 5 6", sealed=True)
    assert "What if?" not in puzzle.controls
    await club.ann.press(puzzle, "Reveal")
    cards = {
        "2 10 6 6 1 11": await club.ben.press(await club.ben.run("explain"), "Share"),
        "3 4 7": await club.ann.press(await club.ann.run("analyze", heaps="3 4 7"), "Share"),
        "2 5 6": puzzle,
    }
    club.sql("DELETE FROM kept_games")
    await club.restart()
    for heaps, card in cards.items():
        text, board = card.text, await club.cat.press(card, "What if?")
        assert board.private and f"`{heaps}`" in board.text
        await club.cat.press(board, "Best move")
        assert card.text == text and not card.private


async def test_a_board_opened_from_your_game_says_which_side_you_were(club):
    game = await club.played("1 2", ["2 from B", "1 from A"])
    for player, side in (club.ann, "first"), (club.ben, "second"), (club.cat, None):
        for card in await player.press(game, "Review"), await player.press(game, "Why?"):
            board = await player.press(card, "What if?")
            assert re.findall(r"you were the (\w+) player", board.text) == [side] * bool(side)


async def test_an_illegal_typed_move_is_numbered_only_after_another(club):
    board = await what_if(club.ann, "9000 7000")
    alone = await type_move(club.ann, board, "9999 from A")
    alone.refuses("only 9000 stones")
    assert "Move 1" not in alone.text
    (await type_move(club.ann, board, "1 from B, 9999 from A")).refuses("Move 2")


async def test_a_lessons_verdict_can_be_doubted(club):
    lesson = await club.ann.run("learn")
    for move in ("Take 1 from A", "Take 5 from A"):
        await club.ann.press(lesson, move)
        verdict, board = lesson.text, await club.ann.press(lesson, "What if?")
        assert options(board)["Take 1 from A"][0] == "❌" and lesson.text == verdict


async def test_another_try_at_a_lost_game_can_be_doubted(club):
    game = await club.played("2 3", ["1 from A", "1 from B", "1 from B", "1 from B", "1 from A"])
    lesson = await club.ben.press(await club.ben.press(game, "Review"), "Learn the trick")
    for move in ("Take 1 from B", "Take 2 from B"):
        await club.ben.press(lesson, move)
        board = await club.ben.press(lesson, "What if?")
        assert "From `1 3`, **the second player wins**" in board.text


async def test_an_answered_puzzle_can_be_doubted(club):
    for ask, answer in [("move", "Take 1 from A"), ("winner", "First player")]:
        card = await club.ann.run("puzzle", heaps="2 5 6", ask=ask)
        board = await club.ben.press(await club.ben.press(card, answer), "What if?")
        assert "From `2 5 6`, **the first player wins**" in board.text


async def test_play_from_here_is_an_assisted_game_from_just_that_position(club):
    board = await what_if(club.ann, "5 7", variant="kayles")
    await club.ann.press(board, "Knock down A2")
    game = await club.ann.press(board, "Play from here")
    assert not game.private and "(assisted) vs the perfect bot" in game.text
    assert game.heaps == (1, 3, 7) and "Knock down A2" not in game.controls


async def test_play_from_here_keeps_the_takes_that_mixed_drew(club):
    ann = Caller(club.ann.id, club.channel.id, club.guild.id)
    await club.env.bot.services.matches.play_bot(ann, Terms(Rules(mixed=True)), Level.EASY)
    game = await club.ann.run("board")
    moves = [label for label in game.controls if label.startswith("Take ")]
    await club.ann.press(game, moves[0])
    board = await club.ann.press(await club.ann.run("explain"), "What if?")
    await club.ann.run("resign")
    again = await club.ann.press(board, "Play from here")
    assert [label for label in again.controls if label.startswith("Take ")] == moves


async def test_the_gate_holds_every_press_as_it_holds_analyze(club):
    board = await what_if(club.ben, "2 5 7")
    await club.ann.run("puzzle", heaps="2 5 6", sealed=True)
    (await club.ben.press(board, "Take 1 from C")).refuses("sealed puzzle")
    await club.friends_game(hints=False)
    for label in ("Best move", "Working", "Take 1 from A"):
        (await club.ben.press(board, label)).refuses("without hints")
    assert "`2 5 7` is a trap" in board.text


async def test_a_closed_menu_counts_its_marks(club):
    board = await what_if(club.ann, "30 4")
    titles = [c["placeholder"] for c in walk(board.message.components) if c["type"] == MENU]
    assert [re.sub(r"\s", " ", title) for title in titles] == [
        "1 from A … 25 from A · 25 ❌",
        "26 from A … 30 from A · 1 ✅ 4 ❌",
        "Take from B (4) · 4 ❌",
    ]
