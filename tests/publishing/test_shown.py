import asyncio

import pytest

from bot.publishing.rendering import render
from bot.publishing.shown import Shown

ONLY = render(None)


async def test_an_edit_that_nothing_overlaps_is_trusted():
    shown = Shown()
    await shown.edit(1, ONLY, asyncio.sleep(0))
    assert not shown.is_behind(1, ONLY)


@pytest.mark.parametrize("answered", [("older", "newer"), ("newer", "older")])
async def test_overlapping_edits_leave_a_message_unknown_whichever_is_answered_first(answered):
    shown, replies, edits = Shown(), {}, {}
    for name in ("older", "newer"):
        replies[name] = asyncio.Future()
        edits[name] = asyncio.create_task(shown.edit(1, ONLY, replies[name]))
        await asyncio.sleep(0)
    for name in answered:
        replies[name].set_result(None)
        await edits[name]
    assert shown.is_behind(1, ONLY)
