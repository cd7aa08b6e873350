"""The verdict on one move: its reason and picture, on one phone screen."""

from dataclasses import replace

from bot.engine.analysis import Assessment, Judgement, Verdict, assess, best_move, judge_move
from bot.engine.crux import Crux
from bot.engine.game import Game, side_of
from bot.engine.position import AnyMove
from bot.features.coaching.coach import fingerprint
from bot.features.coaching.ui.working import working_screen
from bot.features.play.ui.onlookers import onlookers_row
from bot.language import N_, _
from bot.policy.spoiler import Source, Spoiler, Typed
from bot.storage.models import Match
from bot.ui import reasons, words
from bot.ui.canvas import CROSS, TICK
from bot.ui.controls import Action, Argument, button, lead_button, rows
from bot.ui.phone import room_for_picture
from bot.ui.pictures.panels import Picture, height_of_heaps
from bot.ui.presenter import presenter
from bot.ui.screen import GREEN, GREY, RED, Item, Screen, lines, sentences
from bot.ui.spans import spaced, span

LABELS = {
    Verdict.WINNING: N_("Winning move"),
    Verdict.MISTAKE: N_("Mistake"),
    Verdict.ALREADY_LOST: N_("Already lost"),
}
MARKS = {Verdict.WINNING: "✅", Verdict.MISTAKE: "❌", Verdict.ALREADY_LOST: "▫️"}
COLOURS = {Verdict.WINNING: GREEN, Verdict.MISTAKE: RED, Verdict.ALREADY_LOST: GREY}
CARD_LENGTH = 600  # This many characters and a picture fill a phone's screen.
# The text is cut back until one panel has this height, or two can be drawn at this scale.
_FAIR_ROOM, _LEAST_SCALE = 300, 0.8


def headline(judgement: Judgement) -> str:
    verdict = judgement.verdict
    text = _("### {mark} {move}: {verdict}")
    move = words.spoken(judgement.move)
    return text.format(mark=MARKS[verdict], move=move, verdict=_(LABELS[verdict]))


def _better(judgement: Judgement) -> Judgement:
    before = judgement.before
    move = best_move(before)
    return Judgement(before, move, assess(before.position.play(move)))


def _told(judgement: Judgement) -> dict[AnyMove | None, Assessment]:
    """The positions that a verdict is about, by the move that leaves each. None means before it."""
    if judgement.verdict is Verdict.MISTAKE:
        return {each.move: each.after for each in (_better(judgement), judgement)}
    if judgement.verdict is Verdict.WINNING and not judgement.after.position.is_over:
        return {judgement.move: judgement.after}
    return {None: judgement.before}


def account(judgement: Judgement, most: int = 10, both: bool = True) -> list[str | None]:
    """The paragraphs that justify a verdict, naming at `most` so many moves, and no player.

    With `both`, a mistake also says what is wrong with the position that it left. A position
    stands near the start of a line, where a phone will not break it.
    """
    before, after = judgement.before, judgement.after
    if judgement.verdict is Verdict.MISTAKE:
        return _mistake(judgement, most, both)
    if after.position.is_over and judgement.is_winning:
        return [reasons.why(after)]
    if judgement.is_winning:
        trap, lead = after, _("It leaves {heaps}, a **trap**: whoever moves from there loses.")
    else:
        trap, lead = before, _("No blame: {heaps} is a **trap**, where no move wins.")
    heaps = span(trap.position.heaps)
    return [
        sentences(lead.format(heaps=heaps), reasons.counts_as(trap), reasons.why(trap)),
        _switch(judgement),
    ]


def _switch(judgement: Judgement) -> str | None:
    """The misère rule, if it decided this move. With under three heaps, the reason has said it."""
    before = judgement.before
    is_the_reason = judgement.is_switch and before.is_plain and len(before.position.open_heaps) > 2
    if not is_the_reason:
        return None
    return _(
        "When only one heap has more than one stone, leave an odd number of single stones, and "
        "nothing else."
    )


def _mistake(judgement: Judgement, most: int, both: bool) -> list[str | None]:
    before, after, better = judgement.before, judgement.after, _better(judgement)
    wins, trap = reasons.wins_to_name(before, most), better.after
    missed = _("{moves} would have won.").format(moves=words.move_list(wins, most=most))
    if trap.position.is_over:
        gives = _("That would end the game.") if len(wins) == 1 else _("{move} ends the game.")
    else:
        gives = _("That would leave {heaps}.") if len(wins) == 1 else _("{move} leaves {heaps}.")
    proof = sentences(
        gives.format(move=words.spoken(better.move), heaps=span(trap.position.heaps)),
        reasons.counts_as(trap),
        None if trap.position.is_over else reasons.in_brief(trap),
    )
    reply = judgement.punishment
    if not reply:
        return [lines(missed, proof), _ended_it(judgement)]
    # The proof has said when to stop balancing, unless the mistake came too late for that.
    reason = reasons.gist(after) if reasons.when_to_stop(trap) else reasons.why(after)
    is_only_reply = len(after.winning_moves) == 1
    answer = (
        _("The reply **{move}** then wins.")
        if is_only_reply
        else _("One winning reply is **{move}**.")
    )
    punished = sentences(
        _("{move} left {heaps}.").format(
            move=words.spoken(judgement.move), heaps=span(after.position.heaps)
        ),
        sentences(reasons.counts_as(after), reason) if both else None,
        answer.format(move=words.spoken(reply)),
    )
    return [lines(missed, proof), punished, _switch(judgement) if both else None]


