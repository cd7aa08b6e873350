"""The examples in the engine's docstrings give the results that they show."""

import doctest
from importlib import import_module

import pytest

MODULES = ["analysis", "game", "grundy", "position", "rules", "takes"]


@pytest.mark.parametrize("name", [*MODULES, "reading", "reading.lists", "reading.tokens"])
def test_the_examples_run(name):
    failed, attempted = doctest.testmod(import_module(f"bot.engine.{name}"))
    assert attempted and not failed
