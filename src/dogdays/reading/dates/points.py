"""Single dates in a mask, whole or in part: "3.5.2027", "May 3", "Sat 3rd"."""

import re
from collections.abc import Iterator

from msgspec import Struct

from dogdays.reading.dates.clock import times_after
from dogdays.reading.dates.model import Times
from dogdays.reading.dates.vocabulary import Vocabulary

YEAR = r"(?:19|20)\d\d(?!\d)"
_DAY = r"[0-3]?\d(?!\d)"
_NOT_A_COUNT = r"(?![:.,]\d\d(?![\d.])|:\d|\s?[HPQU%€$£°])"
_NAME = r"(?:M++|X++)"

_POINT = re.compile(
    rf"""
    (?=[\dWXM])
    (?: (?P<weekday>W++|X++(?=\.?,?\s(?:F++\s)?\d\d?[O.]*+\s?(?:F++\s)?[MX]|\.?,?\s\d\d?[./]\d))
        [.,:]{{0,2}}\s{{0,3}}(?:[-|/]\s(?=\d\d?[./]\d))?(?:F++\.?\s)? )?
    (?<!\d)
    (?:
        (?P<ymd> ({YEAR}) (?: -(\d\d?)-|/(\d\d?)/|\.\s?(\d\d?)\.\s? ) ({_DAY}) (?![./]\d) (?:\.(?!\d))? )
      | (?P<marked> (?:({YEAR})\s?Y\s?)? (\d\d?)\s?L\s? ({_DAY}) \s?D? )
      | (?P<year_named> ({YEAR})\.?[\s-]({_NAME})\.?[\s-]({_DAY}) {_NOT_A_COUNT} (?!\.?\s?[MX]|[./]\d) \.? )
      | (?P<dotted> (\d\d?)\.\s?(\d\d?)
            (?: \.\s?(?P<dotted_year>{YEAR}) | \.'?(\d\d)(?![\d:]|\.\d) | (\.)(?!\d) | \s({YEAR}) | (?![\d:]|[.,]\d) )
            (?(dotted_year)|(?!\.?\s?[MX]|\s?[HPQU%€$£°])) )
      | (?P<slashed> (\d\d?)\s?/\s?(\d\d?)
            (?: \s?/\s?(?P<slashed_year>{YEAR}) | /(\d\d)(?![\d:]|/\d) | [\s-](?=20)({YEAR}) | (?![\d:]|[./,]\d) )
            (?(slashed_year)|(?![O.]*+\s?(?:F++[\s'])?[MX]|\s?[HPQU%€$£°])) )
      | (?P<dashed> (\d\d?)\s?-\s?(\d\d?)\s?-\s?(?: ({YEAR}) | (\d\d)(?![\d:]|[-./]\d|[O.]*+\s?(?:F++\s)?[MX]) ) )
      | (?P<day_named> ({_DAY}) (?:\s?O++|°)?\.? [\s/-]{{0,3}} (?:F++[\s'])? ({_NAME})
            (?!\.?\s\d\d?O*+(?:\s?[-&]\s?\d\d?O*+)?,\s?{YEAR})
            (?: \.?[\s,/-]{{0,3}}(?:F++\s)?({YEAR})(?!\s?H)
              | \.?(?:(?<=[^\s]\D{{3}})[/-]|\s?'|\s(?=\d\d\s*(?:$|[-,]\s|\d\d?:)))(\d\d)
                (?![\d:]|[./]\d|[O.]*+[\s-]?[MXHPQ])
              | \.(?=\s?[-–TA&+,\d]) )? )
      | (?P<named_day> ({_NAME})\.?[\s/-]{{0,2}}(?:F++\s)? ({_DAY}) (?![./]\d|\.\s\d\d?\.) {_NOT_A_COUNT}
            (?![O.]*+\s?[MX]++\.?(?!\.?\s?\d\d?(?!\d)|[MX])) (?:O++|\.(?=\s?[-,TA]))?
            (?:[\s,./-]{{1,3}}({YEAR}))? )
      | (?P<bare> ({_DAY}) {_NOT_A_COUNT} (?:(\s?O++|\.(?!\d)|D|°)|(?![a-z]))
            (?:(?:,\s?|\s|/)({YEAR})|/(\d\d)(?![\d/]|[O.]*+\s?[MX]|\.\d))? )
    )
    (?:\s?Y++\.?)?
    (?: [\s,]{{0,2}}\((?P<weekday_after>[WX]++)\.?\) | ,?\s?(?P<weekday_last>W++)(?![.,:]{{0,2}}\s{{0,3}}(?:F++\.?\s)?(?:[MX]|\d\d?(?![\d:]))) )?
    """,
    re.X,
)
_FORMS = ("ymd", "marked", "year_named", "dotted", "slashed", "dashed", "day_named", "named_day", "bare")
_FIRST_GROUP = {form: _POINT.groupindex[form] for form in _FORMS}
_TIME_MAY_FOLLOW = re.compile(
    r"[tT\s,|@·•/(:;FSAKQP.-]{0,24}+\d\d?(?:[:.]\d\d|\s?[-HQPT~])|[\s,|(FS-]{0,12}+K"
)
_BEFORE_A_NUMBER = re.compile(r"(?:N\.?:?\s?|[#§€$£№]\s?|\d[:,])$")
_DAYS_IN_MONTH = (0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class Point(Struct, gc=False):
    begin: int
    stop: int
    day: int
    month: int | None = None
    year: int | None = None
    weekday: int | None = None
    times: Times | None = None
    leads: bool = False  # the month comes before the day, so bare days may follow
    plain: bool = False  # a number with nothing that marks it as a day
    weak: bool = False
    ambiguous: bool = False
    month_first: bool | None = None


def exists(day: int, month: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= _DAYS_IN_MONTH[month]


def points(mask: str, folded: str, vocabulary: Vocabulary, month_first: bool) -> Iterator[Point]:
    position = 0
    while match := _POINT.search(mask, position):
        position = match.end()
        point = _point(match, folded, vocabulary, month_first)
        if point is None:
            continue
        if _TIME_MAY_FOLLOW.match(mask, position) and (point.month or not point.plain):
            point.times = times_after(mask, position)
            if point.times:
                position = point.stop = point.times.stop
                position = point.stop = position + _closes_bracket(mask, match.end(), position)
        yield point


def _closes_bracket(mask: str, begin: int, stop: int) -> bool:
    return mask.startswith(")", stop) and "(" in mask[begin:stop]


def _point(match: re.Match[str], folded: str, vocabulary: Vocabulary, month_first: bool) -> Point | None:
    groups = match.groups()
    form = next(form for form, index in _FIRST_GROUP.items() if groups[index - 1] is not None)
    index = _FIRST_GROUP[form]
    parts = groups[index : index + 6]
    point = Point(match.start(), match.end(), 0)
    if form in ("dotted", "slashed", "dashed"):
        _read_digits(point, form, parts, month_first)
    elif form == "bare":
        point.day, point.year, point.plain = int(parts[0]), _year(parts[2], parts[3]), not parts[1]
    elif form == "ymd":
        point.year, point.month = int(parts[0]), int(parts[1] or parts[2] or parts[3])
        point.day, point.leads = int(parts[4]), True
    elif form == "marked":
        point.year, point.month, point.day, point.leads = _year(parts[0]), int(parts[1]), int(parts[2]), True
    else:
        _read_named(point, form, parts)
        name = index + (1 if form == "named_day" else 2)
        point.month = vocabulary.months.get(folded[match.start(name) : match.end(name)], 0)
    for group in ("weekday", "weekday_after", "weekday_last"):
        if match[group]:
            point.weekday = vocabulary.weekdays.get(folded[match.start(group) : match.end(group)])
            point.weak = point.plain = False
            break
    if not exists(point.day, 1 if point.month is None else point.month):
        return None
    return point if point.weekday is not None or _stands_free(point, form, match) else None


def _read_digits(point: Point, form: str, parts: tuple[str, ...], month_first: bool) -> None:
    first, second = int(parts[0]), int(parts[1])
    padded = len(parts[0]) == len(parts[1]) == 2
    if form == "dotted":
        point.year = _year(parts[2] or parts[5], parts[3])
        point.weak = not (point.year or parts[4])
    else:
        point.year = _year(parts[2] or (parts[4] if form == "slashed" else None), parts[3])
        point.weak = point.year is None or (form == "dashed" and not parts[2] and not padded)
    if parts[3] and not 15 <= int(parts[3]) <= 45 and not padded:
        point.weak = True  # more likely a version or a score
    as_day_first, as_month_first = exists(first, second), exists(second, first)
    if as_day_first != as_month_first:
        # "12.30" is a time or a price, and no proof that the month comes first.
        if month_first or as_day_first or (point.year and form != "dotted"):
            point.month_first = None if point.weak else as_month_first
            month_first = as_month_first
    else:
        point.ambiguous = first != second
        month_first = month_first and not (form == "dotted" and parts[4])
    point.day, point.month = (second, first) if month_first else (first, second)
    point.leads = month_first


def _read_named(point: Point, form: str, parts: tuple[str, ...]) -> None:
    if form == "day_named":
        point.day, point.year = int(parts[0]), _year(parts[2], parts[3])
    elif form == "named_day":
        point.day, point.year, point.leads = int(parts[1]), _year(parts[2]), True
    else:
        point.day, point.year, point.leads = int(parts[2]), int(parts[0]), True


def _year(full: str | None, short: str | None = None) -> int | None:
    if short:
        return int(short) + (2000 if int(short) < 70 else 1900)
    return int(full) if full else None


def _stands_free(point: Point, form: str, match: re.Match[str]) -> bool:
    """Not the tail of a phone number, a version, a price or a class such as "A1"."""
    mask, begin = match.string, point.begin
    if begin == 0 or form in ("day_named", "named_day", "year_named", "marked"):
        return True
    before = mask[max(0, begin - 4) : begin]
    if point.month and point.year and str(point.year) in match[0]:
        return True
    if before[-1] == {"dotted": ".", "slashed": "/", "dashed": "-"}.get(form) and before[-2:-1].isdigit():
        return False
    return not (before[-1].islower() and before[-1].isascii()) and not _BEFORE_A_NUMBER.search(before)
