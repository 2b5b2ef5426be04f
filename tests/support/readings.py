"""Reading a small document, and its events as short lines that are easy to compare."""

from datetime import date

from dogdays.documents import Document
from dogdays.events import Status, day_of
from dogdays.reading.model import Context
from dogdays.reading.pipeline import read

TODAY = date(2027, 1, 10)


def reading_of(body, country="DE", *, today=TODAY, name="", url="https://club.example/termine/", **options):
    body = body.encode() if isinstance(body, str) else body
    return read(Document(body, url, name=name), Context(today, country, **options))


def page(body, title=""):
    return f"<!doctype html><meta charset=utf-8><title>{title}</title><body>{body}"


def summary(listing):
    """As "2027-03-13..14 Title @Town +Club <2027-02-27 !full", with only the parts that it has."""
    days = str(listing.first_day)
    if listing.last_day != listing.first_day:
        days += f"..{listing.last_day:%m-%d}"
    parts = (
        days,
        listing.title,
        listing.place.town and f"@{listing.place.town}",
        listing.organiser and f"+{listing.organiser}",
        listing.closes and f"<{day_of(listing.closes):%m-%d}",
        listing.status is not Status.SCHEDULED and f"!{listing.status}",
    )
    return " ".join(filter(None, parts))


def published(reading):
    return [] if reading.doubt else [summary(listing) for listing in reading.listings]
