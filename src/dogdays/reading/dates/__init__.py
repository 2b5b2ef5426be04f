"""The date grammar: finds dates as people write them, and works out the days they mean."""

from dogdays.reading.dates.model import DateRole, Day, Mention, Period, Times, When
from dogdays.reading.dates.order import month_first_shown, require_told_order
from dogdays.reading.dates.reader import Grammar, grammar
from dogdays.reading.dates.years import resolve, resolve_all, resolve_before

__all__ = [
    "DateRole",
    "Day",
    "Grammar",
    "Mention",
    "Period",
    "Times",
    "When",
    "grammar",
    "month_first_shown",
    "require_told_order",
    "resolve",
    "resolve_all",
    "resolve_before",
]
