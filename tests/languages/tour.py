"""A walk through every kind of screen, in whatever language the bot is speaking.

To add screens, extend a method of `Tour` or write a new one. Each method is run as a test of its
own in a new server, so `-k "tour and puzzles"` runs just one. The walk goes by actions, since the
labels change with the language, and it includes the largest positions.
"""

from itertools import cycle

from bot.engine import solver
from bot.engine.rules import NAMES
from bot.engine.take_rules import TakeRule
from bot.features.lessons.course import PLACES, exercise_at
from bot.features.play.clocks import SWEEP_INTERVAL
from bot.language import _, speaking
from bot.ui.controls import Action
from bot.ui.presenter import presenter
from tests.messages import walk

STARTS = {
    "nim": ["3 5 7", "7 5 3", "1 1 5", "2 4", "95 63 79 87 91 93 94 100"],
    "kayles": ["5 3", "4 1 6", "13 13 12 11 13"],
    "coins": ["2 5 9 11", "3 4 8", "3 6 10 13 17 20"],
    "wythoff": ["4 6", "3 5", "61 100"],
}
OPTIONS_OF_NIM = [
    {"heaps": "21", "takes": "1-3"},
    {"heaps": "22", "takes": "1-3", "ending": "misere"},
    {"heaps": "5 7 9", "takes": "1 3 4"},
    {"heaps": "5 9", "takes": "2 3", "ending": "misere"},
    {"heaps": "1 1 5", "ending": "misere"},
    {"heaps": "12 30", "takes": "divisors"},
    {"heaps": "9 10 14", "takes": "A: 1-3, B: squares", "ending": "misere"},
]
LARGEST = {
    "nim": "8191 " * 19 + "4095",
    "kayles": " ".join(str(9981 + n) for n in range(20)),
    "coins": " ".join(str(n * n * 25) for n in range(1, 21)),
    "wythoff": "6180 10000",
}
BAD_HEAPS = [
    "3 -4",
    "1-5",
    "1,000",
    "011 100",
    "B: 4 A: 3",
    "0 0",
    "2 2",
    "101",
    "1 2 3 4 5 6 7 8 9",
]
BAD_MOVES = ["???", "2", "9 from A", "1 from Z", "Z9", "2. A1", "9 9 -> 1 1"]


def right_answer(exercise):
    """The label of a control that solves it."""
    position = exercise.position
    if exercise.picks_side:
        return _("Go first") if solver.is_won(position) else _("Go second")
    if exercise.choices:
        return str(solver.nim_sum(position))
    return presenter(position.rules).label(solver.winning_moves(position)[0])


class Visitor:
    """Uses commands and controls, and notes the words of each answer."""

    def __init__(self, club):
        self.club, self.ann, self.ben = club, club.ann, club.ben
        self.seen = []  # all the words of each message, as it stood when it was read

    def read(self, seen):
        components = list(walk(seen.message.components))
        labels = [c.get("label") or c.get("placeholder") for c in components]
        options = [option["label"] for c in components for option in c.get("options", ())[:3]]
        controls = " ".join(f"[{label}]" for label in filter(None, labels + options))
        self.seen.append("\n".join(filter(None, [seen.text, *seen.pictures, controls])))
        for followup in seen.followups:
            self.read(followup)
        return seen

    async def run(self, player, command, /, **options):
        return self.read(await player.run(command, **options))

    def offered(self, seen, action):
        controls = seen.controls.items()
        return [label for label, (name, _) in controls if name.split(":")[1] == action]

    async def press(self, player, seen, action, which=0):
        if labels := self.offered(seen, action):
            return self.read(await player.press(seen, labels[which % len(labels)]))
        return None


