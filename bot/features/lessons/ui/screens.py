"""The screens of the lessons: an exercise, the answer to a try, and the contents."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.engine.analysis import Judgement, Verdict, assess, best_move, judge
from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.position import AnyMove, Position
from bot.engine.rules import Rules
from bot.engine.skills import Skill
from bot.features.coaching.ui.explanation import before_and_after, headline
from bot.features.lessons.course import (
    BASICS,
    LESSONS,
    PLACES,
    ends_a_lesson,
    exercise_at,
    finished_lessons,
    lesson_of,
    next_place,
)
from bot.language import _
from bot.storage.models import Match, Place
from bot.ui import reasons, words
from bot.ui.controls import Action, button, lead_button, menu, move_controls, row
from bot.ui.packing import pack_rules
from bot.ui.phone import first_that_fits
from bot.ui.pictures.panels import Picture
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, GREEN, RED, Item, Part, Screen, lines, sentences
from bot.ui.spans import spaced, span


def _card(colour: int, *parts: Part) -> Screen:
    # Exempt from the spoiler gate: the positions are fixed, so nobody can ask about their own.
    return Screen(parts, colour, spoiler=None)


def lesson_button(number: int) -> Item:
    label = _("Lesson {number}: {title}").format(number=number + 1, title=_(LESSONS[number].title))
    return button(label, Action.OPEN_LESSON, number)


def resume(solved: Sequence[Place], bookmark: Place | None, weak: Skill | None) -> Screen:
    """The learner's next exercise, or the contents if none is left, and their weak skill below."""
    place = next_place(solved, bookmark)
    screen = exercise_screen(place) if place else contents(solved)
    if not weak or (place and place[0] == lesson_of(weak)):
        return screen
    advice = _("**Work on: {skill}**").format(skill=words.skill_name(weak))
    # The step may have its own button for that lesson, which would repeat the one below.
    if place:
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
        lead_button(_("Play the perfect bot"), Action.PLAY, list(Level).index(Level.PERFECT), 0),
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
    choices = exercise.choices
    if choices:
        return [row(*(lead_button(str(n), Action.LESSON_VALUE, *place, n) for n in choices))]
    return move_controls(exercise.position, Action.LESSON_MOVE, *place)


def _rows(position: Position) -> str:
    return presenter(position.rules).rows_to_learn(position, position)


def _controls(place: Place, *buttons: Item) -> list[Part]:
    """The foot of every card that asks the question: its answers, other buttons, and the rules."""
    position = exercise_at(place).position
    return [
        *_answers(place),
        row(*buttons),
        f"-# {span(position.heaps)} · {words.rules_of(position.rules)}",
    ]


def _all_lessons() -> Item:
    return button(_("All lessons"), Action.LESSONS)


def _what_if(place: Place) -> Item:
    return button(_("What if?"), Action.WHAT_IF, Game(exercise_at(place).position), 0)


def exercise_screen(place: Place, linked_below: int | None = None) -> Screen:
    """An exercise as it is first shown. `linked_below` is a lesson that needs no button here."""
    exercise = exercise_at(place)
    needed = (lesson_of(term.taught_with) for term in exercise.terms if term.taught_with)
    links = [
        button(_("See lesson {number}").format(number=lesson + 1), Action.OPEN_LESSON, lesson)
        for lesson in needed
        if lesson != linked_below
    ]
    return _card(
        BLUE,
        _heading(place),
        exercise.intro and _(exercise.intro),
        sentences(*(_(term.meaning) for term in exercise.terms)),
        _(exercise.task),
        _rows(exercise.position),
        *_controls(place, _all_lessons(), *links),
    )


def solution(place: Place) -> Screen:
    """The exercise again, with its answer to play."""
    exercise = exercise_at(place)
    moves = words.move_list(assess(exercise.position).winning_moves)
    advice = _("Play {moves}, and look at what it leaves.").format(moves=moves)
    text = _(exercise.task), f"💡 {advice}", _rows(exercise.position)
    return _card(BLUE, _heading(place), *text, *_controls(place, _all_lessons()))


def feedback(place: Place, given: AnyMove | int, right: bool, lost_game: Match | None) -> Screen:
    """The reply to an answer. `lost_game` is the game that the lesson was opened from, if any."""
    exercise = exercise_at(place)
    if not isinstance(given, int):
        return move_feedback(place, judge(exercise.position, given), lost_game)
    if exercise.picks_side:
        return side_feedback(place, right, lost_game)
    return value_feedback(place, given, right, lost_game)


