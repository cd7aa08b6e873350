"""The card that opens a lesson after a loss. It shows the learner's own mistake, with no jargon."""

from collections.abc import Sequence

from bot.engine.analysis import assess, best_move, judge
from bot.engine.game import Game
from bot.engine.position import AnyMove
from bot.features.coaching.coach import Slip
from bot.features.coaching.ui.explanation import before_and_after, headline
from bot.features.lessons.course import LESSONS, lesson_for
from bot.features.lessons.ui.screens import ever_smaller, game_button, lesson_button, recap
from bot.language import _
from bot.policy.spoiler import Spoiler
from bot.storage.models import Match
from bot.ui import reasons, words
from bot.ui.controls import Action, button, lead_button, move_controls, row
from bot.ui.phone import first_that_fits
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, GREEN, RED, Item, Part, Screen, lines, sentences
from bot.ui.spans import span


def _heading(slip: Slip, title: str | None = None) -> str:
    number = lesson_for(slip)
    about = _("Lesson {lesson} of {lessons}").format(lesson=number + 1, lessons=len(LESSONS))
    rules = words.rules_of(slip.position.rules)
    return lines(title or f"### {_(LESSONS[number].title)}", f"-# {about} · {rules}")


def _story(match: Match, slip: Slip) -> str:
    if match.is_choosing:
        text = _("Your game ended here, before you had chosen who goes first.")
    elif slip.move:
        text = _("At move {number}, you could have won from here. You played **{move}**.")
    elif slip.missed_a_win or slip.was_winning:
        text = _("Your game ended here, where you could still have won.")
    elif match.winner == 1:
        text = _("Your game began like this. From here, going first loses to perfect play.")
    else:
        text = _("Your game began like this. From here, going second loses to perfect play.")
    return text.format(number=slip.number, move=slip.move and words.spoken(slip.move))


def _start(slip: Slip) -> Item:
    return lead_button(_("Start the lesson"), Action.OPEN_LESSON, lesson_for(slip))


def _what_if(match: Match, slip: Slip) -> Item:
    loser = int(match.winner == 0)
    return button(_("What if?"), Action.WHAT_IF, Game(slip.position), loser, loser)


def _ways_on(match: Match, slip: Slip, knows_lesson: bool, *extra: Item) -> Item | None:
    lesson = lesson_for(slip)
    play = game_button(lesson, match if match.level else None)
    return row(play, lesson_button(lesson), *extra) if knows_lesson else row(_start(slip), *extra)


def _question(match: Match, slip: Slip, knows_lesson: bool, *extra: Item) -> list[Part]:
    if not slip.missed_a_win:
        return [_ways_on(match, slip, knows_lesson)]
    moves = move_controls(slip.position, Action.SLIP_MOVE, match)
    if not knows_lesson:
        ask = _("**Can you find a winning move?** If not, a short lesson will show you how.")
        return [ask, *moves, row(_start(slip), *extra)]
    show_me = lead_button(_("Show me"), Action.SLIP_SOLUTION, match)
    ask = _("**Can you find a winning move now?**")
    return [ask, *moves, row(show_me, *extra, lesson_button(lesson_for(slip)))]


def _asking(
    match: Match, slip: Slip, knows_lesson: bool, opening: Sequence[str], *extra: Item
) -> Sequence[Part]:
    """A card that shows the position and asks for a move. The recap gives way if room is short."""
    position = slip.position
    look = presenter(position.rules)
    # Lessons write a position as a list of numbers, and a newcomer learns to read that here.
    numbers = _("-# In short: {numbers}").format(numbers=look.numbers(position))
    drawn = lines(look.rows_to_learn(position, match.game.start), numbers)
    reminder = recap(lesson_for(slip), match) if knows_lesson else None
    question = _question(match, slip, knows_lesson, *extra)
    return first_that_fits(
        [*opening, drawn, reminder, *question],
        [*opening, drawn, *question],
        [*opening, numbers, *question],
    )


def after_a_game(match: Match, slip: Slip, knows_lesson: bool) -> Screen:
    """Someone who `knows_lesson` is reminded of it, and is not sent through it again."""
    parts = _asking(match, slip, knows_lesson, [_heading(slip), _story(match, slip)])
    return Screen(parts, BLUE, spoiler=Spoiler(slip.position, match))


def after_a_try(match: Match, slip: Slip, knows_lesson: bool, move: AnyMove | None) -> Screen:
    """The answer to another try at the position. With no `move`, it shows a winning one."""
    tried = judge(slip.position, move or best_move(assess(slip.position)))
    heading, spoiler = _heading(slip, headline(tried)), Spoiler(slip.position, match)
    if not tried.is_winning:
        text = _("I would answer **{move}**, and go on to win.")
        reply = tried.punishment and text.format(move=words.spoken(tried.punishment))
        opening = heading, reply or reasons.why(tried.after)
        parts = _asking(match, slip, knows_lesson, opening, _what_if(match, slip))
        return Screen(parts, RED, spoiler=spoiler)
    won = _("That move wins. It leaves {heaps}.").format(heaps=span(tried.after.position.heaps))
    if knows_lesson:
        picture, moral = before_and_after(tried), recap(lesson_for(slip), match)
    else:
        picture, moral = None, _("A short lesson shows how to get these right every time.")
    ways_on = _ways_on(match, slip, knows_lesson, _what_if(match, slip))
    drafts = ([heading, won, shown, moral, ways_on] for shown in ever_smaller(picture))
    return Screen(first_that_fits(*drafts), GREEN, spoiler=spoiler)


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
    return Screen(parts, BLUE, spoiler=None)  # They have just seen the puzzle's verdict.
