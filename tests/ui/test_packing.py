import pytest

from bot.engine.rules import NAMES, Rules
from bot.ui.packing import pack_rules, unpack_rules


@pytest.mark.parametrize("name", NAMES)
def test_every_game_has_room_in_a_button(name):
    """A ninth would be read back as misère Nim. Posted buttons fix the room, so pack it anew."""
    assert unpack_rules(pack_rules(Rules(variant=name))) == Rules(variant=name)
