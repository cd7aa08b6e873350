"""A puzzle, and the verdict on an answer."""

from dataclasses import replace

from bot.engine.analysis import assess, judge
from bot.engine.game import Game
from bot.engine.position import AnyMove
from bot.features.coaching.ui.explanation import verdict_screen, verdict_working
from bot.features.coaching.ui.working import working_screen
from bot.features.play.ui.board import title
from bot.features.puzzles.puzzles import Answer
from bot.features.puzzles.ui import solution
from bot.features.puzzles.ui.notices import practice_line, streak_line
from bot.language import _, ngettext
from bot.storage.models import Ask, Puzzle, PuzzleKind
from bot.ui import reasons, words
from bot.ui.controls import Action, button, lead_button, move_controls, row
from bot.ui.phone import room_for_picture
from bot.ui.pictures.panels import Picture
from bot.ui.presenter import presenter
from bot.ui.screen import GOLD, GREEN, RED, Item, Part, Screen, lines, sentences
from bot.ui.spans import spaced, span
from bot.ui.stones import listed_sizes


def _name(puzzle: Puzzle) -> str:
    return _("Daily puzzle") if puzzle.kind is PuzzleKind.DAILY else _("Puzzle")


def _question(puzzle: Puzzle) -> list[Part]:
    if puzzle.is_closed:
        return []
    if puzzle.ask is Ask.WINNER:
        sides = enumerate(solution.SIDES)
        return [
            _("**Who wins from here, if both play their best?**"),
            row(*(lead_button(_(name), Action.PICK_WINNER, puzzle, n) for n, name in sides)),
        ]
    return [
        None if puzzle.is_revealed else _("**It's your move. Find one that forces a win.**"),
        *move_controls(puzzle.position, Action.ANSWER, puzzle),
    ]


def _count(puzzle: Puzzle) -> str:
    tally = puzzle.tally
    if puzzle.is_sealed:
        return _("Answers: {count}").format(count=tally.tried)
    if not tally.tried:
        return _("No attempts yet")
    count = _("First attempts: {solved} of {tried} right")
    return count.format(solved=tally.solved, tried=tally.tried)


def _best_streaks(puzzle: Puzzle) -> str | None:
    named = [
        ngettext("{player}: {days} day", "{player}: {days} days", days).format(
            player=words.mention(user_id), days=days
        )
        for user_id, days in puzzle.best_streaks
    ]
    return lines(_("**Solved it, with the longest streaks**"), *named) if named else None


def _what_if(puzzle: Puzzle) -> Item:
    return button(_("What if?"), Action.PUZZLE_WHAT_IF, puzzle)


def _results(puzzle: Puzzle) -> list[Part]:
    footer = "-# " + words.sentence(presenter(puzzle.position.rules).numbers(puzzle.position))
    if not puzzle.kind.is_shared:
        return [footer]
    if puzzle.is_closed:
        over = lines(_("**Closed.** There is a new puzzle every day."), _count(puzzle))
        solved = *solution.solution(puzzle), row(_what_if(puzzle))
        return [over, *solved, _best_streaks(puzzle), f"{footer} · {puzzle.day}"]
    if puzzle.is_revealed:
        closed = _("**Revealed.** Answers from now on are only practice.")
        working = button(_("Working"), Action.PUZZLE_WORKING, puzzle)
        tally = lines(closed, _count(puzzle), solution.spread(puzzle))
        return [tally, *solution.solution(puzzle), row(_what_if(puzzle), working), footer]
    if puzzle.is_sealed:
        note = _("sealed: your first answer stands")
        reveal = button(_("Reveal"), Action.REVEAL, puzzle)
        return [lines(_count(puzzle), f"{footer} · {note}"), row(reveal)]
    notes = filter(None, [footer, puzzle.day, _("only you see your answer")])
    closes = puzzle.closes and _("Closes {when}").format(when=words.relative_time(puzzle.closes))
    return [lines(_count(puzzle), closes or None, " · ".join(notes))]


