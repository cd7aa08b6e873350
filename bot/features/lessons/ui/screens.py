"""The screens of the lessons: an exercise, the answer to a try, and the contents."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.engine.analysis import Judgement, Verdict, assess, best_move, judge
from bot.engine.levels import Level
from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.skills import Skill
from bot.features.coaching.ui.explanation import before_and_after, headline
from bot.features.lessons.course import (
    BASICS,
    LESSONS,
    PLACES,
    ends_a_lesson,
    finished_lessons,
    lesson_of,
    next_place,
)
from bot.storage.models import Match, Place
from bot.ui import reasons, words
from bot.ui.controls import Action, button, lead_button, menu, move_controls, play_button, row
from bot.ui.exercise import Exercise
from bot.ui.language import _
from bot.ui.packing import pack_rules
from bot.ui.pictures.panels import Picture
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, GREEN, RED, Item, Part, Screen, lines, sentences
from bot.ui.spans import spaced, span


def _card(colour: int, *parts: Part) -> Screen:
    # Exempt from the spoiler gate: the positions are fixed, so nobody can ask about their own.
    return Screen(parts, colour, spoiler=None)


def exercise_at(place: Place) -> Exercise:
    return LESSONS[place[0]].exercises[place[1]]


def lesson_button(number: int) -> Item:
    label = _("Lesson {number}: {title}").format(number=number + 1, title=_(LESSONS[number].title))
    return button(label, Action.OPEN_LESSON, number)


def resume(solved: Sequence[Place], bookmark: Place | None, weak: Skill | None) -> Screen:
    """Their place or, with nothing left to solve, the contents. Beside it, their weak skill."""
    place = next_place(solved, bookmark)
    screen = exercise_screen(place) if place else contents(solved)
    if not weak or (place and place[0] == lesson_of(weak)):
        return screen
    advice = _("**Work on: {skill}**").format(skill=words.skill_name(weak))
    if place:  # The step may link to that lesson too, and the advice is the better place for it.
        screen = exercise_screen(place, linked_below=lesson_of(weak))
    return replace(screen, parts=[*screen.parts, advice, row(lesson_button(lesson_of(weak)))])


def contents(solved: Collection[Place]) -> Screen:
    done = finished_lessons(solved)
    titles = {str(n): f"{n + 1}. {_(lesson.title)}" for n, lesson in enumerate(LESSONS)}
    listed = lines(*(f"{'✅' if int(n) in done else '⬜'} {title}" for n, title in titles.items()))
    chooser = menu(_("Go to a lesson"), titles, Action.PICK_LESSON)
    has_more = bool(set(PLACES) - set(solved))
    if not done.issuperset(range(len(BASICS))):
        onward = lead_button(_("Continue"), Action.LEARN)
        return _card(BLUE, _("### Lessons"), listed, chooser, row(onward))
    games = row(
        play_button(_("Play the perfect bot"), Level.PERFECT),
        button(_("Continue"), Action.LEARN)
        if has_more
        else button(_("Try a puzzle"), Action.PUZZLE),
    )
    heading = _("### Lessons") if has_more else _("### 🎓 All lessons finished")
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
    place: Place,
    advice: str | None = None,
    *extra: Item,
    picture: Picture | None = None,
    linked_below: int | None = None,
) -> list[Part]:
    exercise = exercise_at(place)
    position = exercise.position
    needed = (lesson_of(term.taught_with) for term in exercise.terms if term.taught_with)
    taught = [lesson for lesson in needed if lesson != linked_below]
    return [
        _(exercise.task),
        advice and f"💡 {advice}",
        picture or presenter(position.rules).rows_to_learn(position, position),
        *_answers(place),
        lines(*(f"-# {_(term.meaning)}" for term in exercise.terms)),
        row(*extra, button(_("All lessons"), Action.LESSONS), *map(lesson_button, taught)),
        f"-# {span(position.heaps)} · {words.rules_of(position.rules)}",
    ]


def exercise_screen(place: Place, linked_below: int | None = None) -> Screen:
    intro = exercise_at(place).intro
    question = _question(place, linked_below=linked_below)
    return _card(BLUE, _heading(place), intro and _(intro), *question)


def solution(place: Place) -> Screen:
    """The exercise again, with its answer to play."""
    moves = words.move_list(assess(exercise_at(place).position).winning_moves)
    advice = _("Play {moves}, and look at what it leaves.").format(moves=moves)
    return _card(BLUE, _heading(place), *_question(place, advice))


def move_feedback(place: Place, judgement: Judgement, lost_game: Match | None) -> Screen:
    """`lost_game` is the one that the lesson was opened from, as for the other kinds of answer."""
    before, after = judgement.before.position, judgement.after.position
    heading = _heading(place, headline(judgement))
    left = None if after.is_over else _("That leaves me {heaps}.")
    left = left and left.format(heaps=span(after.heaps))
    if judgement.verdict is not Verdict.WINNING:
        show_me = lead_button(_("Show me"), Action.LESSON_SOLUTION, *place)
        return _second_try(place, heading, sentences(left, _refutation(judgement)), show_me)
    if left and exercise_at(place).shows == "words":
        left = lines(left, presenter(after.rules).rows_to_learn(after, before))
    return _success(place, heading, left, before_and_after(judgement), lost_game)


def _refutation(judgement: Judgement) -> str:
    """It gives no reason, since finding one is the exercise."""
    if not (reply := judgement.punishment):
        return _("That was the last stone, and it loses.")
    outcome = judgement.after.position.play(reply)
    if outcome.is_over:
        return _("I would answer **{move}** and win.").format(move=words.spoken(reply))
    told = _("I would answer **{move}** and leave you {heaps}, which is a trap.")
    return told.format(move=words.spoken(reply), heaps=span(outcome.heaps))


def side_feedback(place: Place, right: bool, lost_game: Match | None) -> Screen:
    if not right:
        return _second_try(place, _heading(place, _("### ❌ That would lose")))
    start = assess(position := exercise_at(place).position)
    picture = _as_it_stands(position)
    if start.is_won:
        picture = before_and_after(judge(position, best_move(start)))
    return _success(place, _heading(place, _("### ✅ Good choice")), None, picture, lost_game)


def value_feedback(place: Place, value: int, right: bool, lost_game: Match | None) -> Screen:
    if right:
        heading = _heading(place, _("### ✅ Yes, {value}").format(value=value))
        return _success(place, heading, None, None, lost_game)
    return _second_try(place, _heading(place, _("### ❌ Not {value}").format(value=value)))


def _as_it_stands(position: Position) -> Picture:
    return Picture({spaced(position.heaps): assess(position)}, names_nim_sum=False)


def _second_try(place: Place, heading: str, outcome: str | None = None, *extra: Item) -> Screen:
    """Everything below "Try again" is about the exercise's own position, the picture too."""
    exercise = exercise_at(place)
    picture = None if exercise.shows == "words" else _as_it_stands(exercise.position)
    task, *rest = _question(place, _(exercise.clue), *extra, picture=picture)
    again = _("**Try again.**")
    return _card(RED, heading, outcome, f"{again} {task}", *rest)


