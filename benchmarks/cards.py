"""The cards that must fit on one phone screen, for benchmarks/heights.py to measure.

To measure another kind of card, write a function that yields some for a game, and list it in KINDS.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from bot.engine.analysis import Verdict, assess, judge
from bot.engine.game import Game
from bot.engine.ladder import LADDER, Rung
from bot.engine.levels import Level
from bot.engine.rules import Ending, Rules
from bot.engine.skills import skill_of
from bot.engine.starts import random_start
from bot.features.analysis.ui.typed_game import typed_game
from bot.features.coaching.coach import Slip
from bot.features.coaching.ui.explanation import explanation
from bot.features.coaching.ui.hint import STEPS, hint
from bot.features.coaching.ui.review import review
from bot.features.lessons.course import ends_a_lesson, exercise_at
from bot.features.lessons.ui import screens, slips
from bot.features.what_if.line import Line
from bot.features.what_if.ui.board import board
from bot.language import _
from bot.storage.models import Match, Outcome, Place
from bot.ui.screen import Screen
from tests.examples import at, match_of, taking

GAMES = 30
_ONLOOKER = 1
RUNGS = [
    *(rung for rung in LADDER if rung.level is Level.PERFECT),
    Rung(Level.PERFECT, taking((1, 3, 4), ending=Ending.MISERE)),
    Rung(Level.PERFECT, taking("squares")),
    Rung(Level.PERFECT, Rules(Ending.MISERE, mixed=True)),
]


def matches(rung: Rung, player: int) -> Iterator[Match]:
    """Games played at random to their end. Half are marked as still live."""
    rng = Random(1)
    for number in range(GAMES):
        game = Game(random_start(rung.rules, rng, big_heaps=rung.big_heaps))
        while game.winner is None:
            game = game.play(rng.choice(game.position.moves()))
        match = match_of(game, id=1234, players=(player, player), level=None)
        yield replace(match, outcome=Outcome.PLAYED_OUT) if number % 2 else match


def _verdicts(verdict: Verdict, match: Match) -> Iterator[Screen]:
    """Yield verdicts of one kind, as their player sees them or, one in three, an onlooker."""
    game = match.game
    for number, (before, move) in enumerate(zip(game.positions(), game.moves, strict=False), 1):
        if judge(before, move).verdict is verdict:
            yield explanation(match, number, match.players[0] if number % 3 else _ONLOOKER)


def _hints(match: Match) -> Iterator[Screen]:
    for position in list(match.game.positions())[:-1]:
        standing = assess(position)
        for step in range(1, STEPS + 1 if standing.is_won else 2):
            yield hint(match, standing, step)


def _slips(match: Match) -> Iterator[Screen]:
    """The step with which a lesson opens after a loss, and the answers to a try at it."""
    game = match.game
    for number, (before, move) in enumerate(zip(game.positions(), game.moves, strict=False), 1):
        if judge(before, move).verdict is Verdict.MISTAKE:
            slip = Slip(before, skill_of(before), move, number)
            for knows_lesson in (False, True):
                yield slips.after_a_game(match, slip, knows_lesson)
                yield slips.after_a_try(match, slip, knows_lesson, move)
                yield slips.after_a_try(match, slip, knows_lesson, None)


def _assisted(card: Screen, match: Match) -> Screen:
    """The card with the note that the spoiler gate may add."""
    note = _("-# This helps with your game {number}, so you are marked as assisted there.")
    return replace(card, parts=[*card.parts, note.format(number=match.id)])


def _what_ifs(match: Match) -> Iterator[Screen]:
    """Lines from the start and from the third move."""
    game = match.game
    for opened in (0, 2):
        whole = Game(game.rewound(opened).position, game.moves[opened:])
        for played in range(len(whole.moves) + 1):
            yield _assisted(board(Line(whole.rewound(played), 0), own_side=1), match)


def _reviews(match: Match) -> Iterator[Screen]:
    """Yield reviews of a game played out and of one resigned, for the loser and an onlooker."""
    player = match.players[0]
    assert player
    for game in (match.game, match.game.rewound(3)):
        outcome = Outcome.RESIGNED if game.winner is None else Outcome.PLAYED_OUT
        winner = 1 - game.turn if game.winner is None else game.winner
        over = replace(match, game=game, outcome=outcome, winner=winner, chooser=1 - winner)
        lost = replace(over, players=(player, None) if winner else (None, player), level=Level.HARD)
        yield review(lost, player)
        yield review(over, _ONLOOKER)


def _typed_games(match: Match) -> Iterator[Screen]:
    for length in (3, 6, len(match.game.moves)):
        yield _assisted(typed_game(match.game.rewound(length)), match)


KINDS: dict[str, Callable[[Match], Iterator[Screen]]] = {
    "winning": partial(_verdicts, Verdict.WINNING),
    "mistake": partial(_verdicts, Verdict.MISTAKE),
    "lost": partial(_verdicts, Verdict.ALREADY_LOST),
    "hint": _hints,
    "slip": _slips,
    "what-if": _what_ifs,
    "review": _reviews,
    "typed": _typed_games,
}


def lesson_step(place: Place) -> Iterator[Screen]:
    """An exercise, its solution, and the screens after a wrong answer and after a right one."""
    exercise = exercise_at(place)
    position = exercise.position
    # A lesson that was opened from a lost misère game ends with one more paragraph.
    lost_games: list[Match | None] = [None]
    if ends_a_lesson(place) and position.rules.variant == Rules().variant:
        lost_games.append(
            match_of(Game(at(3, 4, 5, misere=True, takes=position.rules.takes[0].listed)))
        )
    yield screens.exercise_screen(place)
    if exercise.picks_side:
        yield screens.side_feedback(place, False, None)
        yield from (screens.side_feedback(place, True, lost) for lost in lost_games)
    elif exercise.choices:
        yield screens.value_feedback(place, 0, False, None)
        yield from (screens.value_feedback(place, 0, True, lost) for lost in lost_games)
    else:
        tries = {each.is_winning: each for each in map(partial(judge, position), position.moves())}
        yield screens.solution(place)
        if False in tries:
            yield screens.move_feedback(place, tries[False], None)
        yield from (screens.move_feedback(place, tries[True], lost) for lost in lost_games)
