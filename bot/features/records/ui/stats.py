"""Stats, and the exchange behind `/nim forget`."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.engine.levels import Level
from bot.engine.rules import DEFAULT, NAMES
from bot.engine.skills import Skill, weakest
from bot.features.lessons.course import LESSONS, finished_lessons, lesson_of
from bot.features.lessons.ui.screens import lesson_button
from bot.features.puzzles.ui.notices import streak_line
from bot.features.records.records import Stats
from bot.language import N_, _
from bot.storage.models import DuelRecord, Record
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.presenter import presenter_named
from bot.ui.screen import BLUE, Part, Screen, lines
from bot.ui.words import mention, skill_name

FORGOTTEN = N_("Done: I no longer hold anything about you. Posted messages remain.")
REMEMBERED = N_("Nothing was erased.")

_OPPONENTS = {
    Level.EASY: N_("Easy bot"),
    Level.MEDIUM: N_("Medium bot"),
    Level.HARD: N_("Hard bot"),
    Level.PERFECT: N_("Perfect bot"),
    None: N_("Friends"),
}


def _games(title: str, records: list[Record]) -> str | None:
    if not records:
        return None
    results = (
        _("{opponent}: {won} won, {lost} lost").format(
            opponent=_(name), won=record.won, lost=record.lost
        )
        for level, name in _OPPONENTS.items()
        for record in records
        if record.level is level
    )
    chances, kept = sum(r.chances for r in records), sum(r.kept for r in records)
    accuracy = _("Accuracy: {percent}% ({kept} of {chances})").format(
        percent=round(100 * kept / (chances or 1)), kept=kept, chances=chances
    )
    return lines(f"**{title}**", *results, accuracy if chances else None)


def _results(records: list[Record]) -> Iterator[str | None]:
    several_games = any(record.variant != DEFAULT for record in records)
    for name in NAMES:
        own = [record for record in records if record.variant == name]
        if not own:
            continue
        yield f"__**{presenter_named(name).name()}**__" if several_games else None
        yield _games(_("Unassisted games"), [record for record in own if not record.assisted])
        yield _games(_("Assisted games"), [record for record in own if record.assisted])


def _duels(record: DuelRecord) -> str | None:
    text = _("Duels: {won} won, {lost} lost, {drawn} drawn")
    return text.format(**record._asdict()) if any(record) else None


def _learning(stats: Stats) -> str:
    tally, exercises = stats.puzzles, stats.exercises
    puzzles = _("Puzzles: {solved} of {tried} right first time")
    lessons = _("Lessons: {done} of {total}")
    return lines(
        _("**Learning**"),
        puzzles.format(solved=tally.solved, tried=tally.tried)
        if tally.tried
        else _("Puzzles: none tried yet"),
        None
        if exercises is None
        else lessons.format(done=len(finished_lessons(exercises)), total=len(LESSONS)),
        streak_line(stats.streak),
    )


def _skills(stats: Stats) -> list[Part]:
    known = {skill: stats.skills[skill] for skill in Skill if skill in stats.skills}
    tried = {skill: form for skill, form in known.items() if form.tries}
    if not tried:
        return []
    listed = (
        _("{skill}: {right} of {tries}").format(
            skill=skill_name(skill), right=sum(form.tries), tries=len(form.tries)
        )
        for skill, form in tried.items()
    )
    key = _("-# How many of your last ten tries were right. Nobody else sees this.")
    told = lines(_("**Skills**"), *listed, key)
    weak = weakest(tried)
    if not weak:
        return [told]
    return [
        told,
        _("**Work on: {skill}**").format(skill=skill_name(weak)),
        row(
            lead_button(_("Practise"), Action.PRACTISE, list(Skill).index(weak)),
            lesson_button(lesson_of(weak)),
        ),
    ]


def stats_card(stats: Stats) -> Screen:
    title = _("### Stats for {player}").format(player=mention(stats.user_id))
    scope = _("-# This server only") if stats.exercises is None else _("-# Every server and DM")
    key = _("-# Accuracy is how often a winning move was found, when there was also a wrong one.")
    return Screen(
        [
            lines(title, scope),
            *_results(stats.records),
            _duels(stats.duels),
            None if stats.records else _("No games won or lost yet."),
            _learning(stats),
            key if any(record.chances for record in stats.records) else None,
            *_skills(stats),
        ],
        BLUE,
    )


def ask_to_forget() -> Screen:
    effects = lines(
        _("**Erase everything I hold about you?** This can't be undone."),
        _("- Your live games and invitations close."),
        _("- You leave your classes, and those that you teach end."),
        _("- Your games against me, puzzles, lessons, skills and records are deleted."),
        _("- Friends keep their games with you, with your seat made anonymous."),
        _("- Your name comes off closed daily puzzles. Other messages already posted remain."),
    )
    confirm = button(_("Yes, forget me"), Action.FORGET, style=ButtonStyle.danger)
    return Screen([effects, row(confirm, button(_("Cancel"), Action.KEEP_RECORDS))])


def cut_short(row: None) -> Screen:
    """What a public message shows if its row was erased before it could be finished."""
    return Screen([_("-# This message was cleared, because a player left.")])
