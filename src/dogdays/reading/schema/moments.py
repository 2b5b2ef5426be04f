"""Dates as schema.org data spells them, rightly or not."""

import re
from datetime import date, datetime, timedelta, timezone

from dogdays.events import Moment

_SLOPPY = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)"
    r"(?:(?:[A-Z]{1,5}|\s{1,3}T?)(\d\d?)[:-](\d\d)(?:[:-]\d\d(?:\.\d{1,9})?)?\s?([ap]m)?"
    r"\s?(?:(Z|UTC|GMT)|([+-])(\d\d?):?(\d\d)?)?)?",
    re.I,
)


def iso_moment(text: str) -> Moment | None:
    """ISO 8601, or something that was meant to be it, such as 2027-3-5T9:00+1:00."""
    try:
        return date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
    except ValueError:
        found = _SLOPPY.match(text)
    try:
        return _moment(found) if found else None
    except ValueError:
        return None


def _moment(found: re.Match[str]) -> Moment:
    year, month, day, hour, minute, half, utc, sign, hours, minutes = found.groups()
    if hour is None:
        return date(int(year), int(month), int(day))
    hour = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
    wall = datetime(int(year), int(month), int(day)) + timedelta(hours=hour, minutes=int(minute))
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    # Plug-ins that cannot pad a number also print +0:00 after the local time when no zone was set.
    if not utc and not offset:
        return wall
    return wall.replace(tzinfo=timezone(-offset if sign == "-" else offset))
