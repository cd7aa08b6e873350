"""Games and their seats."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.position import AnyMove, letter, variant_named
from bot.engine.skills import Skill, Try, skill_of, tries_in
from bot.storage import posts, skills, stamps
from bot.storage.columns import columns_of, position_columns, read_position, value_of
from bot.storage.database import Database, Row, Statement
from bot.storage.models import BOARD_WAIT, Caller, Kind, Match, OpenClass, Outcome

_SELECT = f"""
    SELECT games.*, a.user_id AS player_0, a.assisted AS assisted_0,
                    b.user_id AS player_1, b.assisted AS assisted_1,
                    {posts.CLOCK_WAITS} AS clock_waits,
                    (SELECT json_array(id, stamp, teacher_id) FROM classes
                     WHERE classes.id = class_id AND state = 'open') AS open_class,
                    coalesce(message_id, (SELECT message_id FROM duels WHERE duels.id = duel_id))
                        AS board_id,
                    (SELECT classes.heaps IS NULL FROM classes WHERE classes.id = class_id)
                        AS drawn_for_class
    FROM games
    CROSS JOIN seats a ON a.game_id = id AND a.side = 0
    CROSS JOIN seats b ON b.game_id = id AND b.side = 1
"""
_TURN = """moves = :moves, position = :position, undone = :undone, revision = :revision,
    turn_started = :turn_started, deadline = :deadline, chooser = :chooser,
    is_choosing = :is_choosing"""
# Setting these wakes three triggers, even if nothing changes, so a live game's save omits them.
_RESULT = "outcome = :outcome, winner = :winner, score = :score"
_WINS = """
    SELECT count(*) FILTER (WHERE winner = a.side), count(*) FILTER (WHERE winner = b.side)
    FROM seats a
    CROSS JOIN seats b ON b.game_id = a.game_id AND b.side = 1 - a.side
    CROSS JOIN games ON id = a.game_id
    WHERE a.user_id = ? AND b.user_id = ? AND guild_id IS ? AND duel_id IS NULL
"""
# An id of 0 means the game that the same write has just inserted. Inserting its seats in between
# does not change last_insert_rowid(), because seats have no rowid.
_GAME_ID = "coalesce(nullif(?, 0), last_insert_rowid())"
_INSERT_SEAT = f"""
    INSERT INTO seats (game_id, side, user_id, channel_id, live, assisted)
    VALUES ({_GAME_ID}, ?, ?, ?, ?, ?)
"""
_FREE_SEAT = f"""
    UPDATE seats SET live = 0, chances = ?, kept = ?
    WHERE game_id = {_GAME_ID} AND side = ?
"""


@cache
def _read_move(variant: str, word: str) -> AnyMove:
    size, heap, rest = re.split("([A-Z])", word)
    return variant_named(variant).move_of(ord(heap) - ord("A"), int(size), *map(int, rest.split()))


@cache  # It is cached because every save writes out all of the game's moves.
def _write_move(move: AnyMove) -> str:
    """Write a move as it is stored: `3D` takes 3 from D. Kayles adds a number, as in `2B3`."""
    heap, size, *rest = move
    return f"{size}{letter(heap)}{''.join(map(str, rest))}"


def _match(row: Row) -> Match:
    start = read_position(row, row["layout"])
    moves = [_read_move(start.rules.variant, word) for word in row["moves"].split()]
    return value_of(
        Match,
        row,
        message_id=row["board_id"],
        game=Game(start, tuple(moves)),
        players=(row["player_0"], row["player_1"]),
        assisted=(bool(row["assisted_0"]), bool(row["assisted_1"])),
        level=row["level"] and Level(row["level"]),
        outcome=row["outcome"] and Outcome(row["outcome"]),
        score=row["score"] and tuple(json.loads(row["score"])),
        open_class=row["open_class"] and OpenClass(*json.loads(row["open_class"])),
        undone=tuple(map(Skill, row["undone"].split())),
    )


async def _all(db: Database, where: str, *parameters: Any) -> list[Match]:
    return [_match(row) for row in await db.read(f"{_SELECT} WHERE {where}", *parameters)]


async def _first(db: Database, where: str, *parameters: Any) -> Match | None:
    return next(iter(await _all(db, f"{where} LIMIT 1", *parameters)), None)


async def by_id(db: Database, match_id: int) -> Match | None:
    return await _first(db, "id = ?", match_id)


async def latest_of(db: Database, caller: Caller) -> Match | None:
    """The caller's newest game in this channel. If they have a live one, this is it."""
    newest = "SELECT max(game_id) FROM seats WHERE user_id = ? AND channel_id = ?"
    return await _first(db, f"id = ({newest})", caller.user_id, caller.channel_id)


async def last_finished_of(db: Database, caller: Caller) -> Match | None:
    newest = "SELECT max(game_id) FROM seats WHERE user_id = ? AND channel_id = ? AND NOT live"
    return await _first(db, f"id = ({newest})", caller.user_id, caller.channel_id)


async def finished_of(db: Database, user_id: int, limit: int) -> list[Match]:
    """A player's finished games in every channel, newest first."""
    newest = "SELECT game_id FROM seats WHERE user_id = ? AND NOT live ORDER BY 1 DESC LIMIT ?"
    return await _all(db, f"id IN ({newest}) ORDER BY id DESC", user_id, limit)


async def of_class(db: Database, class_id: int) -> list[Match]:
    return await _all(db, "class_id = ? ORDER BY round, id", class_id)


async def of_duel(db: Database, duel_id: int) -> list[Match]:
    return await _all(db, "duel_id = ? ORDER BY id", duel_id)


