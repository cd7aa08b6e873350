"""The verdict on one move, with its reason and working."""

from bot.nim.analysis import Judgement, Verdict
from bot.nim.game import side_of
from bot.services.coach import Explanation
from bot.ui import words
from bot.ui.controls import Action, button, row
from bot.ui.reasons import odd_singles, why
from bot.ui.screen import GREEN, GREY, RED, Item, Screen, lines
from bot.ui.working import counts_as, heap_values, key, working

LABELS = {
    Verdict.WINNING: "Winning move",
    Verdict.MISTAKE: "Mistake",
    Verdict.ALREADY_LOST: "Already lost",
}
MARKS = {Verdict.WINNING: "✅", Verdict.MISTAKE: "❌", Verdict.ALREADY_LOST: "▫️"}
COLOURS = {Verdict.WINNING: GREEN, Verdict.MISTAKE: RED, Verdict.ALREADY_LOST: GREY}


def headline(judgement: Judgement) -> str:
    return f"### {MARKS[judgement.verdict]} {judgement.move}: {LABELS[judgement.verdict]}"


def account(judgement: Judgement, mover: str, other: str) -> list[str | None]:
    """The paragraphs that justify the verdict."""
    before, after = judgement.before, judgement.after
    if judgement.verdict is Verdict.ALREADY_LOST:
        opening = (
            f"No blame: against best play, no move would have won. {words.sentence(mover)} "
            f"faced {words.span(before.position.heaps)}."
        )
        decisive, reason = before, why(before, mover, other)
    else:
        kept = "kept a forced win" if judgement.verdict is Verdict.WINNING else "let a win go"
        opening = f"{words.sentence(mover)} {kept}, leaving {words.span(after.position.heaps)}."
        decisive, reason = after, why(after, other, mover)
    if decisive.position.is_over:
        return [reason, _alternatives(judgement, other)]
    return [
        lines(opening, counts_as(before.position.rules), heap_values(decisive)),
        reason,
        _switch(judgement),
        _alternatives(judgement, other),
    ]


def _switch(judgement: Judgement) -> str | None:
    if not judgement.is_switch:
        return None
    return (
        "This is where “last stone loses” changes the plan. With only one big heap left, stop "
        f"balancing and leave {odd_singles(judgement.after)}."
    )


def _alternatives(judgement: Judgement, other: str) -> str | None:
    if judgement.verdict is not Verdict.MISTAKE:
        return None
    better = f"Taking {words.move_list(judgement.before.winning_moves)} would have won."
    if reply := judgement.punishment:
        return f"{better} Instead, {other} can punish this move with **{reply}**."
    return better


def verdict_screen(
    judgement: Judgement, mover: str, other: str, about: str, controls: Item | None
) -> Screen:
    """A move's verdict in full. `about` says which move it was."""
    before, after = judgement.before, judgement.after
    return Screen(
        [
            f"{headline(judgement)}\n-# {about} · {words.rules_of(before.position.rules)}",
            *account(judgement, mover, other),
            f"**Before** {words.span(before.position.heaps)}\n{working(before)}",
            f"**After** {words.span(after.position.heaps)}\n{working(after)}",
            key(before, after),
            controls,
        ],
        COLOURS[judgement.verdict],
    )


def explanation(facts: Explanation, viewer_id: int | None) -> Screen:
    """Private to `viewer_id` or, with None, shared with the channel."""
    match, number = facts.match, facts.number
    names, side = words.names(match, viewer_id), side_of(number)
    controls = row(
        button("Previous", Action.EXPLAIN, match.id, number - 1) if number > 1 else None,
        button("Next", Action.EXPLAIN, match.id, number + 1)
        if number < len(match.game.moves)
        else None,
        button("Share", Action.SHARE_EXPLANATION, match.id, number) if facts.shareable else None,
    )
    about = f"Move {number} of game {match.id}, by {names[side]}"
    return verdict_screen(
        facts.judgement, names[side], names[1 - side], about, controls if viewer_id else None
    )
