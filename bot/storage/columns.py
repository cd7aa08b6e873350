"""The columns that hold a position, wherever one is stored.

`takes` is JSON. Takes that all heaps share are a list of numbers, which is empty for any number,
or the name of a rule. A sum of games is `{"each": [...], "mixed": false}`, with one such entry for
each heap. An invitation to a `mixed` game has no takes drawn yet, so its `each` is `[[]]`.
"""

import json
from typing import Any

from bot.engine.position import Position
from bot.engine.rules import Ending, Rules
from bot.engine.take_rules import TakeRule
from bot.engine.takes import Takes
from bot.storage.database import Row


def position_columns(heaps: tuple[int, ...] | None, rules: Rules) -> dict[str, Any]:
    each = [takes.rule or takes.listed for takes in rules.takes]
    stored = {"each": each, "mixed": rules.mixed} if rules.is_sum else each[0]
    return {
        "heaps": json.dumps(heaps) if heaps else None,
        "ending": rules.ending,
        "takes": json.dumps(stored),
        "variant": rules.variant,
    }


def _read_takes(stored: str | list[int]) -> Takes:
    return Takes(rule=TakeRule(stored)) if isinstance(stored, str) else Takes(tuple(stored))


def read_rules(row: Row | dict[str, str], takes_column: str = "takes") -> Rules:
    stored = json.loads(row[takes_column])
    if not isinstance(stored, dict):
        stored = {"each": [stored], "mixed": False}
    takes = tuple(map(_read_takes, stored["each"]))
    return Rules(Ending(row["ending"]), takes, row["variant"], stored["mixed"])


def read_position(row: Row) -> Position:
    return Position(tuple(json.loads(row["heaps"])), read_rules(row))
