"""A puzzle, and the verdict on an answer."""

from bot.services.puzzles import Answer
from bot.storage.models import Puzzle, PuzzleKind
from bot.ui import words
from bot.ui.board import heap_rows, title
from bot.ui.controls import Action, lead_button, move_controls, row
from bot.ui.explanation import verdict_screen
from bot.ui.language import N_
from bot.ui.screen import GOLD, Screen

FROZEN_TALLY = Screen(
    [
        N_(
            "I can't edit my messages in this channel, so this puzzle's tally won't update. "
            "Answers still count. To mend it, give me View Channel here, or add me to this thread."
        )
    ]
)


def _name(puzzle: Puzzle) -> str:
    return "Daily puzzle" if puzzle.kind is PuzzleKind.DAILY else "Puzzle"


def puzzle_card(puzzle: Puzzle) -> Screen:
    position, tally = puzzle.position, puzzle.tally
    footer = f"-# Heaps {words.span(position.heaps)}" + (f" · {puzzle.day}" if puzzle.day else "")
    if puzzle.kind.is_shared:
        count = f"First attempts: {tally.solved} of {tally.tried} right" if tally.tried else None
        footer = f"{count or 'No attempts yet'}\n{footer} · only you see your answer"
    return Screen(
        [
            title(f"🧩 {_name(puzzle)}", position.rules),
            heap_rows(position),
            "**It's your move. Find one that forces a win.**",
            *move_controls(position, Action.ANSWER, puzzle.id),
            footer,
        ],
        GOLD,
    )


def answer_verdict(puzzle: Puzzle, answer: Answer) -> Screen:
    about = f"{_name(puzzle)}, {'first attempt' if answer.is_first else 'practice attempt'}"
    label = "Another puzzle" if puzzle.kind.is_shared else "Next puzzle"
    onward = row(lead_button(label, Action.NEXT_PUZZLE, puzzle.id))
    return verdict_screen(answer.judgement, "you", "your opponent", about, onward)
