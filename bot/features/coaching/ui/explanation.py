"""The verdict on one move: its reason and picture, on one phone screen."""

from bot.engine.analysis import Assessment, Judgement, Verdict, assess, best_move
from bot.engine.game import side_of
from bot.engine.position import AnyMove
from bot.features.coaching.coach import Explanation
from bot.features.coaching.ui.working import disguise, reasoning, working_screen
from bot.storage.models import Match
from bot.ui import reasons, words
from bot.ui.canvas import CROSS, TICK
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.language import N_, _
from bot.ui.pictures.panels import Picture
from bot.ui.presenter import presenter
from bot.ui.screen import GREEN, GREY, RED, Item, Screen, sentences

LABELS = {
    Verdict.WINNING: N_("Winning move"),
    Verdict.MISTAKE: N_("Mistake"),
    Verdict.ALREADY_LOST: N_("Already lost"),
}
MARKS = {Verdict.WINNING: "✅", Verdict.MISTAKE: "❌", Verdict.ALREADY_LOST: "▫️"}
COLOURS = {Verdict.WINNING: GREEN, Verdict.MISTAKE: RED, Verdict.ALREADY_LOST: GREY}
CARD_LENGTH = 600  # characters, which with a picture fill a phone's screen


def headline(judgement: Judgement) -> str:
    verdict = judgement.verdict
    text = _("### {mark} {move}: {verdict}")
    move = words.spoken(judgement.move)
    return text.format(mark=MARKS[verdict], move=move, verdict=_(LABELS[verdict]))


def _better(judgement: Judgement) -> Judgement:
    before = judgement.before
    return Judgement(before, move := best_move(before), assess(before.position.play(move)))


def _told(judgement: Judgement) -> dict[AnyMove | None, Assessment]:
    """The positions that a verdict is about, each by the move that leaves it."""
    if judgement.verdict is Verdict.MISTAKE:
        return {each.move: each.after for each in (_better(judgement), judgement)}
    if judgement.verdict is Verdict.WINNING and not judgement.after.position.is_over:
        return {judgement.move: judgement.after}
    return {None: judgement.before}


def account(
    judgement: Judgement, mover: str = "", other: str = "", most: int = 10
) -> list[str | None]:
    """The paragraphs that justify a verdict, naming at `most` so many moves, and no player."""
    before, after = judgement.before, judgement.after
    if judgement.verdict is Verdict.MISTAKE:
        return _mistake(judgement, most)
    if judgement.verdict is Verdict.ALREADY_LOST:
        faced = _("No blame: {heaps} is a **trap**, where no move wins against best play.")
        return [*reasoning(before, lead=faced.format(heaps=words.span(before.position.heaps)))]
    if after.position.is_over:
        return [reasons.why(after)]
    left = _("It leaves {heaps}, a **trap**: whoever moves from there loses.")
    switch = reasons.switch_rule(before) if judgement.is_switch and not after.lap else None
    return [*reasoning(after, lead=left.format(heaps=words.span(after.position.heaps))), switch]


def _mistake(judgement: Judgement, most: int) -> list[str | None]:
    before, after, better = judgement.before, judgement.after, _better(judgement)
    wins, trap = before.winning_moves, better.after
    if better.move not in wins[:most]:
        wins = (better.move, *(move for move in wins if move != better.move))
    missed = _("{moves} would have won.").format(moves=words.move_list(wins, most=most))
    nim_inside = disguise(trap, after)
    just_named = len(wins) == 1 and not nim_inside
    if trap.position.is_over:
        gives = _("It ends the game.") if just_named else _("{move} ends the game.")
    else:
        gives = _("It leaves {heaps}.") if just_named else _("{move} leaves {heaps}.")
    proof = sentences(
        gives.format(move=words.spoken(better.move), heaps=words.span(trap.position.heaps)),
        reasons.counts_as(trap),
        None if trap.position.is_over or most == 1 else reasons.in_brief(trap),
    )
    left = _("This move left the other player {heaps}.").format(
        heaps=words.span(after.position.heaps)
    )
    reply = judgement.punishment
    punished = _("Their winning reply is **{move}**.")
    switched = judgement.is_switch and before.is_plain
    return [
        sentences(missed, nim_inside or proof),
        proof if nim_inside else None,
        sentences(left if reply else None, reasons.counts_as(after), reasons.why(after)),
        reasons.switch_rule(before) if switched else None,
        punished.format(move=words.spoken(reply)) if reply else None,
    ]


