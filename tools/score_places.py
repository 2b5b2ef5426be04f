"""Measures how many labelled towns get coordinates.

    python tools/score_places.py PATH... [--minimum 0.95] [--misses] [--sample 100] [--seed 1]

A path is a case's folder, or a folder of such. Each case.json gives `file`, `as_of`, `country` and `events`.
The file is read as a sync reads it. A labelled town is placed if the event paired with its label has
coordinates; a label without an event is a miss, as are all those of a doubtful reading. The second figure
locates the bare labels, with nothing but their names and the source's country.
"""

import argparse
import json
import random
import re
import sys
from collections import Counter
from datetime import date
from pathlib import Path
from typing import NamedTuple

from dogdays.documents import Document, UnreadableError
from dogdays.events import Place
from dogdays.lexicon import fold
from dogdays.places import locate_all
from dogdays.reading.model import Context
from dogdays.reading.pipeline import read


class Row(NamedTuple):
    case: str
    town: str
    place: Place | None  # None where no event was found for the label

    @property
    def is_placed(self):
        return self.place is not None and self.place.latitude is not None


def words(*texts):
    return set(re.findall(r"\w+", fold(" ".join(filter(None, texts)))))


def likeness(label, listing):
    """How much of the label's title, town or club the event shows."""
    shown = words(listing.title, listing.place.venue, listing.place.town, listing.organiser)
    names = filter(None, (words(label.get(key)) for key in ("title", "town", "organiser")))
    shares = [len(name & shown) / len(name) for name in names] or [1]
    return max(shares) + sum(shares) / 100


def paired(labels, listings):
    """Each label's event by the label's number: same first day and half a name, the best pairs first."""
    by_day = {}
    for at, listing in enumerate(listings):
        by_day.setdefault(listing.start.isoformat()[:10], []).append(at)
    candidates = [
        (likeness(label, listings[at]), number, at)
        for number, label in enumerate(labels)
        for at in by_day.get(label["start"], ())
    ]
    pairs, used = {}, set()
    for like, number, at in sorted(candidates, key=lambda candidate: -candidate[0]):
        if like >= 0.5 and number not in pairs and at not in used:
            pairs[number] = listings[at]
            used.add(at)
    return pairs


def as_read(folder, case):
    context = Context(today=date.fromisoformat(case["as_of"]), country=case["country"])
    try:
        reading = read(Document((folder / case["file"]).read_bytes(), name=case["file"]), context)
        pairs = {} if reading.doubt else paired(case["events"], reading.listings)
    except UnreadableError:
        pairs = {}
    return [
        Row(folder.name, label["town"], pairs[number].place if number in pairs else None)
        for number, label in enumerate(case["events"])
        if label.get("town")
    ]


def as_labelled(folder, case):
    towns = [label["town"] for label in case["events"] if label.get("town")]
    places = locate_all([Place(town=town) for town in towns], case["country"])
    return [Row(folder.name, town, place) for town, place in zip(towns, places, strict=True)]


def share(rows):
    return sum(row.is_placed for row in rows) / len(rows)


def shown(row):
    place = row.place
    facts = (place.town, place.postcode, place.region, place.country) if place else ("no event",)
    return "\t".join([row.case, row.town, *(fact or "-" for fact in facts)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--minimum", type=float, default=0, help="fail below this share of the labels")
    parser.add_argument("--misses", action="store_true", help="list the towns without coordinates")
    parser.add_argument("--sample", type=int, default=0, help="list this many pins, to check")
    parser.add_argument("--seed", type=int, default=1, help="of the sample")
    options = parser.parse_args()
    files = sorted(file for path in options.paths for file in path.rglob("case.json"))
    cases = [(file.parent, json.loads(file.read_text(encoding="utf-8"))) for file in files]
    rows = [row for case in cases for row in as_read(*case)]
    if not rows:
        parser.error("no case.json with labelled towns under these paths")
    if options.misses:
        for line, count in Counter(shown(row) for row in rows if not row.is_placed).items():
            print(f"miss\t{count}\t{line}")
    pins = sorted(
        {f"{shown(row)}\t{row.place.latitude}\t{row.place.longitude}" for row in rows if row.is_placed}
    )
    for line in sorted(random.Random(options.seed).sample(pins, min(options.sample, len(pins)))):
        print(f"pin\t{line}")
    print(f"as read {share(rows):.3f} of {len(rows)}")
    print(f"bare labels {share([row for case in cases for row in as_labelled(*case)]):.3f}")
    if share(rows) < options.minimum:
        sys.exit(f"Below the minimum of {options.minimum}.")


if __name__ == "__main__":
    main()
