"""The rules and the commands, and the demo's welcome."""

from bot.nim.opponent import Level
from bot.ui.controls import Action, button, play_button, row
from bot.ui.screen import BLUE, Item, Screen

_RULES = """### How to play Nim
There are some heaps of stones. On your turn, take as many as you like from **one** heap. \
Whoever takes the last stone wins."""

_COMMANDS = """**Play**
`/nim play`: play me
`/nim challenge`: play a friend
`/nim take`: type a move
`/nim board`: show your game
`/nim undo`: take a move back
`/nim resign`: give up
**Learn**
`/nim learn`: eight lessons
`/nim hint`: help, step by step
`/nim explain`: judge a move
`/nim review`: go over a game
`/nim analyze`: solve a position
`/nim puzzle`: find the win
**Records**
`/nim stats`: your results
`/nim leaderboard`: the top ten
`/nim forget`: erase your data
`/nim stop`: for moderators"""

_VARIATIONS = """-# Options: `level` sets my strength, `heaps:3 4 5` the start, `first` who begins \
and `clock` the time per move. `takes:1-3` limits a move's size. With `ending:misere`, whoever \
takes the last stone loses."""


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
