"""The board: one message that holds a whole game. It never shows who is winning."""

from functools import lru_cache

from bot.engine.game import Game, side_of
from bot.engine.ladder import LADDER, Rung
from bot.engine.levels import Level
from bot.engine.rules import Rules
from bot.features.play.sequels import next_level, place_on_ladder
from bot.features.play.ui.onlookers import onlookers_row
from bot.features.play.ui.results import result
from bot.language import _, current_language
from bot.storage.models import Match
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, move_controls, row
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, GOLD, GREY, Item, Screen, lines, sentences
from bot.ui.spans import spaced


def title(name: str, rules: Rules) -> str:
    rule = presenter(rules).rule(rules)
    return lines(f"### {name} · {words.ending_of(rules)}", rule)


@lru_cache(maxsize=256)
def _title_of_board(rules: Rules, language: str) -> str:
    """Every move redraws it. `language` is here to give each language its own cache entry."""
    return title(presenter(rules).name(), rules)


def players(match: Match) -> str:
    def side(user_id: int | None, name: str, assisted: bool) -> str:
        name = _(words.LEVELS[match.level]) if match.level and user_id is None else name
        return _("{player} (assisted)").format(player=name) if assisted else name

    first, second = map(side, match.players, words.names(match), match.assisted)
    return words.sentence(_("{first} vs {second}").format(first=first, second=second))


def _paragraphs(match: Match) -> list[str | None]:
    """The paragraphs of a board, apart from its footer."""
    heading = _title_of_board(match.game.start.rules, current_language())
    return [lines(heading, players(match)), *heaps_and_turn(match)]


def move_line(game: Game, number: int, names: tuple[str, str]) -> str:
    played = presenter(game.start.rules).played(names[side_of(number)], game.moves[number - 1])
    return _("-# Move {number}: {played}").format(number=number, played=played)


def heaps_and_turn(match: Match) -> list[str | None]:
    """The heaps, and under them the last moves, with whose turn it is or who has won."""
    game, names, played = match.game, words.names(match), len(match.game.moves)
    look = presenter(game.start.rules)
    last_moves = [move_line(game, n, names) for n in range(max(1, played - 1), played + 1)]
    if match.chooser is not None and not match.is_choosing and played < 2:
        chose = _("-# {player} chose to go second")
        chose = chose if match.chooser else _("-# {player} chose to go first")
        last_moves.insert(0, chose.format(player=names[match.chooser]))
    if not match.is_live:
        state = f"{'' if match.winner is None else '🏆 '}**{result(match)}**"
        state = lines(state, _score(match), _climb(match))
    else:
        choose = _("**Your choice, {player}: go first or second?**")
        state = choose if match.is_choosing else _("**Your move, {player}**")
        state = state.format(player=names[game.turn])
        if match.is_retry and not played:
            state = lines(_invitation_to_retry(match), state)
        if match.clock and not match.clock_waits:
            state += "\n" + _("Time runs out {when}").format(
                when=words.relative_time(match.deadline)
            )
    return [
        look.rows(game.position, game.start) if any(game.position.heaps) else None,
        lines(*last_moves, state),
    ]


def _invitation_to_retry(match: Match) -> str:
    if match.level is Level.PERFECT:
        return _("Try it from here. I will make no mistakes.")
    return _("Try it from here. This time I may slip too.")


def _score(match: Match) -> str | None:
    if not match.score:
        return None
    (first, second), (wins, losses) = words.names(match), match.score
    text = _("Score: {first} **{wins}–{losses}** {second}")
    return text.format(first=first, second=second, wins=wins, losses=losses)


def _rung_name(rung: Rung) -> str:
    if rung.big_heaps:
        return _("bigger heaps")
    if rung.rules.mixed:
        return _("mixed takes")
    if rung.rules.is_limited:
        return _("limited takes")
    if rung.rules.misere:
        return words.ending_of(rung.rules)
    return _(words.LEVELS[rung.level]) if rung.rules == Rules() else presenter(rung.rules).name()


def _climb(match: Match) -> str | None:
    """After a win over the bot, say which level it beat and which comes next."""
    if match.winner is None or not match.players[match.winner]:
        return None
    place = place_on_ladder(match)
    if place is None:
        return (
            _("Well done! A retry beats no level, so prove it in a fresh game.")
            if match.is_retry
            else None
        )
    rung = next_level(match)
    if not rung:
        return _("🎓 That was the last of my {count} levels!").format(count=len(LADDER))
    text = _("Level {number} of {count} beaten. Next: {level}.")
    return text.format(number=place + 1, count=len(LADDER), level=_rung_name(rung))


