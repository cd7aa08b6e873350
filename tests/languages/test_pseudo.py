"""The screens in a made-up language, which stands for all the real ones at once.

It says each sentence as whichever language needs the most room, so a screen that fits Discord's
limits here fits in any. It widens every letter, so any plain word is one that was not translated.
"""

import re
from dataclasses import replace
from functools import cache
from gettext import NullTranslations
from itertools import chain
from string import ascii_lowercase

import polib
import pytest

from bot.app.apologies import apology
from bot.engine.game import Game
from bot.engine.position import Move
from bot.features.play.ui.results import WITHOUT_A_WINNER
from bot.language import LOCALES, catalog, languages, speaking
from bot.policy.refusals import Cause, HeldBack, Refusal
from bot.storage.errors import StorageError
from bot.storage.models import Caller, Classroom, Duel, Invitation, InvitationState, Terms
from bot.storage.stakes import Stake
from tests.examples import at, match_of
from tests.languages.tour import PARTS, Tour
from tests.messages import check_request, read

# Names, links, what is typed, and the one term that every language borrows.
NO_WORDS = re.compile(r"```.*?```|`[^`]*`|https://\S+|<t:\d+:R>|XOR|\b(?:ann|ben|cat)\b", re.DOTALL)

WIDE = {letter: chr(ord(letter) - ord("a") + ord("ａ")) for letter in ascii_lowercase}

ABOUT_A_STAKE = Cause.PUZZLE_OPEN, Cause.WOULD_SPOIL, Cause.OPENING_WOULD_SPOIL
ABOUT_A_CLASS = (
    Cause.CLASS_ALREADY_OPEN,
    Cause.NOT_THE_TEACHER,
    Cause.NOT_YOURS_TO_END,
    Cause.ROUND_BEGUN,
)


class Pseudo(NullTranslations):
    def gettext(self, message):
        return self._widest("gettext", message)

    def ngettext(self, *forms):
        return self._widest("ngettext", *forms)

    def _widest(self, look_up, *key):
        texts = [getattr(catalog(code), look_up)(*key) for code in sorted({"en", *languages()})]
        if key[0] not in known_sentences():
            return texts[0]
        longest = max(texts, key=len)
        return re.sub(r"\{.*?\}|[a-z]", lambda found: WIDE.get(found[0], found[0]), longest)


@cache
def known_sentences():
    """Any one catalog will do, as test_catalogs.py holds each of them to the source."""
    return {entry.msgid for entry in polib.pofile(str(LOCALES / "de.po"))}


@pytest.fixture
def pseudo(monkeypatch):
    monkeypatch.setattr(
        "bot.language.catalog", lambda code: Pseudo() if code == "xx" else NullTranslations()
    )


def english_in(texts):
    return {
        word: text[:80]
        for text in texts
        for word in re.findall("[a-z]{2,}", NO_WORDS.sub("", text))
    }


@pytest.mark.parametrize("part", PARTS)
async def test_each_screen_of_the_tour_fits_and_shows_no_untranslated_word(club, pseudo, part):
    club.env.bot.language = "xx"
    tour = Tour(club)
    await getattr(tour, part)()
    assert tour.seen and english_in(tour.seen + club.pings()) == {}
    for request in club.requests():
        check_request(request.json or {})


def refusals_for(cause):
    invitation = Invitation(1, Caller(1, 2, 3), 4, Terms(), None, 0, 0)
    if cause is Cause.PLAYING_WITHOUT_HINTS:
        return []  # the tour of `friends` meets it
    if cause in ABOUT_A_STAKE:
        stakes = [
            Stake(kind, 1, 0, 0, 0, True, at(3, 4)) for kind in ("sealed", "daily", "set", "game")
        ]
        return [HeldBack(cause, stake, (1, 2, 3)) for stake in stakes]
    if cause in ABOUT_A_CLASS:
        return [Refusal(cause, Classroom(1, 2, 3, 4, Terms(), 0))]
    if cause is Cause.INVITATION_CLOSED:
        return [Refusal(cause, replace(invitation, state=s)) for s in InvitationState]
    if cause in (Cause.BETWEEN_GAMES, Cause.NOT_YOURS_TO_START):
        return [Refusal(cause, Duel(1, 2, 3, None, (4, 5), 30, "xx", 0))]
    if "INVIT" in cause.name:
        return [Refusal(cause, invitation)]
    if cause.name.endswith(("ZONE", "DECLINED", "DUEL")):
        return [Refusal(cause, text="`EST`" if "DUEL" in cause.name else "EST")]
    match = match_of(Game(at(3, 4)).play(Move(0, 1)))
    if cause in (Cause.NO_GAME, Cause.GAME_OVER):
        return [Refusal(cause, replace(match, outcome=outcome)) for outcome in WITHOUT_A_WINNER]
    return [Refusal(cause, match)]


async def test_nor_does_any_refusal(pseudo):
    errors = [StorageError(), ValueError(), *chain(*map(refusals_for, Cause))]
    with speaking("xx"):
        texts = [read(apology(error, 1)) for error in errors]
    assert english_in(texts) == {}


async def test_a_class_keeps_its_teachers_language(club, pseudo):
    club.env.bot.language = "xx"
    card = await club.ann.run("class")
    club.env.bot.language = None
    join, _, pair_up, *_ = card.controls
    for student in (club.ben, club.cat):
        assert "You are in the class" in (await student.press(card, join)).text
    await club.ann.press(card, pair_up)
    assert english_in([card.text, (await club.ben.run("board")).text]) == {}
