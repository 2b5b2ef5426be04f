"""Public ids. One is its event's number, scrambled, so it needs neither a column nor an index."""

import re

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_PAIRS = [first + second for first in _ALPHABET for second in _ALPHABET]
_TO_BASE_32 = str.maketrans(_ALPHABET, "0123456789abcdefghijklmnopqrstuv")
_SHAPE = re.compile(f"[{_ALPHABET}]{{8}}")
_SPACE = 1 << 40
_FACTOR = 0x9E3779B97F  # odd, so multiplying by it can be undone
_INVERSE = pow(_FACTOR, -1, _SPACE)


def public_id(number: int) -> str:
    code = number * _FACTOR % _SPACE
    return f"{_PAIRS[code >> 30]}{_PAIRS[code >> 20 & 1023]}{_PAIRS[code >> 10 & 1023]}{_PAIRS[code & 1023]}"


def number_of(event_id: str) -> int:
    """The primary key of the event with this public id; 0, which no event has, for any other text."""
    if not _SHAPE.fullmatch(event_id):
        return 0
    return int(event_id.translate(_TO_BASE_32), 32) * _INVERSE % _SPACE
