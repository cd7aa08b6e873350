"""Checks across the whole `/nim` group."""

import inspect

from bot.ui.controls import Action


def described(entry):
    yield entry
    for option in entry.get("options", ()):
        yield from described(option)


async def test_the_group_is_described_and_fits_discords_limits(club):
    tree = club.env.bot.tree
    (group,) = (command.to_dict(tree) for command in tree.get_commands())
    entries = list(described(group))
    assert all(10 < len(entry["description"]) <= 100 for entry in entries)
    choices = [choice for entry in entries for choice in entry.get("choices", ())]
    size = sum(len(entry["name"] + entry["description"]) for entry in entries)
    assert size + sum(len(f"{c['name']}{c['value']}") for c in choices) <= 8000
    assert (group["integration_types"], group["contexts"]) == ([0], [0, 1])


async def test_no_view_is_kept_in_memory(club):
    board = await club.ann.run("play")
    await club.ann.press(board, "Hint")
    assert not club.env.bot.persistent_views


async def test_an_unexpected_error_is_logged_and_answered(club, logged_errors):
    board = await club.ann.run("play")
    club.sql("UPDATE games SET heaps = 'not a list'")
    (await club.ann.run("hint")).refuses("something went wrong")
    (await club.ann.press(board, "Hint")).refuses("something went wrong")
    assert ["JSONDecodeError" in error for error in logged_errors] == [True, True]
    logged_errors.clear()


# Controls on posted messages, by how many numbers their custom_id carries. Only ever add to this.
POSTED = {
    0: ["keep_playing", "puzzle", "learn", "lessons", "pick_lesson", "forget", "keep_records"],
    1: [
        "resign",
        "show",
        "rematch",
        "accept",
        "decline",
        "pick_move",
        "review",
        "share_review",
        "next_puzzle",
    ],
    2: [
        "undo",
        "why",
        "ask_resign",
        "play",
        "explain",
        "share_explanation",
        "review_page",
        "retry",
        "share_position",
        "share_typed_game",
        "answer",
        "exercise",
        "lesson_solution",
    ],
    3: ["move", "hint", "lesson_move", "lesson_side"],
}


async def test_every_control_ever_posted_still_has_a_handler_that_takes_its_arguments(club):
    for count, actions in POSTED.items():
        for action in actions:
            inspect.signature(club.env.bot.controls[action]).bind("interaction", *range(count))
    assert {action for actions in POSTED.values() for action in actions} >= set(Action)
