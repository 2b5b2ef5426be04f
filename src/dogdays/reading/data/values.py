"""The values of JSON as text, with dates as programs write them made readable."""

import re
from datetime import UTC, date, datetime, timedelta
from math import isfinite
from typing import Any

from dogdays.reading.entries import plain
from dogdays.reading.fields import Role

LONGEST_VALUE = 1200
DATED = (Role.DATE, Role.END, Role.OPENS, Role.CLOSES, Role.POSTED, Role.TIME, Role.END_TIME)
_TICKS = re.compile(r"/Date\((\d{12,13})(?:[+-]\d{4})?\)/|(\d{10}|\d{13})")
_RECENT_DAY = re.compile(r"20[23]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
_MIDNIGHT = re.compile(r"(\d{4}-\d\d-\d\d)[T ]00:00(?::00(?:\.0+)?)?(?:Z|[+-]\d\d:?\d\d)?")
_COMPACT_DAY = re.compile(r"(20\d\d)([01]\d)([0-3]\d)(?:T(\d\d)(\d\d)\d\d(Z?))?")
_SHEET_EPOCH = date(1899, 12, 30)


def text_of_list(items: list[Any], role: Role | None, key: str) -> str:
    if role not in DATED:
        return "\n".join(text_of(item, role, key) for item in items[:60])
    if 2 < len(items) < 8 and all(type(item) is int for item in items) and items[0] > 1900 > items[1]:
        return "{}-{:02}-{:02}".format(*items)
    return ", ".join(text_of(item, role, key) for item in items[:60])


def _is_round_moment(value: Any) -> bool:
    """Seconds or milliseconds since 1970. An id is hardly ever a whole quarter of an hour."""
    if isinstance(value, str) and len(value) in (10, 13) and value.isascii() and value.isdecimal():
        value = int(value)
    return type(value) is int and any(
        1.4e9 < value // unit < 2.2e9 and not value % (900 * unit) for unit in (1, 1000)
    )


def text_of(value: Any, role: Role | None, key: str) -> str:
    if value is None or isinstance(value, bool | dict | list):
        return key if value is True else ""
    if isinstance(value, float) and (value.is_integer() or not isfinite(value)):
        value = int(value) if isfinite(value) else ""
    text = str(value)[: 4 * LONGEST_VALUE]
    is_moment = role is None and (_is_round_moment(value) or _RECENT_DAY.fullmatch(text))
    if role in DATED or is_moment or text.startswith("/Date("):
        if ticks := _TICKS.fullmatch(text):
            text = datetime.fromtimestamp(
                int((ticks[1] or ticks[2]).zfill(13)[:10] if len(text) > 10 else text), UTC
            ).isoformat()
        elif day := _COMPACT_DAY.fullmatch(text):
            text = "-".join(day.groups()[:3]) + (f"T{day[4]}:{day[5]}{day[6]}" if day[4] else "")
        elif text.isdecimal() and len(text) == 5 and "4" <= text[0] <= "5":
            text = str(_SHEET_EPOCH + timedelta(days=int(text)))
    if midnight := _MIDNIGHT.fullmatch(text):
        return midnight[1]
    return text if role is Role.LINK else plain(text)[:LONGEST_VALUE]
