"""A class's public card. It shows results, and never accuracy or lessons."""

from discord import ButtonStyle

from bot.features.play.ui.board import title
from bot.features.play.ui.invitation import start_line
from bot.language import _, ngettext
from bot.storage.models import ClassGame, Classroom, ClassState
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.presenter import presenter
from bot.ui.screen import GREEN, GREY, Screen, lines
from bot.ui.spans import span
from bot.ui.takes import takes_of_each

_MOST_GAMES = 32
_LENGTH = 3800  # Discord allows a message 4,000 characters.


def game_line(game: ClassGame, room: Classroom, linked: bool = False) -> str:
    """A game's players and result. Someone who has left the class is not named."""

    def name(player: int | None) -> str:
        if player and player in room.members:
            return words.mention(player)
        return _("the bot") if game.has_bot and not player else _("a former member")

    names, label = [name(player) for player in game.players], _("Game {number}")
    label = label.format(number=game.id)
    if linked and game.is_live and game.message_id:
        label = f"[{label}]({words.address(room.guild_id, room.channel_id, game.message_id)})"
    if game.winner is not None:
        text = _("🏆 {game}: {winner} beat {loser}")
        return text.format(game=label, winner=names[game.winner], loser=names[1 - game.winner])
    if game.is_live:
        text = _("⏳ {game}: {first} vs {second}")
    else:
        text = _("▫️ {game}: {first} vs {second}, no result")
    return text.format(game=label, first=names[0], second=names[1])


def _heading(room: Classroom) -> str:
    terms, teacher = room.terms, room.teacher_id and words.mention(room.teacher_id)
    clock = terms.clock and _("Clock: {time} a move").format(time=words.duration(terms.clock))
    return lines(
        title(_("{game} class").format(game=presenter(terms.rules).name()), terms.rules),
        _("Teacher: {teacher}").format(teacher=teacher) if teacher else None,
        start_line(terms) or _("Starting position: new each round"),
        clock or None,
        None if terms.hints else _("Hints: off"),
    )


def _round(room: Classroom, linked: bool) -> str | None:
    if not room.round:
        return None
    games = [game for game in room.games if set(game.players) & set(room.members)]
    heading = _("**Round {number}** from {heaps}: {finished} of {total} done").format(
        number=room.round,
        heaps=span(room.round_heaps),
        finished=sum(not game.is_live for game in games),
        total=len(games),
    )
    takes = f"-# {takes_of_each(room.round_rules)}" if room.round_rules.mixed else None
    earlier = [game_line(game, room, linked) for game in _earlier(room)]
    before = lines(_("**From earlier rounds**"), *earlier) if earlier else None
    return lines(heading, takes, *(game_line(game, room, linked) for game in games), before)


def _earlier(room: Classroom) -> tuple[ClassGame, ...]:
    """The last games of those who are not in this round, so that a slow game stays listed."""
    return room.earlier[: _MOST_GAMES - len(room.games)]


def _members(room: Classroom) -> str:
    """Count the members, and name those whom no game on the card has named."""
    paired = {player for game in (*room.games, *_earlier(room)) for player in game.players}
    count = len(room.members)
    rest = ", ".join(words.mention(member) for member in room.members if member not in paired)
    if room.round and rest:
        rest = _("Not in this round: {members}").format(members=rest)
    heading = ngettext("**{count} member**", "**{count} members**", count)
    return lines(heading.format(count=count), rest)


def _footer(room: Classroom) -> str:
    if room.state is ClassState.LAPSED:
        return _("This class closed after 30 days unused. `/nim class` opens another.")
    if room.state is ClassState.ENDED:
        return _("This class has ended. `/nim class` opens another.")
    return _(
        "-# Joining lets the teacher see where you are in the lessons, how you play in this "
        "class, and your answers to puzzles set here, until you leave."
    )


def class_card(room: Classroom) -> Screen:
    for linked in (True, False):  # A big class has no room for a link to each board.
        text = [_heading(room), _round(room, linked), _members(room)]
        if len(lines(*text, _footer(room))) <= _LENGTH:
            break
    if not room.is_live:
        games = button(_("All games"), Action.CLASS_GAMES, room, 0)
        return Screen(
            [*text, _footer(room), row(games) if room.round and room.teacher_id else None], GREY
        )
    is_playing = any(game.is_live for game in (*room.games, *room.earlier))
    for_members = row(
        button(_("Join"), Action.JOIN_CLASS, room, style=ButtonStyle.success),
        button(_("Leave"), Action.LEAVE_CLASS, room),
        button(_("Show my game"), Action.BOARD) if is_playing else None,
    )
    for_teacher = row(
        lead_button(_("Pair up"), Action.PAIR_UP, room, room.round + 1),
        button(_("Progress"), Action.PROGRESS, room, 0),
        button(_("End class"), Action.END_CLASS, room),
    )
    return Screen([*text, for_members, for_teacher, _footer(room)], GREEN)


def retired_card(room: Classroom) -> Screen:
    return Screen([_("-# The card for this class is further down.")])
