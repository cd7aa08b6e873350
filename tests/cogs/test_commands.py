"""Checks across the whole `/nim` group."""


def described(entry):
    yield entry
    for option in entry.get("options", ()):
        yield from described(option)


async def test_the_group_is_described_and_fits_discords_limits(club):
    tree = club.env.bot.tree
    group = tree.get_command("nim").to_dict(tree)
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
