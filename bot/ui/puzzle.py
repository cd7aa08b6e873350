"""A puzzle, and the verdict on an answer."""

from dataclasses import replace

from bot.nim.game import Game
from bot.services.puzzles import Answer
from bot.storage.models import Puzzle, PuzzleKind
from bot.ui import words
from bot.ui.board import title
from bot.ui.controls import Action, button, lead_button, move_controls, row
from bot.ui.explanation import verdict_screen
from bot.ui.language import N_, _
from bot.ui.packing import pack
from bot.ui.screen import GOLD, Screen
from bot.ui.variants import presenter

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
            presenter(position.rules).rows(position, position),
            "**It's your move. Find one that forces a win.**",
            *move_controls(position, Action.ANSWER, puzzle.id),
            footer,
        ],
        GOLD,
        reveals=(),  # it only asks
    )


def answer_verdict(puzzle: Puzzle, answer: Answer) -> Screen:
    if answer.is_late:
        about = _("An earlier day's puzzle, which no longer scores")
    else:
        about = f"{_name(puzzle)}, {'first attempt' if answer.is_first else 'practice attempt'}"
    label = "Another puzzle" if puzzle.kind.is_shared else "Next puzzle"
    controls = row(
        lead_button(label, Action.NEXT_PUZZLE, puzzle.id),
        button(
            _("Working"), Action.WORKING, *pack(Game(puzzle.position, (answer.judgement.move,)))
        ),
    )
    # The answer passed the gate before it was counted, and a counted answer is owed its verdict.
    return replace(verdict_screen(answer.judgement, "", "", about, controls), reveals=())
