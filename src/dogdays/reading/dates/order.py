"""Whether 03/04/2027 is in March or in April."""

import re
from collections.abc import Iterable

from babel import Locale, localedata

from dogdays.documents import UnreadableError
from dogdays.lexicon import language_of_country
from dogdays.reading.dates.model import Mention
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
    if not written or _is_customary(written[0][0][1], language, country):
        return
    mentions = [(found[0], mention) for found, text in written for mention in dates.find(text)]
    example = next((text for text, mention in mentions if mention.ambiguous and not mention.weak), None)
    if example and month_first_shown(mention for _, mention in mentions) is None:
        remedy = "" if country else ", or give the source its country"
        raise UnreadableError(
            f"Day and month cannot be told apart in dates such as {example}: "
            f"write them as year-month-day, as in 2027-03-25{remedy}."
        )


def _is_customary(separator: str, language: str | None, country: str | None) -> bool:
    language = language_of_country(country) or language
    if language is None or (language == "en" and country is None):
        return False
    regional = country and localedata.exists(f"{language}_{country}")
    if language == "en" and not regional:
        return False
    pattern = Locale(language, country if regional else None).date_formats["short"].pattern
    return pattern[0] in "dM" and (separator in pattern or separator == "-")
