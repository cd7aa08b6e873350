"""What only the teacher sees: each member's progress, every game, and the commonest mistake."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.engine.analysis import judge_move
from bot.engine.game import Game
from bot.features.classes.classes import Progress
from bot.features.classes.mistakes import Mistake
from bot.features.classes.needs import Need
from bot.features.classes.ui.card import game_line
from bot.features.coaching.ui.explanation import verdict_screen
from bot.features.lessons.course import LESSONS, finished_lessons, lesson_of, next_place
from bot.language import _, ngettext
from bot.storage.models import ClassGame, Classroom
from bot.storage.progress import Member
from bot.ui.controls import MENU_SIZE, Action, button, lead_button, menu, row, written
from bot.ui.paging import in_pages, turned_to
from bot.ui.screen import BLUE, Item, Screen, lines
from bot.ui.spans import span
from bot.ui.words import mention, skill_name

_MEMBERS_PER_PAGE = 10
Names = Mapping[int, str] | None  # Those still in the server, or None if Discord has not said.


def _lesson(number: int) -> str:
    return _("lesson {number}, {title}").format(number=number + 1, title=_(LESSONS[number].title))


def _verdict(member: Member, need: Need) -> str:
    name = mention(member.user_id)
    if need.weakest:
        return _("🔴 {member}: **{skill}**, missed {missed} of {tries}. Send to {lesson}.").format(
            member=name,
            skill=skill_name(need.weakest),
            missed=need.form.missed,
            tries=len(need.form.tries),
            lesson=_lesson(lesson_of(need.weakest)),
        )
    if need.last_missed:
        text = _("🟡 {member}: no weak skill so far. Last mistake: **{skill}** (lesson {number}).")
        number = lesson_of(need.last_missed) + 1
        return text.format(member=name, skill=skill_name(need.last_missed), number=number)
    if need.chances:
        return _("🟢 {member}: no mistakes.").format(member=name)
    return _("⚪ {member}: nothing to judge yet.").format(member=name)


def _place(member: Member) -> str:
    if not (member.solved or member.bookmark):
        return _("No lesson begun")
    place = next_place(member.solved, member.bookmark)
    if not place:
        return _("All lessons done")
    done = len(finished_lessons(member.solved))
    return _("Lessons done: {done} (now on lesson {number})").format(number=place[0] + 1, done=done)


def _facts(member: Member, need: Need, is_playing: bool) -> str:
    facts = [_place(member), _("{won} won, {lost} lost").format(won=member.won, lost=member.lost)]
    if member.assisted:
        helped = ngettext("({count} assisted)", "({count} assisted)", member.assisted)
        facts[-1] += " " + helped.format(count=member.assisted)
    if is_playing:
        facts.append(_("Playing now"))
    if need.chances:
        accuracy = _("Accuracy {percent}% ({kept} of {chances})")
        share = round(100 * need.kept / need.chances)
        facts.append(accuracy.format(percent=share, kept=need.kept, chances=need.chances))
    if member.puzzles.tried:
        right, tried = member.puzzles.solved, member.puzzles.tried
        facts.append(_("Puzzles {right} of {tried}").format(right=right, tried=tried))
    # A narrow screen then breaks the line between facts, and not inside one.
    return "-# " + " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)


def _to_teach(progress: Progress) -> str | None:
    """How many in the whole class need each lesson, unless only one member needs any."""
    wanted = Counter(need.weakest for need in progress.needs.values() if need.weakest)
    told = [
        ngettext("{count} needs {lesson}", "{count} need {lesson}", count).format(
            count=count, lesson=_lesson(lesson_of(skill))
        )
        for skill, count in wanted.most_common()
    ]
    return lines(*(f"- {line}" for line in told)) if wanted.total() > 1 else None


def _newest_first(games: Sequence[ClassGame]) -> list[ClassGame]:
    return sorted(games, key=lambda game: -game.round)


def _game_label(game: ClassGame, room: Classroom, names: Names) -> str:
    if names is None:
        return _("Game {number}, round {round}").format(number=game.id, round=game.round)

    def name(player: int | None) -> str:
        if player in room.members and player in names:
            return names[player]
        return _("the bot") if game.has_bot and not player else _("a former member")

    first, second = map(name, game.players)
    label = _("{first} vs {second}, round {round}")
    return label.format(first=first, second=second, round=game.round)[:100]


def _review_menu(games: Sequence[ClassGame], room: Classroom, names: Names) -> Item | None:
    finished = [game for game in games if not game.is_live][:MENU_SIZE]
    options = {written(game): _game_label(game, room, names) for game in finished}
    return menu(_("Review a game"), options, Action.PICK_REVIEW)


def progress_card(progress: Progress, page: int, names: Names) -> Screen:
    room, games = progress.room, progress.games
    pages = in_pages(progress.members, _MEMBERS_PER_PAGE)
    members, number, caption, turns = turned_to(pages, page, Action.PROGRESS, room)
    needs = [(member, progress.needs.get(member.user_id, Need())) for member in members]
    key = _(
        "-# Those who need help come first, and find their lesson in `/nim learn`. Accuracy "
        "is how often they kept a win when they could have gone wrong, in this class. Puzzles"
        " are those set here, by first answer."
    )
    playing = {player for game in games if game.is_live for player in game.players}
    held = _("-# You are playing without hints, so this leaves out the round under way.")
    has_mistake = any(need.kept < need.chances for need in progress.needs.values())
    mistake = lead_button(_("Commonest mistake"), Action.COMMONEST_MISTAKE, room)
    tools = row(
        mistake if has_mistake and not progress.is_held else None,
        button(_("All games"), Action.CLASS_GAMES, room, 0) if games else None,
        button(_("Remove"), Action.ASK_REMOVE, room) if members else None,
    )
    return Screen(
        [
            lines(_("### Progress"), caption, None if number else _to_teach(progress)),
            held if progress.is_held and playing else None,
            *(
                lines(_verdict(member, need), _facts(member, need, member.user_id in playing))
                for member, need in needs
            ),
            None if members else _("Nobody has joined yet."),
            row(*turns),
            _review_menu(_newest_first(games), room, names),
            tools,
            key if members else None,
        ],
        BLUE,
        spoiler=None,  # It names skills, and never a position.
    )


def games_card(room: Classroom, every_game: Sequence[ClassGame], page: int, names: Names) -> Screen:
    pages = in_pages(_newest_first(every_game), MENU_SIZE)
    games, _number, caption, turns = turned_to(pages, page, Action.CLASS_GAMES, room)
    rounds = (
        lines(_("**Round {number}**").format(number=number), *(game_line(g, room) for g in played))
        for number, played in groupby(games, key=lambda game: game.round)
    )
    back = button(_("Progress"), Action.PROGRESS, room, 0) if room.is_live else None
    controls = _review_menu(games, room, names), row(*turns, back)
    return Screen(
        [lines(_("### The class's games"), caption), *rounds, *controls], BLUE, spoiler=None
    )


def mistake_card(mistake: Mistake, *, shared: bool) -> Screen:
    """The verdict on a mistake. It names nobody, so that the teacher can share it."""
    match, count = mistake.match, mistake.count
    judgement = judge_move(match.game, mistake.number)
    about = ngettext(
        "Round {round}, at {heaps}: a first mistake, made by {count} player",
        "Round {round}, at {heaps}: the commonest first mistake, made by {count} players",
        count,
    ).format(round=match.round, count=count, heaps=span(judgement.before.position.heaps))
    # Working takes the move as a typed one, because a game without hints may still be under way.
    made = Game(judgement.before.position, (judgement.move,))
    room = None if shared else match.open_class
    controls = row(
        button(_("What if?"), Action.GAME_WHAT_IF, match, mistake.number - 1),
        button(_("Working"), Action.WORKING, made),
        None if shared else button(_("Share"), Action.SHARE_MISTAKE, match, mistake.number, count),
        button(_("Back"), Action.PROGRESS, room, 0) if room else None,
    )
    return verdict_screen(judgement, about, controls, source=match)
