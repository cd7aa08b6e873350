"""Private replies to those who open, join or leave a class."""

from bot.storage.models import Classroom
from bot.ui.controls import Action, button, row
from bot.ui.language import N_, _
from bot.ui.screen import Screen, lines
from bot.ui.words import mention

LEFT = Screen(
    [
        N_(
            "You have left the class, and the teacher no longer sees your progress. A game that "
            "you are in goes on."
        )
    ]
)
SAME_RULES = Screen(
    [
        N_(
            "Your class here is still open, so I posted its card again, with its old rules. For "
            "new rules, press End class and open another."
        )
    ]
)
NO_BOARDS = Screen(
    [
        N_(
            "The games have begun, but I can't post their boards here. Each player can fetch "
            "theirs with `/nim board`. To mend it, give me View Channel and Send Messages."
        )
    ]
)


def joined(room: Classroom) -> Screen:
    assert room.teacher_id
    told = lines(
        _("**You are in the class.** Until you leave, {teacher} can see:").format(
            teacher=mention(room.teacher_id)
        ),
        _("- how many lessons you have finished"),
        _("- your results and accuracy in this class's games"),
        _("- how many of the puzzles set here you got right"),
    )
    public = _("Everyone here sees who wins each game. I will ping you when you have one.")
    return Screen([told, public, row(button(_("Leave"), Action.LEAVE_CLASS, room.id))])
