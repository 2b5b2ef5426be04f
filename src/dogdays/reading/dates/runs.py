"""Points joined by "to" and "and" become mentions: a range or adjacent days one, other days several."""

import datetime
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from dogdays.reading.dates.model import Day, Mention
from dogdays.reading.dates.points import Point, exists

_FILLERS = r"(?:[FS]++[\s.']\s?){0,2}"
_TO = re.compile(rf"[\s.,]{{0,4}}(?:-{{1,2}}>?|~|T++\.?)\s{{0,4}}(?:(?:A++\s)?T++\s)?{_FILLERS}")
_AND = re.compile(rf"\.?\s{{0,3}}(?:[,;]\s{{0,3}}(?:[&+]|A++\.?)?|[&+/・]|A++\.?)\s{{0,3}}{_FILLERS}")
_AFTER_A_WORD = re.compile(r"(?:[a-z\u0430-\u045f]\.?\s|(N\.?\s|\d[-/]))$")
_BEFORE_A_WORD = re.compile(r"\s?[a-z\u0430-\u045f]")
_HIGHEST_CLASS = 3
_MIDNIGHT = datetime.time.min
_NO_END_TIME = (None, _MIDNIGHT, datetime.time(23, 59))
_LEAP_YEAR = 2000
_LONGEST_GUESSED_RANGE = 4

Link = tuple[Point, str]  # a point, and how it is joined to the one before: "to", "and" or ""


def mentions(found: Iterable[Point], mask: str, *, whole_dates: bool = True) -> Iterator[Mention]:
    for run in _runs(found, mask):
        if whole_dates:
            run = _completed(run, mask)
        group: list[Point] = []
        listed = _is_dashed_list(run)
        for point, joint in run:
            if group and not _continues(group, point, "and" if listed else joint):
                yield _mention(group)
                group = []
            group.append(point)
        if group:
            yield _mention(group)


def _is_dashed_list(run: list[Link]) -> bool:
    """As in "6.3. - 13.3. - 20.3."."""
    return len(run) > 2 and all(joint == "to" for _, joint in run[1:])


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
    if not point.plain or point.year or mask.startswith("B", point.stop):
        return True
    if " " not in mask[before.stop : point.begin]:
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
    between = mask[before.stop : point.begin]
    word = _AFTER_A_WORD.search(mask, max(0, before.begin - 3), before.begin)
    if not before.plain or not word or " " not in between or "T" in between:
        return True
    if word[1] and before.day <= _HIGHEST_CLASS:
        return False
    return "A" in between or point.day - before.day <= (_LONGEST_GUESSED_RANGE if joint == "to" else 1)


def _gap(before: Point, point: Point) -> int:
    """Days from one point to the next. Without years, February has 28 days unless its 29th is named."""
    if before.month is None or point.month is None:
        return point.day - before.day if point.day > before.day or before.day < 30 else point.day
    year = _LEAP_YEAR if (29, 2) in ((before.day, before.month), (point.day, point.month)) else _LEAP_YEAR + 1
    try:
        first = datetime.date(before.year or year, before.month, before.day)
        last_year = point.year if before.year and point.year else first.year + _turns_year(before, point)
        return (datetime.date(last_year, point.month, point.day) - first).days
    except ValueError:
        return -1


def _continues(group: list[Point], point: Point, joint: str) -> bool:
    if not joint or (point.weak and not group[0].weak and _gap(group[-1], point) not in range(32)):
        return False
    gap = _gap(group[-1], point)
    if joint == "and":
        return gap == 1
    return point.month is None or gap >= 0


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
    if time == _MIDNIGHT and end_time in _NO_END_TIME:
        time = end_time = None  # programs write midnight where they know no time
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
