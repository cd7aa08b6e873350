"""A duel's one message: the score, above the live board or whatever comes next."""

import discord

from bot.engine.skills import SMALL_HEAP
from bot.features.duels.rounds import LARGER_HEAP, ROUNDS, Round
from bot.features.duels.ui.results import deciding_game, game_name, names, result, what_decided
from bot.features.play.ui.board import heaps_and_turn, live_controls
from bot.features.play.ui.results import result as game_result
from bot.storage.models import Duel, Match
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, menu_of, row, written
from bot.ui.language import _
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
    winners = duel.winners
    rounds_before = len(winners) // 2 if duel.is_live else max(len(winners) - 1, 0) // 2
    this_round = winners[2 * rounds_before :]

    def marks(player: int) -> str:
        played = "".join(_WON if winner == player else _LOST for winner in this_round)
        return played.ljust(2, _TO_COME)

    return lines(
        _("## ⚔️ Duel: {first}–{second}").format(first=winners.count(0), second=winners.count(1)),
        _("**Round {number} of {rounds}**").format(number=rounds_before + 1, rounds=len(ROUNDS)),
        *(f"{marks(player)} {name}" for player, name in enumerate(names(duel))),
        _match_point(duel),
    )


def _what_is_new(round_: Round) -> str:
    if round_.rules != Round().rules:
        return words.rules_of(round_.rules)
    largest = LARGER_HEAP if round_.larger_heaps else SMALL_HEAP
    return _("heaps of up to {size}").format(size=largest)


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


def _next_game(duel: Duel) -> list[Part]:
    assert duel.deadline
    played = len(duel.games)
    last = duel.games[-1] if played else None
    coming = _("Next game: {rules}").format(rules=_what_is_new(ROUNDS[played // 2]))
    call = _("**{player}, you choose who goes first.**")
    limit = _("-# Start it {when} at the latest, or you lose the duel.")
    limit = limit if played else _("-# Start it {when} at the latest, or the duel is off.")
    return [
        f"-# {game_result(last)}" if last else None,
        lines(
            coming,
            call.format(player=names(duel)[duel.next_chooser]),
            limit.format(when=words.relative_time(duel.deadline)),
        ),
        row(
            lead_button(_("Start game"), Action.START_GAME, duel, played),
            button(_("Review"), Action.REVIEW, last) if last else None,
            button(_("Resign"), Action.ASK_RESIGN_DUEL, duel),
        ),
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


def _reviews(duel: Duel) -> Item:
    options = [
        discord.SelectOption(label=words.sentence(game_name(duel, match)), value=written(match))
        for match in duel.games
    ]
    return menu_of(_("Review a game"), options, Action.PICK_REVIEW)
