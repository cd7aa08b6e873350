"""The leaderboard's card."""

from bot.features.records.leaderboard import Placing, Ranking, Table
from bot.language import N_, _, current_language, ngettext
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.screen import GOLD, Item, Screen, lines
from bot.ui.words import literal, mention

_LABELS = {
    Table.ALL_TIME: N_("All time"),
    Table.RECENT: N_("Last 30 days"),
    Table.FRIENDS: N_("Friends"),
}
_TITLES = {
    Table.ALL_TIME: N_("### 🏆 Leaderboard"),
    Table.RECENT: N_("### 🏆 Leaderboard: last 30 days"),
    Table.FRIENDS: N_("### 🏆 Leaderboard: friends"),
}


def _line(placing: Placing, name: str | None, table: Table) -> str:
    # A mention that may not ping can show as a bare id, so it is the last resort.
    player = literal(name) if name else mention(placing.score.user_id)
    if table is Table.FRIENDS:
        [people] = placing.score.points
        return ngettext(
            "**{place}.** {player}: {count} person beaten",
            "**{place}.** {player}: {count} people beaten",
            people,
        ).format(place=placing.place, player=player, count=people)
    dailies, wins = placing.score.points
    return _("**{place}.** {player}: {dailies}, {wins}").format(
        place=placing.place,
        player=player,
        dailies=ngettext("{count} puzzle", "{count} puzzles", dailies).format(count=dailies),
        wins=ngettext("{count} win", "{count} wins", wins).format(count=wins),
    )


def _key(table: Table) -> str:
    if table is Table.FRIENDS:
        return _("-# Ranked by different people beaten without help, in a game or a whole duel.")
    return _(
        "-# Ranked by daily puzzles solved first time, then by unassisted wins over the perfect "
        "bot from random heaps."
    )


def _tied(ranking: Ranking, count: int) -> str | None:
    if count <= 0:
        return None
    return ngettext(
        "-# {count} more player shares place {place}.",
        "-# {count} more players share place {place}.",
        count,
    ).format(count=count, place=ranking.top[-1].place)


def ranking_card(ranking: Ranking, asker: str | None, table: Table) -> Screen:
    """`asker` is the name of whoever asked. Their line is added if it is not among the top."""
    top, own, tied = ranking.top, ranking.own, ranking.tied
    ranked, below = [_line(placing, placing.name, table) for placing in top], None
    if own is None:
        if asker and top:
            below = _("{player} has no place yet.").format(player=literal(asker))
    elif all(placing.score.user_id != own.score.user_id for placing in top):
        if top and own.place == top[-1].place:
            ranked.append(_line(own, asker, table))
            tied -= 1
        else:
            below = _line(own, asker, table)
    places = lines(*ranked, _tied(ranking, tied), below) or _("Nobody is here yet.")
    language = int.from_bytes(current_language().encode())
    others = (
        button(_(label), Action.LEADERBOARD, int(other), language)
        for other, label in _LABELS.items()
        if other is not table
    )
    return Screen(
        [_(_TITLES[table]), places, row(*others), None if top else _way_in(table), _key(table)],
        GOLD,
    )


def _way_in(table: Table) -> Item | None:
    if table is Table.FRIENDS:
        return row(lead_button(_("Challenge a friend"), Action.CHALLENGE_FRIEND))
    return row(lead_button(_("Daily puzzle"), Action.DAILY))