def _ended_it(judgement: Judgement) -> str:
    """Why a move that ended the game was a mistake, which it can be only in misère."""
    rules = judgement.before.position.rules
    if presenter(rules).ends_with_last_stone(rules):
        text = _("But {move} took the last stone, and the last stone loses.")
    else:
        text = _("But {move} was the last move, and the last move loses.")
    return text.format(move=words.spoken(judgement.move))


def _title(judgement: Judgement, move: AnyMove | None) -> str:
    position = judgement.before.position
    if move is None:
        return spaced(position.heaps)
    wrong = move == judgement.move and judgement.verdict is not Verdict.WINNING
    return f"{CROSS if wrong else TICK} {presenter(position.rules).sign(position, move)}"


def before_and_after(judgement: Judgement) -> Picture:
    shown = {None: judgement.before, judgement.move: judgement.after}
    panels = {_title(judgement, move): standing for move, standing in shown.items()}
    return Picture(panels, before=judgement.before.position)


def verdict_picture(judgement: Judgement, both: bool = True, room: int | None = None) -> Picture:
    told = list(_told(judgement).items())[: None if both else 1]
    panels = {_title(judgement, move): each for move, each in told}
    return Picture(panels, False, judgement.before.position, room)


def verdict_screen(
    judgement: Judgement,
    about: str,
    *controls: Item | None,
    epilogue: str | None = None,
    source: Source = Typed.ANALYSIS,
) -> Screen:
    """A move's verdict card. `about` says which move it was."""
    rules = judgement.before.position.rules
    heading = f"{headline(judgement)}\n-# {about} · {words.rules_of(rules)}"
    # Only plain heaps, with no scene above them, are short enough to be shown twice.
    for most, both in ((10, judgement.before.is_plain), (10, False), (4, False), (1, False)):
        text = [heading, *account(judgement, most=most, both=both), epilogue]
        room = room_for_picture([*text, presenter(rules).scene_key()], *controls)
        picture = verdict_picture(judgement, both, room)
        wanted = height_of_heaps(picture) * _LEAST_SCALE if both else _FAIR_ROOM
        if room >= wanted and len("\n\n".join(filter(None, text))) <= CARD_LENGTH:
            break
    return Screen(
        [*text, picture if room else None, *controls],
        COLOURS[judgement.verdict],
        spoiler=Spoiler(judgement.before.position, source, judgement.after.position),
    )


def verdict_working(judgement: Judgement, source: Source = Typed.ANALYSIS) -> Screen:
    def heading(move: AnyMove | None) -> str:
        return (
            _("Before the move")
            if move is None
            else _("After {move}").format(move=words.spoken(move))
        )

    shown = {heading(move): each for move, each in _told(judgement).items()}
    screen = working_screen(shown, source)
    whole = replace(verdict_picture(judgement), names_nim_sum=True)
    return replace(
        screen, parts=[*screen.parts, whole], spoiler=Spoiler(judgement.before.position, source)
    )


def other_moves(
    game: Game, number: int, judgement: Judgement, action: Action, key: Argument
) -> tuple[str | None, Item | None, Item | None, Item | None]:
    """Say where the game was lost, if this move came too late, and give buttons to other moves.

    They lead to the move that lost it, to the previous move and to the next.
    """
    told, go_back = None, None
    if judgement.verdict is Verdict.ALREADY_LOST:
        told = _("Against best play, this side was lost from the start.")
        lost_at = Crux(game.rewound(number), winner=None).number
        if lost_at:
            text, move = _("The game was lost at move {number} ({move})."), game.moves[lost_at - 1]
            told = text.format(number=lost_at, move=words.spoken(move))
            go_back = lead_button(
                _("Go to move {number}").format(number=lost_at), action, key, lost_at
            )
    previous = button(_("Previous"), action, key, number - 1) if number > 1 else None
    following = button(_("Next"), action, key, number + 1) if number < len(game.moves) else None
    return told, go_back, previous, following


def retry_button(match: Match, number: int) -> Item:
    return lead_button(_("Retry move {number}").format(number=number), Action.RETRY, match, number)


def explanation(match: Match, number: int, viewer_id: int | None) -> Screen:
    """The verdict on a move of a game. It is private to `viewer_id`, or shared if that is None."""
    game, side = match.game, side_of(number)
    judgement = judge_move(game, number)
    epilogue, go_back, *steps = other_moves(game, number, judgement, Action.EXPLAIN, match)
    this_move = match, number, fingerprint(match, number)
    working = button(_("Working"), Action.MOVE_WORKING, *this_move)
    own_side = [each for each in (0, 1) if viewer_id and match.players[each] == viewer_id]
    # An undo changes what a move's number means, so a live game's card carries its position.
    if match.is_live:
        position = Game(judgement.before.position)
        what_if = button(_("What if?"), Action.WHAT_IF, position, side, *own_side)
    else:
        what_if = button(_("What if?"), Action.GAME_WHAT_IF, match, number - 1)
    controls = rows(what_if, working)
    if viewer_id:
        is_own_mistake = own_side == [side] and judgement.verdict is Verdict.MISTAKE
        retry = retry_button(match, number) if is_own_mistake and not match.is_live else None
        share = button(_("Share"), Action.SHARE_EXPLANATION, *this_move)
        controls = rows(go_back, retry, what_if, working, *steps, share)
        if own_side and match.is_live:
            epilogue = lines(epilogue, _("-# This marks you as assisted in this game."))
    name = words.names(match, viewer_id)[side]
    about = _("Game {game}, move {number}: {player}").format(
        game=match.id, number=number, player=name
    )
    offers = onlookers_row(match, viewer_id)
    return verdict_screen(judgement, about, *controls, offers, epilogue=epilogue, source=match)


def move_working(match: Match, number: int) -> Screen:
    return verdict_working(judge_move(match.game, number), match)