def puzzle_card(puzzle: Puzzle) -> Screen:
    position, look = puzzle.position, presenter(puzzle.position.rules)
    return Screen(
        [
            title(f"🧩 {_name(puzzle)} · {presenter(position.rules).name()}", position.rules),
            look.rows(position, position) if position.is_playable else listed_sizes(position),
            *_question(puzzle),
            *_results(puzzle),
        ],
        GOLD,
        spoiler=None,  # The card solves nothing until Reveal, which asks the gate itself.
    )


def private_copy(puzzle: Puzzle, link: str, has_answered: bool) -> Screen:
    """For whoever asks for a puzzle that the channel has a card of already."""
    card = puzzle_card(puzzle)
    note = _("-# Answer here, or on [this channel's card]({link}).").format(link=link)
    again = _("-# You have answered already, and only your first answer counts.")
    return replace(card, parts=[*card.parts, lines(again if has_answered else None, note)])


def answer_working(puzzle: Puzzle, move: AnyMove | None) -> Screen:
    if move:
        return verdict_working(judge(puzzle.position, move), puzzle)
    return working_screen({_("The position"): assess(puzzle.position)}, puzzle)


def _attempt(puzzle: Puzzle, answer: Answer) -> str:
    is_first = answer.is_first
    if answer.is_late:
        return _("An earlier day's puzzle, which no longer scores")
    if puzzle.day:
        return _("Daily puzzle, first attempt") if is_first else _("Daily puzzle, practice attempt")
    return _("Puzzle, first attempt") if is_first else _("Puzzle, practice attempt")


def _next_steps(puzzle: Puzzle, worked: Game, is_right: bool) -> Item | None:
    label = _("Another puzzle") if puzzle.kind.is_shared else _("Next puzzle")
    tried = [number for move in worked.moves for number in move]
    learn = lead_button(_("Learn the trick"), Action.LEARN_FROM_PUZZLE, puzzle, *tried)
    return row(
        None if is_right else learn,
        (lead_button if is_right else button)(label, Action.NEXT_PUZZLE, puzzle),
        _what_if(puzzle),
        button(_("Working"), Action.PUZZLE_WORKING, puzzle, *tried),
    )


def answer_verdict(puzzle: Puzzle, move: AnyMove, answer: Answer) -> Screen:
    judgement, about = judge(puzzle.position, move), _attempt(puzzle, answer)
    controls = _next_steps(puzzle, Game(puzzle.position, (move,)), judgement.is_winning)
    streak = streak_line(answer.streak) if answer.streak else None
    progress = streak or practice_line(puzzle.skill, answer.practised)
    verdict = verdict_screen(judgement, about, controls, epilogue=progress)
    # The answer passed the gate before it was counted, and a counted answer is owed its verdict.
    return replace(verdict, spoiler=None)


def winner_verdict(puzzle: Puzzle, side: int, answer: Answer) -> Screen:
    position, standing = puzzle.position, assess(puzzle.position)
    is_right = standing.is_won == (side == 0)
    heading = lines(
        _("### ✅ Right") if is_right else _("### ❌ Wrong"),
        f"-# {_attempt(puzzle, answer)} · {words.rules_of(position.rules)}",
    )
    outcome = lines(f"**{solution.winner(standing)}**", reasons.winning_moves(standing, most=2))
    where = _("The position is {heaps}.").format(heaps=span(position.heaps))
    reason = sentences(where, reasons.counts_as(standing), reasons.why(standing))
    text = [heading, outcome, reason, practice_line(puzzle.skill, answer.practised)]
    controls = _next_steps(puzzle, Game(position), is_right)
    room = room_for_picture(text, controls)
    picture = Picture({spaced(position.heaps): standing}, False, room=room)
    return Screen(
        [*text, picture if room else None, controls],
        GREEN if is_right else RED,
        spoiler=None,  # The answer passed the gate before it was counted.
    )