class Tour(Visitor):
    async def games(self):
        plain = [{"heaps": heaps, "variant": name} for name in NAMES for heaps in STARTS[name]]
        for options, level in zip(plain + OPTIONS_OF_NIM, cycle(["perfect", "easy"])):
            await self._game(options | {"level": level})
        await self._game({"level": "medium"})
        await self._records()

    async def _game(self, options):
        ann = self.ann
        board = await self.run(ann, "play", **options)
        self.seen += [choice["name"] for choice in await ann.suggestions("take", "heap")]
        hint = await self.press(ann, board, Action.HINT)
        while self.offered(hint, Action.HINT):
            await ann.press(hint, self.offered(hint, Action.HINT)[0])
        self.read(hint)
        for bad in ({"count": 99, "heap": "A"}, {"count": 1, "heap": "?"}):
            await self.run(ann, "take", **bad)
        for _turn in range(2):
            moves = [
                label for label in self.offered(board, Action.MOVE) if board.controls[label][1]
            ]
            if moves:
                await ann.press(board, moves[0])
            elif self.offered(board, Action.MOVE):
                board = await ann.run("take", count=1, heap="A")
            verdict = await self.press(ann, board, Action.WHY)
        await self.press(ann, verdict, Action.MOVE_WORKING)
        await self.run(ann, "explain", move=1)
        await self.run(ann, "explain", move=2)
        final = await self.run(ann, "resign") if self.offered(board, Action.MOVE) else board
        review = await self.press(ann, self.read(final), Action.REVIEW)
        board = await self.press(ann, review, Action.GAME_WHAT_IF)
        await self.press(ann, board, Action.WHAT_IF_BEST)
        await self.press(ann, review, Action.REVIEW_PAGE)

    async def friends(self):
        ann, ben, club = self.ann, self.ben, self.club
        moderator = club.join("teacher", manage_messages=True)
        card = await self.run(
            ann, "challenge", opponent=ben.actor, clock=60, hints=False, first="me", heaps="3 4"
        )
        await self.run(ann, "challenge")
        for player in (ann, club.cat, ben):
            await self.press(player, card, Action.ACCEPT)
        self.seen += club.pings()
        for player in (ben, club.cat):
            await self.press(player, card, Action.MOVE)
        for player, command in [(club.cat, "board"), (ann, "play"), (ann, "hint"), (ann, "undo")]:
            await self.run(player, command)
        for player in (ann, club.cat):
            await self.run(player, "analyze", heaps="3 4")
        await self.press(ann, await self.press(ann, card, Action.ASK_RESIGN), Action.KEEP_GAME)
        await club.env.advance_time(80)
        rematch = await self.press(ann, self.read(card), Action.REMATCH)
        await self.press(ben, rematch, Action.DECLINE)
        await self.press(ann, await self.run(ann, "review"), Action.SHARE_REVIEW)
        card = await self.run(ann, "challenge", variant="kayles")
        await self.run(moderator, "stop", player=ann.actor)
        await self._records()

    async def duels(self):
        ann, ben, club = self.ann, self.ben, self.club
        await self.run(ann, "challenge", duel=True, heaps="3 4")
        card = await self.run(ann, "challenge", duel=True)
        await self.press(ben, card, Action.ACCEPT)
        self.seen += club.pings()
        await self.press(
            ben, await self.press(ben, card, Action.ASK_RESIGN_DUEL), Action.KEEP_DUELLING
        )
        for chooser, loser in [(ann, ben), (ben, ann)] * 4 + [(ann, ben), (ben, ben)]:
            await self.press(chooser, card, Action.START_GAME)
            await self.press(chooser, card, Action.CHOOSE_SIDE, which=1)
            card = await self.run(loser, "resign")
        await self.press(ben, card, Action.LEARN_TRICK)
        await self._records()

    async def analyses(self):
        ann = self.ann
        for name in NAMES:
            for heaps in (STARTS[name][0], LARGEST[name]):
                analysis = await self.run(ann, "analyze", heaps=heaps, variant=name)
                await self.press(ann, analysis, Action.WORKING)
                await self.press(ann, analysis, Action.WHAT_IF)
            for heaps in BAD_HEAPS:
                if not (await self.run(ann, "play", heaps=heaps, variant=name)).private:
                    await ann.run("resign")
            for moves in BAD_MOVES:
                await self.run(ann, "analyze", heaps="3 5", moves=moves, variant=name)
            await self.run(ann, "table", variant=name, size=12)
        for takes in ("1 3 4", "cubes", *TakeRule):
            await self.run(ann, "table", takes=takes, size=100)
            await self.run(ann, "analyze", heaps="30 9", takes=takes, ending="misere")
        await self.run(ann, "play", variant="coins", takes="1-3")
        for moves in ("1 from 2, 2 from C", "1 from A, " * 300):
            typed = await self.run(ann, "analyze", heaps="900 4 2", moves=moves)
            table = (await typed.message.attachments[-1].read()).decode()
            self.seen.append("\n".join(table.splitlines()[:8]))
            page = await self.press(ann, typed, Action.TYPED_PAGE)
            await self.press(ann, page, Action.PICK_TYPED_MOVE)
        for _time in range(2):
            await self.press(ann, analysis, Action.SHARE)

    async def puzzles(self):
        ann, ben = self.ann, self.ben
        asked = [{}, {"ask": "winner"}, {"daily": True}, {"heaps": "1 2 3"}]
        asked += [
            {"heaps": "2 5 6", "sealed": True},
            {"heaps": "1 4 5", "ask": "winner", "sealed": True},
        ]
        for options in asked:
            card = await self.run(ann, "puzzle", **options)
            for player in [ann] if card.private else [ben, ben]:
                for action in (Action.ANSWER, Action.PICK_WINNER):
                    await self.press(player, card, action)
            await self.press(ann, card, Action.REVEAL)
            self.read(card)
        moderator = self.club.join("head", manage_messages=True)
        for options in ({"schedule": True}, {"schedule": False}, {"hour": 7}, {"timezone": "?"}):
            await self.run(moderator, "daily", **options)
        card = await ann.run("daily")
        self.club.sql("UPDATE attempts SET run = 2")
        self.club.sql("UPDATE puzzles SET closes = 0 WHERE day NOTNULL")
        await self.club.env.advance_time(SWEEP_INTERVAL)
        self.read(card)
        await self._records()

    async def classes(self):
        ann, ben = self.ann, self.ben
        card = await self.run(ann, "class", heaps="1 8", clock=60, hints=False)
        await self.run(ben, "class")
        for player in (ann, ben):
            await self.press(player, card, Action.JOIN_CLASS)
            await self.press(ann, card, Action.PAIR_UP)
        await self.press(self.club.cat, card, Action.JOIN_CLASS)
        for player in (ann, ben, ann):
            await self.run(player, "take", count=1, heap="B")
        await self.run(ann, "resign")
        await self.press(ben, await self.run(ann, "puzzle", heaps="2 9"), Action.ANSWER)
        progress = await self.press(ann, card, Action.PROGRESS)
        await self.press(ann, progress, Action.COMMONEST_MISTAKE)
        await self.press(ann, progress, Action.CLASS_GAMES)
        progress = await ann.press(card, self.offered(card, Action.PROGRESS)[0])
        await self.press(ann, await self.press(ann, progress, Action.ASK_REMOVE), Action.REMOVE, 2)
        await self.press(ben, card, Action.LEAVE_CLASS)
        newer = await self.run(ann, "class", heaps="3")
        self.read(card)
        for answer in (Action.KEEP_CLASS, Action.END_CLASS_NOW):
            await self.press(ann, await self.press(ann, newer, Action.END_CLASS), answer)
        self.read(newer)

    async def lessons(self):
        ann = self.ann
        screen = await self.run(ann, "learn")
        for place in PLACES:
            with speaking(self.club.env.bot.language):
                right = right_answer(exercise_at(place))
            first = next(iter(screen.controls))
            self.read(await ann.press(screen, first))
            if right in screen.controls:  # the first answer was wrong
                self.read(await ann.press(screen, right))
            self.read(await ann.press(screen, list(screen.controls)[-1]))
        await self.run(ann, "play", level="perfect", heaps="3 5")
        await ann.run("take", count=1, heap="B")
        slip = await self.press(ann, await self.run(ann, "resign"), Action.LEARN_TRICK)
        for action in (Action.SLIP_MOVE, Action.SLIP_SOLUTION):
            await self.press(ann, slip, action)
        await self._records()

    async def newcomer(self):
        more = await self.press(self.ann, await self.run(self.ann, "help"), Action.COMMANDS)
        await self.press(self.ann, more, Action.ASK_FORGET)
        await self._records()

    async def _records(self):
        """The screens that depend on what Ann has done so far. The last one erases it all."""
        ann = self.ann
        self.seen += [choice["name"] for choice in await ann.suggestions("review", "game")]
        await self.run(ann, "learn")
        await self.press(ann, await self.run(ann, "stats"), Action.PRACTISE)
        await self.press(ann, await self.run(ann, "leaderboard"), Action.LEADERBOARD)
        await self.press(ann, await self.run(ann, "forget"), Action.FORGET)


PARTS = [name for name in vars(Tour) if not name.startswith("_")]
