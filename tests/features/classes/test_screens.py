"""The card and Progress at their largest."""

from dataclasses import replace
from itertools import cycle

import pytest

from bot.engine.rules import Ending
from bot.engine.skills import Form, Skill
from bot.features.classes.classes import Progress
from bot.features.classes.needs import Need
from bot.features.classes.ui.card import class_card
from bot.features.classes.ui.notices import ask_to_remove
from bot.features.classes.ui.progress import games_card, progress_card
from bot.features.lessons.ui.screens import PLACES
from bot.language import _, languages, speaking
from bot.storage.models import CLASS_SIZE, ClassGame, Classroom, Tally, Terms
from bot.storage.progress import Member
from bot.ui.controls import written
from tests.examples import taking
from tests.messages import controls_of, read, walk

ID = 9 * 10**18
MEMBERS = tuple(range(ID, ID + CLASS_SIZE))
TERMS = Terms(
    taking((*range(1, 24, 2), 24), ending=Ending.MISERE), (100,) * 8, clock=900, hints=False
)
ROOM = Classroom(10**9, ID, ID, ID, TERMS, 0, members=MEMBERS, round=99, round_heaps=TERMS.heaps)


def games(count, number=99, is_live=False, winner=None):
    seats = list(zip(MEMBERS[::2], MEMBERS[1::2], strict=True))[:count]
    return tuple(
        ClassGame(10**9 + 100 * number + n, number, ID, players, False, is_live, winner)
        for n, players in enumerate(seats)
    )


@pytest.mark.parametrize("state", [{"is_live": True}, {"winner": 1}, {}])
def test_the_card_names_all_sixty(state):
    for count in range(31):
        text = read(class_card(replace(ROOM, games=games(count, **state))))
        assert all(f"<@{member}>" in text for member in MEMBERS)


def test_a_class_of_thirty_has_links_to_its_boards():
    room = replace(ROOM, members=MEMBERS[:32], games=games(16, is_live=True))
    assert read(class_card(room)).count("https://") == 16


@pytest.mark.parametrize("language", ["en", *sorted(languages())])
def test_pages_reach_every_member_and_every_game(language):
    members = [Member(m, PLACES[:-1], None, Tally(999, 999), *[999] * 3) for m in MEMBERS]
    needs = {
        member: Need(9999, 999, skill, Form((False,) * 999))
        for member, skill in zip(MEMBERS, cycle(Skill))
    }
    played = [game for number in (97, 98, 99) for game in games(30, number)]
    progress, names = Progress(ROOM, members, played, needs), dict.fromkeys(MEMBERS, "W" * 32)
    offered = []
    with speaking(language):
        text = "".join(read(progress_card(progress, page, names)) for page in range(6))
        read(ask_to_remove(ROOM, {}))
        for page in range(4):
            read(screen := games_card(progress.room, progress.games, page, names))
            controls = controls_of(screen.view().to_components())
            assert (_("Next") in controls) == (page < 3)
            offered += [
                o["value"]
                for c in walk(screen.view().to_components())
                for o in c.get("options", ())
            ]
    assert all(text.count(f"<@{member}>") == 1 for member in MEMBERS)
    assert sorted(offered) == [written(game) for game in played]
