"""What a user would write instead, with plain libraries. It finds no towns, kinds, deadlines or persons.

python benchmarks/features_peers.py feed|coming|page|export FILE
"""

import json
import sys
from datetime import date, datetime, timedelta
from pathlib import Path

MONTHS_18 = timedelta(548)


def feed(body, since=date(2000, 1, 1)):
    import icalendar
    import recurring_ical_events

    calendar = icalendar.Calendar.from_ical(body)
    for event in recurring_ical_events.of(calendar).between(since, date.today() + MONTHS_18):
        facts = [event["SUMMARY"], event.start, event.end, event.get("LOCATION")]
        print(json.dumps(facts, default=str))


def coming(body):
    feed(body, date.today())


def page(body):
    import extruct

    for event in extruct.extract(body, syntaxes=["json-ld", "microdata"])["json-ld"]:
        print(json.dumps([event["name"], event["startDate"], event["location"]]))


def export(body):
    """From the lines of `dogdays export`."""
    import icalendar

    calendar = icalendar.Calendar()
    for row in map(json.loads, body.splitlines()):
        event = icalendar.Event()
        event.add("dtstart", date.fromisoformat(row["start"][:10]))
        event.add("dtstamp", datetime.fromisoformat(row["changed_at"]))
        for name, key in (
            ("uid", "id"),
            ("summary", "title"),
            ("location", "town"),
            ("description", "organiser"),
        ):
            event.add(name, row[key] or "")
        event.add("url", row["sources"][0]["url"])
        event.add("categories", row["kinds"])
        calendar.add_component(event)
    sys.stdout.buffer.write(calendar.to_ical())


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]).read_bytes())
