"""Nothing breaks when people press things in orders that nobody thought of.

For a long run, ask for more walks: `WALKS=50 pytest tests/test_wandering.py`.
"""

import os

import pytest

from tests.wanderer import Wanderer

STEPS = 400
KINDS = {"command", "suggestion", "press", "form", "wait", "restart"}


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 1))))
async def test_every_press_is_answered_within_discords_limits(club, logged_errors, seed):
    """The walk goes on past its usual length if it has yet to take some kind of step."""
    wanderer, taken = Wanderer(club, seed), set()
    async for step in wanderer.walk(5 * STEPS):
        assert not logged_errors, wanderer.story()
        taken.add(step.kind)
        if taken == KINDS and len(wanderer.steps) >= STEPS:
            break
    assert taken == KINDS
