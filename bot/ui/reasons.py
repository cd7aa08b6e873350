"""The one wording of why a position is won or lost, for hints, verdicts and lessons alike.

A reason is about the position and names no player, so it reads the same to everyone. People obey
reasons to the end of the game, so tests/advice plays out every one of them against every defence.
"""

from collections.abc import Iterable

from bot.engine.analysis import Assessment, Reason, best_move
from bot.engine.position import AnyMove
from bot.engine.rules import Rules
from bot.language import _, ngettext
from bot.ui.presenter import Piece, presenter
from bot.ui.spans import spaced
from bot.ui.words import listing, move_list

_MOST_PIECES = 20


def _joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def odd_or_even(count: int) -> str:
    return _("odd") if count % 2 else _("even")


def names(standing: Assessment, parts: Iterable[int]) -> list[str]:
    every = presenter(standing.position.rules).pieces(standing.position)
    return [every[part].name for part in parts]


def pieces(standing: Assessment) -> dict[int, Piece]:
    """The pieces to list in a working or a picture. If there are too many, pairs are left out."""
    every = presenter(standing.position.rules).pieces(standing.position)
    if len(every) <= _MOST_PIECES:
        return every
    return {part: every[part] for part in standing.matches.unpaired}


def wins_to_name(standing: Assessment, most: int) -> tuple[AnyMove, ...]:
    """The winning moves, ordered so that the first `most` include the one in the reason."""
    wins = standing.winning_moves
    if len(wins) <= most:
        return wins
    best = best_move(standing)
    return wins if best in wins[:most] else (best, *(move for move in wins if move != best))


def winning_moves(standing: Assessment, most: int) -> str | None:
    """A sentence that names up to `most` winning moves, if there are any."""
    wins = wins_to_name(standing, most)
    # Russian would use its singular for 21 moves, but this sentence shows no number.
    text = ngettext("Winning move: {moves}.", "Winning moves: {moves}.", min(len(wins), 2))
    return text.format(moves=move_list(wins, "and", most)) if wins else None


def shows_the_nim_inside(standing: Assessment) -> bool:
    """Whether the reason speaks of what things count as."""
    told_simply = standing.is_plain or standing.lap or standing.reason is Reason.OVER
    return not (told_simply or presenter(standing.position.rules).why(standing))


def counts_as(standing: Assessment) -> str | None:
    """What the position counts as, in a sentence to follow one that has just given it."""
    if not shows_the_nim_inside(standing):
        return None
    own = presenter(standing.position.rules).counts_as(standing)
    return own or _("That counts as **{values}**.").format(values=spaced(standing.values))


def why(standing: Assessment) -> str:
    """Why the position is won or lost, with a plan that holds to the end of the game."""
    return _joined(gist(standing), when_to_stop(standing))


def gist(standing: Assessment) -> str:
    """`why` without its sentence on when to stop in misère, for a card that has said that."""
    look = presenter(standing.position.rules)
    if standing.reason is Reason.OVER:
        return look.last_move(standing.position.rules)
    if standing.lap:
        return _multiples(standing, standing.lap)
    told = look.why(standing) or look.retell(standing) or _REASONS[standing.reason](standing)
    return _joined(told, _traps_below(standing))


def when_to_stop(standing: Assessment) -> str | None:
    """In misère, the sentence that must follow any plan to copy, match or balance."""
    rules = standing.position.rules
    return stop_rule(rules) if rules.misere and not standing.is_misere_endgame else None


def stop_rule(rules: Rules) -> str:
    """When a misère player must stop balancing, and what to do from then on."""
    if rules.is_limited:
        # A move can raise what a heap counts as, so the rule is needed more than once.
        return _(
            "But once at most one heap counts as more than 1, always leave an odd number of 1s, "
            "and nothing bigger."
        )
    return _(
        "But once only one heap has more than one stone, leave an odd number of single stones, "
        "and nothing else."
    )