def move_feedback(place: Place, judgement: Judgement, lost_game: Match | None) -> Screen:
    before, after = judgement.before.position, judgement.after.position
    heading = _heading(place, headline(judgement))
    if judgement.verdict is not Verdict.WINNING:
        show_me = lead_button(_("Show me"), Action.LESSON_SOLUTION, *place)
        return _second_try(place, heading, _refutation(judgement), show_me, _what_if(place))
    left = None if after.is_over else _leaves_me(after)
    if left and exercise_at(place).shows == "words":
        left = lines(left, presenter(after.rules).rows_to_learn(after, before))
    return _success(place, heading, left, before_and_after(judgement), lost_game)


def _leaves_me(position: Position) -> str:
    return _("That leaves me {heaps}.").format(heaps=span(position.heaps))


def _refutation(judgement: Judgement) -> str:
    """How the bot would beat a wrong move. It gives no reason, as finding one is the exercise."""
    reply = judgement.punishment
    if not reply:
        return _("That was the last stone, and it loses.")
    outcome = judgement.after.position.play(reply)
    if outcome.is_over:
        told = _("I would answer **{move}** and win.").format(move=words.spoken(reply))
        return sentences(_leaves_me(judgement.after.position), told)
    told = _("I would answer **{move}** and leave you {heaps}, where every move loses.")
    return told.format(move=words.spoken(reply), heaps=span(outcome.heaps))


def side_feedback(place: Place, right: bool, lost_game: Match | None) -> Screen:
    if not right:
        return _second_try(
            place, _heading(place, _("### ❌ That would lose")), None, _what_if(place)
        )
    position = exercise_at(place).position
    start = assess(position)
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
    task = _(exercise.task)
    join = lines if task.startswith("```") else sentences  # A table must begin on a new line.
    text = heading, outcome, join(_("**Try again.**"), task), f"💡 {_(exercise.clue)}"
    pictures = [] if exercise.shows == "words" else [_as_it_stands(exercise.position)]
    buttons = [*extra, _all_lessons()][:2]  # A third would need another row on a phone.
    controls = _controls(place, *buttons)
    drafts = ([*text, shown, *controls] for shown in (*pictures, _rows(exercise.position), None))
    return _card(RED, *first_that_fits(*drafts))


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
    text, ending = (heading, outcome, _(exercise.takeaway)), _way_on(place, lost_game)
    drafts = ([*text, shown, *ending] for shown in ever_smaller(picture))
    # The recap of a lost misère game is the longest, and it matters more than this step's takeaway.
    return _card(GREEN, *first_that_fits(*drafts, [heading, outcome, *ending]))


def ever_smaller(picture: Picture | None) -> list[Picture | None]:
    """What to show as room runs out: a whole picture, then only its last panel, then nothing."""
    if not picture:
        return [None]
    last_panel = dict([*picture.panels.items()][-1:])
    return [picture, replace(picture, panels=last_panel), None]


def _way_on(place: Place, lost_game: Match | None) -> list[Part]:
    lesson, step = place
    # A board shows who wins, so it cannot settle a question about what something counts as.
    what_if = None if exercise_at(place).choices else _what_if(place)
    if not ends_a_lesson(place):
        return [row(lead_button(_("Continue"), Action.EXERCISE, lesson, step + 1), what_if)]
    is_last = place == PLACES[-1]
    following = (
        _all_lessons() if is_last else button(_("Next lesson"), Action.OPEN_LESSON, lesson + 1)
    )
    return [recap(lesson, lost_game), row(game_button(lesson, lost_game), following, what_if)]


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
    """A button that replays the game that they lost, or else starts one of the kind just taught."""
    if lost_game:
        return lead_button(_("Play again"), Action.PLAY_AGAIN, lost_game)
    rules = LESSONS[lesson].exercises[0].position.rules
    if rules == Rules():
        return lead_button(_("Play the bot"), Action.PLAY_NEXT)
    if rules.is_sum:
        label, rules = _("Play mixed takes (easy bot)"), Rules(mixed=True)
    elif rules.is_limited:
        label = _("Play with limited takes")
    elif rules.misere:
        label = _("Play misère")
    else:
        label = _("Play {game}").format(game=presenter(rules).name())
    return lead_button(label, Action.LESSON_GAME, pack_rules(rules))
