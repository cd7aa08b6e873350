"""Which sizes lose, and what each counts as."""

from bot.engine import solver
from bot.engine.grundy import Period
from bot.engine.position import Position, variant_named
from bot.engine.rules import MIXED_TAKES, Rules
from bot.engine.skills import Skill, skill_of_rules
from bot.features.lessons.course import lesson_of
from bot.language import _
from bot.policy.spoiler import Spoiler, Typed
from bot.ui import words
from bot.ui.canvas import Figure
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.packing import pack_rules
from bot.ui.pictures.values import draw_values
from bot.ui.presenter import Chart, presenter
from bot.ui.reasons import stop_rule
from bot.ui.screen import BLUE, Item, Screen, lines, sentences
from bot.ui.takes import takes_name


def _repeats(period: Period) -> str:
    if period.start:
        text = _("From size {start} on, the values repeat every {length}, for ever.")
    else:
        text = _("Right from size 0, the values repeat every {length}, for ever.")
    return text.format(start=period.start, length=period.length)


def _of_one_heap(rules: Rules, size: int) -> Chart:
    heaps = [Position((heap,), rules) for heap in range(size + 1)]
    values, period = tuple(map(solver.nim_sum, heaps)), variant_named(rules.variant).period(rules)
    traps = tuple(heap for heap in range(size + 1) if not solver.is_won(heaps[heap]))
    listed = " ".join(map(str, traps))  # `span` is not used, because it cuts a long list short.
    text = [
        lines(
            _("Traps: `{sizes}`").format(sizes=listed) if traps else _("Traps: none this small"),
            _("-# Whoever must move from a trap loses against best play."),
        ),
        lines(
            _("Values: `{values}`").format(values=" ".join(map(str, values))),
            _(
                "-# Each size, from 0, counts as a plain Nim heap: its value. To find it, list the "
                "values that one move can reach, and take the first of 0, 1, 2… that is missing."
            ),
            _("-# The last move loses, so the traps count as 1.") if rules.misere else None,
        ),
        sentences(
            presenter(rules).how_values_combine(), stop_rule(rules) if rules.misere else None
        ),
    ]
    alt = _("Sizes 0 to {size}, each above its value. The traps are solid blocks.")
    figure = Figure(draw_values, (values, traps), alt.format(size=size))
    pattern = _repeats(period) if period else presenter(rules).pattern(rules)
    spoiler = pattern and lines(_("Can you find the pattern?"), f"||{pattern}||")
    return Chart("\n\n".join(text), figure, spoiler)


def _ways_on(rules: Rules, size: int) -> Item | None:
    """The lesson that teaches how to use the table, a game by its rules, and `Share`."""
    skill = skill_of_rules(rules) or (Skill.MISERE if rules.misere else Skill.BIG_HEAPS)
    return row(
        lead_button(_("Learn the trick"), Action.OPEN_LESSON, lesson_of(skill)),
        button(_("Play the bot"), Action.LESSON_GAME, pack_rules(rules)),
        button(_("Share"), Action.SHARE_TABLE, pack_rules(rules), size),
    )


def table_screen(rules: Rules, size: int, *, shared: bool = False) -> Screen:
    """The table for these rules. A big grid is slow to work out, so call this in a lane."""
    asked, size = size, min(size, presenter(rules).table_sizes(rules)[1])
    cut_short = _("-# This grid stops at {size}.")
    chart = presenter(rules).chart(rules, size) or _of_one_heap(rules, size)
    heading = lines(
        _("### Table of sizes 0 to {size}").format(size=size),
        f"-# {words.sentence(words.rules_of(rules))}",
        cut_short.format(size=size) if size < asked else None,
    )
    controls = None if shared else _ways_on(rules, size)
    return Screen(
        [heading, chart.text, chart.figure, chart.footer, controls],
        BLUE,
        spoiler=Spoiler(rules, Typed.ANALYSIS),
    )


def no_table(rules: Rules) -> Screen:
    if rules.is_sum:
        each = dict.fromkeys(rules.takes if rules.is_dealt else MIXED_TAKES)
        asks = [f"`/nim table takes:{takes_name(takes)}`" for takes in each if takes.is_limited]
        text = _("A table is for one rule, and these heaps have several. Ask for {tables}.")
        return Screen([text.format(tables=words.listing(asks, "or"))], spoiler=None)
    text = _(
        "There is no table for {game}, where no single size describes a position. `/nim analyze` "
        "solves any position that you give it."
    )
    return Screen([text.format(game=presenter(rules).name())], spoiler=None)
