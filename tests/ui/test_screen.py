from bot.engine.skills import Skill
from bot.features.lessons.course import PLACES, lesson_of
from bot.features.lessons.ui.screens import resume
from bot.ui.controls import Action, button, custom_id, menu, row
from bot.ui.screen import BLUE, Screen, without_repeats
from tests.messages import check_limits, controls_of


def test_a_control_that_repeats_an_earlier_one_is_left_out():
    parts = [
        "Text",
        row(button("First", Action.LEARN), button("Again", Action.LEARN)),
        row(button("Alone", Action.LEARN)),
        menu("Pick", {"1": "One"}, Action.PICK_LESSON),
        menu("Pick", {"2": "Two"}, Action.PICK_LESSON),
        row(button("Beside", Action.LEARN), button("Other", Action.PUZZLE)),
    ]
    components = Screen([*without_repeats(parts)], BLUE).view().to_components()
    check_limits(components)
    assert list(controls_of(components)) == ["First", "One", "Other"]


def test_every_lesson_step_offers_a_weak_skills_lesson_under_its_advice():
    for done, place in enumerate(PLACES):
        for weak in (skill for skill in Skill if lesson_of(skill) != place[0]):
            (card,) = resume(PLACES[:done], place, weak).view().to_components()
            check_limits([card])
            *_, advice, last_row = card["components"]
            assert "Work on" in advice["content"]
            (offered,) = last_row["components"]
            assert offered["custom_id"] == custom_id(Action.OPEN_LESSON, lesson_of(weak))
