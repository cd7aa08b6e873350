"""The stored things, as immutable values. Times are Unix seconds."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import cycle
from random import Random
from typing import NamedTuple

from bot.engine import solver
from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.position import Layout, Position
from bot.engine.rules import DEFAULT, Rules
from bot.engine.skills import Skill, skill_of
from bot.engine.starts import random_start
from bot.language import ENGLISH

Place = tuple[int, int]  # A lesson and an exercise in it, both counted from 0.
CLASS_SIZE = 60  # The most members that a class may have. The schema has this too.
# A timed class game is closed if its board has not been posted after this many seconds.
BOARD_WAIT = 7 * 24 * 3600
START_WAIT = 300  # Seconds in which to start a duel's next game. The schema has this too.


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking, and where. A thread is a channel of its own; a DM has no guild."""

    user_id: int
    channel_id: int
    guild_id: int | None
    language: str = field(default=ENGLISH, compare=False)
    is_moderator: bool = field(default=False, compare=False)  # They have Manage Messages here.


class Kind(StrEnum):
    """The kinds of row that public messages show."""

    GAME = "game"
    INVITATION = "invitation"
    PUZZLE = "puzzle"
    CLASS = "class"
    DUEL = "duel"

    @property
    def table(self) -> str:
        return "classes" if self is Kind.CLASS else f"{self}s"


class Subject(NamedTuple):
    """One row in one channel. The bot keeps that channel's messages about the row up to date."""

    kind: Kind
    id: int
    channel_id: int


class Change(NamedTuple):
    subject: Subject
    # This is "new", "no hints" for a new game without them, "erased", "closed", the outcome that a
    # game came to, or "deadline" if only the deadline moved. It is None for any other change.
    event: str | None


@dataclass(frozen=True, slots=True)
class Ping:
    """A message that mentions one player to tell them of a change, such as their turn.

    `side` says which player. A ping about an invitation is always for its host.
    """

    id: int
    side: int
    revision: int
    message_id: int | None  # This is None until the ping is sent.
    board_id: int | None = None  # The message that the sent ping links to.


class First(StrEnum):
    """Who moves first, from the point of view of whoever asked for the game."""

    ME = "me"
    OPPONENT = "opponent"
    RANDOM = "random"
    CHOOSE = "choose"  # The guest chooses after seeing the heaps. Against the bot, the player does.
    I_CHOOSE = "i_choose"  # The host chooses, as in the rematch of such a game.


@dataclass(frozen=True, slots=True)
class Terms:
    """The game that someone asked for."""

    rules: Rules = field(default_factory=Rules)
    heaps: tuple[int, ...] | None = None  # With None, the heaps are drawn at random.
    first: First = First.ME
    clock: int | None = None  # The seconds allowed for each move.
    hints: bool = True
    layout: Layout = ()  # This is set only when the heaps come from the middle of a game.
    is_retry: bool = False
    big_heaps: bool = False  # Whether heaps that are drawn at random should be big ones.
    is_duel: bool = False  # Of the other terms, a duel uses only the clock.

    @classmethod
    def retrying(cls, position: Position) -> "Terms":
        """A game from just this position, whose answer the player has been shown."""
        rules = replace(position.rules, mixed=False)  # Otherwise its takes would be drawn afresh.
        return cls(rules, position.heaps, layout=position.layout, is_retry=True)

    def start(self, rng: Random, winnable_by: int | None = None) -> Position:
        """Draw whatever these terms leave to chance: the heaps, and the takes under `mixed`."""
        if not self.heaps:
            return random_start(self.rules, rng, winnable_by, self.big_heaps)
        return Position(self.heaps, self.rules.dealt(len(self.heaps), rng), self.layout)


class Outcome(StrEnum):
    PLAYED_OUT = "played_out"
    RESIGNED = "resigned"
    OUT_OF_TIME = "out_of_time"
    IDLE = "idle"
    STOPPED = "stopped"
    FORGOTTEN = "forgotten"
    ABANDONED = "abandoned"  # The bot was removed from the server.


class OpenClass(NamedTuple):
    """As much of a class as its games need, to let an onlooker join it."""

    id: int
    stamp: int
    teacher_id: int | None


