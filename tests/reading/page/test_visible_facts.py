"""A long list in JSON-LD is spared the general reader, unless its visible text says more."""

import json
from datetime import date

import pytest

from dogdays.documents import Document
from dogdays.reading.model import Context
from dogdays.reading.pipeline import read


def listings(language, country, town, said_of_third):
    events, cards = [], ""
    for month in range(3, 9):
        title = f"Agility Cup {month}"
        address = {"@type": "Place", "address": {"addressLocality": town}}
        events.append(
            {"@type": "Event", "name": title, "startDate": f"2027-0{month}-20", "location": address}
        )
        more = f"<p>{said_of_third}</p>" if month == 5 else ""
        cards += f"<article><h2>{title}</h2><p>20.0{month}.2027</p>{more}</article>"
    page = f'<html lang="{language}"><script type="application/ld+json">{json.dumps(events)}</script>{cards}'
    return read(Document(page.encode()), Context(date(2027, 1, 10), country)).listings


def test_a_deadline_that_only_the_page_shows():
    found = listings("de", "DE", "Kassel", "Meldeschluss: 02.05.2027")
    assert [one.closes for one in found] == [None, None, date(2027, 5, 2), None, None, None]


@pytest.mark.parametrize(("badge", "status"), [("ANNULÉ", "cancelled"), ("Complet", "full")])
def test_a_badge_that_only_the_page_shows(badge, status):
    found = listings("fr", "FR", "Annecy", badge)
    assert [one.status for one in found] == ["scheduled"] * 2 + [status] + ["scheduled"] * 3
