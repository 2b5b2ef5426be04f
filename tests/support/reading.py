"""Small feeds and pages, read through the whole pipeline."""

import json
from datetime import date

from dogdays.documents import Document
from dogdays.reading.finish import finish
from dogdays.reading.model import Context
from dogdays.reading.pipeline import read
from dogdays.reading.schema import read_schema

TODAY = date(2027, 1, 15)
ADDRESS = "https://club.example/termine/"


def vevent(*lines, uid="1@club.example", summary="Agility-Turnier"):
    named = [f"UID:{uid}"] * bool(uid) + [f"SUMMARY:{summary}"] * bool(summary)
    return "\r\n".join(["BEGIN:VEVENT", *named, *lines, "END:VEVENT"])


def feed(*parts):
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *parts, "END:VCALENDAR", ""])


def read_feed(*parts, today=TODAY, country="DE", **more):
    return read(Document(feed(*parts).encode(), ADDRESS), Context(today, country, **more))


def event(**more):
    return {"@type": "Event", "name": "Agility-Turnier", "startDate": "2027-03-13"} | more


def script(value):
    return f'<script type="application/ld+json">{value if type(value) is str else json.dumps(value)}</script>'


def read_markup(body, country="DE", **more):
    """A page's schema.org data alone, without what the visible page would add."""
    document = Document(f'<!doctype html><html lang="de"><body>{body}'.encode(), ADDRESS)
    context = Context(TODAY, country, **more)
    return finish(read_schema(document, context), context, ADDRESS)


def spans(reading):
    return [(each.start.isoformat(), each.end and each.end.isoformat()) for each in reading.listings]


def days(reading):
    return [each.first_day.isoformat() for each in reading.listings]
