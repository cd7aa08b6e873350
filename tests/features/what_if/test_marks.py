"""Every mark and reply on a board, against a search that knows only the rules."""

import re
from random import Random

import pytest

from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.reading.notation import parse_start
from bot.engine.rules import ANALYZE, Ending, Rules
from bot.features.analysis.ui import analysis, typed_game
from bot.features.what_if.line import Line
from bot.features.what_if.ui.board import board, working_of
from bot.games.kayles.rules import Knock
from bot.language import speaking
from bot.ui.vocabulary import learn_typed_words
from tests.advice.games import game_of
from tests.examples import at, parse_game, taking
from tests.messages import check_limits, read, text_of, walk

TAKES = [[()], [(1, 2, 3)], [(2, 3)], [(1, 3, 4)], ["squares"], ["half"], [(1, 2), "primes", ()]]
STARTS = [
    *(Position((3, 4, 6), taking(*each, ending=ending)) for each in TAKES for ending in Ending),
    Position((6, 9, 12), taking("divisors")),
    Position((3, 6), Rules(variant="kayles")),
    Position((2, 5, 7, 10), Rules(variant="coins")),
    Position((3, 6, 9), Rules(variant="coins")),
    Position((9, 13), Rules(variant="wythoff")),
]


def reachable(start):
    found, waiting = {start.heaps: start}, [start]
    while waiting:
        position = waiting.pop()
        for after in map(position.play, position.moves()):
            if found.setdefault(after.heaps, after) is after and not after.is_over:
                waiting.append(after)
    return [position for position in found.values() if not position.is_over]


def steps_by_name(position):
    search = game_of(position.rules)
    return {search.say(position, step): step for step in search.steps(position.heaps)}


def check_board(position):
    """Check all that a board claims, and return the names of the moves that it lists."""
    search, steps = game_of(position.rules), steps_by_name(position)
    components = board(Line(Game(position), 0)).view().to_components()
    check_limits(components)
    winner = "first" if search.wins(position.heaps) else "second"
    assert f"**the {winner} player wins**" in text_of(components)
    for named in re.findall(
        r"\*\*([^*]+)\*\* (?:leaves a trap|ends the game)", text_of(components)
    ):
        assert not search.wins(steps[named].after)
    listed = []
    for option in (each for c in walk(components) for each in c.get("options", ())):
        name = re.sub("Take |Slide |Knock down ", "", option["label"])
        listed.append(name)
        step, told = steps[name], option["description"]
        wins = not search.wins(step.after)
        assert option["emoji"]["name"] == ("✅" if wins else "❌")
        after = position.play(position.variant.move_of(*map(int, option["value"].split(":"))))
        assert sizes(after.heaps) == sizes(step.after)
        if not search.steps(step.after):
            assert told == f"Ends the game, and {'wins' if wins else 'loses'}"
        elif wins:
            assert told == f"Leaves the trap {' '.join(map(str, after.heaps))}"
        else:
            said, left = re.fullmatch(
                "Beaten by (.+), (?:leaving (.+)|which ends the game)", told
            ).groups()
            reply = steps_by_name(after)[said]
            assert not search.wins(reply.after)
            assert bool(left) == bool(search.steps(reply.after))
            assert not left or sizes(map(int, left.split())) == sizes(reply.after)
    return listed


def sizes(heaps):
    return sorted(filter(None, heaps))


@pytest.mark.parametrize("start", STARTS, ids=range(len(STARTS)))
async def test_every_move_is_listed_with_the_mark_and_reply_that_search_gives(start):
    positions = reachable(start)
    for position in Random(1).sample(positions, min(len(positions), 30)):
        assert sorted(check_board(position)) == sorted(steps_by_name(position))


async def test_moves_that_fill_several_menus_are_all_listed():
    for position in at(1, 2, 28), Position((26, 7), Rules(variant="wythoff")):
        assert sorted(check_board(position)) == sorted(steps_by_name(position))


async def test_a_board_says_why_in_a_sentence_and_working_has_the_whole_reason():
    won = Line(Game(at(1, 2, 5)), 0)
    assert "**2 from C** leaves a trap, where every move loses." in read(board(won))
    assert "groups" not in read(board(won))
    assert "Groups of 4 and 2 are left over" in read(working_of(won))
    assert "\n-# Split each heap into groups" in read(board(won.after_best_move()))
    crowded = Line(Game(at(25, 24, 23, 22)), 0)
    assert "is a trap" in read(board(crowded)) and "groups" not in read(board(crowded))
    assert "Every group has an equal partner" in read(working_of(crowded))


async def test_a_sample_is_marked_as_truly():
    for position in at(201), at(*[1] * 8, 19, misere=True):
        assert 20 < len(check_board(position)) <= 25


@pytest.mark.parametrize("language", ["en", "de", "ru"])
async def test_the_line_pastes_from_the_middle_of_any_game_and_at_any_depth(language):
    learn_typed_words()
    rng = Random(1)
    kayles = Position((13, 9, 12), Rules(variant="kayles"))
    for whole in kayles, at(100, 90, takes=(1, 2)), *STARTS[-3:]:
        line = Line(Game(whole.play(whole.moves()[2])), 0)
        while not line.game.position.is_over:
            for _ in range(1 + len(line.game.moves) // 2):
                moves = line.game.position.moves()
                line = line.extended(rng.choice(moves)) if moves else line
            with speaking(language):
                history = re.split("[✅❌]", read(board(line)))[-1]
            heaps, *_, moves = re.findall("`(.*?)`", history)
            pasted = parse_game(parse_start(heaps, whole.rules, ANALYZE), moves)
            assert pasted.position.heaps == line.game.position.heaps


def split_in_step():
    """Two long rows of Kayles, cut alike into hundreds of runs, as a long line can be."""
    start = Position((10_000, 10_000), Rules(variant="kayles"))
    pins = range(1000, 9900, 50)
    return Game(start, tuple(Knock(row, 1, pin) for pin in pins for row in (0, 1)))


def wordiest_sum():
    each = [(*range(1, 26, 2), 2 * n) for n in range(1, 13)] + [
        range(n, 26, 2) for n in range(1, 9)
    ]
    game = Game(
        Position(tuple(range(9981, 10_001)), taking(*map(sorted, each), ending=Ending.MISERE))
    )
    for _ in range(60):
        game = game.play(next(game.start.variant.moves(game.position)))
    return game


@pytest.mark.parametrize("make", [split_in_step, wordiest_sum])
async def test_the_wordiest_positions_fit_in_a_message(make):
    game = make()
    last = Game(game.rewound(len(game.moves) - 1).position, game.moves[-1:])
    with speaking("de"):
        screens = [
            board(Line(game, 0)),
            working_of(Line(game, 0)),
            typed_game.typed_game(game),
            typed_game.moves_page(game, 0),
            typed_game.moves_page(game, 999),
            typed_game.move_explained(game, len(game.moves)),
            analysis.working_of(last),
        ]
        assert all(read(screen.drawn()) for screen in screens)
