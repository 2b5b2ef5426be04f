"""Lines that begin with what would be a date if the month were longer, as "31.06." does."""

import re

from dogdays.reading.records.language import LanguageContext
from dogdays.reading.records.outline import Line

_DAY_IN_FRONT = re.compile(r"(\w+\.?,? )?(?:29|[3-9]\d)(?=[./ ])")  # perhaps after a weekday
_PADDED_MONTH = re.compile(r"/[01]\d ")  # "31/04 Open Show"
_WORD_GOES_ON = re.compile(r"-[^\W\d]")  # "35. Mai-Turnier" counts editions


def is_mistyped(line: Line, language: LanguageContext) -> bool:
    day = _DAY_IN_FRONT.match(line.text)
    if not day or any(date.begin < day.end() for date in line.dates):
        return False
    has_weekday = bool(day[1]) and language.grammar.weekday(day[1].rstrip(" .,")) is not None
    is_sure = has_weekday or _PADDED_MONTH.match(line.text, day.end())
    mended = f"28{line.text[day.end() :]}"
    return any(
        not date.begin and (is_sure or not date.weak) and not _WORD_GOES_ON.match(mended, date.stop)
        for date in language.grammar.find(mended)
    )