def _next_steps(match: Match) -> Item | None:
    if not match.level or match.winner is None:
        return None
    if match.players[match.winner] is None:
        return row(
            lead_button(_("Learn the trick"), Action.LEARN_TRICK, match),
            button(_("Easier"), Action.EASIER, match) if match.level.moved(-1) else None,
        )
    return row(
        _after_a_win(match),
        button(_("Challenge a friend"), Action.CHALLENGE_FRIEND, match) if match.guild_id else None,
    )


def _after_a_win(match: Match) -> Item:
    if match.is_retry:
        return lead_button(_("Play a fresh game"), Action.NEXT_LEVEL, match)
    if next_level(match):
        return lead_button(_("Next level"), Action.NEXT_LEVEL, match)
    return lead_button(_("Try a puzzle"), Action.PUZZLE)


def _footer(match: Match) -> str:
    position = match.game.position
    text = _("-# Game {number}").format(number=match.id)
    text += f" · {presenter(position.rules).numbers(position)}"
    if not match.is_live:
        text += " · " + _("started from {heaps}").format(heaps=spaced(match.game.start.heaps))
    if match.is_live and match.clock:
        text += " · " + _("{duration} a move").format(duration=words.duration(match.clock))
    return text + (" · " + _("no hints") if match.is_live and not match.hints else "")


def board(match: Match) -> Screen:
    if not match.is_live:
        steps = _next_steps(match)
        buttons = row(
            (button if steps else lead_button)(_("Review"), Action.REVIEW, match),
            button(_("Rematch"), Action.REMATCH, match),
            None if match.level else button(_("Duel"), Action.DUEL, match),
            button(_("Why?"), Action.WHY, match, match.revision),
        )
        colour = GREY if match.winner is None else GOLD
        return Screen([*_paragraphs(match), steps, buttons, _footer(match)], colour)
    return Screen([*_paragraphs(match), *live_controls(match), _footer(match)], BLUE)


def choice_buttons(match: Match) -> Item | None:
    return row(
        lead_button(_("Go first"), Action.CHOOSE_SIDE, match, match.revision, 0),
        lead_button(_("Go second"), Action.CHOOSE_SIDE, match, match.revision, 1),
    )


def live_controls(match: Match) -> list[Item | None]:
    here = match, match.revision
    hint = button(_("Hint"), Action.HINT, *here, 1) if match.hints else None
    resign = button(_("Resign"), Action.ASK_RESIGN, *here)
    if match.is_choosing:
        return [choice_buttons(match), row(hint, resign)]
    why = button(_("Why?"), Action.WHY, *here) if match.hints else None
    undo = button(_("Undo"), Action.UNDO, *here) if match.level and match.hints else None
    return [*move_controls(match.game.position, Action.MOVE, *here), row(hint, why, undo, resign)]


def spectators_view(match: Match) -> Screen:
    """A private copy of someone else's board, so that the real one need not be moved."""
    link = words.link(match) if match.is_live else ""
    follow = link and _("This won't update. [Follow the game on its board.]({link})")
    return Screen(
        [*_paragraphs(match), follow.format(link=link), onlookers_row(match, 0), _footer(match)],
        GREY,
    )


def retired(match: Match) -> Screen:
    moved = _("The board for game {number} is further down.").format(number=match.id)
    return Screen([f"-# [{moved}]({words.link(match)})"])


def stopped(match: Match) -> str:
    return sentences(_("Game {number} is over.").format(number=match.id), result(match))


def ping_text(match: Match, user_id: int) -> str:
    theirs = match.players[match.game.turn] == user_id
    if not match.is_live:
        text = _("{player}, game {number} is over. {result}")
    elif theirs and (match.game.moves or match.chooser == 1):
        text = _("{player}, it's your move in game {number}.")
    elif theirs:
        text = _("{player}, your invitation was accepted, and it's your move in game {number}.")
    else:
        text = _("{player}, your invitation was accepted, and game {number} has begun.")
    ending = "" if match.is_live else result(match, user_id)
    return text.format(player=words.mention(user_id), number=match.id, result=ending)
