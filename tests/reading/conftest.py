import pytest

from bot.ui.vocabulary import learn_typed_words


@pytest.fixture(autouse=True, scope="session")
def vocabulary():
    learn_typed_words()
