"""The real cards about a position, with a record of the sentences that each one used."""

import re
from gettext import NullTranslations
from typing import NamedTuple

from bot.engine.analysis import Verdict, assess, best_move, judge
from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.skills import skill_of
from bot.features.analysis.ui.analysis import solved
from bot.features.coaching.coach import Slip
from bot.features.coaching.ui.explanation import account, verdict_screen
from bot.features.coaching.ui.hint import STEPS, hint
from bot.features.coaching.ui.working import working_screen
from bot.features.lessons.course import exercise_at
from bot.features.lessons.ui import screens, slips
from bot.features.what_if.line import Line
from bot.features.what_if.ui.board import board
from tests.advice.games import game_of
from tests.examples import match_of


class Recorder(NullTranslations):
    """An English catalog that notes each sentence as it is finished: its text, msgid and fields."""

    def __init__(self):
        super().__init__()
        self.heard = {}

    def gettext(self, message, msgid=None):
        sentence = _Sentence(message)
        sentence.msgid, sentence.heard = str(msgid or message), self.heard
        if "{" not in message:
            self.heard[str(message)] = sentence.msgid, {}
        return sentence

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural, singular)


class _Sentence(str):
    def format(self, **fields):
        text = super().format(**fields)
        self.heard[text] = self.msgid, fields
        return text


class Said(NamedTuple):
    """A sentence as a card said it of a position."""

    msgid: str
    fields: dict
    position: Position

    def part(self, field):
        return self.game.names(self.position).index(str(self.fields[field]))

    def numbers(self, field):
        return [int(number) for number in re.findall(r"\d+", self.fields[field])]

    @property
    def game(self):
        return game_of(self.position.rules)

    @property
    def is_won(self):
        return self.game.wins(self.position.heaps)

    @property
    def winning_steps(self):
        steps = self.game.steps(self.position.heaps)
        return [step for step in steps if not self.game.wins(step.after)]


class Passage(NamedTuple):
    """The text of a card, or the part of it that is about one position."""

    kind: str
    position: Position
    text: str


def text_of(screen):
    return "\n\n".join(part for part in screen.parts if isinstance(part, str))


def _verdict(judgement, text):
    """A mistake tells of three positions, in three passages. Other verdicts tell of one."""
    before, after = judgement.before.position, judgement.after.position
    if judgement.verdict is not Verdict.MISTAKE:
        yield Passage("verdict", after if judgement.is_winning else before, text)
        return
    missed, _, rest = text.partition(" would have won.\n")
    proof, _, punishment = rest.partition("\n\n")
    # The misère rule is said once for the whole card, in a sentence that begins with "But once".
    stop = "".join(re.findall(r"But once .*", proof))
    yield Passage("mistake", before, f"{missed} would have won.")
    yield Passage("mistake", before.play(best_move(judgement.before)), proof)
    yield Passage("mistake", after, f"{punishment} {stop}")


def about_a_move(position, move):
    judgement = judge(position, move)
    yield from _verdict(judgement, text_of(verdict_screen(judgement, "", None)))
    if judgement.verdict is Verdict.MISTAKE:  # A card with less room says less.
        yield from _verdict(judgement, "\n\n".join(filter(None, account(judgement, 1, False))))


def about_a_position(position):
    standing, match = assess(position), match_of(Game(position))
    for step in range(1, STEPS + 1 if standing.is_won else 2):
        yield Passage(f"hint {step}", position, text_of(hint(match, standing, step)))
    yield Passage("analysis", position, text_of(solved(Game(position), shared=True)))
    yield Passage("working", position, text_of(working_screen({"": standing})))
    slip = Slip(position, skill_of(position, not standing.is_won), missed_a_win=standing.is_won)
    yield Passage("recap", position, text_of(slips.after_a_game(match, slip, knows_lesson=True)))


def retold(position):
    """The cards that only give the reason of an analysis again, so that a sample will do."""
    choosing = match_of(Game(position), is_choosing=True)
    yield Passage("side hint", position, text_of(hint(choosing, assess(position), 1)))
    yield Passage("what if", position, text_of(board(Line(Game(position), 0))))


def about_an_exercise(place):
    """Its question, a second try, its solution, and the screen for each right answer."""
    exercise = exercise_at(place)
    position, kind = exercise.position, f"lesson {place[0] + 1}, step {place[1] + 1}"
    asking = [screens.exercise_screen(place)]
    if exercise.picks_side:
        asking += [screens.side_feedback(place, right, None) for right in (False, True)]
    elif exercise.choices:
        asking += [screens.value_feedback(place, 0, right, None) for right in (False, True)]
    else:
        asking.append(screens.solution(place))
        for judgement in (judge(position, move) for move in position.moves()):
            screen = screens.move_feedback(place, judgement, None)
            if judgement.is_winning:
                yield Passage(kind, judgement.after.position, text_of(screen))
            else:
                asking.append(screen)
    yield from (Passage(kind, position, text_of(screen)) for screen in asking)
