from random import Random

import pytest

from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.rules import NAMES, Rules
from bot.ui.packing import pack, pack_rules, unpack, unpack_rules


@pytest.mark.parametrize("name", NAMES)
def test_every_game_has_room_in_a_button(name):
    """A ninth would be read back as misère Nim. Posted buttons fix the room, so pack it anew."""
    assert unpack_rules(pack_rules(Rules(variant=name))) == Rules(variant=name)


@pytest.mark.parametrize("name", NAMES)
def test_a_game_from_the_middle_of_another_comes_back_whole(name):
    rng, whole = Random(1), Game(Position((9, 12), Rules(variant=name)))
    while whole.winner is None:
        whole = whole.play(rng.choice(whole.position.moves()))
    for played, start in enumerate(whole.positions()):
        for game in Game(start), Game(start, whole.moves[played:]):
            assert unpack(*pack(game)) == game