@dataclass(frozen=True)
class Match:
    """A game between particular players in a channel. The pairs are indexed by side."""

    id: int
    guild_id: int | None
    channel_id: int
    message_id: int | None
    game: Game
    # None is the bot, or someone whose data has been erased.
    players: tuple[int | None, int | None]
    assisted: tuple[bool, bool]
    level: Level | None  # The bot's level. It is None in a game between friends.
    generated: bool  # Whether the heaps were drawn at random for this game alone.
    clock: int | None
    hints: bool
    revision: int
    turn_started: float
    deadline: float  # Once the game is decided, this is the moment at which it ended.
    outcome: Outcome | None = None
    winner: int | None = None
    is_retry: bool = False
    # Once a game between friends is decided, how often each has beaten the other.
    score: tuple[int, int] | None = None
    language: str = ENGLISH
    class_id: int | None = None
    round: int | None = None
    open_class: OpenClass | None = None  # Its class, if that was still open when this was read.
    # This is true while a timed class game has no board yet, so its clock has not started.
    clock_waits: bool = False
    big_heaps: bool = False  # Whether the heaps were drawn for the ladder's rung of big heaps.
    # Whether the heaps were drawn at random for a whole class round. `generated` is then False.
    drawn_for_class: bool = False
    created: float = 0
    undone: tuple[Skill, ...] = ()  # The skills tested by the latest mistakes that were undone.
    stamp: int = 0
    chooser: int | None = None  # The side of the player who was asked to choose sides, if any was.
    # Whether the chooser has yet to choose. Until then they sit on side 0.
    is_choosing: bool = False
    duel_id: int | None = None

    @property
    def chose_well(self) -> bool | None:
        """Whether the chooser took the side that can force a win, or None if nobody chose."""
        if self.chooser is None or self.is_choosing:
            return None
        return solver.is_won(self.game.start) == (self.chooser == 0)

    @property
    def is_dealt(self) -> bool:
        """Whether its heaps were drawn at random, and not typed or picked by Retry."""
        return self.generated or self.drawn_for_class

    @property
    def due(self) -> float:
        """When it is closed if nobody moves."""
        return self.deadline + BOARD_WAIT if self.clock_waits else self.deadline

    @property
    def is_live(self) -> bool:
        return self.outcome is None

    @property
    def subject(self) -> Subject:
        """A duel's games have no message of their own, and are shown on the duel's."""
        if self.duel_id:
            return Subject(Kind.DUEL, self.duel_id, self.channel_id)
        return Subject(Kind.GAME, self.id, self.channel_id)

    def revised(self, **changes: object) -> "Match":
        """Return its next revision. It copies by hand, as `replace` is slow for so many fields."""
        copy = object.__new__(Match)
        vars(copy).update(vars(self), revision=self.revision + 1, **changes)
        return copy

    def side_of(self, user_id: int) -> int | None:
        return self.players.index(user_id) if user_id in self.players else None

    def opponent_of(self, user_id: int) -> int | None:
        return self.players[1 - self.players.index(user_id)]


@dataclass(frozen=True, slots=True)
class Duel:
    """Rounds of two games between friends. Player 0 is the host, and player 1 is the guest."""

    id: int
    guild_id: int | None
    channel_id: int
    message_id: int | None
    players: tuple[int | None, int | None]  # None is someone who has been forgotten.
    clock: int
    language: str
    deadline: float | None  # When the next game must have started. It is None during a game.
    games: tuple[Match, ...] = ()
    outcome: Outcome | None = None
    winner: int | None = None
    stamp: int = 0

    @property
    def is_live(self) -> bool:
        return self.outcome is None

    @property
    def subject(self) -> Subject:
        return Subject(Kind.DUEL, self.id, self.channel_id)

    @property
    def live_game(self) -> Match | None:
        return self.games[-1] if self.games and self.games[-1].is_live else None

    @property
    def next_chooser(self) -> int:
        """The player who starts the next game, and chooses sides in it."""
        return len(self.games) % 2

    @property
    def winners(self) -> list[int]:
        """The player who won each game that has been decided."""
        return [
            chooser if match.winner == match.chooser else 1 - chooser
            for match, chooser in zip(self.games, cycle((0, 1)))
            if match.winner is not None
        ]

    @property
    def seated(self) -> tuple[int | None, int | None]:
        """The players by their sides in the latest game, which is how a ping names them."""
        return self.games[-1].players if self.games else self.players

    @property
    def revision(self) -> int:
        """The latest game's revision, and one more if the duel was then cut short."""
        last = self.games[-1] if self.games else None
        went_on = not last or last.winner is not None
        cut_short = went_on and self.outcome not in (None, Outcome.PLAYED_OUT)
        return (last.revision if last else 0) + cut_short


