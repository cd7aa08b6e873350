"""Turning rows into values and back, and the columns that hold a position.

`takes` is JSON. Takes that all heaps share are a list of numbers, which is empty for any number,
or the name of a rule. A sum of games is `{"each": [...], "mixed": false}`, with one such entry for
each heap. An invitation to a `mixed` game has no takes drawn yet, so its `each` is `[[]]`.
"""

import json
from dataclasses import fields
from typing import Any, TypeVar

from bot.engine.position import Position
from bot.engine.rules import Ending, Rules
from bot.engine.take_rules import TakeRule
from bot.engine.takes import Takes
from bot.storage.database import Row
from bot.storage.models import First, Public, Terms

_Value = TypeVar("_Value", bound=Public)


def value_of(kind: type[_Value], row: Row, /, **given: Any) -> _Value:
    """Build a dataclass. Each field that is not `given` is read from the column of its name."""
    for field in fields(kind):
        if field.name not in given:
            given[field.name] = bool(row[field.name]) if field.type is bool else row[field.name]
    return kind(**given)


def columns_of(value: object, names: str) -> dict[str, Any]:
    """Return the fields that are stored just as they are, given their names with spaces between."""
    return {name: getattr(value, name) for name in names.split()}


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


def stored_heaps(stored: str | None) -> tuple[int, ...] | None:
    return tuple(json.loads(stored)) if stored else None


def read_position(row: Row, layout: str | None = None) -> Position:
    places = tuple(map(tuple, json.loads(layout))) if layout else ()
    return Position(tuple(json.loads(row["heaps"])), read_rules(row), places)


def terms_columns(terms: Terms) -> dict[str, Any]:
    return position_columns(terms.heaps, terms.rules) | columns_of(terms, "clock hints")


def read_terms(row: Row) -> Terms:
    return Terms(
        read_rules(row), stored_heaps(row["heaps"]), First.ME, row["clock"], bool(row["hints"])
    )