async def live_of(db: Database, user_id: int) -> list[Match]:
    return await _all(db, "id IN (SELECT game_id FROM seats WHERE user_id = ? AND live)", user_id)


async def live_in(db: Database, channel_id: int) -> list[Match]:
    """A channel's live games, newest first."""
    seated = "SELECT game_id FROM seats WHERE channel_id = ? AND live"
    return await _all(db, f"id IN ({seated}) ORDER BY id DESC", channel_id)


async def last_moved_in(db: Database, channel_id: int) -> Match | None:
    where = "games.channel_id = ? AND moves != '' ORDER BY turn_started DESC, id DESC"
    return await _first(db, where, channel_id)


async def overdue(db: Database, now: float, limit: int) -> list[Match]:
    due = f"deadline <= ?1 AND (NOT {posts.CLOCK_WAITS} OR deadline + {BOARD_WAIT} <= ?1)"
    return await _all(db, f"outcome IS NULL AND {due} ORDER BY deadline LIMIT ?2", now, limit)


def _changing_columns(match: Match) -> dict[str, Any]:
    plain = "revision turn_started deadline outcome winner chooser is_choosing"
    return columns_of(match, plain) | {
        "moves": " ".join(map(_write_move, match.game.moves)),
        "position": json.dumps(match.game.position.heaps),
        "undone": " ".join(match.undone),
        "score": match.score and json.dumps(match.score),
    }


def _seating(match: Match) -> list[Statement]:
    return [
        (_INSERT_SEAT, (match.id, side, user_id, match.channel_id, bool(user_id), assisted))
        for side, (user_id, assisted) in enumerate(zip(match.players, match.assisted, strict=True))
    ]


def _free_seats_if_over(match: Match) -> list[Statement]:
    """Free a finished game's players for another, and note their accuracy and skills."""
    statements: list[Statement] = []
    for side, user_id in enumerate(() if match.is_live else match.players):
        if user_id:
            tries = list(tries_in(match.game, side))
            # A game that closed with no result adds nothing to a player's accuracy.
            counted = [] if match.winner is None else tries
            score = len(counted), sum(each.is_right for each in counted)
            statements.append((_FREE_SEAT, (*score, match.id, side)))
            undone = [Try(skill, False) for skill in match.undone]
            all_tries = _choice_of(match, side) + undone + tries
            statements += skills.noting_turns(user_id, match.id, all_tries)
    return statements


def _choice_of(match: Match, side: int) -> list[Try]:
    """Count the choice of side as a try at the skill of telling who wins."""
    if match.chooser != side or match.chose_well is None:
        return []
    return [Try(skill_of(match.game.start, asks_winner=True), match.chose_well)]


def assisting(match_id: int, user_id: int) -> Statement:
    """Mark a player as assisted. It goes by their id, because a choice may change their side."""
    sql = "UPDATE seats SET assisted = 1 WHERE game_id = ? AND user_id = ? AND live"
    return sql, (match_id, user_id)


def changing_sides(match_id: int) -> list[Statement]:
    """Swap the players as they are stored now, so that a mark or a ping goes with its player."""
    seats = """
        REPLACE INTO seats (game_id, side, user_id, channel_id, live, assisted)
        SELECT game_id, 1 - side, user_id, channel_id, live, assisted FROM seats WHERE game_id = ?
    """
    pings = "UPDATE pings SET side = 1 - side WHERE kind = 'game' AND subject = ?"
    return [(seats, (match_id,)), (pings, (match_id,))]


async def create(db: Database, match: Match, *also: Statement, accepts: int | None = None) -> Match:
    """Store a new match, whose id is 0 until now. Raises Conflict if a player is busy."""
    [row] = await db.write(*creating(match, accepts), *also)
    return replace(match, id=row["id"], stamp=row["stamp"])


def creating(match: Match, accepts: int | None = None) -> list[Statement]:
    start = match.game.start
    columns = _changing_columns(match) | position_columns(start.heaps, start.rules)
    columns |= columns_of(match, "guild_id channel_id message_id language created class_id round")
    columns |= columns_of(match, "duel_id generated level clock hints is_retry big_heaps")
    columns |= {"accepts": accepts, "layout": json.dumps(start.layout) if start.layout else None}
    return [stamps.inserting(Kind.GAME, columns), *_seating(match), *_free_seats_if_over(match)]


def next_revision(match: Match) -> list[Statement]:
    """The statements that store a changed match. They fail if another change came first."""
    columns = _changing_columns(match) | {"id": match.id}
    changed = _TURN if match.is_live else f"{_TURN}, {_RESULT}"
    return [(f"UPDATE games SET {changed} WHERE id = :id", columns), *_free_seats_if_over(match)]


async def save(
    db: Database, match: Match, *first: Statement, telling: Iterable[int | None] = ()
) -> Match:
    """Store a changed match, and return it with its score if it has just been decided.

    The same write runs the statements in `first`, and queues a ping for each user in `telling`.
    Raises Conflict if another change came first.
    """
    if match.winner is not None and all(match.players) and not match.duel_id:
        match = await _with_score(db, match)
    await db.write(*first, *next_revision(match), *pinging(match, telling))
    return match


async def _with_score(db: Database, match: Match) -> Match:
    [(first, second)] = await db.read(_WINS, *match.players, match.guild_id)
    return replace(match, score=(first + (match.winner == 0), second + (match.winner == 1)))


def pinging(match: Match, user_ids: Iterable[int | None]) -> list[Statement]:
    sides = (match.players.index(user_id) for user_id in user_ids if user_id)
    return [posts.pinging(match.subject, side, match.revision) for side in sides]
