from dataclasses import replace

import pytest
from hypothesis import given

from bot.engine.game import Game
from bot.features.play.ui.board import board
from bot.storage.models import Outcome
from tests.examples import at, match_of, positions
from tests.messages import controls_of, heaps_in, read


@given(positions(heaps=8, stones=100))
async def test_every_legal_move_is_within_reach_and_the_position_shows_once(position):
    screen = board(match_of(Game(position), clock=86_400))
    assert heaps_in(read(screen)) == [position.heaps]
    labels = controls_of(screen.view().to_components())
    for move in position.moves():
        assert (
            f"Take {move}" in labels
            or f"Take from {str(move)[-1]} ({position.heaps[move.heap]})…" in labels
        )
    offered = {label for label, (_, value) in labels.items() if value}
    assert offered <= {f"Take {move}" for move in position.moves()}


@pytest.mark.parametrize(
    ("position", "move_controls"),
    [
        (at(12, 13), 1),
        (at(13, 13), 2),
        (at(*[25] * 8), 8),
        (at(*[100] * 8), 8),
        (at(*[100] * 8, takes=range(1, 26)), 8),
        (at(*[100] * 8, takes=(1, 2, 3)), 1),
    ],
)
async def test_one_menu_when_all_fit_and_otherwise_a_control_per_heap(position, move_controls):
    screen = board(match_of(Game(position)))
    controls = controls_of(screen.view().to_components())
    assert len({controls[label][0] for label in controls if "Take" in label}) == move_controls
    assert heaps_in(read(screen)) == [position.heaps]


async def test_a_big_heap_is_a_short_bar():
    text = read(board(match_of(Game(at(100, 50, 1, 0)))))
    assert "`A 100` ━━━━━━━━\n`B  50` ━━━━\n`C   1` ━\n`D   0` empty" in text


@pytest.mark.parametrize(
    ("outcome", "winner", "phrase"),
    [
        (Outcome.RESIGNED, 1, "The bot won: <@1> resigned."),
        (Outcome.OUT_OF_TIME, 1, "ran out of time"),
        (Outcome.IDLE, None, "7 days"),
        (Outcome.STOPPED, None, "moderator"),
        (Outcome.FORGOTTEN, None, "a player left"),
    ],
)
async def test_a_finished_board_says_how_it_ended(outcome, winner, phrase):
    screen = board(replace(match_of(Game(at(3, 4))), outcome=outcome, winner=winner))
    assert phrase in read(screen)
    assert not any("Take" in label for label in controls_of(screen.view().to_components()))


async def test_twenty_one_stones_can_be_counted_in_fives():
    assert "`A 21` ●●●●● ●●●●● ●●●●● ●●●●● ●\n" in read(board(match_of(Game(at(21)))))
