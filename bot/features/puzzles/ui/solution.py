"""A puzzle's solution in words, and how the answers to a sealed one were spread."""

from bot.engine.analysis import Assessment, assess
from bot.features.coaching.ui.working import reasoning
from bot.language import N_, _, ngettext
from bot.storage.models import Ask, Choice, Puzzle
from bot.ui import reasons, words
from bot.ui.screen import lines
from bot.ui.spans import span

SIDES = N_("First player"), N_("Second player")


def winner(standing: Assessment) -> str:
    return _("The first player wins.") if standing.is_won else _("The second player wins.")


def solution(puzzle: Puzzle) -> list[str]:
    standing = assess(puzzle.position)
    outcome = f"**{winner(standing)}**" if puzzle.ask is Ask.WINNER else None
    lead = _("The position is {heaps}.").format(heaps=span(puzzle.position.heaps))
    reason = reasoning(standing, lead="" if standing.is_plain or standing.lap else lead)
    return [lines(outcome, reasons.winning_moves(standing, most=10)), *reason]


def name_of(puzzle: Puzzle, answer: tuple[int, ...]) -> str:
    if puzzle.ask is Ask.WINNER:
        return _(SIDES[answer[0]])
    return words.spoken(puzzle.position.variant.move_of(*answer))


def spread(puzzle: Puzzle) -> str:
    def line(choice: Choice) -> str:
        text = ngettext("{answer}: {n} person", "{answer}: {n} people", choice.people)
        told = text.format(answer=name_of(puzzle, choice.answer), n=choice.people)
        return f"{'✅' if choice.is_right else '❌'} {told}"

    rest = puzzle.tally.tried - sum(choice.people for choice in puzzle.spread)
    others = ngettext("Other answers: {n} person", "Other answers: {n} people", rest)
    return lines(*map(line, puzzle.spread), others.format(n=rest) if rest else None)
