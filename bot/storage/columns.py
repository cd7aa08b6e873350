"""The columns that hold a position, wherever one is stored."""

import json
from typing import Any

from bot.engine.position import Position
from bot.engine.rules import Ending, Rules
from bot.engine.take_rules import TakeRule
from bot.storage.database import Row


def position_columns(heaps: tuple[int, ...] | None, rules: Rules) -> dict[str, Any]:
    return {
        "heaps": json.dumps(heaps) if heaps else None,
        "ending": rules.ending,
        "takes": json.dumps(rules.rule or rules.takes),
        "variant": rules.variant,
    }


def read_rules(row: Row) -> Rules:
    ending, takes = Ending(row["ending"]), json.loads(row["takes"])
    if isinstance(takes, str):
        return Rules(ending, (), row["variant"], TakeRule(takes))
    return Rules(ending, tuple(takes), row["variant"])


def read_position(row: Row) -> Position:
    return Position(tuple(json.loads(row["heaps"])), read_rules(row))
