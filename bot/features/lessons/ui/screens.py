"""The screens of the lessons: an exercise, the answer to a try, and the contents."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.engine.analysis import Judgement, Verdict, assess, best_move, judge
from bot.engine.levels import Level
from bot.engine.position import Position
from bot.engine.rules import DEFAULT, NAMES
from bot.features.coaching.ui.explanation import before_and_after, headline
from bot.features.lessons.ui.course import BASICS, LESSONS
from bot.storage.models import Place
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, menu, move_controls, play_button, row
from bot.ui.exercise import Exercise
from bot.ui.language import _
from bot.ui.pictures.panels import Picture
from bot.ui.presenter import presenter, presenter_named
from bot.ui.screen import BLUE, GREEN, RED, Item, Part, Screen, lines, sentences

PLACES = [(n, i) for n, lesson in enumerate(LESSONS) for i in range(len(lesson.exercises))]


def _card(colour: int, *parts: Part) -> Screen:
    # Exempt from the spoiler gate: the positions are fixed, so nobody can ask about their own.
    return Screen(parts, colour, reveals=())


def exercise_at(place: Place) -> Exercise:
    return LESSONS[place[0]].exercises[place[1]]


def finished_lessons(solved: Collection[Place]) -> set[int]:
    return {
        number
        for number, lesson in enumerate(LESSONS)
        if all((number, i) in solved for i in range(lesson.ticked_after or len(lesson.exercises)))
    }


def resume(solved: Sequence[Place], bookmark: Place | None = None) -> Screen:
    """The bookmark, or the first unsolved exercise from the latest lesson on, or the contents."""
    if bookmark:
        return exercise_screen(bookmark)
    start = PLACES.index((solved[-1][0], 0)) if solved else 0
    unsolved = [place for place in PLACES[start:] + PLACES[:start] if place not in solved]
    return exercise_screen(unsolved[0]) if unsolved else contents(solved)


def contents(solved: Collection[Place]) -> Screen:
    done = finished_lessons(solved)
    titles = {str(n): f"{n + 1}. {_(lesson.title)}" for n, lesson in enumerate(LESSONS)}
    listed = lines(*(f"{'✅' if int(n) in done else '⬜'} {title}" for n, title in titles.items()))
    chooser = menu(_("Go to a lesson"), titles, Action.PICK_LESSON)
    onward = lead_button(_("Continue"), Action.LEARN) if set(PLACES) - set(solved) else None
    if not done.issuperset(range(len(BASICS))):
        return _card(BLUE, _("### Lessons"), listed, chooser, row(onward))
    games = row(
        play_button(_("Play the perfect bot"), Level.PERFECT),
        play_button(_("Play it at misère"), Level.PERFECT, misere=True),
        onward or button(_("Try a puzzle"), Action.PUZZLE),
    )
    heading = _("### Lessons") if onward else _("### 🎓 All lessons finished")
    praise = _("You now know how to win at Nim. Prove it: beat me at my best.")
    return _card(GREEN, heading, praise, games, listed, chooser)


def _heading(place: Place, title: str | None = None) -> str:
    lesson = LESSONS[place[0]]
    progress = _("Lesson {lesson} of {lessons}, step {step} of {steps}").format(
        lesson=place[0] + 1, lessons=len(LESSONS), step=place[1] + 1, steps=len(lesson.exercises)
    )
    return lines(title or f"### {_(lesson.title)}", f"-# {progress}")


def _answers(place: Place) -> Sequence[Item | None]:
    exercise = exercise_at(place)
    if exercise.picks_side:
        sides = enumerate((_("Go first"), _("Go second")))
        return [row(*(lead_button(go, Action.LESSON_SIDE, *place, n) for n, go in sides))]
    if choices := exercise.choices:
        return [row(*(lead_button(str(n), Action.LESSON_VALUE, *place, n) for n in choices))]
    return move_controls(exercise.position, Action.LESSON_MOVE, *place)


def _question(
    place: Place, advice: str | None = None, *extra: Item, picture: Picture | None = None
) -> list[Part]:
    exercise = exercise_at(place)
    position = exercise.position
    return [
        _(exercise.task),
        advice and f"💡 {advice}",
        picture or presenter(position.rules).rows(position, position),
        *_answers(place),
        row(*extra, button(_("All lessons"), Action.LESSONS)),
        f"-# {words.span(position.heaps)} · {words.rules_of(position.rules)}",
    ]


def exercise_screen(place: Place) -> Screen:
    intro = exercise_at(place).intro
    return _card(BLUE, _heading(place), intro and _(intro), *_question(place))


def solution(place: Place) -> Screen:
    """The exercise again, with its answer to play."""
    moves = words.move_list(assess(exercise_at(place).position).winning_moves)
    advice = _("Play {moves}, and look at what it leaves.").format(moves=moves)
    return _card(BLUE, _heading(place), *_question(place, advice))


def move_feedback(place: Place, judgement: Judgement) -> Screen:
    before, after = judgement.before.position, judgement.after.position
    heading = _heading(place, headline(judgement))
    left = None if after.is_over else _("That leaves me {heaps}.")
    left = left and left.format(heaps=words.span(after.heaps))
    if judgement.verdict is not Verdict.WINNING:
        show_me = button(_("Show me"), Action.LESSON_SOLUTION, *place)
        return _second_try(place, heading, sentences(left, _refutation(judgement)), show_me)
    if left and exercise_at(place).shows == "words":
        left = lines(left, presenter(after.rules).rows(after, before))
    return _success(place, heading, left, before_and_after(judgement))


def _refutation(judgement: Judgement) -> str:
    """It gives no reason, since finding one is the exercise."""
    if not (reply := judgement.punishment):
        return _("That was the last stone, and it loses.")
    outcome = judgement.after.position.play(reply)
    if outcome.is_over:
        return _("I would answer **{move}** and win.").format(move=words.spoken(reply))
    told = _("I would answer **{move}** and leave you {heaps}, which is a trap.")
    return told.format(move=words.spoken(reply), heaps=words.span(outcome.heaps))


def side_feedback(place: Place, right: bool) -> Screen:
    if not right:
        return _second_try(place, _heading(place, _("### ❌ That would lose")))
    start = assess(position := exercise_at(place).position)
    picture = _as_it_stands(position)
    if start.is_won:
        picture = before_and_after(judge(position, best_move(start)))
    return _success(place, _heading(place, _("### ✅ Good choice")), picture=picture)


def value_feedback(place: Place, value: int, right: bool) -> Screen:
    if right:
        return _success(place, _heading(place, _("### ✅ Yes, {value}").format(value=value)))
    return _second_try(place, _heading(place, _("### ❌ Not {value}").format(value=value)))


def _as_it_stands(position: Position) -> Picture:
    return Picture({words.spaced(position.heaps): assess(position)}, names_nim_sum=False)


def _second_try(place: Place, heading: str, outcome: str | None = None, *extra: Item) -> Screen:
    """Everything below "Try again" is about the exercise's own position, the picture too."""
    exercise = exercise_at(place)
    picture = None if exercise.shows == "words" else _as_it_stands(exercise.position)
    task, *rest = _question(place, _(exercise.clue), *extra, picture=picture)
    again = _("**Try again.**")
    return _card(RED, heading, outcome, f"{again} {task}", *rest)


