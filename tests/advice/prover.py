"""Proves that plans win: for every move that they permit, against every defence, to the end."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tests.advice.games import Game, Step


class Turn(NamedTuple):
    """What the obedient player sees."""

    game: Game
    state: tuple[int, ...]
    last: Step | None = None  # the opponent's move, if there has been one
    previous: tuple[int, ...] | None = None  # the state before that move

    @property
    def steps(self):
        return self.game.steps(self.state)

    @property
    def sizes(self):
        return self.game.sizes(self.state)

    @property
    def values(self):
        return self.game.values(self.state)


@dataclass(frozen=True, eq=False)
class Plan:
    """What one sentence tells a player to do.

    `permits(step, turn)` must be true of every move that a literal-minded player might make, and
    `when(turn)` of every turn that the sentence speaks of.
    """

    permits: Callable[[Step, Turn], bool]
    when: Callable[[Turn], bool] = lambda turn: True
    is_once: bool = False  # It speaks only of the move to be made now.
    overrides: bool = False  # It begins with "but": while it applies, lasting plans give way.
    is_warning: bool = False  # It only rules moves out, and does not claim that the rest win.


def _permitted(plans, turn):
    """The moves that obey every plan.

    Where none gives any instruction, the player is on their own, and may make any move that really
    wins. So advice about one move must leave a trap, and later advice must not mislead after it.
    """
    speaking = [plan for plan in plans if plan.when(turn)]
    if any(plan.overrides for plan in speaking):
        speaking = [plan for plan in speaking if plan.overrides or plan.is_once]
    steps = [step for step in turn.steps if all(plan.permits(step, turn) for plan in speaking)]
    if all(plan.is_warning for plan in speaking):
        return [step for step in steps if not turn.game.wins(step.after)]
    return steps


def _on_move(plans, turn):
    if not turn.steps:
        return None if turn.game.misere else ("has no move left, and loses",)
    steps = _permitted(plans, turn)
    if not steps:
        return ("is permitted no move",)
    lasting = frozenset(plan for plan in plans if not plan.is_once)
    for step in steps:
        if line := _waiting(lasting, turn.game, step.after):
            return (f"leaves {step.after}", *line)
    return None


@cache
def _waiting(plans, game, state):
    if not plans:
        return ("has let the win go",) if game.wins(state) else None
    if not game.steps(state):
        return ("has made the last move, and loses",) if game.misere else None
    for step in game.steps(state):
        if line := _on_move(plans, Turn(game, step.after, step, state)):
            return (f"is left {step.after}", *line)
    return None


def refutation(plans, game, state):
    """How the side that should win from `state` can fail by obeying `plans`, if it can."""
    if game.wins(state):
        line = _on_move(plans, Turn(game, state))
    elif any(plan.is_once for plan in plans):
        line = ("is told of a winning move, but there is none",)
    else:
        line = _waiting(frozenset(plans), game, state)
    return line and f"from {state}, the player {', '.join(line)}"