def _traps_below(standing: Assessment) -> str | None:
    """Sizes to aim for, when one heap is left and a rule sets its takes."""
    position = standing.position
    if position.rules.misere or len(position.open_heaps) != 1:
        return None
    (heap,) = position.open_heaps
    size, takes = position.heaps[heap], position.rules.takes_for(heap)
    if not takes.rule:
        return None
    values = takes.values(size)
    traps = [smaller for smaller in range(size + 1) if not values[smaller]]
    if len(traps) < 2:
        return None
    # A winning move may jump past the nearest traps, so name one that it reaches as well.
    reached = [position.play(move).heaps[heap] for move in standing.winning_moves[:1]]
    return _("Its traps include {sizes}.").format(sizes=listing(sorted({*reached, *traps[-3:]})))


def in_brief(trap: Assessment) -> str:
    """Why a position is a trap, and how to win after leaving it. It follows the position."""
    return _joined(_trap_in_brief(trap), when_to_stop(trap))


def _trap_in_brief(trap: Assessment) -> str | None:
    plain = trap.is_plain
    if trap.lap and trap.position.rules.misere:
        return _(
            "That is 1 more than a multiple of {lap}. Whatever they take, you can make it up to "
            "{lap}."
        ).format(lap=trap.lap)
    if trap.lap:
        return _(
            "That is a multiple of {lap}. Whatever they take, you can make it up to {lap}."
        ).format(lap=trap.lap)
    look = presenter(trap.position.rules)
    own = look.why(trap)
    if trap.reason is Reason.OWN_TEST:  # Such a reason can only list traps, so say what one is.
        return _joined(_("That is a **trap**: whoever moves from there loses."), own)
    if own:
        return own
    match trap.reason:
        case Reason.ZEROS:
            return _("After any move, the reply can bring it all back to 0.")
        case Reason.PAIRS if plain:
            return _("Those heaps match in pairs, so you can then copy every move.")
        case Reason.PAIRS if not look.moves_can_split:
            return _("Those match in pairs. Any move spoils that, and you can always mend it.")
        case Reason.SINGLES if plain:
            return _(
                "That is an odd number of single stones, so the other player gets the last one."
            )
        case Reason.SINGLES:
            return _(
                "Keep leaving an odd number of 1s, and nothing bigger, and the other player must "
                "make the last move."
            )
        case Reason.PAIRS | Reason.GROUPS:
            return _(
                "In groups of 1, 2, 4…, every group has a partner. Any move spoils that, and "
                "you can always mend it."
            )
    return None


def _multiples(standing: Assessment, lap: int) -> str:
    if standing.position.rules.misere:
        text = _(
            "The winner leaves 1 more than a multiple of {lap}. Then, whatever the other player "
            "takes, the winner takes enough to make {lap} between them, until only 1 is left."
        )
    else:
        text = _(
            "The winner leaves a multiple of {lap}. Then, whatever the other player takes, the "
            "winner takes enough to make {lap} between them, right down to 0."
        )
    return text.format(lap=lap)


def _zeros(standing: Assessment) -> str:
    return _("Everything counts as 0. Any move changes that, and the reply can bring it back to 0.")


def _last_heap(standing: Assessment) -> str:
    if not standing.is_plain:
        text = _("Only {heap} counts as more than 0, and whoever moves next can make that 0.")
    elif standing.position.rules.misere:
        text = _("Only heap {heap} is left, so whoever moves next can take all but one, and win.")
    else:
        text = _("Only heap {heap} is left, so whoever moves next can take it all, and win.")
    return text.format(heap=names(standing, standing.marked)[0])


def _singles(standing: Assessment) -> str:
    if not standing.is_plain:
        return _ones(standing)
    count = standing.singles
    if count == 1:
        return _(
            "Just 1 stone is left, an odd number, so whoever moves next must take it, and loses."
        )
    if not count % 2:  # Only misère gets here: otherwise an even number is told as pairs.
        tally = _("{count} is even, so whoever moves next avoids the last move, and wins.")
    elif standing.is_won:
        tally = _("{count} is odd, so whoever moves next also moves last, and wins.")
    else:
        tally = _("{count} is odd, so whoever moves next also moves last, and loses.")
    opening = _("Only single stones are left, so they go one at a time.")
    return _joined(opening, tally.format(count=count))


