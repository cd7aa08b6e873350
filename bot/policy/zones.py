"""Time zones, as people name them and as a server's calendar stores them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

# An abbreviation names only a zone's winter or its summer, and some belong to several countries.
# So these are refused, and cities are suggested in their place.
_CITIES = {
    "EST EDT ET": ["America/New_York"],
    "CST CDT CT": ["America/Chicago", "America/Mexico_City"],
    "MST MDT MT": ["America/Denver", "America/Phoenix"],
    "PST PDT PT": ["America/Los_Angeles"],
    "AKST AKDT": ["America/Anchorage"],
    "HST HDT": ["Pacific/Honolulu"],
    "AST ADT": ["America/Halifax", "America/Puerto_Rico"],
    "BRT": ["America/Sao_Paulo"],
    "BST": ["Europe/London"],
    "CEST MEZ MESZ": ["Europe/Berlin", "Europe/Paris", "Europe/Madrid"],
    "EEST": ["Europe/Athens"],
    "MSK МСК": ["Europe/Moscow"],
    "IST": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "JST": ["Asia/Tokyo"],
    "AEST AEDT": ["Australia/Sydney", "Australia/Brisbane"],
    "NZST NZDT": ["Pacific/Auckland"],
}
_OFFSET = re.compile(
    r"(?:utc|gmt)?(?P<sign>[-+−–])(?P<hours>\d\d?)(?:[:.h]?(?P<minutes>00|30|45))?"
)
_EARLIEST, _LATEST = timedelta(hours=-12), timedelta(hours=14)


def _plain(name: str) -> str:
    return "".join(name.lower().replace("_", " ").split())


def cities_for(abbreviation: str) -> list[str]:
    """List the zones that people mean by an abbreviation such as EST, if it is one."""
    typed = abbreviation.strip().upper()
    return next((cities for names, cities in _CITIES.items() if typed in names.split()), [])


@cache
def _zones() -> dict[str, str]:
    """Map plain spellings to the names that can be chosen.

    Etc/GMT+2 and its like are left out, since their sign is the opposite of what people mean.
    """
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {
        _plain(name): name
        for name in names
        if not re.search(r"GMT[+-]", name) and not cities_for(name)
    }


def _fixed_offset(text: str) -> timedelta | None:
    """Read `UTC+2`, `GMT-5` or `+05:30` as how far the clock is ahead of UTC."""
    found = _OFFSET.fullmatch(_plain(text))
    if not found:
        return None
    size = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
    offset = size if found["sign"] == "+" else -size
    return offset if _EARLIEST <= offset <= _LATEST else None


def clock_of(zone: str) -> tzinfo:
    """Open a stored zone, which may be one that can no longer be chosen, such as EST."""
    offset = _fixed_offset(zone)
    return ZoneInfo(zone) if offset is None else timezone(offset)


def _in_winter_and_summer(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(ZoneInfo(zone).utcoffset(datetime(2026, month, 15)) for month in (1, 7))


def zone_named(text: str) -> str | None:
    """Give the name to store for a zone, a city or an offset, typed in any letter case.

    A city alone will do if all the zones that end in its name keep the same time.
    """
    offset = _fixed_offset(text)
    if offset is not None:
        return str(timezone(offset))  # Such as UTC+05:30.
    by_city = [name for plain, name in _zones().items() if plain.endswith(f"/{_plain(text)}")]
    is_clear = len(set(map(_in_winter_and_summer, by_city))) == 1
    return _zones().get(_plain(text)) or (by_city[0] if is_clear else None)


def zones_like(text: str) -> list[str]:
    """Suggest zones for what is typed so far, the likeliest first."""
    exact = zone_named(text)
    containing = [name for plain, name in _zones().items() if _plain(text) in plain]
    return list(dict.fromkeys([*cities_for(text), *([exact] if exact else []), *containing]))
