"""The way into a lesson from a loss: the learner's own mistake, in no words but plain ones."""

from bot.engine.analysis import assess, best_move, judge
from bot.engine.position import AnyMove
from bot.features.coaching.coach import Slip
from bot.features.coaching.ui.explanation import before_and_after, headline
from bot.features.lessons.course import LESSONS, lesson_for
from bot.features.lessons.ui.screens import game_button, lesson_button, recap
from bot.policy.spoiler import Spoiler
from bot.storage.models import Match
from bot.ui import reasons, words
from bot.ui.controls import Action, lead_button, move_controls, row
from bot.ui.language import _
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, GREEN, RED, Item, Part, Screen, lines, sentences
from bot.ui.spans import span


def _heading(slip: Slip, title: str | None = None) -> str:
    number = lesson_for(slip)
    about = _("Lesson {lesson} of {lessons}").format(lesson=number + 1, lessons=len(LESSONS))
    rules = words.rules_of(slip.position.rules)
    return lines(title or f"### {_(LESSONS[number].title)}", f"-# {about} · {rules}")


def _story(slip: Slip) -> str:
    heaps = span(slip.position.heaps)
    if not slip.could_win:
        text = _("Your game began at {heaps}. From there, your side loses to perfect play.")
    elif not slip.move:
        text = _("Your game ended at {heaps}, where you could still have won.")
    else:
        text = _("At move {number} you had {heaps}, and could have won. You played **{move}**.")
    return text.format(number=slip.number, heaps=heaps, move=slip.move and words.spoken(slip.move))


def _start(slip: Slip) -> Item:
    return lead_button(_("Start the lesson"), Action.OPEN_LESSON, lesson_for(slip))


def _ways_on(match: Match, slip: Slip, knows_lesson: bool) -> Item | None:
    lesson = lesson_for(slip)
    play = game_button(lesson, match if match.level else None)
    return row(play, lesson_button(lesson)) if knows_lesson else row(_start(slip))


def _question(match: Match, slip: Slip, knows_lesson: bool) -> list[Part]:
    position = slip.position
    shown = [
        presenter(position.rules).rows_to_learn(position, match.game.start),
        recap(lesson_for(slip), match) if knows_lesson else None,
    ]
    if not slip.could_win:
        return [*shown, _ways_on(match, slip, knows_lesson)]
    moves = move_controls(position, Action.SLIP_MOVE, match)
    if not knows_lesson:
        ask = _("**Can you find a winning move?** If not, a short lesson will show you how.")
        return [*shown, ask, *moves, row(_start(slip))]
    show_me = lead_button(_("Show me"), Action.SLIP_SOLUTION, match)
    ask = _("**Can you find a winning move now?**")
    return [*shown, ask, *moves, row(show_me, lesson_button(lesson_for(slip)))]


def after_a_game(match: Match, slip: Slip, knows_lesson: bool) -> Screen:
    """Someone who `knows_lesson` is reminded of it, and is not sent through it again."""
    parts = [_heading(slip), _story(slip), *_question(match, slip, knows_lesson)]
    return Screen(parts, BLUE, spoiler=Spoiler(slip.position, match))


def after_a_try(match: Match, slip: Slip, knows_lesson: bool, move: AnyMove | None) -> Screen:
    """With no `move`, it shows the best."""
    tried = judge(slip.position, move or best_move(assess(slip.position)))
    parts: list[Part] = [_heading(slip, headline(tried))]
    if not tried.is_winning:
        text = _("I would answer **{move}**, and go on to win.")
        reply = tried.punishment and text.format(move=words.spoken(tried.punishment))
        parts += [reply or reasons.why(tried.after), *_question(match, slip, knows_lesson)]
        return Screen(parts, RED, spoiler=Spoiler(slip.position, match))
    won = _("That move wins. It leaves {heaps}.")
    parts.append(won.format(heaps=span(tried.after.position.heaps)))
    if knows_lesson:
        parts += [before_and_after(tried), recap(lesson_for(slip), match)]
    else:
        parts.append(_("A short lesson shows how to get these right every time."))
    parts.append(_ways_on(match, slip, knows_lesson))
    return Screen(parts, GREEN, spoiler=Spoiler(slip.position, match))


def after_a_puzzle(slip: Slip) -> Screen:
    position = slip.position
    if slip.move:
        text = _("Your puzzle was {heaps}, and you tried **{move}**.")
    else:
        text = _("Your puzzle asked who wins from {heaps}.")
    story = sentences(
        text.format(heaps=span(position.heaps), move=slip.move and words.spoken(slip.move)),
        _("A short lesson shows how to get these right every time."),
    )
    look = presenter(position.rules)
    rows = look.rows_to_learn(position, position) if position.is_playable else None
    parts = [_heading(slip), story, rows, row(_start(slip))]
    return Screen(parts, BLUE, spoiler=None)  # they have just had its verdict
