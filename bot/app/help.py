"""The help screens, and the demo's own messages."""

from collections.abc import Mapping

from bot.language import N_, _
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.screen import BLUE, Item, Screen, lines

_GROUPS = {
    N_("**Playing**"): "play challenge take board undo resign",
    N_("**Learning**"): "learn hint explain review analyze table puzzle daily",
    N_("**Classes and records**"): "class stats leaderboard forget stop help",
}
_RULE = N_("**Nim:** each turn, take any number of stones from **one** heap. The last stone wins.")


def ways_in(*, with_commands: bool = True) -> Item | None:
    return row(
        lead_button(_("Play the bot"), Action.PLAY_NEXT),
        button(_("Challenge a friend"), Action.CHALLENGE_FRIEND),
        button(_("Lessons"), Action.LEARN),
        button(_("Daily puzzle"), Action.DAILY),
        button(_("More"), Action.COMMANDS) if with_commands else None,
    )


def help_screen() -> Screen:
    ways = lines(
        _("`/nim play` starts a game against me."),
        _("`/nim challenge` invites a friend."),
        _("`/nim learn` teaches you to win."),
        _("`/nim daily` posts today's puzzle."),
    )
    return Screen([_(_RULE), ways, ways_in()], BLUE)


def commands_screen(descriptions: Mapping[str, str], privacy_url: str | None) -> Screen:
    """List the commands, given each one's English description by its name."""
    groups = (
        lines(_(heading), *(f"`/nim {name}` {_(descriptions[name])}" for name in names.split()))
        for heading, names in _GROUPS.items()
    )
    options = lines(
        _("-# Vary a game with `heaps:3 4 5`, `takes:1-3` or `ending:misere` (last stone loses)."),
        _("-# `variant` picks a related game: Kayles (pins), coins on a strip, or Wythoff."),
    )
    stored = _(
        "I store only Discord ids, game data, a message's language and a server's time zone. "
        "`/nim forget` erases what I hold about you."
    )
    policy = _("[Privacy policy](<{url}>)").format(url=privacy_url) if privacy_url else None
    buttons = row(
        lead_button(_("Play the bot"), Action.PLAY_NEXT), button(_("Forget me"), Action.ASK_FORGET)
    )
    return Screen([*groups, options, lines(_("**Your data**"), stored, policy), buttons], BLUE)


def demo_welcome() -> Screen:
    tour = lines(
        _("Press the blue button, or type a command below, such as `/nim play`."),
        _("-# This is the real bot in a simulated server. `More` lists the commands."),
        _("-# To play a friend, use `/nim challenge`, then switch **Viewing as** at the top."),
    )
    return Screen([_(_RULE), ways_in(), tour], BLUE)


def demo_misread() -> Screen:
    advice = _(
        "The demo could not read that command. Write it like `/nim play heaps:3 4 5 level:easy`, "
        "or type `/nim` and pick from the list."
    )
    return Screen([advice])
