import pytest

from tests.club import Seen
from tests.messages import BUTTON, MENU, ROW, TEXT

CARD = 17


@pytest.fixture
def posted(club):
    """Makes a message of the bot's carry one released control, labelled Old."""

    def rewrite(seen, custom_id, value=None, text="From an earlier release"):
        control = {"type": BUTTON, "style": 2, "label": "Old"}
        if value is not None:
            control = {"type": MENU, "options": [{"label": "Old", "value": value}]}
        row = {"type": ROW, "components": [control | {"custom_id": custom_id}]}
        card = {"type": CARD, "components": [{"type": TEXT, "content": text}, row]}
        message = seen.message
        club.env.backend.get_message(message.channel_id, message.id).components = [card]
        return Seen(message)

    return rewrite


@pytest.fixture
def press(club, posted):
    """Uses a released control `on` a message or, by default, on a private one."""

    async def use(custom_id, value=None, *, on=None, by=club.ann, **text):
        return await by.press(posted(on or await by.run("help"), custom_id, value, **text), "Old")

    return use


@pytest.fixture
async def club(club, monkeypatch):
    """The next game is number 7, the next invitation 5, the next puzzle 9 and the next class 4.

    They get no stamps, like the rows of the releases that posted these controls.
    """
    monkeypatch.setattr("bot.storage.stamps.new", lambda: 0)
    for table, last in [("games", 6), ("invitations", 4), ("puzzles", 8), ("classes", 3)]:
        club.sql("DELETE FROM sqlite_sequence WHERE name = ?", table)
        club.sql("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last)
    return club


@pytest.fixture
async def live(club):
    """Game 7 at revision 3, standing at 3 3 4, with Ann to move."""
    return await club.played("3 4 5", ["1 from B", "1 from C"])


@pytest.fixture
async def finished(club, live):
    """Game 7, in which move 3, from 3 3 4, was Ann's mistake, and she then resigned."""
    await club.ann.press(live, "Take 2 from A")
    return await club.ann.run("resign")
