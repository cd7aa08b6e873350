"""The leaderboard's card."""

from bot.features.records.leaderboard import Placing, Ranking
from bot.ui.controls import Action, button, row
from bot.ui.language import _, current_language, ngettext
from bot.ui.screen import GOLD, Screen, lines
from bot.ui.words import literal, mention


def _line(placing: Placing, name: str | None) -> str:
    score = placing.score
    dailies = ngettext("{count} puzzle", "{count} puzzles", score.dailies)
    wins = ngettext("{count} win", "{count} wins", score.perfect_wins)
    return _("**{place}.** {player}: {dailies}, {wins}").format(
        place=placing.place,
        # A mention that may not ping can show as a bare id, so it is the last resort.
        player=literal(name) if name else mention(score.user_id),
        dailies=dailies.format(count=score.dailies),
        wins=wins.format(count=score.perfect_wins),
    )


def _tied(ranking: Ranking, count: int) -> str | None:
    if count <= 0:
        return None
    return ngettext(
        "-# {count} more player shares place {place}.",
        "-# {count} more players share place {place}.",
        count,
    ).format(count=count, place=ranking.top[-1].place)


def ranking_card(ranking: Ranking, asker: str | None = None, is_recent: bool = False) -> Screen:
    """`asker` is the name of whoever asked. Their line is added if it is not among the top."""
    top, own, tied = ranking.top, ranking.own, ranking.tied
    ranked, below = [_line(placing, placing.name) for placing in top], None
    if own is None:
        if asker and top:
            below = _("{player} has no place yet.").format(player=literal(asker))
    elif all(placing.score.user_id != own.score.user_id for placing in top):
        if top and own.place == top[-1].place:
            ranked.append(_line(own, asker))
            tied -= 1
        else:
            below = _line(own, asker)
    empty = _("Nobody is here yet. Try `/nim daily`, or `/nim play level:perfect`.")
    key = _(
        "-# Ranked by daily puzzles solved first time, then by unassisted wins over the perfect "
        "bot from random heaps."
    )
    table = lines(*ranked, _tied(ranking, tied), below)
    title = _("### 🏆 Leaderboard: last 30 days") if is_recent else _("### 🏆 Leaderboard")
    label = _("All time") if is_recent else _("Last 30 days")
    language = int.from_bytes(current_language().encode())
    other = button(label, Action.LEADERBOARD, int(not is_recent), language)
    return Screen([title, table or empty, row(other), key], GOLD)
