"""Looking for fixed marks in a document. Some twenty look at each page, and `in` takes ten times as long."""

from functools import cache

from ahocorasick_rs import BytesAhoCorasick, MatchKind


@cache
def _searcher(marks: tuple[bytes, ...]) -> BytesAhoCorasick:
    return BytesAhoCorasick(marks, MatchKind.LeftmostFirst)  # only this kind uses the processor's vectors


def marks_in(data: bytes, *marks: bytes) -> list[tuple[int, int, int]]:
    """For each that occurs, in order: its number among `marks`, and where it begins and stops."""
    return _searcher(marks).find_matches_as_indexes(data)


def holds(data: bytes, *marks: bytes) -> bool:
    return bool(marks_in(data, *marks))
