"""Points joined by "to" and "and" become mentions: a range or adjacent days one, other days several."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import pairwise

from dogdays.reading.dates.model import Day, Mention
from dogdays.reading.dates.points import Point, exists

_FILLERS = r"(?:[FS]++[\s.']\s?){0,2}"
_TO = re.compile(rf"[\s.,]{{0,4}}(?:-{{1,2}}>?|~|T++\.?)\s{{0,4}}(?:T++\s)?{_FILLERS}")
_AND = re.compile(rf"\.?\s{{0,3}}(?:[,;]\s{{0,3}}(?:[&+]|A++\.?)?|[&+/・]|A++\.?)\s{{0,3}}{_FILLERS}")
_AFTER_A_WORD = re.compile(r"[a-z\u0430-\u045f]\.?\s$")
_BEFORE_A_WORD = re.compile(r"\s?[a-z\u0430-\u045f]")
_LEAP_YEAR = 2000
_LONGEST_GUESSED_RANGE = 4

Link = tuple[Point, str]  # a point, and how it is joined to the one before: "to", "and" or ""


def mentions(found: Iterable[Point], mask: str, *, whole_dates: bool = True) -> Iterator[Mention]:
    for run in _runs(found, mask):
        if whole_dates:
            run = _completed(run, mask)
        group: list[Point] = []
        for point, joint in run:
            if group and not _continues(group, point, joint):
                yield _mention(group)
                group = []
            group.append(point)
        if group:
            yield _mention(group)


def _runs(found: Iterable[Point], mask: str) -> Iterator[list[Link]]:
    run: list[Link] = []
    for point in found:
        joint = _joint(run[-1][0], point, mask) if run else ""
        if run and not joint:
            yield run
            run = []
        run.append((point, joint))
    if run:
        yield run


def _joint(before: Point, point: Point, mask: str) -> str:
    if _TO.fullmatch(mask, before.stop, point.begin):
        return "to"
    if _AND.fullmatch(mask, before.stop, point.begin):
        return "and"
    # "Sat 3 Sun 4 May"
    named = before.weekday is not None and point.weekday is not None and before.month is None
    return "and" if named and point.begin - before.stop <= 1 else ""


def _completed(run: list[Link], mask: str) -> list[Link]:
    """Lends each day the month and year of its neighbours, and drops the numbers that get none."""
    if len(run) == 1:
        return run if run[0][0].month else []
    pairs = [(before, point, joint) for (before, _), (point, joint) in pairwise(run)]
    for before, point, joint in pairs:
        if point.month is None and before.month and before.leads and _follows(before, point, joint, mask):
            point.month = before.month if point.day > before.day else before.month % 12 + 1
            point.leads, point.weak = True, before.weak and not point.year
    for before, point, joint in reversed(pairs):
        if before.month is None and point.month and not point.leads and _precedes(before, point, joint, mask):
            before.month = point.month if before.day <= point.day else (point.month - 2) % 12 + 1
            before.weak = point.weak and before.weekday is None
    dated = [(point, joint) for point, joint in run if point.month and exists(point.day, point.month)]
    for (before, _), (point, _) in reversed(list(pairwise(dated))):
        if before.year is None and point.year:
            before.year, before.weak = point.year - _turns_year(before, point), False
    for (before, _), (point, _) in pairwise(dated):
        if point.year is None and before.year and (not point.weak or _gap(before, point) in range(1, 8)):
            point.year, point.weak = before.year + _turns_year(before, point), False
    kept = {id(point) for point, _ in dated}
    broken = {id(point) for before, point, _ in pairs if id(before) not in kept}
    return [(point, "" if id(point) in broken else joint) for point, joint in dated]


def _turns_year(before: Point, point: Point) -> bool:
    return (before.month or 0) > (point.month or 0)


def _follows(before: Point, point: Point, joint: str, mask: str) -> bool:
    """Is this bare number a day, as in "May 3-4", and not a count, as in "May 3 - 4 rings"?"""
    near = 0 < point.day - before.day <= _LONGEST_GUESSED_RANGE
    if point.day <= before.day:
        return (
            before.day >= 25
            and point.day <= 5
            and not (point.plain and point.year is None and joint == "and")
        )
    if not point.plain or point.year:
        return True
    if point.begin - before.stop == 1:
        return True
    if before.year or _BEFORE_A_WORD.match(mask, point.stop):
        return near and not before.year
    return True


def _precedes(before: Point, point: Point, joint: str, mask: str) -> bool:
    """Is this bare number a day, as in "3-4 May", and not a class, as in "Level 3 - 14 May"?"""
    if before.year:
        return False
    if before.day > point.day:
        return before.day >= 25 and point.day <= 5
    tight = point.begin - before.stop == 1
    if before.plain and not tight and _AFTER_A_WORD.search(mask[max(0, before.begin - 3) : before.begin]):
        return point.day - before.day <= (_LONGEST_GUESSED_RANGE if joint == "to" else 1) or (
            "A" in mask[before.stop : point.begin] or "T" in mask[before.stop : point.begin]
        )
    return True


def _gap(before: Point, point: Point) -> int:
    """Days from one point to the next. Without years, February has 28 days unless its 29th is named."""
    if before.month is None or point.month is None:
        return point.day - before.day
    year = _LEAP_YEAR if (29, 2) in ((before.day, before.month), (point.day, point.month)) else _LEAP_YEAR + 1
    try:
        first = date(before.year or year, before.month, before.day)
        last_year = point.year if before.year and point.year else first.year + _turns_year(before, point)
        return (date(last_year, point.month, point.day) - first).days
    except ValueError:
        return -1


def _continues(group: list[Point], point: Point, joint: str) -> bool:
    if not joint or (point.weak and not group[0].weak and _gap(group[-1], point) not in range(32)):
        return False
    gap = _gap(group[-1], point)
    if joint == "and":
        return gap == 1
    if point.month is None:
        return True
    # "3.5. - 10.5. - 17.5." is a list, but which of them was meant cannot be seen from two.
    return gap >= 0 and (len(group) == 1 or gap <= _LONGEST_GUESSED_RANGE)


def _mention(group: list[Point]) -> Mention:
    first, last = group[0], group[-1]
    start, end = _day(first), None
    time = end_time = None
    if first.times:
        time, end_time = first.times.start, first.times.end
    if last is not first:
        if (first.day, first.month, first.year) != (last.day, last.month, last.year):
            end = _day(last)
        if last.times and first.times:
            end_time = last.times.end or last.times.start
        elif last.times:
            time, end_time = last.times.start, last.times.end
    proof = next((point.month_first for point in group if point.month_first is not None), None)
    return Mention(
        first.begin,
        last.stop,
        start,
        end,
        time,
        end_time,
        label_begin=first.begin,
        weak=first.weak and last.weak,
        ambiguous=proof is None and (first.ambiguous or last.ambiguous),
        month_first=proof,
    )


def _day(point: Point) -> Day:
    return Day(point.day, point.month, point.year, point.weekday)
