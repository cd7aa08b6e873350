"""The board: one message that holds a whole game. It never shows who is winning."""

from math import ceil

from bot.nim.game import side_of
from bot.nim.position import Position, letter
from bot.nim.rules import Rules
from bot.storage.models import Match, Outcome
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, move_controls, row
from bot.ui.screen import BLUE, GOLD, GREY, Screen, lines

MOST_STONES = 8  # more emoji than this wrap on a phone
MOST_SEGMENTS = 15
BAR_LENGTH = 8


def heap_rows(position: Position, scale: int = 0) -> str:
    """One line a heap. If any is big, all are bars, a full one standing for `scale` stones."""
    largest = max(position.heaps)
    scale = max(scale, largest)

    def drawn(size: int) -> str:
        if size == 0:
            return "empty"
        if largest <= MOST_SEGMENTS:
            return ("🪨" if largest <= MOST_STONES else "▰") * size
        return "━" * ceil(size * BAR_LENGTH / scale)  # solid, so that nobody counts it

    return "\n".join(
        f"`{letter(heap)} {size:>{len(str(largest))}}` {drawn(size)}"
        for heap, size in enumerate(position.heaps)
    )


def title(name: str, rules: Rules) -> str:
    takes = f"A move takes **{words.amounts(rules.takes)}**" if rules.takes else None
    return lines(f"### {name} · {words.ending_of(rules)}", takes)


def result(match: Match, viewer_id: int | None = None) -> str:
    """How a finished game ended, in a sentence."""
    if match.outcome is Outcome.IDLE:
        return "Closed with no result, after 7 days without a move."
    if match.outcome is Outcome.STOPPED:
        return "Closed by a moderator, with no result."
    if match.winner is None:
        return "Closed with no result, because a player left."
    names = words.names(match, viewer_id)
    winner, loser = words.sentence(names[match.winner]), names[1 - match.winner]
    if match.outcome is Outcome.RESIGNED:
        return f"{winner} won: {loser} resigned."
    if match.outcome is Outcome.OUT_OF_TIME:
        return f"{winner} won: {loser} ran out of time."
    if match.game.start.rules.misere:
        return f"{winner} won: {loser} took the last stone."
    return f"{winner} won by taking the last stone."


def players(match: Match) -> str:
    sides = [
        (f"the {match.level} bot" if match.level and user_id is None else name)
        + (" (assisted)" if assisted else "")
        for user_id, name, assisted in zip(
            match.players, words.names(match), match.assisted, strict=True
        )
    ]
    return words.sentence(" vs ".join(sides))


def board(match: Match) -> Screen:
    game, names = match.game, words.names(match)
    position, played = game.position, len(game.moves)
    heading = lines(title("Nim", position.rules), players(match))
    heaps = heap_rows(position, scale=max(game.start.heaps))
    last_moves = [
        f"-# Move {number}: {names[side_of(number)]} took {game.moves[number - 1]}"
        for number in range(max(1, played - 1), played + 1)
    ]
    footer = f"-# Game {match.id} · heaps {words.span(position.heaps)}"
    here = match.id, match.revision
    why = button("Why?", Action.WHY, *here)
    if not match.is_live:
        buttons = row(
            lead_button("Review", Action.REVIEW, match.id),
            button("Rematch", Action.REMATCH, match.id),
            why,
        )
        decided = match.winner is not None
        verdict = lines(*last_moves, f"{'🏆 ' if decided else ''}**{result(match)}**")
        return Screen([heading, heaps, verdict, buttons, footer], GOLD if decided else GREY)
    turn = f"**Your move, {names[game.turn]}**"
    if match.clock:
        turn += f"\nTime runs out {words.relative_time(match.deadline)}"
        footer += f" · {words.duration(match.clock)} a move"
    buttons = row(
        *([button("Hint", Action.HINT, *here, 1), why] if match.hints else []),
        button("Undo", Action.UNDO, *here) if match.level else None,
        button("Resign", Action.ASK_RESIGN, *here),
    )
    moves = move_controls(position, Action.MOVE, *here)
    footer += "" if match.hints else " · no hints"
    return Screen([heading, heaps, lines(*last_moves, turn), *moves, buttons, footer], BLUE)


def retired(match: Match) -> Screen:
    return Screen([f"-# The board for game {match.id} is further down."])


def stopped(match: Match) -> Screen:
    return Screen([f"Game {match.id} is over. {result(match)}"])


def ping(match: Match, user_id: int) -> Screen:
    if not match.is_live:
        news = f"game {match.id} is over. {result(match, user_id)}"
    elif match.players[match.game.turn] == user_id:
        news = f"it's your move in game {match.id}."
    else:
        news = f"your invitation was accepted, and game {match.id} has begun."
    return Screen([f"{words.mention(user_id)}, {news}"], ping=user_id)
