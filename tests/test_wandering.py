"""Nothing breaks when people press things in orders that nobody thought of.

For a long run, ask for more walks: `WALKS=50 pytest tests/test_wandering.py`.
"""

import os

import pytest

from tests.wanderer import Wanderer

STEPS = 400


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 1))))
async def test_every_press_is_answered_within_discords_limits(club, logged_errors, seed):
    wanderer = Wanderer(club, seed)
    async for _step in wanderer.walk(STEPS):
        assert not logged_errors, wanderer.story()
    assert {"command", "suggestion", "press", "wait"} <= {step.kind for step in wanderer.steps}
