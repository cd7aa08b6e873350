"""A duel's one message: the score, above the live board or whatever comes next."""

from bot.engine.skills import SMALL_HEAP
from bot.features.duels.rounds import LARGER_HEAP, ROUNDS, Round
from bot.features.duels.ui.results import deciding_game, game_name, names, result, what_decided
from bot.features.play.ui.board import heaps_and_turn, live_controls, move_line
from bot.features.play.ui.results import result as game_result
from bot.language import _
from bot.storage.models import Duel, Match, Outcome
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, menu, row, written
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, GOLD, GREY, Item, Part, Screen, lines

_WON, _LOST, _TO_COME = "✅", "❌", "⬜"


def duel_card(duel: Duel) -> Screen:
    if not duel.is_live:
        return Screen([_scoreboard(duel), *_ending(duel)], GREY if duel.winner is None else GOLD)
    below = _board(duel.live_game) if duel.live_game else _next_game(duel)
    return Screen([_scoreboard(duel), *below], BLUE)


def retired_duel(duel: Duel) -> Screen:
    moved = _("This duel is further down.")
    return Screen([f"-# [{moved}]({words.link(duel)})"])


def _scoreboard(duel: Duel) -> str:
    """The score, and each player's marks in the latest round. Every earlier round was level."""
    if duel.outcome not in (None, Outcome.PLAYED_OUT):  # The score did not decide it.
        return _("## ⚔️ Duel")
    winners = duel.winners
    rounds_before = len(winners) // 2 if duel.is_live else max(len(winners) - 1, 0) // 2
    this_round = winners[2 * rounds_before :]

    def line(player: int, name: str) -> str:
        marks = "".join(_WON if winner == player else _LOST for winner in this_round)
        arrow = " 👈" if player == _to_act(duel) else ""
        return f"{marks.ljust(2, _TO_COME)} {name}{arrow}"

    return lines(
        _("## ⚔️ Duel: {first}–{second}").format(first=winners.count(0), second=winners.count(1)),
        _("**Round {number} of {rounds}**").format(number=rounds_before + 1, rounds=len(ROUNDS)),
        *(line(player, name) for player, name in enumerate(names(duel))),
        _match_point(duel),
    )


def _to_act(duel: Duel) -> int | None:
    """The player whom the duel is waiting for, to start a game, choose a side or move."""
    match = duel.live_game
    if match:
        return duel.players.index(match.players[match.game.turn])
    return duel.next_chooser if duel.is_live else None


def _what_is_new(round_: Round) -> str:
    if round_.rules != Round().rules:
        return words.rules_of(round_.rules)
    largest = LARGER_HEAP if round_.larger_heaps else SMALL_HEAP
    return _("heaps of up to {size} stones").format(size=largest)


def _match_point(duel: Duel) -> str | None:
    """Whoever has won a round's first game can win the duel with its second."""
    if not duel.is_live or len(duel.winners) % 2 == 0:
        return None
    return _("🔥 Match point for {player}").format(player=names(duel)[duel.winners[-1]])


def _board(match: Match) -> list[Part]:
    position = match.game.position
    look = presenter(position.rules)
    return [
        lines(f"**{words.sentence(words.ending_of(position.rules))}**", look.rule(position.rules)),
        *heaps_and_turn(match),
        *live_controls(match),
        f"-# {look.numbers(position)}",
    ]


def _last_game(duel: Duel, match: Match) -> str:
    """How the game before ended, since this card has replaced its board."""
    is_level = len(duel.games) % 2 == 0
    game = match.game
    return lines(
        move_line(game, len(game.moves), words.names(match)) if game.position.is_over else None,
        f"**{game_result(match)}**",
        _("That round was level, so a harder one follows.") if is_level else None,
    )


def _next_game(duel: Duel) -> list[Part]:
    assert duel.deadline
    played, chooser = len(duel.games), duel.next_chooser
    last = duel.games[-1] if played else None
    coming = _("Next game: {rules}").format(rules=_what_is_new(ROUNDS[played // 2]))
    call = _("**{player}, you choose who goes first.**")
    if played:
        limit = _("-# Press Start game {when} at the latest, or you lose the duel.")
    else:
        limit = _("-# Press Start game {when} at the latest, or the duel is off.")
    warning = _("-# {player}, stay close: your clock may start at once.")
    rule = _("-# Win both games of a round to win the duel. Five level rounds are a draw.")
    is_first_round = played < 2  # After that, the players know how a duel goes.
    return [
        _last_game(duel, last) if last else None,
        lines(
            coming,
            call.format(player=names(duel)[chooser]),
            limit.format(when=words.relative_time(duel.deadline)),
            warning.format(player=names(duel)[1 - chooser]) if is_first_round else None,
        ),
        row(
            lead_button(_("Start game"), Action.START_GAME, duel, played),
            button(_("Review"), Action.REVIEW, last) if last else None,
            button(_("Resign"), Action.ASK_RESIGN_DUEL, duel),
        ),
        rule if is_first_round else None,
    ]


def _ending(duel: Duel) -> list[Part]:
    verdict = f"{'' if duel.winner is None else '🏆 '}**{result(duel)}**"
    if not duel.games:
        return [verdict, row(lead_button(_("Challenge a friend"), Action.CHALLENGE_FRIEND))]
    lost = deciding_game(duel)
    buttons = row(
        lead_button(_("Learn the trick"), Action.LEARN_TRICK, lost) if lost else None,
        (button if lost else lead_button)(_("Rematch"), Action.DUEL, duel.games[-1]),
    )
    return [lines(verdict, what_decided(duel, lost) if lost else None), buttons, _reviews(duel)]


def _reviews(duel: Duel) -> Item | None:
    options = {written(match): words.sentence(game_name(duel, match)) for match in duel.games}
    return menu(_("Review a game"), options, Action.PICK_REVIEW)
