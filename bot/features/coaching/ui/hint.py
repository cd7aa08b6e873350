"""A hint, in steps: can you win; what is unbalanced; which heap; the move."""

from bot.engine.analysis import Assessment, Reason, best_move, offers_a_choice
from bot.engine.position import AnyMove
from bot.features.coaching.ui.working import key, reasoning, working
from bot.storage.models import Match
from bot.ui import reasons, words
from bot.ui.controls import Action, lead_button, row
from bot.ui.language import _, ngettext
from bot.ui.presenter import presenter
from bot.ui.screen import GOLD, GREY, Screen, lines, sentences
from bot.ui.spans import span

STEPS = 4


def hint(match: Match, standing: Assessment, step: int) -> Screen:
    position, move = standing.position, best_move(standing)
    look, heaps = presenter(position.rules), span(position.heaps)
    about = f"-# {heaps} · {words.rules_of(position.rules)} · {_(words.ASSISTED)}"
    lead = (
        _("Look at {heaps}.").format(heaps=heaps) if reasons.shows_the_nim_inside(standing) else ""
    )
    reason = reasoning(standing, lead=lead)
    if standing.reason is Reason.GROUPS:
        reason.append(lines(working(standing, names_nim_sum=False), key(standing)))
    if not standing.is_won:
        heading = lines(_("### 💡 Hint"), about, _("**You can't force a win from here.**"))
        return Screen(
            [heading, *reason, _hold_out(standing, move)], GREY, reveals=[position], within=match
        )
    steps = [
        [sentences(_("**You can force a win.**"), _odds(standing))],
        reason,
        [sentences(f"**{look.where(position, move)}**", _aim(standing))],
        [sentences(f"**{look.label(move)}.**", _what_it_leaves(standing, move))],
    ]
    more = lead_button(_("More"), Action.HINT, match, match.revision, step + 1)
    shown = [text for texts in steps[:step] for text in texts]
    heading = lines(_("### 💡 Hint {step} of {steps}").format(step=step, steps=STEPS), about)
    return Screen(
        [heading, *shown, row(more if step < STEPS else None)],
        GOLD,
        reveals=[position],
        within=match,
    )


def _hold_out(standing: Assessment, move: AnyMove) -> str:
    if standing.position.move_count() == 1:
        text = _("Your only move is **{move}**.")
    elif not offers_a_choice(standing.position.play(move)):
        text = _("Your opponent can't go wrong just yet, so you may as well play **{move}**.")
    else:
        text = _("Your most stubborn move is **{move}**: your opponent may well go wrong after it.")
    return text.format(move=words.spoken(move))


def _odds(standing: Assessment) -> str:
    wins, moves = len(standing.winning_moves), standing.position.move_count()
    if wins == moves:
        return _("Any move will do.")
    return ngettext(
        "Of your {moves} possible moves, just {wins} wins.",
        "Of your {moves} possible moves, {wins} win.",
        wins,
    ).format(wins=wins, moves=moves)


def _aim(standing: Assessment) -> str | None:
    if standing.lap:
        lap, misere = standing.lap, standing.position.rules.misere
        traps = range(misere, max(standing.position.heaps), lap)
        return _("Which of {traps} can you leave?").format(traps=words.listing(traps[-3:], "or"))
    if not (standing.is_plain or reasons.shows_the_nim_inside(standing)):
        return None
    if standing.reason is Reason.GROUPS:
        return _(
            "The biggest group left over, {size}, is there. Change it so that every group has a "
            "partner."
        ).format(size=next(iter(standing.leftovers)))
    if standing.is_misere_endgame:
        return reasons.odd_singles(standing)
    if standing.reason is Reason.SINGLES:
        return _("Aim to leave an even number.")
    if standing.reason is Reason.LAST_HEAP:
        return _("It is the only one.") if standing.is_plain else _("Aim to make it count as 0.")
    if standing.is_plain:
        return _("Aim to leave only matching pairs.")
    return _("Aim to leave numbers that all match in pairs.")


def _what_it_leaves(standing: Assessment, move: AnyMove) -> str:
    after = standing.position.play(move)
    if after.is_over:
        return _("That wins the game.")
    return _("That leaves your opponent {heaps}, a trap: whoever moves from there loses.").format(
        heaps=span(after.heaps)
    )