def _success(
    place: Place, heading: str, outcome: str | None = None, picture: Picture | None = None
) -> Screen:
    exercise = exercise_at(place)
    if picture and exercise.shows != "words":
        picture = replace(picture, names_nim_sum=exercise.shows == "nim-sum")
    else:
        picture = None
    controls = row(_game_button(place), _onward(place))
    return _card(GREEN, heading, outcome, _(exercise.takeaway), picture, controls)


def _ends_a_lesson(place: Place) -> bool:
    return place[1] == len(LESSONS[place[0]].exercises) - 1


def _game_button(place: Place) -> Item | None:
    if not (_ends_a_lesson(place) and (game := LESSONS[place[0]].game)):
        return None
    if game == DEFAULT:
        return play_button(_("Play the perfect bot"), Level.PERFECT)
    label = _("Play {game}").format(game=presenter_named(game).name())
    return lead_button(label, Action.LESSON_GAME, NAMES.index(game))


def _onward(place: Place) -> Item:
    if place == PLACES[-1]:
        return lead_button(_("Continue"), Action.LEARN)
    if _ends_a_lesson(place) and place[0] == len(BASICS) - 1:
        return lead_button(_("Continue"), Action.LESSONS)  # to be invited to beat the perfect bot
    return lead_button(_("Continue"), Action.EXERCISE, *PLACES[PLACES.index(place) + 1])