class DuelRecord(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0


class InvitationState(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    STOPPED = "stopped"
    CROSSED = "crossed"  # Its host and guest began a game from a different invitation.


@dataclass(frozen=True, slots=True)
class Invitation:
    id: int
    host: Caller
    guest_id: int | None  # With None, anyone may accept.
    terms: Terms
    rematch_of: int | None
    created: float
    deadline: float
    message_id: int | None = None
    state: InvitationState = InvitationState.OPEN
    game_id: int | None = None
    stamp: int = 0
    duel_id: int | None = None  # Like `game_id`, this is what accepting it began.

    @property
    def is_live(self) -> bool:
        return self.state is InvitationState.OPEN

    @property
    def language(self) -> str:
        return self.host.language

    @property
    def subject(self) -> Subject:
        return Subject(Kind.INVITATION, self.id, self.host.channel_id)


class ClassState(StrEnum):
    OPEN = "open"
    ENDED = "ended"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True)
class ClassGame:
    """The few facts about a game that the list of a class's games shows."""

    id: int
    round: int
    message_id: int | None
    players: tuple[int | None, int | None]
    has_bot: bool
    is_live: bool
    winner: int | None
    stamp: int = 0


@dataclass(frozen=True, slots=True)
class Classroom:
    id: int
    guild_id: int
    channel_id: int
    teacher_id: int | None  # This is None once their data is erased, which ends the class.
    terms: Terms
    created: float
    language: str = ENGLISH  # The language of the class's card and of its boards.
    message_id: int | None = None
    state: ClassState = ClassState.OPEN
    members: tuple[int, ...] = ()  # They are in the order that they joined.
    round: int = 0  # The latest round's number. The next three fields describe that round.
    round_heaps: tuple[int, ...] = ()
    round_rules: Rules = field(default_factory=Rules)  # These hold any takes that `mixed` drew.
    games: tuple[ClassGame, ...] = ()
    earlier: tuple[ClassGame, ...] = ()  # The last game of each member who is not in that round.
    stamp: int = 0

    @property
    def is_live(self) -> bool:
        return self.state is ClassState.OPEN

    @property
    def subject(self) -> Subject:
        return Subject(Kind.CLASS, self.id, self.channel_id)


class PuzzleKind(StrEnum):
    PERSONAL = "personal"
    # These three are personal too, and say what the player chose.
    CHOSEN_RULES = "practice"
    CHOSEN_ASK = "drill"
    WEAK_SKILL = "weak_skill"  # They pressed `Practise`.
    DAILY = "daily"
    SET = "set"  # Someone chose its position for the whole channel.

    @property
    def is_shared(self) -> bool:
        return self in (PuzzleKind.DAILY, PuzzleKind.SET)


class Ask(StrEnum):
    MOVE = "move"
    WINNER = "winner"


class Choice(NamedTuple):
    """One answer to a puzzle, and how many gave it."""

    answer: tuple[int, ...]  # The numbers of a move or, in a who-wins puzzle, just a side.
    is_right: bool
    people: int


class Day(NamedTuple):
    """The time for which one daily puzzle is open."""

    date: str
    opens: float
    closes: float


@dataclass(frozen=True, slots=True)
class Calendar:
    """When a server's days start."""

    hour: int = 0
    zone: str = "UTC"
    held: Day | None = None  # The day that was open when the hour or zone last changed.
    # The latest day before `held` that a player must have solved to keep a streak.
    held_follows: str = ""


@dataclass(frozen=True, slots=True)
class Streak:
    """Days in a row on which the daily puzzle was solved at the first attempt."""

    current: int = 0
    best: int = 0


@dataclass(frozen=True, slots=True)
class Tally:
    """First attempts at puzzles."""

    tried: int = 0
    solved: int = 0


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: int
    kind: PuzzleKind
    position: Position
    day: str | None = None
    tally: Tally = Tally()
    ask: Ask = Ask.MOVE
    # This is true until the puzzle is revealed. Until then, its tally shows no solvers.
    is_sealed: bool = False
    is_revealed: bool = False
    setter_id: int | None = None  # Who set the puzzle. This is kept only while it is sealed.
    spread: tuple[Choice, ...] = ()  # The commonest answers, once the puzzle is revealed.
    created: float | None = None  # This is kept only for a puzzle of the kind SET.
    closes: float | None = None  # Only a daily puzzle has a closing time.
    is_closed: bool = False
    # Once a daily puzzle has closed, the solvers with the longest streaks, each with their days.
    best_streaks: tuple[tuple[int, int], ...] = ()
    stamp: int = 0

    @property
    def skill(self) -> Skill:
        return skill_of(self.position, self.ask is Ask.WINNER)


Public = Match | Duel | Invitation | Classroom | Puzzle  # The rows that public messages show.


@dataclass(frozen=True, slots=True)
class Record:
    """A player's totals against one level of the bot or, if `level` is None, against friends."""

    level: Level | None
    assisted: bool
    won: int
    lost: int
    chances: int  # Turns with both a winning and a wrong move on offer.
    kept: int  # Of those, the ones on which they played a winning move.
    variant: str = DEFAULT


@dataclass(frozen=True, slots=True)
class Score:
    """A player's points on one leaderboard. Each number breaks ties in the one before it."""

    user_id: int
    points: tuple[int, ...]
