"""The first page of any review, played or typed: one screen about the move that decided it."""

from collections.abc import Sequence

from bot.engine.analysis import assess
from bot.engine.crux import Crux
from bot.engine.exploring import best_try
from bot.engine.game import side_of
from bot.language import _, ngettext
from bot.ui import phone, reasons, words
from bot.ui.canvas import Figure
from bot.ui.pictures import strip
from bot.ui.presenter import presenter
from bot.ui.screen import Item, Part, lines, sentences
from bot.ui.spans import span
from bot.ui.words import You

Names = tuple[str, str]  # What the reader calls each side.

_MOST_WINS_NAMED = 3
_MOST_CHANGES_TOLD = 30  # Alt text has a limit.


def favourite(crux: Crux, names: Names, start: str) -> str:
    """Who should have won. `start` is the start as the sentence should give it."""
    player = names[crux.holders[0]]
    text = (
        _("From {start}, best play wins for you.")
        if isinstance(player, You)
        else _("From {start}, best play wins for {player}.")
    )
    return text.format(start=start, player=player)


def _trap_missed(crux: Crux) -> str:
    """What the best move would have led to."""
    move = best_try(crux.position)
    left = crux.position.play(move)
    text = (
        _("From {before}, **{move}** ends the game.")
        if left.is_over
        else _("From {before}, **{move}** leaves {heaps}, a trap where every move loses.")
    )
    before = span(crux.position.heaps)
    return text.format(before=before, move=words.spoken(move), heaps=span(left.heaps))


def _why_a_trap(crux: Crux) -> str | None:
    """In a sum of games the sizes alone show nothing, so say what the missed trap counts as."""
    left = crux.position.play(best_try(crux.position))
    return reasons.counts_as(assess(left)) if left.rules.is_sum else None


def _wins_missed(crux: Crux, most: int) -> str:
    """The moves that would have won. The best is first, since the page goes on to speak of it."""
    best, wins = best_try(crux.position), assess(crux.position).winning_moves
    return words.move_list([best, *(move for move in wins if move != best)], most=most)


def _given_up(crux: Crux, names: Names, most: int) -> str:
    loser = names[crux.holders[-1]]
    held = (
        _("**You could still have forced a win.**")
        if isinstance(loser, You)
        else _("**{player} could still have forced a win.**")
    ).format(player=words.sentence(loser))
    if crux.number:
        how = _("At move {number}, {moves} would have won.")
        return sentences(held, how.format(number=crux.number, moves=_wins_missed(crux, most)))
    trapped = _("The other player had to move from {heaps}, a trap where every move loses.")
    return sentences(held, trapped.format(heaps=span(crux.position.heaps)))


def _what_decided_it(crux: Crux, names: Names, most: int) -> str:
    """The page's main paragraph, which names at `most` so many winning moves."""
    game, number = crux.game, crux.number
    if crux.was_given_up:
        return _given_up(crux, names, most)
    if not number:
        unchanged = _("No move changed that.") if game.moves else None
        return sentences(favourite(crux, names, span(game.start.heaps)), unchanged)
    text = (
        _("**Move {number} was the last mistake:** {played}, but {moves} would have won.")
        if crux.winner is None
        else _("**Move {number} lost the game:** {played}, but {moves} would have won.")
    )
    played = presenter(game.start.rules).played(names[side_of(number)], game.moves[number - 1])
    return text.format(number=number, played=played, moves=_wins_missed(crux, most))


def _alt_text(crux: Crux) -> str:
    """It cannot name the players, because Discord does not fill in a mention there."""
    start = (
        _("At the start, the second player could force a win.")
        if crux.holders[0]
        else _("At the start, the first player could force a win.")
    )
    if not crux.mistakes:
        return sentences(start, _("No move changed that."))
    changes = ngettext(
        "The win changed hands at move {numbers}.",
        "The win changed hands at moves {numbers}.",
        len(crux.mistakes),
    )
    numbers = words.listing(crux.mistakes[-_MOST_CHANGES_TOLD:])
    is_cut = len(crux.mistakes) > _MOST_CHANGES_TOLD
    return sentences(start, changes.format(numbers="… " * is_cut + numbers))


def _key(names: Names) -> str:
    sides = (f"{sign}\xa0{name}" for sign, name in zip(strip.SIGNS, names, strict=True))
    return _("-# Who held the win after each move: {sides}").format(sides=", ".join(sides))


def first_page(
    crux: Crux,
    names: Names,
    above: Sequence[str | None],
    below: Sequence[Item | None],
    room_for: str | None = None,
) -> list[Part]:
    """The page's parts, between the caller's own, in as many words as fit a phone.

    `room_for` is text that may be added to the page later.
    """
    has_picture = bool(crux.game.moves)
    trap = _trap_missed(crux) if crux.number else None
    reasoned = trap and sentences(trap, _why_a_trap(crux))
    for most, detail in ((_MOST_WINS_NAMED, reasoned), (1, reasoned), (1, trap), (1, None)):
        told = lines(_what_decided_it(crux, names, most), detail)
        text = [*above, told, _key(names) if has_picture else None]
        if not has_picture or phone.room_for_picture([*text, room_for], *below) >= strip.HEIGHT:
            break
    mistake = None if crux.was_given_up else crux.number
    picture = Figure(strip.draw_strip, (crux.holders, mistake), _alt_text(crux))
    return [*text, picture if has_picture else None, *below]
