"""Invented events, written out the ways that clubs write them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from html import escape

from babel.dates import format_date


@dataclass(frozen=True)
class Trial:
    title: str
    day: date
    town: str
    club: str
    days: int = 1
    closes_before: int = 14
    note: str = ""

    @property
    def last_day(self) -> date:
        return self.day + timedelta(days=self.days - 1)

    @property
    def closes(self) -> date:
        return self.day - timedelta(days=self.closes_before)

    def when(self, language: str) -> str:
        first, last = (format_date(day, "long", locale=language) for day in (self.day, self.last_day))
        return first if self.days == 1 else f"{first} – {last}"


def page(language: str, club: str, heading: str, body: str, footer: str = "") -> str:
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{escape(club)}</title>'
        f'<meta property="og:site_name" content="{escape(club)}">'
        f"<header>{escape(club)}</header><main><h1>{heading}</h1>{body}</main><footer>{footer}</footer>"
    )


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return f"<table>{line('th', heads)}{''.join(line('td', row) for row in rows)}</table>"


def german_table(trials: Sequence[Trial]) -> str:
    def when(trial: Trial) -> str:
        return (f"{trial.day:%d.%m.}-" if trial.days > 1 else "") + f"{trial.last_day:%d.%m.%Y}"

    heads = ("Datum", "Veranstaltung", "Ort", "Ausrichter", "Richter", "Meldeschluss", "Status")
    rows = [
        (when(t), t.title, t.town, t.club, "Heike Mustermann", f"{t.closes:%d.%m.}", t.note) for t in trials
    ]
    return table(heads, rows)


def cards(trials: Sequence[Trial], language: str, place: str, club: str, deadline: str) -> str:
    return "".join(
        f'<article class="card"><h2>{escape(t.title)} {t.note}</h2><p>{t.when(language)}</p>'
        f"<p>{place}: {escape(t.town)}</p><p>{club}: {escape(t.club)}</p>"
        f"<p>{deadline}: {format_date(t.closes, 'long', locale=language)}</p></article>"
        for t in trials
    )


def json_ld(trials: Sequence[Trial], country: str) -> str:
    events = [
        {
            "@context": "https://schema.org",
            "@type": "SportsEvent",
            "name": f"{t.title} {t.note}".strip(),
            "startDate": f"{t.day}T09:00",
            "endDate": f"{t.last_day}T17:00",
            "location": {"@type": "Place", "address": {"addressLocality": t.town, "addressCountry": country}},
            "organizer": {"@type": "Organization", "name": t.club},
            "offers": {"@type": "Offer", "validThrough": str(t.closes)},
        }
        for t in trials
    ]
    return f'<script type="application/ld+json">{json.dumps(events)}</script>'


def microdata(trials: Sequence[Trial], language: str) -> str:
    return "".join(
        f'<div itemscope itemtype="https://schema.org/Event"><h2 itemprop="name">{escape(t.title)}</h2>'
        f'<time itemprop="startDate" datetime="{t.day}">{t.when(language)}</time>'
        '<p itemprop="location" itemscope itemtype="https://schema.org/Place">'
        f'<span itemprop="address">{escape(t.town)}</span></p>'
        '<p itemprop="organizer" itemscope itemtype="https://schema.org/Organization">'
        f'<span itemprop="name">{escape(t.club)}</span></p></div>'
        for t in trials
    )


def ical(name: str, trials: Sequence[Trial], weekly: str) -> str:
    """The first trial repeats as the club's `weekly` training too."""
    entries = [
        [
            f"UID:{number}@club.example",
            f"SUMMARY:{t.title}",
            f"DTSTART;VALUE=DATE:{t.day:%Y%m%d}",
            f"DTEND;VALUE=DATE:{t.last_day + timedelta(days=1):%Y%m%d}",
            f"LOCATION:{t.town}",
            f"DESCRIPTION:Meldeschluss {t.closes:%d.%m.} {t.note}",
        ]
        for number, t in enumerate(trials)
    ]
    start = f"DTSTART;TZID=Europe/Zurich:{trials[0].day + timedelta(days=3):%Y%m%d}T183000"
    entries.append(["UID:weekly@club.example", f"SUMMARY:{weekly}", start, "RRULE:FREQ=WEEKLY;COUNT=8"])
    lines = [line for entry in entries for line in ("BEGIN:VEVENT", *entry, "END:VEVENT")]
    return "\r\n".join(
        ["BEGIN:VCALENDAR", "VERSION:2.0", f"X-WR-CALNAME:{name}", *lines, "END:VCALENDAR", ""]
    )


def french_csv(trials: Sequence[Trial]) -> str:
    rows = [f"{t.when('fr')};{t.title};{t.town};{t.club};{t.closes}" for t in trials]
    return "\r\n".join(["Date;Concours;Ville;Club organisateur;Clôture des inscriptions", *rows])


def plain_json(trials: Sequence[Trial]) -> str:
    shows = [
        {"showName": t.title, "startDate": str(t.day), "endDate": str(t.last_day), "city": t.town}
        | {"club": t.club, "entriesClose": str(t.closes)}
        for t in trials
    ]
    return json.dumps({"upcoming": shows})
