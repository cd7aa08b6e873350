"""After a restore or a lost database, row numbers come round again, and old messages remain."""

import shutil

import pytest


async def start_afresh(club, empty_database):
    """An empty database is the oldest backup that there can be."""
    await club.close()
    shutil.copy(empty_database, club.path)
    await club.restart()


def everything(club):
    tables = ("games", "seats", "invitations", "members", "attempts", "copies", "duels")
    return [club.sql(f"SELECT * FROM {table}") for table in tables]


async def a_duel(player, club):
    card = await player.run("challenge", duel=True)
    await club.cat.press(card, "Accept")
    return card


SCENES = {
    "board": lambda player, club: player.run("play", heaps="3 4 5"),
    "invitation": lambda player, club: player.run("challenge"),
    "class": lambda player, club: player.run("class"),
    "daily": lambda player, club: player.run("daily"),
    "sealed": lambda player, club: player.run("puzzle", heaps="3 5 7", sealed=True),
    "duel": a_duel,
}


@pytest.mark.parametrize("scene", SCENES)
async def test_an_old_message_neither_shows_nor_changes_a_newer_row(club, empty_database, scene):
    old = await SCENES[scene](club.ann, club)
    await start_afresh(club, empty_database)
    new = await SCENES[scene](club.ben, club)  # It has the same number, in the same channel.
    before = everything(club), old.text, new.text
    by_control = {custom_id: label for label, (custom_id, _) in old.controls.items()}
    for player in (club.ann, club.ben):
        for label in by_control.values():
            answer = await player.press(old, label)
            answer.refuses("out of date")
            assert "Play the bot" in answer.controls
    assert (everything(club), old.text, new.text) == before
