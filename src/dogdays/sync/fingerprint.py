"""Telling that a page is unchanged without parsing it."""

import re
from datetime import date, timedelta
from functools import lru_cache

from xxhash import xxh3_128_hexdigest

from dogdays.documents.marks import holds

# What servers write anew on each request and no reader looks at.
_VOLATILE = {
    mark: re.compile(re.escape(mark) + rest)
    for mark, rest in (
        (b"\nDTSTAMP", rb"[:;][^\n]*"),
        (b"<!--", rb"[^<>]{0,400}-->"),
        (b"nonce", rb"[\"']?\s?[=:]\s?[\"'][\w+/=-]{1,100}"),
        (b"?", rb"(?:ver|v|t|_|ts)=\d{10,13}\b"),
    )
}
# Events start at round times; clocks show any.
_ODD_TIME = re.compile(rb":(?<=\d:)(?:[0-5]\d:(?!00)[0-5]\d|[0-5][1-46-9](?::00)?)(?:\.\d{1,9})?")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_LONGEST_STAMP = 48


def digest(*parts: bytes) -> str:
    """Not cryptographic: it is only ever compared with another of the same source."""
    return xxh3_128_hexdigest(b"\0".join(parts))


@lru_cache(maxsize=8)
def _recent_day(today: date) -> re.Pattern[bytes]:
    """Yesterday, today or tomorrow (the server's zone is unknown), then the hour of a time."""
    spellings = []
    for day in (today + timedelta(days=shift) for shift in (-1, 0, 1)):
        y, m, d, name = day.year, f"0?{day.month}", f"0?{day.day}", _MONTHS[day.month - 1]
        spellings += [
            f"{y}[-/]{m}[-/]{d}",
            f"{d}[./-]{m}[./-]{y}",
            f"{m}/{d}/{y}",
            rf"(?:\w{{3}}, )?{d} {name} {y}",
        ]
    return re.compile(rf"(?<!\d)(?:{'|'.join(spellings)})\D{{1,6}}\d\d?$".encode())


def steady_digest(body: bytes, today: date) -> str:
    """The same for two bodies that differ only in when they were made."""
    for mark, pattern in _VOLATILE.items():
        body = pattern.sub(b"", body) if holds(body, mark) else body
    kept, position = [], 0
    for time in _ODD_TIME.finditer(body):
        start = max(position, time.start() - _LONGEST_STAMP)
        if stamp := _recent_day(today).search(body, start, time.start()):
            kept.append(body[position : stamp.start()])
            position = time.end()
    return digest(*kept, body[position:])
