"""The board: one message that holds a whole game. It never shows who is winning."""

from math import ceil

from bot.nim.game import side_of
from bot.nim.position import Position, letter
from bot.nim.rules import Rules
from bot.storage.models import Match, Outcome
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, move_controls, row
from bot.ui.language import _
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


def _stand(match: Match) -> list[str]:
    """The paragraphs of a board, apart from its footer."""
    game, names, played = match.game, words.names(match), len(match.game.moves)
    last_moves = [
        f"-# Move {number}: {names[side_of(number)]} took {game.moves[number - 1]}"
        for number in range(max(1, played - 1), played + 1)
    ]
    if not match.is_live:
        state = f"{'' if match.winner is None else '🏆 '}**{result(match)}**"
    else:
        state = f"**Your move, {names[game.turn]}**"
        if match.clock:
            state += f"\nTime runs out {words.relative_time(match.deadline)}"
    return [
        lines(title("Nim", game.start.rules), players(match)),
        heap_rows(game.position, scale=max(game.start.heaps)),
        lines(*last_moves, state),
    ]


def _footer(match: Match) -> str:
    footer = f"-# Game {match.id} · heaps {words.span(match.game.position.heaps)}"
    if match.is_live and match.clock:
        footer += f" · {words.duration(match.clock)} a move"
    return footer + (" · no hints" if match.is_live and not match.hints else "")


def board(match: Match) -> Screen:
    here = match.id, match.revision
    why = button("Why?", Action.WHY, *here)
    if not match.is_live:
        buttons = row(
            lead_button("Review", Action.REVIEW, match.id),
            button("Rematch", Action.REMATCH, match.id),
            why,
        )
        colour = GREY if match.winner is None else GOLD
        return Screen([*_stand(match), buttons, _footer(match)], colour)
    buttons = row(
        *([button("Hint", Action.HINT, *here, 1), why] if match.hints else []),
        button("Undo", Action.UNDO, *here) if match.level else None,
        button("Resign", Action.ASK_RESIGN, *here),
    )
    moves = move_controls(match.game.position, Action.MOVE, *here)
    return Screen([*_stand(match), *moves, buttons, _footer(match)], BLUE)


def spectators_view(match: Match) -> Screen:
    """A still of someone else's board, which stays where its players have it."""
    link = words.link(match)
    follow = link and _("This won't update. [Follow the game on its board.]({link})")
    return Screen([*_stand(match), follow.format(link=link), _footer(match)], GREY)


def retired(match: Match) -> Screen:
    return Screen([f"-# The board for game {match.id} is further down."])


def stopped(match: Match) -> Screen:
    return Screen([f"Game {match.id} is over. {result(match)}"])


def ping_text(match: Match, user_id: int) -> str:
    theirs = match.players[match.game.turn] == user_id
    if not match.is_live:
        text = _("{player}, game {number} is over. {result}")
    elif theirs and match.game.moves:
        text = _("{player}, it's your move in game {number}.")
    elif theirs:
        text = _("{player}, your invitation was accepted, and it's your move in game {number}.")
    else:
        text = _("{player}, your invitation was accepted, and game {number} has begun.")
    ending = "" if match.is_live else result(match, user_id)
    return text.format(player=words.mention(user_id), number=match.id, result=ending)


def ping(match: Match, user_id: int) -> Screen:
    return Screen([ping_text(match, user_id)], ping=user_id)
