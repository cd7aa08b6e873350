"""The verdict on one move, with its reason and working."""

from bot.nim.analysis import Judgement, Verdict
from bot.nim.game import side_of
from bot.services.coach import Explanation
from bot.ui import words
from bot.ui.controls import Action, button, row
from bot.ui.picture import Picture
from bot.ui.reasons import switch_rule, why
from bot.ui.screen import GREEN, GREY, RED, Item, Screen
from bot.ui.working import key, reasoning, working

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
    before, after, who = judgement.before, judgement.after, words.sentence(mover)
    if judgement.verdict is Verdict.ALREADY_LOST:
        opening = "No blame: against best play, no move would have won."
        faced = f"{who} faced {words.span(before.position.heaps)}."
        return [opening, *reasoning(before, mover, other, lead=faced)]
    opening = f"{who} kept a forced win."
    if judgement.verdict is Verdict.MISTAKE:
        better = words.move_list(before.winning_moves)
        opening = f"{who} let a win go. Taking {better} would have won."
    if after.position.is_over:
        return [opening if before.position.rules.misere else None, why(after, other, mover)]
    left = f"The move left {words.span(after.position.heaps)}."
    reply = judgement.punishment
    return [
        opening,
        *reasoning(after, other, mover, lead=left),
        switch_rule(before) if judgement.is_switch else None,
        f"The reply that punishes it is **{reply}**." if reply else None,
    ]


def before_and_after(judgement: Judgement) -> Picture:
    return Picture({"Before": judgement.before, f"After {judgement.move}": judgement.after})


def verdict_screen(
    judgement: Judgement, mover: str, other: str, about: str, controls: Item | None
) -> Screen:
    """A move's verdict in full, picture included. `about` says which move it was."""
    before, after = judgement.before, judgement.after
    return Screen(
        [
            f"{headline(judgement)}\n-# {about} · {words.rules_of(before.position.rules)}",
            *account(judgement, mover, other),
            before_and_after(judgement),
            key(before, after),
            f"**Before** {words.span(before.position.heaps)}\n{working(before)}",
            f"**After** {words.span(after.position.heaps)}\n{working(after)}",
            controls,
        ],
        COLOURS[judgement.verdict],
    )


def explanation(facts: Explanation, viewer_id: int | None) -> Screen:
    """Private to `viewer_id` or, with None, shared with the channel."""
    match, number = facts.match, facts.number
    names, side = words.names(match, viewer_id), side_of(number)
    own_mistake = match.players[side] == viewer_id and facts.judgement.verdict is Verdict.MISTAKE
    controls = row(
        button("Previous", Action.EXPLAIN, match.id, number - 1) if number > 1 else None,
        button("Next", Action.EXPLAIN, match.id, number + 1)
        if number < len(match.game.moves)
        else None,
        button("Retry", Action.RETRY, match.id, number)
        if own_mistake and not match.is_live
        else None,
        button("Share", Action.SHARE_EXPLANATION, match.id, number) if facts.shareable else None,
    )
    about = f"Move {number} of game {match.id}, by {names[side]}"
    if match.is_live and viewer_id in match.players:
        about += f" · {words.ASSISTED}"
    return verdict_screen(
        facts.judgement, names[side], names[1 - side], about, controls if viewer_id else None
    )
