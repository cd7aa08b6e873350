"""The screens of the lessons: an exercise, the answer to a try, and the contents."""

from collections.abc import Collection, Sequence

from bot.nim.analysis import Assessment, Judgement, Reason, Verdict, assess
from bot.nim.opponent import Level
from bot.services.lessons import Place
from bot.ui import words
from bot.ui.board import heap_rows
from bot.ui.controls import Action, button, lead_button, menu, move_controls, play_button, row
from bot.ui.course import LESSONS, Exercise
from bot.ui.explanation import headline
from bot.ui.picture import picture
from bot.ui.reasons import why
from bot.ui.screen import BLUE, GREEN, RED, Item, Screen, lines
from bot.ui.working import working

PLACES = [(n, i) for n, lesson in enumerate(LESSONS) for i in range(len(lesson.exercises))]


def exercise_at(place: Place) -> Exercise:
    return LESSONS[place[0]].exercises[place[1]]


def finished_lessons(solved: Collection[Place]) -> set[int]:
    return set(range(len(LESSONS))) - {place[0] for place in PLACES if place not in solved}


def resume(solved: Sequence[Place]) -> Screen:
    """The first unsolved exercise after the latest solved one or, with none left, the contents."""
    start = PLACES.index(solved[-1]) if solved else 0
    unsolved = [place for place in PLACES[start:] + PLACES[:start] if place not in solved]
    return exercise_screen(unsolved[0]) if unsolved else contents(solved)


def contents(solved: Collection[Place]) -> Screen:
    done = finished_lessons(solved)
    titles = {n: f"{n + 1}. {lesson.title}" for n, lesson in enumerate(LESSONS)}
    listed = (f"{'✅' if n in done else '⬜'} {title}" for n, title in titles.items())
    chooser = menu("Go to a lesson", {str(n): titles[n] for n in titles}, Action.PICK_LESSON)
    if len(done) < len(LESSONS):
        return Screen(
            ["### Lessons", lines(*listed), chooser, row(lead_button("Continue", Action.LEARN))],
            BLUE,
        )
    praise = "You now know everything that I do. Prove it: beat me at my best."
    onward = row(
        play_button("Play the perfect bot", Level.PERFECT), button("Try a puzzle", Action.PUZZLE)
    )
    return Screen(
        ["### 🎓 All eight lessons finished", lines(*listed), praise, onward, chooser], GREEN
    )


def _heading(place: Place) -> str:
    lesson = LESSONS[place[0]]
    return (
        f"Lesson {place[0] + 1} of {len(LESSONS)}, step {place[1] + 1} of {len(lesson.exercises)}"
    )


def _question(place: Place, *buttons: Item | None) -> list[str | Item | None]:
    exercise = exercise_at(place)
    position = exercise.position
    controls: Sequence[Item | None] = move_controls(position, Action.LESSON_MOVE, *place)
    if exercise.picks_side:
        labels = enumerate(("Go first", "Go second"))
        controls = [
            row(*(lead_button(label, Action.LESSON_SIDE, *place, side) for side, label in labels))
        ]
    return [
        exercise.task,
        heap_rows(position),
        *controls,
        row(*buttons, button("All lessons", Action.LESSONS)),
        f"-# Heaps {words.span(position.heaps)} · {words.rules_of(position.rules)}",
    ]


def exercise_screen(place: Place) -> Screen:
    return Screen([f"### {LESSONS[place[0]].title}\n-# {_heading(place)}", *_question(place)], BLUE)


def solution(place: Place) -> Screen:
    """The exercise again, with its answer to play."""
    moves = words.move_list(assess(exercise_at(place).position).winning_moves)
    told = f"### Try this\n-# {_heading(place)}\nTake {moves}, and look at what it leaves."
    return Screen([told, *_question(place)[1:]], BLUE)


def move_feedback(place: Place, judgement: Judgement) -> Screen:
    exercise, after = exercise_at(place), judgement.after
    heading = f"{headline(judgement)}\n-# {_heading(place)}"
    left = None if after.position.is_over else f"That leaves me {words.span(after.position.heaps)}."
    if judgement.verdict is Verdict.WINNING:
        panels = {"Before": judgement.before, f"After {judgement.move}": after}
        return _success(place, [heading, left], panels)
    consequence = "That was the last stone, and it loses."
    if reply := judgement.punishment:
        outcome = after.position.play(reply)
        result = "win" if outcome.is_over else f"leave you {words.span(outcome.heaps)}"
        consequence = f"{left} I would take **{reply}** and {result}."
        standing = assess(outcome)
        # Groups and "counts as" are left for the lessons to introduce.
        if standing.reason in (Reason.PAIRS, Reason.SINGLES) and not outcome.rules.takes:
            consequence += f" {why(standing, 'you', 'I')}"
    question = _question(place, button("Show me", Action.LESSON_SOLUTION, *place))
    return Screen([heading, consequence, f"**Try again.** {exercise.nudge}", *question[1:]], RED)


def side_feedback(place: Place, right: bool) -> Screen:
    exercise = exercise_at(place)
    if right:
        heading = f"### ✅ Good choice\n-# {_heading(place)}"
        return _success(place, [heading], {"Heaps": assess(exercise.position)})
    heading = f"### ❌ That would let me win\n-# {_heading(place)}"
    return Screen([heading, f"**Try again.** {exercise.nudge}", *_question(place)[1:]], RED)


def _success(place: Place, opening: list[str | None], panels: dict[str, Assessment]) -> Screen:
    exercise, following = exercise_at(place), PLACES[PLACES.index(place) + 1 :]
    onward = lead_button("Continue", Action.LEARN)
    if following:
        onward = lead_button("Continue", Action.EXERCISE, *following[0])
    parts: list[str | Item | None] = [*opening, exercise.takeaway]
    if exercise.shows == "words":
        return Screen([*parts, row(onward)], GREEN)
    with_sums = exercise.shows == "nim-sum"
    gallery, file = picture(panels, names_nim_sum=with_sums)
    start = next(iter(panels.values()))
    sums = (
        f"**The start** {words.span(start.position.heaps)}\n{working(start)}" if with_sums else None
    )
    return Screen([*parts, gallery, sums, row(onward)], GREEN, [file])
