"""Whether 03/04/2027 is in March or in April."""

import re
from calendar import SATURDAY, weekday
from collections.abc import Iterable

from babel import Locale, localedata

from dogdays.documents import UnreadableError
from dogdays.lexicon import language_of_country
from dogdays.reading.dates.model import Day, Mention
from dogdays.reading.dates.reader import grammar

# Dates with dots have the day first wherever they are written.
_UNDOTTED = re.compile(r"(?<![\d./-])\d\d?\s?([/-])\s?\d\d?(?:-\d\d?)?\s?\1\s?(?:\d\d){1,2}(?![\d./])")


def month_first_shown(found: Iterable[Mention]) -> bool | None:
    """The order that most of a document's telling dates, such as 25/03/2027, are written in."""
    balance = sum(1 if mention.month_first else -1 for mention in found if mention.month_first is not None)
    return balance > 0 if balance else None


def require_told_order(texts: Iterable[str], language: str | None, country: str | None) -> None:
    """Refuses a file whose dates fit both orders, unless its country writes dates in just that way."""
    dates = grammar(language, country)
    written = [(found, text) for text in dict.fromkeys(texts) if (found := _UNDOTTED.search(text))]
    mentions = [(found[0], mention) for found, text in written for mention in dates.find(text)]
    open_ones = [
        (text, mention.first) for text, mention in mentions if mention.ambiguous and not mention.weak
    ]
    if not open_ones or month_first_shown(mention for _, mention in mentions) is not None:
        return
    if _is_customary(written[0][0][1], language, country) and not _looks_swapped(
        [day for _, day in open_ones]
    ):
        return
    remedy = "" if country else ", or give the source its country"
    raise UnreadableError(
        f"Day and month cannot be told apart in dates such as {open_ones[0][0]}: "
        f"write them as year-month-day, as in 2027-03-25{remedy}."
    )


def _looks_swapped(days: list[Day]) -> bool:
    """Dog events fall on weekends. A file that has them only the other way round was saved abroad."""
    dated = [(day.year, day.month, day.day) for day in days if day.year and day.month and day.day <= 12]
    as_read = [weekday(year, month, day) for year, month, day in dated]
    swapped = sum(weekday(year, day, month) >= SATURDAY for year, month, day in dated)
    gained = swapped - sum(day >= SATURDAY for day in as_read)
    is_weekly = len(set(as_read)) == 1
    return gained >= 3 and swapped * 2 >= len(dated) and not is_weekly


def _is_customary(separator: str, language: str | None, country: str | None) -> bool:
    language = language_of_country(country) or language
    if language is None or (language == "en" and country is None):
        return False
    regional = country and localedata.exists(f"{language}_{country}")
    if language == "en" and not regional:
        return False
    pattern = Locale(language, country if regional else None).date_formats["short"].pattern
    return pattern[0] in "dM" and (separator in pattern or separator == "-")
