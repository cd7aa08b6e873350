import asyncio

import pytest

from bot.publishing.shown import Shown


async def test_an_edit_that_nothing_overlaps_is_trusted():
    shown = Shown()
    await shown.edit(1, "only", asyncio.sleep(0))
    assert shown.get(1) == "only"


@pytest.mark.parametrize("answered", [("older", "newer"), ("newer", "older")])
async def test_overlapping_edits_leave_a_message_unknown_whichever_is_answered_first(answered):
    shown, replies, edits = Shown(), {}, {}
    for name in ("older", "newer"):
        replies[name] = asyncio.Future()
        edits[name] = asyncio.create_task(shown.edit(1, name, replies[name]))
        await asyncio.sleep(0)
    for name in answered:
        replies[name].set_result(None)
        await edits[name]
    assert shown.get(1) is None
