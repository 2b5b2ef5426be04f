"""The spreadsheet that operators download and fill in."""

import csv
import io
from collections.abc import Sequence
from datetime import date, timedelta

from django.utils.translation import get_language, pgettext

from dogdays.events import Kind, Status
from dogdays.web.calendar.labels import KINDS, STATUSES


def template(today: date) -> bytes:
    """As the reader's Excel opens it by a double click: with a byte order mark and its own separator."""
    heads = pgettext(
        "spreadsheet",
        "Title, Start date, End date, Discipline, Venue, Postcode, Town, Country, Organiser, Entries open,"
        " Entries close, Status, Link",
    )
    trial = pgettext("spreadsheet", "Example trial, Showground, YO1 7HH, York, GB, Example Dog Club")
    title, *host = trial.split(", ")
    saturday = today + timedelta(days=70 + 5 - today.weekday())
    sunday, opens, closes, later = (saturday + timedelta(days=days) for days in (1, -56, -14, 28))
    rows: list[Sequence[object]] = [
        heads.split(", "),
        [title, saturday, sunday, KINDS[Kind.AGILITY], *host, opens, closes, "", "https://club.example/1"],
        [title, later, "", KINDS[Kind.OBEDIENCE], *host, "", "", STATUSES[Status.CANCELLED], ""],
    ]
    text = io.StringIO()
    csv.writer(text, delimiter="," if get_language() == "en" else ";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")
