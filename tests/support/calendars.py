"""Calendars as clubs publish them, for tests of whole nights."""

from tests.support.nights import html, in_days

RULES = ("/robots.txt", "/.well-known/tdmrep.json")
TOWNS = ("Kassel", "Fulda", "Marburg", "Gießen", "Hanau", "Erfurt", "Gotha")


def asked(site):
    """The pages asked for since the last call."""
    paths = [path for path in site.paths() if path not in RULES]
    site.hits.clear()
    return paths


def trials(first, last):
    """Titles by days from today."""
    return {30 + number: f"Agility-Turnier {number}" for number in range(first, last)}


def table(events, body="", link=None, town="Kassel"):
    """`link` gives the address of an event's own page from its day."""
    rows = "".join(
        f"<tr><td>{in_days(days):%d.%m.%Y}<td>{f'<a href={link(days)}>{title}</a>' if link else title}"
        + (f"<td>{town}" if town else "")
        for days, title in events.items()
    )
    heads = "<tr><th>Datum<th>Veranstaltung" + ("<th>Ort" if town else "")
    return html(f"<h1>Termine</h1>{f'<table>{heads}{rows}</table>' if events else ''}{body}")


def feed(events, producer="Club"):
    entries = "".join(
        f"BEGIN:VEVENT\r\nUID:{days}@club.example\r\nDTSTART;VALUE=DATE:{in_days(days):%Y%m%d}\r\n"
        f"SUMMARY:{title}\r\nLOCATION:Kassel\r\nEND:VEVENT\r\n"
        for days, title in events.items()
    )
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//{producer}//EN\r\n{entries}END:VCALENDAR\r\n"


def own_page(title, days, closes, town="Fulda", more=""):
    return html(
        f"<main><h1>{title}</h1><dl><dt>Datum<dd>{in_days(days):%d.%m.%Y}<dt>Ort<dd>{town}"
        f"<dt>Meldeschluss<dd>{in_days(closes):%d.%m.%Y}{more}</dl></main>"
    )


def home(*links, body=""):
    menu = "".join(f'<a href="{href}">{text}</a>' for href, text in links)
    return html(f"<nav>{menu}</nav><h1>Willkommen</h1><p>Wir sind ein Hundeverein.</p>{body}")
