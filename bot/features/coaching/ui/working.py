"""The arithmetic behind a reason: written out heap by heap, and again in binary."""

from collections.abc import Collection, Mapping

from bot.engine.analysis import Assessment, Reason
from bot.engine.pairing import groups
from bot.language import _
from bot.policy.spoiler import Source, Spoiler, Typed
from bot.ui import reasons, words
from bot.ui.presenter import OwnTestPresenter, Piece, presenter
from bot.ui.screen import BLUE, Screen, lines, sentences
from bot.ui.spans import span
from bot.ui.takes import brief_name

_SPACED_COLUMNS = 5  # More binary columns than this would wrap on a phone, if spaced out.
_LONGEST = 3800  # Discord allows 4,000 characters, and the spoiler gate may add a note.


def reasoning(standing: Assessment, lead: str = "") -> list[str]:
    """The reason in paragraphs. `lead` is a sentence to go before it, which gives the position."""
    reason = sentences(lead, reasons.counts_as(standing), reasons.why(standing))
    return [*filter(None, [disguise(standing)]), reason]


def disguise(standing: Assessment) -> str | None:
    """What counts as a Nim heap, if the reason for this position needs it."""
    position, needed = standing.position, reasons.shows_the_nim_inside(standing)
    return presenter(position.rules).disguise_in(position) if needed else None


def working(standing: Assessment, names_nim_sum: bool = True) -> str:
    """Each heap in groups, with the marked heaps and their leftovers in bold, then the nim-sum."""
    if standing.reason is Reason.OVER:
        return _("Nothing is left to play.")
    look = presenter(standing.position.rules)
    if isinstance(look, OwnTestPresenter):
        return look.working(standing)
    rows = [_split(standing, part, piece) for part, piece in reasons.pieces(standing).items()]
    if standing.is_counted:
        return lines(*rows, *_count_of_singles(standing))
    spare = " + ".join(map(str, standing.leftovers))
    total = _("Nim-sum **{sum}**: unbalanced") if spare else _("Nim-sum **{sum}**: balanced")
    return lines(
        *rows,
        reasons.matching(standing),
        _("Left over: {groups}").format(groups=spare) if spare else _("Left over: nothing"),
        total.format(sum=standing.nim_sum) if names_nim_sum else None,
    )


def _split(standing: Assessment, part: int, piece: Piece) -> str:
    value, leftovers = standing.values[part], standing.leftovers
    name = f"**{piece.name}**" if part in standing.marked else piece.name
    if standing.position.rules.is_sum:
        name += f" ({brief_name(standing.position.rules.takes_for(part))})"
    sizes = [value] if standing.is_counted else groups(value) or [0]
    split = " + ".join(
        f"**{size}**" if leftovers.get(size) == part else str(size) for size in sizes
    )
    split = f"{value} = {split}" if len(sizes) > 1 else split
    if standing.is_plain or (piece.size == value and not standing.position.rules.is_limited):
        return f"{name}: {split}"
    return _("{heap}: {size} counts as {value}").format(heap=name, size=piece.size, value=split)


def _count_of_singles(standing: Assessment) -> list[str]:
    count, plain = standing.singles, standing.is_plain
    tally = _("Single stones: **{count}**, {parity}") if plain else _("1s: **{count}**, {parity}")
    cure = (
        _("To leave an odd number, {heap} must become {target}")
        if plain
        else _("To leave an odd number, {heap} must count as {target}")
    )
    big = reasons.names(standing, standing.marked)
    return [
        tally.format(count=count, parity=reasons.odd_or_even(count)),
        *(cure.format(heap=heap, target=1 - count % 2) for heap in big),
    ]


def _in_binary(standing: Assessment) -> str | None:
    bits = max(standing.values, default=0).bit_length()
    if not bits:
        return None
    rows = [(piece.name, standing.values[part]) for part, piece in reasons.pieces(standing).items()]
    rows.append(("XOR", standing.nim_sum))
    names, digits = max(len(name) for name, _value in rows), len(str(max(v for _n, v in rows)))
    column = len(str(1 << bits - 1)) + 1 if bits <= _SPACED_COLUMNS else 1

    def line(label: str, cells: Collection[object]) -> str:
        return f"{label:<{names + digits + 4}}{''.join(f'{cell!s:>{column}}' for cell in cells)}"

    *heaps, total = (line(f"{n:<{names}} {v:>{digits}} =", f"{v:0{bits}b}") for n, v in rows)
    # Translators: it heads a column, so it has room for 7 letters.
    heads = line(_("Groups"), groups((1 << bits) - 1)) if column > 1 else None
    return lines("```", heads, *heaps, "-" * len(total), total, "```")


def key(*standings: Assessment) -> str | None:
    """How to read the working, if any of it uses groups."""
    if not any(standing.values and not standing.is_counted for standing in standings):
        return None
    splits = any(value.bit_count() > 1 for standing in standings for value in standing.values)
    return sentences(
        _(
            "-# To split a number into groups, take out the biggest of 1, 2, 4, 8… that fits, and "
            "repeat."
        )
        if splits
        else _("-# Groups come in sizes 1, 2, 4, 8…, so nothing here needs splitting."),
        _(
            "Equal groups pair off. Those left over, in bold, add up to the nim-sum, and 0 "
            "means balanced."
        ),
    )


def _naming(standings: Collection[Assessment]) -> list[str | None]:
    exception = _(
        "But the last move loses, and at most one heap counts above 1: odd or even decides."
    )
    return [
        _(
            "The table is the same sum in **binary**: a heap's row has a 1 for each group that it "
            "has. The bottom row has a 1 under each column with an odd number of 1s. That row is "
            "the **nim-sum**. Programmers call it **XOR**, and mathematicians call numbers that "
            "add this way **nimbers**."
        ),
        exception if any(standing.is_misere_endgame for standing in standings) else None,
    ]


def working_screen(shown: Mapping[str, Assessment], source: Source = Typed.ANALYSIS) -> Screen:
    """What is behind the Working button, for each position under its heading."""
    standings = list(shown.values())
    rules = standings[0].position.rules
    heading = lines(_("### Working"), f"-# {words.sentence(words.rules_of(rules))}")
    opening = [heading, presenter(rules).disguise(rules), key(*standings)]
    sums = [
        lines(f"**{title}** {span(each.position.heaps)}", working(each))
        for title, each in shown.items()
    ]
    with_binary = list(map(lines, sums, map(_in_binary, standings)))
    naming = _naming(standings) if any(any(each.values) for each in standings) else []
    whole = [*opening, *with_binary, *naming]
    # Two positions of twenty big heaps leave no room to say it all again in binary.
    return Screen(
        whole if len(lines(*whole)) <= _LONGEST else [*opening, *sums],
        BLUE,
        spoiler=Spoiler(standings[0].position, source),
    )
