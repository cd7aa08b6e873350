"""A hint, in four steps: can you win; what is unbalanced; which heap; the move.

Each step replaces the last, so each says all that is needed to understand it.
"""

from bot.engine.analysis import Assessment, Reason, best_move, offers_a_choice
from bot.engine.position import AnyMove
from bot.features.coaching.ui.working import disguise, reasoning, working
from bot.language import _, ngettext
from bot.policy.spoiler import Spoiler
from bot.storage.models import Match
from bot.ui import phone, reasons, words
from bot.ui.controls import Action, lead_button, row
from bot.ui.presenter import presenter
from bot.ui.screen import GOLD, GREY, Screen, lines, sentences
from bot.ui.spans import span

STEPS = 4


def hint(match: Match, standing: Assessment, step: int) -> Screen:
    """One step of a hint. A lost position or a choice of sides has just one."""
    position = standing.position
    about = f"-# {span(position.heaps)} · {words.rules_of(position.rules)} · {_(words.ASSISTED)}"
    more = None
    has_steps = standing.is_won and not match.is_choosing
    if has_steps:
        title = _("### 💡 Hint {step} of {steps}").format(step=step, steps=STEPS)
        text = [lines(title, about), *_step(standing, step)]
        if step < STEPS:
            more = row(lead_button(_("More"), Action.HINT, match, match.revision, step + 1))
    else:
        advice = _which_side(standing) if match.is_choosing else _when_lost(standing)
        text = [lines(_("### 💡 Hint"), about), *advice]
    if not phone.fits(text, more):  # The definition is the same on every card, so it gives way.
        text = [paragraph for paragraph in text if paragraph != disguise(standing)]
    if standing.reason is Reason.GROUPS and (step in (2, 3) or not has_steps):
        with_working = [*text, working(standing, names_nim_sum=False)]
        text = with_working if phone.fits(with_working, more) else text
    return Screen(
        [*text, more], GOLD if standing.is_won else GREY, spoiler=Spoiler(position, match)
    )


def _step(standing: Assessment, step: int) -> list[str]:
    position, move = standing.position, best_move(standing)
    look = presenter(position.rules)
    if step == 1:
        return [sentences(_("**You can force a win.**"), _odds(standing))]
    if step == 2:
        return reasoning(standing, lead=_look_at(standing))
    if step == 3:
        values = sentences(_look_at(standing), reasons.counts_as(standing))
        where = f"**{look.where(position, move)}**"
        return [values, sentences(where, _aim(standing), reasons.when_to_stop(standing))]
    return [sentences(f"**{look.label(move)}.**", _what_it_leaves(standing, move))]


def _look_at(standing: Assessment) -> str:
    """A sentence that gives the position, if the next one will say what that counts as."""
    if not reasons.shows_the_nim_inside(standing):
        return ""
    return _("Look at {heaps}.").format(heaps=span(standing.position.heaps))


def _which_side(standing: Assessment) -> list[str]:
    if standing.is_won:
        verdict = _("**Whoever goes first can force a win.**")
        return [verdict, *reasoning(standing, lead=_look_at(standing))]
    return [_("**Whoever goes second can force a win.**"), *_why_a_trap(standing)]


def _when_lost(standing: Assessment) -> list[str]:
    verdict = sentences(
        _("**You can't force a win from here.**"), _hold_out(standing, best_move(standing))
    )
    return [verdict, *_why_a_trap(standing)]


def _why_a_trap(standing: Assessment) -> list[str]:
    lead = _("{heaps} is a **trap**, where no move wins.")
    return reasoning(standing, lead.format(heaps=span(standing.position.heaps)))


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


def _aim(standing: Assessment) -> str:
    """What to aim to leave. Every move that does so, in the heap that the hint names, must win."""
    plain = standing.is_plain
    if standing.lap:
        lap, misere = standing.lap, standing.position.rules.misere
        traps = range(misere, max(standing.position.heaps), lap)
        return _("Which of {traps} can you leave?").format(traps=words.listing(traps[-3:], "or"))
    own = presenter(standing.position.rules).aim(standing)
    if own:
        return own
    if standing.position.rules.is_sum and not standing.position.rules.misere:
        value = standing.values[best_move(standing).heap] ^ standing.nim_sum
        return _("Aim to make it count as {value}.").format(value=value)
    if standing.reason is Reason.GROUPS:
        return _(
            "In groups of 1, 2, 4…, the biggest group left over, {size}, is there. Move so that "
            "every group has a partner."
        ).format(size=next(iter(standing.leftovers)))
    if standing.is_misere_endgame and plain:
        return _("Aim to leave an odd number of single stones, and nothing else.")
    if standing.is_misere_endgame:
        return _("Aim to leave an odd number of 1s, and nothing bigger.")
    if standing.reason is Reason.LAST_HEAP:
        return _("Aim to leave nothing at all.") if plain else _("Aim to make it count as 0.")
    if plain:
        return _("Aim to leave only matching pairs.")
    return _("Aim to leave numbers that all match in pairs.")


def _what_it_leaves(standing: Assessment, move: AnyMove) -> str:
    after = standing.position.play(move)
    if after.is_over:
        return _("That wins the game.")
    return _("That leaves your opponent {heaps}, a trap: whoever moves from there loses.").format(
        heaps=span(after.heaps)
    )
