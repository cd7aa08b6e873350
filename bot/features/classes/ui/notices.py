"""Private replies to those who open, join or leave a class."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.features.classes.classes import Paired
from bot.language import N_, _
from bot.storage.models import Classroom, Match
from bot.ui.controls import MENU_SIZE, Action, button, menu, row
from bot.ui.paging import in_pages
from bot.ui.screen import Screen, lines, sentences
from bot.ui.words import mention

LEFT = N_(
    "You have left the class, and the teacher no longer sees your progress. A game that "
    "you are in goes on."
)
SAME_RULES = N_(
    "Your class here is still open, so I posted its card again, with its old rules. For "
    "new rules, press End class and open another."
)
ENDED = N_("The class has ended. Games that are under way go on.")
GOING_ON = N_("The class goes on.")
NO_BOARDS = N_(
    "The games have begun, but I can't post their boards here. Each player can fetch "
    "theirs with `/nim board`. To mend it, give me View Channel and Send Messages."
)


def joined(room: Classroom) -> Screen:
    assert room.teacher_id
    told = lines(
        _("**You are in the class.** Until you leave, {teacher} can see:").format(
            teacher=mention(room.teacher_id)
        ),
        _("- where you are in the lessons"),
        _(
            "- your results and accuracy in this class's games, finished or not, and the skill "
            "that you miss most in them"
        ),
        _("- how many of the puzzles set here you got right"),
    )
    public = _("Everyone here sees who wins each game. I will ping you when you have one.")
    return Screen([told, public, row(button(_("Leave"), Action.LEAVE_CLASS, room))])


def left_out(paired: Paired) -> Screen | None:
    busy = _(
        "Left out, because they are still in a game here: {members}. `/nim stop` closes a game."
    )
    gone = _(
        "Left out, because they have left the server: {members}. To drop them, press "
        "Progress and then Remove."
    )
    told = [
        text.format(members=", ".join(map(mention, members)))
        for text, members in ((busy, paired.busy), (gone, paired.gone))
        if members
    ]
    return Screen(told) if told else None


def ask_to_end(room: Classroom) -> Screen:
    question = _("End this class? That can't be undone, and Progress closes with it.")
    confirm = button(_("Yes, end it"), Action.END_CLASS_NOW, room, style=ButtonStyle.danger)
    return Screen([question, row(confirm, button(_("Cancel"), Action.KEEP_CLASS))])


def ask_to_remove(room: Classroom, names: Mapping[int, str] | None) -> Screen:
    """Ask whom to remove. A menu cannot mention anyone, so the nameless are given numbers."""
    members, names = room.members, names or {}
    nameless = [member for member in members if member not in names]
    labels = {member: names[member] for member in members if member in names}
    labels = dict(sorted(labels.items(), key=lambda each: each[1].casefold()))
    labels |= {m: _("Member {number}").format(number=n) for n, m in enumerate(nameless, 1)}
    menus = (
        menu(_("Remove a member"), {str(m): labels[m] for m in page}, Action.REMOVE, room, n)
        for n, page in enumerate(in_pages(list(labels), MENU_SIZE))
    )
    return Screen(
        [
            _(
                "**Who should leave the class?** Their game in it closes with no result. They can "
                "join again."
            ),
            lines(*(f"{labels[member]}: {mention(member)}" for member in nameless)),
            *menus,
            row(button(_("Progress"), Action.PROGRESS, room, 0)),
        ]
    )


def removed(room: Classroom, user_id: int, closed: Match | None) -> Screen:
    text = _("{member} is no longer in the class.").format(member=mention(user_id))
    game = _("Their game is closed, with no result.") if closed else None
    return Screen([sentences(text, game), row(button(_("Progress"), Action.PROGRESS, room, 0))])
