"""The screens of the lessons: an exercise, the answer to a try, and the contents."""

from collections.abc import Collection, Mapping, Sequence

from bot.nim.analysis import Assessment, Judgement, Reason, Verdict, assess
from bot.nim.opponent import Level
from bot.storage.models import Place
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, menu, move_controls, play_button, row
from bot.ui.course import LESSONS, Exercise
from bot.ui.explanation import before_and_after, headline
from bot.ui.picture import Picture
from bot.ui.reasons import why
from bot.ui.screen import BLUE, GREEN, RED, Item, Part, Screen, lines
from bot.ui.variants import presenter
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
    titles = [f"{n}. {lesson.title}" for n, lesson in enumerate(LESSONS, 1)]
    listed = lines(*(f"{'✅' if n in done else '⬜'} {title}" for n, title in enumerate(titles)))
    chooser = menu("Go to a lesson", {str(n): t for n, t in enumerate(titles)}, Action.PICK_LESSON)
    if len(done) < len(LESSONS):
        onward = row(lead_button("Continue", Action.LEARN))
        return Screen(["### Lessons", listed, chooser, onward], BLUE)
    onward = row(
        play_button("Play the perfect bot", Level.PERFECT),
        play_button("Play it at misère", Level.PERFECT, misere=True),
        button("Try a puzzle", Action.PUZZLE),
    )
    praise = "You now know everything that I do. Prove it: beat me at my best."
    return Screen(["### 🎓 All eight lessons finished", listed, praise, onward, chooser], GREEN)


def _heading(title: str, place: Place) -> str:
    lesson, steps = place[0] + 1, len(LESSONS[place[0]].exercises)
    return f"{title}\n-# Lesson {lesson} of {len(LESSONS)}, step {place[1] + 1} of {steps}"


def _question(place: Place, advice: str | None = None, *extra: Item) -> list[Part]:
    exercise = exercise_at(place)
    position = exercise.position
    controls: Sequence[Item | None] = move_controls(position, Action.LESSON_MOVE, *place)
    if exercise.picks_side:
        sides = enumerate(("Go first", "Go second"))
        controls = [row(*(lead_button(go, Action.LESSON_SIDE, *place, n) for n, go in sides))]
    return [
        exercise.task,
        advice,
        presenter(position.rules).rows(position, position),
        *controls,
        row(*extra, button("All lessons", Action.LESSONS)),
        f"-# Heaps {words.span(position.heaps)} · {words.rules_of(position.rules)}",
    ]


def exercise_screen(place: Place) -> Screen:
    return Screen([_heading(f"### {LESSONS[place[0]].title}", place), *_question(place)], BLUE)


def solution(place: Place) -> Screen:
    """The exercise again, with its answer to play."""
    moves = words.move_list(assess(exercise_at(place).position).winning_moves)
    question = _question(place, f"💡 Take {moves}, and look at what it leaves.")
    return Screen([_heading(f"### {LESSONS[place[0]].title}", place), *question], BLUE)


def move_feedback(place: Place, judgement: Judgement) -> Screen:
    exercise, after = exercise_at(place), judgement.after
    heading = _heading(headline(judgement), place)
    left = None if after.position.is_over else f"That leaves me {words.span(after.position.heaps)}."
    if judgement.verdict is Verdict.WINNING:
        return _success(place, [heading, left], before_and_after(judgement).panels)
    picture = Picture({f"After {judgement.move}": after}, names_nim_sum=False)
    shown = None if exercise.shows == "words" else picture
    show_me = button("Show me", Action.LESSON_SOLUTION, *place)
    question = _question(place, f"💡 {exercise.clue}", show_me)
    consequence = lines(left, _refutation(place, judgement))
    return Screen([heading, consequence, shown, "**Try again**", *question], RED)


def _refutation(place: Place, judgement: Judgement) -> str:
    if not (reply := judgement.punishment):
        return "That was the last stone, and it loses."
    outcome = assess(judgement.after.position.play(reply))
    if outcome.position.is_over:
        return f"I would take **{reply}** and win."
    told = f"I would take **{reply}** and leave you {words.span(outcome.position.heaps)}"
    # Groups and "counts as" are left for the lessons to introduce.
    if outcome.reason in (Reason.PAIRS, Reason.SINGLES) and not outcome.position.rules.takes:
        return f"{told}. {why(outcome, 'you', 'I')}"
    return f"{told}, which is a trap."


def side_feedback(place: Place, right: bool) -> Screen:
    exercise = exercise_at(place)
    if right:
        heading = _heading("### ✅ Good choice", place)
        return _success(place, [heading], {"The start": assess(exercise.position)})
    heading = _heading("### ❌ That would lose", place)
    return Screen([heading, "**Try again**", *_question(place, f"💡 {exercise.clue}")], RED)


def _success(place: Place, opening: list[str | None], panels: Mapping[str, Assessment]) -> Screen:
    exercise, following = exercise_at(place), PLACES[PLACES.index(place) + 1 :]
    onward = lead_button("Continue", Action.LEARN)
    if following:
        onward = lead_button("Continue", Action.EXERCISE, *following[0])
    parts: list[Part] = [*opening, exercise.takeaway]
    if exercise.shows == "words":
        return Screen([*parts, row(onward)], GREEN)
    named = exercise.shows == "nim-sum"
    title, start = next(iter(panels.items()))
    sums = f"**{title}** {words.span(start.position.heaps)}\n{working(start, named)}"
    return Screen([*parts, Picture(panels, named), sums, row(onward)], GREEN)
