"""The rules and the commands, and the demo's welcome."""

from bot.nim.opponent import Level
from bot.ui.controls import Action, button, play_button, row
from bot.ui.screen import BLUE, Item, Screen

_RULES = """### How to play Nim
There are some heaps of stones. On your turn, take as many as you like from **one** heap. \
Whoever takes the last stone wins."""

_COMMANDS = """**Play**
`/nim play` me, from easy to perfect
`/nim challenge` a friend, or anyone
`/nim take` stones, or use the board's menu
`/nim board` brings your board back
`/nim undo` a move against me
`/nim resign`, or withdraw an invitation

**Learn**
`/nim learn` in eight short lessons
`/nim hint` helps a step at a time
`/nim explain` why a move was right or wrong
`/nim review` a finished game
`/nim analyze` any position
`/nim puzzle`: yours, the daily one, or one you set

**Records**
`/nim stats` and `/nim leaderboard`
`/nim forget` erases your data
`/nim stop` lets a moderator close a game"""

_VARIATIONS = """**Change the game**
`heaps:3 4 5` sets the start
`ending:misere` makes the last stone lose
`takes:1-3` limits how many a move takes
-# A hint, an undo or an explanation during a game marks you as assisted in it."""


def _ways_in() -> Item | None:
    return row(
        play_button("Play the bot", Level.MEDIUM),
        button("Start the lessons", Action.LEARN),
        button("Try a puzzle", Action.PUZZLE),
    )


def help_screen() -> Screen:
    return Screen([_RULES, _COMMANDS, _VARIATIONS, _ways_in()], BLUE)


def demo_welcome() -> Screen:
    tour = (
        "This is the real bot in a simulated server. Press a button, or type `/nim` below.\n"
        "- On a board, **Hint** helps you and **Why?** judges your last move.\n"
        "- After a game, **Review** shows where it turned.\n"
        "- Losing every time? The **lessons** teach you to beat the perfect bot.\n"
        "- `/nim analyze` solves any position, and `/nim help` lists the rest.\n"
        "- To play a friend, use `/nim challenge`, then switch **Viewing as** at the top."
    )
    return Screen([_RULES, tour, _ways_in()], BLUE)