def _success(
    place: Place,
    heading: str,
    outcome: str | None,
    picture: Picture | None,
    lost_game: Match | None,
) -> Screen:
    exercise = exercise_at(place)
    if picture and exercise.shows != "words":
        picture = replace(picture, names_nim_sum=exercise.shows == "nim-sum")
    else:
        picture = None
    told = heading, outcome, _(exercise.takeaway), picture
    if not ends_a_lesson(place):
        onward = lead_button(_("Continue"), Action.EXERCISE, place[0], place[1] + 1)
        return _card(GREEN, *told, row(onward))
    following = (
        button(_("Next lesson"), Action.OPEN_LESSON, place[0] + 1)
        if place != PLACES[-1]
        else button(_("All lessons"), Action.LESSONS)
    )
    play = game_button(place[0], lost_game)
    return _card(GREEN, *told, recap(place[0], lost_game), row(play, following))


def recap(lesson: int, lost_game: Match | None) -> str | None:
    """What to remember of a lesson, and how misère changes that if their lost game was misère."""
    text = LESSONS[lesson].recap
    remember = text and _("**Remember:** {rule}").format(rule=_(text))
    rules = lost_game.game.start.rules if lost_game else Rules()
    if not rules.misere or LESSONS[lesson].skill is Skill.MISERE:
        return remember
    if presenter(rules).ends_with_last_stone(rules):
        ending = _("**In your game, the last stone loses.** Start the same way.")
    else:
        ending = _("**In your game, the last move loses.** Start the same way.")
    return lines(remember, sentences(ending, reasons.stop_rule(rules)))


def game_button(lesson: int, lost_game: Match | None) -> Item:
    """Back to the game that they lost, or else on to a game of what the lesson taught."""
    if lost_game:
        return lead_button(_("Play again"), Action.PLAY_AGAIN, lost_game)
    rules = LESSONS[lesson].exercises[0].position.rules
    if rules == Rules():
        return lead_button(_("Play the bot"), Action.PLAY_NEXT)
    if rules.is_sum:
        label, rules = _("Play with mixed takes"), Rules(mixed=True)
    elif rules.is_limited:
        label = _("Play with limited takes")
    elif rules.misere:
        label = _("Play misère")
    else:
        label = _("Play {game}").format(game=presenter(rules).name())
    return lead_button(label, Action.LESSON_GAME, pack_rules(rules))
