"""In a language that accents every letter, any plain word is one that was not translated."""

import re
from gettext import NullTranslations

import pytest

from bot.app.apologies import apology
from bot.engine.game import Game
from bot.locales.template import template
from bot.policy.refusals import Cause, Refusal
from bot.storage.errors import StorageError
from bot.storage.models import Caller, Classroom, Invitation, InvitationState, Terms
from bot.ui.language import speaking
from tests.examples import at, match_of
from tests.languages.tour import Tour
from tests.messages import read

# Names, links, what is typed, and the one term that every language borrows.
NO_WORDS = re.compile(r"```.*?```|`[^`]*`|https://\S+|<t:\d+:R>|XOR|\b(?:ann|ben|cat)\b", re.DOTALL)

ABOUT_A_CLASS = (
    Cause.CLASS_ALREADY_OPEN,
    Cause.NOT_THE_TEACHER,
    Cause.NOT_YOURS_TO_END,
    Cause.ROUND_BEGUN,
)


class Pseudo(NullTranslations):
    def __init__(self):
        super().__init__()
        self.known = {entry.msgid for entry in template()}

    def gettext(self, message):
        if message not in self.known:  # no catalog would have it
            return message
        return self.accented(message)

    def ngettext(self, singular, plural, count):
        return self.accented(plural) if singular in self.known else plural

    def accented(self, text):
        return re.sub(r"\{\w+\}|[a-z]", lambda found: found[0] if len(found[0]) > 1 else "é", text)


@pytest.fixture
def pseudo(monkeypatch):
    catalog = Pseudo()
    monkeypatch.setattr(
        "bot.ui.language.catalog", lambda code: catalog if code == "xx" else NullTranslations()
    )


def english_in(texts):
    return {
        word: text[:80]
        for text in texts
        for word in re.findall("[a-z]{2,}", NO_WORDS.sub("", text))
    }


async def test_a_tour_of_every_screen_shows_no_untranslated_word(club, pseudo):
    club.env.bot.language = "xx"
    assert english_in(await Tour(club).everything()) == {}


async def test_nor_does_any_refusal(pseudo):
    match = match_of(Game(at(3, 4)))
    invitations = [
        Invitation(1, Caller(1, 2, 3), 4, Terms(), None, 0, 0, state=s) for s in InvitationState
    ]
    room = Classroom(1, 2, 3, 4, Terms(), 0)
    errors = [
        StorageError(),
        ValueError(),
        *(Refusal(Cause.INVITATION_CLOSED, None, i) for i in invitations),
    ]
    texts = []
    with speaking("xx"):
        for why in Cause:
            about = (
                Refusal(why, invitation=invitations[0])
                if "INVIT" in why.name
                else Refusal(why, match)
            )
            errors += [Refusal(why, classroom=room) if why in ABOUT_A_CLASS else about]
        texts = [read(apology(error)) for error in errors]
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
