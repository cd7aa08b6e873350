"""The rules and the commands, and what the demo says."""

from bot.ui.controls import Action, button, lead_button, row
from bot.ui.language import N_, _
from bot.ui.screen import BLUE, Part, Screen, lines

_COMMANDS = {
    N_("**Play:** {commands}"): "play challenge take board undo resign",
    N_("**Learn:** {commands}"): "learn hint explain review analyze table puzzle daily",
    N_("**More:** {commands}"): "class stats leaderboard forget stop help",
}


def _opening() -> list[Part]:
    """The buttons come straight after the rules, to be on a phone's first screen."""
    return [
        _("**Nim:** each turn, take any number of stones from **one** heap. The last stone wins."),
        row(
            lead_button(_("Play the bot"), Action.PLAY_NEXT),
            button(_("Lessons"), Action.LEARN),
            button(_("Puzzle"), Action.PUZZLE),
        ),
    ]


def help_screen() -> Screen:
    groups = (
        _(heading).format(commands=" ".join(f"`/nim {name}`" for name in names.split()))
        for heading, names in _COMMANDS.items()
    )
    commands = lines(
        *groups,
        _("-# Vary a game with `heaps:3 4 5`, `takes:1-3` or `ending:misere` (last stone loses)."),
        _("-# `variant` picks a related game: Kayles (pins), coins on a strip, or Wythoff."),
    )
    return Screen([*_opening(), commands], BLUE)


def demo_welcome() -> Screen:
    tour = lines(
        _("Press the blue button, or type a command below, such as `/nim play`."),
        _("-# This is the real bot in a simulated server. `/nim help` lists the commands."),
        _("-# To play a friend, use `/nim challenge`, then switch **Viewing as** at the top."),
    )
    return Screen([*_opening(), tour], BLUE)


def demo_misread() -> Screen:
    advice = _(
        "The demo could not read that command. Write it like `/nim play heaps:3 4 5 level:easy`, "
        "or type `/nim` and pick from the list."
    )
    return Screen([advice])