def _ones(standing: Assessment) -> str:
    """Heaps that count as 0 or 1 still need a plan, because a move may make one count as 2."""
    tally = _("Nothing counts as more than 1, so count the 1s: {count}, which is {parity}.")
    if standing.position.rules.misere:
        plan = _odd_ones()
    else:
        plan = _("Whoever moves next can leave numbers that all match in pairs.")
    count = standing.singles
    return _joined(tally.format(count=count, parity=odd_or_even(count)), plan)


def _odd_ones() -> str:
    return _("The winner always leaves an odd number of 1s, and nothing bigger.")


def _switch(standing: Assessment) -> str:
    heap = names(standing, standing.marked)[0]
    if not standing.is_plain:
        return _joined(_("Only {heap} counts as more than 1.").format(heap=heap), _odd_ones())
    return _(
        "Only heap {heap} has more than one stone. Whoever moves next can leave an odd number of "
        "single stones, and nothing else."
    ).format(heap=heap)


def matching(standing: Assessment) -> str | None:
    """A sentence that names the equal parts, two by two, if there are any."""
    every = standing.matches.pairs
    if not every:
        return None
    pairs = (names(standing, pair) for pair in every[:_MOST_PIECES])
    named = [_("{first} with {second}").format(first=a, second=b) for a, b in pairs]
    # A long line of Kayles can have more pairs than a message holds.
    listed = listing(named) if len(named) == len(every) else ", ".join([*named, "…"])
    if standing.is_plain:
        return _("Equal heaps pair off: {pairs}.").format(pairs=listed)
    return _("Those that count the same pair off: {pairs}.").format(pairs=listed)


def _pairs(standing: Assessment) -> str:
    rules = standing.position.rules
    if presenter(rules).moves_can_split:
        plan = _(
            "So in groups of 1, 2, 4…, every group has a partner. Any move spoils that, and the "
            "reply can mend it."
        )
    elif rules.misere:
        plan = _("Any move leaves something unmatched, and the reply can mend that.")
    elif standing.is_plain:
        plan = _("Every move can be copied in the matching heap, right down to the last stone.")
    else:
        plan = _("Any move leaves something unmatched, and the reply can mend that, to the end.")
    return _joined(matching(standing), plan)


def _near_pairs(standing: Assessment) -> str:
    first, *others = names(standing, standing.marked)
    if others and standing.is_plain:
        flaw = _(
            "Heaps {first} and {second} are unequal. Whoever moves next can make them match, "
            "leaving only pairs."
        )
    elif others:
        flaw = _("{first} and {second} count differently. Whoever moves next can make them match.")
    elif standing.is_plain:
        flaw = _("Heap {first} is spare. Whoever moves next can take it all, leaving only pairs.")
    else:
        flaw = _("{first} is spare. Whoever moves next can make it count as 0.")
    told = flaw.format(first=first, second="".join(others))
    return _joined(matching(standing), told)


def _groups(standing: Assessment) -> str:
    if standing.is_plain:
        opening = _("Split each heap into groups of 1, 2, 4 and so on, biggest first.")
    else:
        opening = _("Split those numbers into groups of 1, 2, 4 and so on.")
    spare = list(standing.leftovers)
    if spare:
        outcome = ngettext(
            "A group of {sizes} is left over. Whoever moves next can give every group a partner.",
            "Groups of {sizes} are left over. Whoever moves next can give every group a partner.",
            len(spare),
        ).format(sizes=listing(spare))
    else:
        outcome = _(
            "Every group has an equal partner, so it is **balanced**. Any move breaks the balance, "
            "and the reply can restore it."
        )
    return f"{opening} {outcome}"


_REASONS = {
    Reason.ZEROS: _zeros,
    Reason.LAST_HEAP: _last_heap,
    Reason.SINGLES: _singles,
    Reason.SWITCH: _switch,
    Reason.PAIRS: _pairs,
    Reason.NEAR_PAIRS: _near_pairs,
    Reason.GROUPS: _groups,
}
