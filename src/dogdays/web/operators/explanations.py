"""A source's health, decisions and reading problems, which are stored in English, as operators see them."""

import re
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from dogdays.permission.decision import Row
from dogdays.sources.health import Health

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Condition(NamedTuple):
    tone: str
    label: "StrOrPromise"
    next_step: "StrOrPromise"


CONDITIONS = {
    Health.NEW: Condition("info", _("Not read yet"), _("We will come by in one of the next nights.")),
    Health.FINE: Condition("success", _("All is well"), _("There is nothing for you to do.")),
    Health.BLOCKED: Condition(
        "warning",
        _("Closed by robots.txt"),
        _("The checker shows you the lines that would let us in. You can also hand the events over."),
    ),
    Health.HELD: Condition(
        "warning",
        _("Held for your terms of use"),
        _("Your terms forbid automated access, or we could not read them. Your written consent lifts this."),
    ),
    Health.BARRIER: Condition(
        "warning",
        _("Behind a barrier"),
        _("We met a login or a bot check, and turned back. Let our user agent through, or hand events over."),
    ),
    Health.UNREACHABLE: Condition(
        "error",
        _("Not reachable"),
        _("We will try again, and your events stay meanwhile. Please tell us if the address has changed."),
    ),
    Health.UNREADABLE: Condition(
        "error",
        _("Not readable"),
        _("We could not make sense of the file. Please check it, or hand the events over in another form."),
    ),
    Health.QUIET: Condition(
        "warning",
        _("Events are missing"),
        _("We found no events, or far fewer than before. If they are on the page, please tell us."),
    ),
    Health.DOUBTFUL: Condition(
        "info", _("Waiting for a person"), _("We are not sure that we read it rightly. Our staff will look.")
    ),
    Health.STOPPED: Condition(
        "error", _("Stopped by an objection"), _("We take nothing. Write to us if you want that to change.")
    ),
}
AWAITING_UPLOAD = Condition("info", _("No events yet"), _("Upload your first file."))

DECISIONS = {
    Row.OBJECTION: _("An objection covers it"),
    Row.NOT_PUBLIC: _("Not on the public web"),
    Row.ROBOTS_UNREACHABLE: _("robots.txt was not reachable"),
    Row.BLOCKED_BY_NAME: _("robots.txt closes it to us by name"),
    Row.CONSENT: _("Allowed by your consent"),
    Row.CLOSED: _("Closed by robots.txt, or outside your consent"),
    Row.HELD: _("Held for your terms of use"),
    Row.OPEN: _("Allowed"),
}

_SHEET = re.compile(r"Sheet (\d+): ")
# A test runs the readers over faulty files, so that a change of their wording is noticed here.
_PROBLEMS = {
    r"No events were found in it": _("We found no events in the file."),
    r"Row (?P<number>\d+) has no date": _("Row %(number)s has no date that we can read."),
    r"Row (?P<number>\d+) has a quotation": _("Row %(number)s has a quotation mark that is not closed."),
    r"(?P<number>\d+) more rows": _("Further rows left out: %(number)s."),
    r"The column of dates holds none": _("We can read none of the dates in the date column."),
    r"VEVENT (?P<number>\d+) has no END": _("Event %(number)s is cut off."),
    r"(?:VEVENT|Event|JSON-LD event|microdata event) (?P<number>\d+) has (?:a missing|a date|no readable)": _(
        "Event %(number)s has no date that we can read."
    ),
    r'Event (?P<number>\d+) has no valid "(?P<field>\w+)"': _("Event %(number)s has no valid “%(field)s”."),
    r"The feed is cut off": _("The file is cut off. Please export it again."),
    r"The file is not valid JSON: see line (?P<line>\d+), column (?P<column>\d+)": _(
        "The file is not valid JSON: see line %(line)s, column %(column)s."
    ),
    r"Day and month cannot be told apart in dates such as (?P<example>[^:]+):": _(
        "We cannot tell day from month in dates such as %(example)s. Write them as year-month-day."
    ),
    r"The workbook is protected": _("The workbook is protected by a password. Save a copy without one."),
    r"This source is stopped": _("This calendar is stopped by an objection."),
}


class Said(NamedTuple):
    text: str
    language: str


def translated(problem: str) -> Said:
    """In the active language if it is a common one, else as it is, marked as English."""
    sheet = _SHEET.match(problem)
    rest = problem[sheet.end() :] if sheet else problem
    for pattern, wording in _PROBLEMS.items():
        if match := re.match(pattern, rest):
            text = wording % match.groupdict()
            if sheet:
                text = _("Sheet %(number)s: %(problem)s") % {"number": sheet[1], "problem": text}
            return Said(text, get_language())
    return Said(problem, "en")