def _title(judgement: Judgement, move: AnyMove | None) -> str:
    position = judgement.before.position
    if move is None:
        return words.spaced(position.heaps)
    wrong = move == judgement.move and judgement.verdict is not Verdict.WINNING
    return f"{CROSS if wrong else TICK} {presenter(position.rules).sign(move)}"


def before_and_after(judgement: Judgement) -> Picture:
    shown = {None: judgement.before, judgement.move: judgement.after}
    panels = {_title(judgement, move): standing for move, standing in shown.items()}
    return Picture(panels, before=judgement.before.position)


def verdict_picture(judgement: Judgement) -> Picture:
    panels = {_title(judgement, move): each for move, each in _told(judgement).items()}
    return Picture(panels, names_nim_sum=False, before=judgement.before.position)


def verdict_screen(
    judgement: Judgement,
    mover: str,
    other: str,
    about: str,
    controls: Item | None,
    *,
    epilogue: str | None = None,
    within: Match | None = None,
) -> Screen:
    """A move's verdict card. `about` says which move it was; the players' names are not needed."""
    rules = judgement.before.position.rules
    heading = f"{headline(judgement)}\n-# {about} · {words.rules_of(rules)}"
    for most in (10, 4, 1):
        text = [heading, *account(judgement, most=most), epilogue]
        if len("\n\n".join(filter(None, text))) <= CARD_LENGTH:
            break
    picture = verdict_picture(judgement)
    shown = (judgement.before, judgement.after, *picture.panels.values())
    return Screen(
        [*text, picture, controls],
        COLOURS[judgement.verdict],
        reveals=[standing.position for standing in shown],
        within=within,
    )


def verdict_working(judgement: Judgement, within: Match | None = None) -> Screen:
    def heading(move: AnyMove | None) -> str:
        return (
            _("Before the move")
            if move is None
            else _("After {move}").format(move=words.spoken(move))
        )

    return working_screen({heading(m): each for m, each in _told(judgement).items()}, within)


def _where_it_was_lost(facts: Explanation) -> str | None:
    if facts.judgement.verdict is not Verdict.ALREADY_LOST:
        return None
    if not facts.lost_at:
        return _("Against best play, this side was lost from the start.")
    move = facts.match.game.moves[facts.lost_at - 1]
    return _("The game was lost at move {number} ({move}).").format(
        number=facts.lost_at, move=words.spoken(move)
    )


def explanation(facts: Explanation, viewer_id: int | None) -> Screen:
    """Private to `viewer_id` or, with None, shared with the channel."""
    match, number, lost_at = facts.match, facts.number, facts.lost_at
    player = match.players[side_of(number)]
    own_mistake = player == viewer_id and facts.judgement.verdict is Verdict.MISTAKE
    go_back = _("Go to move {number}").format(number=lost_at)
    here = match.id, number
    working = button(_("Working"), Action.MOVE_WORKING, *here)
    controls = (
        row(
            lead_button(go_back, Action.EXPLAIN, match.id, lost_at) if lost_at else None,
            lead_button(_("Retry"), Action.RETRY, *here)
            if own_mistake and not match.is_live
            else None,
            working,
            button(_("Previous"), Action.EXPLAIN, match.id, number - 1) if number > 1 else None,
            button(_("Next"), Action.EXPLAIN, match.id, number + 1)
            if number < len(match.game.moves)
            else None,
            button(_("Share"), Action.SHARE_EXPLANATION, *here) if facts.shareable else None,
        )
        if viewer_id
        else row(working)
    )
    name = words.names(match, viewer_id)[side_of(number)]
    about = _("Game {game}, move {number}: {player}").format(
        game=match.id, number=number, player=name
    )
    epilogue = _where_it_was_lost(facts)
    return verdict_screen(facts.judgement, "", "", about, controls, epilogue=epilogue, within=match)
