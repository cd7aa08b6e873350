"""A hint, in steps: can you win; what is unbalanced; which heap; the move."""

from bot.nim.analysis import Assessment, Reason, best_move, groups
from bot.nim.position import Move, letter
from bot.storage.models import Match
from bot.ui import words
from bot.ui.controls import Action, lead_button, row
from bot.ui.reasons import odd_singles
from bot.ui.screen import GOLD, GREY, Screen, lines
from bot.ui.working import key, reasoning, working

STEPS = 4


def hint(match: Match, standing: Assessment, step: int) -> Screen:
    position, move = standing.position, best_move(standing)
    other = words.names(match)[1 - match.game.turn]
    about = f"-# {words.span(position.heaps)} · {words.rules_of(position.rules)} · {words.ASSISTED}"
    reason = reasoning(standing, "you", other)
    if standing.reason is Reason.GROUPS:
        reason.append(lines(key(standing), working(standing)))
    if not standing.is_won:
        heading = f"### 💡 Hint\n{about}\n**You can't force a win from here.**"
        return Screen([heading, *reason, _hold_out(standing, move, other)], GREY)
    steps = [
        [f"**You can force a win.** {_odds(standing)}"],
        reason,
        [f"**Take from heap {letter(move.heap)}.** {_why_that_heap(standing, move)}"],
        [f"**Take {move}.** {_what_it_leaves(standing, move)}"],
    ]
    more = lead_button("More", Action.HINT, match.id, match.revision, step + 1)
    shown = [text for texts in steps[:step] for text in texts]
    heading = f"### 💡 Hint {step} of {STEPS}\n{about}"
    return Screen([heading, *shown, row(more if step < STEPS else None)], GOLD)


def _hold_out(standing: Assessment, move: Move, other: str) -> str:
    if standing.position.move_count() == 1:
        return f"Your only move is **{move}**."
    if not standing.position.rules.moves_matter or max(standing.position.heaps) == 1:
        return f"Every move comes to the same, so you may as well take **{move}**."
    return f"Your most stubborn move is **{move}**: it gives {other} the most room to slip."


def _odds(standing: Assessment) -> str:
    wins, moves = len(standing.winning_moves), standing.position.move_count()
    if wins == moves:
        return "Any move will do."
    return f"{wins} of your {moves} possible moves will do it."


def _why_that_heap(standing: Assessment, move: Move) -> str:
    if standing.reason is Reason.GROUPS:
        return (
            f"The biggest group left over is {groups(standing.nim_sum)[0]}, and that heap has one. "
            "Change the heap so that every group has a partner."
        )
    if standing.is_misere_endgame:
        return f"Aim to leave {odd_singles(standing)}."
    if standing.reason is Reason.SINGLES:
        return "Aim to leave an even number."
    if standing.reason is Reason.LAST_HEAP:
        return "Make it count as 0." if standing.position.rules.takes else "It is the only one."
    return "Aim to leave only matching pairs."


def _what_it_leaves(standing: Assessment, move: Move) -> str:
    after = standing.position.play(move)
    proof = ", where every group has a partner" if standing.reason is Reason.GROUPS else ""
    return (
        "That wins the game." if after.is_over else f"That leaves {words.span(after.heaps)}{proof}."
    )
