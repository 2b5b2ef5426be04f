"""Precision and recall of merging, on a generated set.

    python benchmarks/merging.py CORPUS [--seed N] [--bare] [--misses] [--cases FILE]

The labels of CORPUS/dogs and CORPUS/invented are dealt out over a year's weekends, given near twins, and
respelt as a club, a federation and a portal would list them. Figures count pairs of listings.
"""

import argparse
import json
import random
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, timedelta
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace
from scratch import scratch_database

from dogdays.events import Kind, Listing, Place
from dogdays.places import locate

EVENTS = 5_000
NOW = datetime(2030, 1, 1, tzinfo=UTC)
SATURDAY = date(2030, 1, 12)
SHORT_FORMS = {
    "Hundesportverein": "HSV",
    "Gebrauchshundeverein": "GHV",
    "Ortsgruppe": "OG",
    "Landesgruppe": "LG",
    "Jagdgebrauchshundverein": "JGV",
    "Dog Training Club": "DTC",
    "Dog Training Society": "DTS",
    "Obedience Training Club": "OTC",
    "Kennel Club": "KC",
    "German Shepherd Dog": "GSD",
    "Association": "Assn",
    "Club Canin": "CC",
    "Club": "Clb",
    "Saint": "St",
    "and": "&",
}
TITLES = ("{} trial", "{}-Turnier", "Concours de {}", "Prueba de {}", "Zawody {}", "{}")
SHOW_TITLES = ("Dog show", "Hundeausstellung", "Exposition canine", "Exposición canina", "Wystawa psów")
HOSTS = ("Otterby", "Larkmoor", "Fennwick", "Brackendale", "Thistledown", "Wrenford", "Haresfield")
UNTRANSLATED = (Kind.SEMINAR, Kind.TRAINING, Kind.MEETING, Kind.OTHER)


def labels_of(cases, bare):
    """A list for each file, so that two long calendars do not drown the others."""
    files = []
    for number, case in enumerate(cases):
        data = json.loads((case / "case.json").read_text("utf-8"))
        labels = [labelled(event, data["country"]) for event in data["events"] if event.get("title")]
        # The labels leave out a club that the page states once for all its events.
        host = None if bare else f"{HOSTS[number % len(HOSTS)]} Dog Training Club"
        files.append([e if e.organiser or e.place.town else replace(e, organiser=host) for e in labels])
    return [labels for labels in files if labels]


def labelled(event, country):
    start = date.fromisoformat(event["start"][:10])
    end = date.fromisoformat(event["end"][:10]) if event.get("end") else None
    kinds = (Kind(event["kind"]),) if event.get("kind") in set(Kind) else ()
    place = locate(Place(town=event.get("town"), country=country), country)
    return Listing(event["title"], start, end, kinds, place, event.get("organiser"))


def on(label, day):
    return replace(label, start=day, end=label.end and day + (label.end - label.start))


def true_events(files, rng):
    events, taken = [], set()
    weights = [len(labels) ** 0.5 for labels in files]
    while len(events) < EVENTS:
        [labels] = rng.choices(files, weights)
        day = SATURDAY + timedelta(weeks=rng.randrange(52), days=rng.choice((-1, 0, 0, 0, 1, 1)))
        event = on(rng.choice(labels), day)
        for family in with_twin(event, labels, rng) if rng.random() < 0.15 else [[event]]:
            keys = {(each.start, each.organiser or each.title, each.kinds) for each in family}
            keys |= {(each.start, without_number(each.title), each.place.town) for each in family}
            if not keys & taken:
                taken |= keys
                events += family
    return events[:EVENTS]


def with_twin(event, labels, rng):
    other = on(rng.choice(labels), event.start)
    numbered = [replace(event, title=f"{without_number(event.title)} ({n})") for n in (1, 2)]
    return rng.choice(
        [
            [numbered],
            [[event], [on(event, event.last_day + timedelta(days=1))]],
            [[event], [replace(other, place=event.place, kinds=event.kinds)]],
            [
                [event],
                [
                    replace(
                        other, title=event_title(other, event), place=event.place, organiser=event.organiser
                    )
                ],
            ],
        ]
    )


def event_title(label, host):
    """A title that names the label's club names the host instead."""
    return (
        label.title.replace(label.organiser, host.organiser or "").strip() or "Trial"
        if label.organiser
        else label.title
    )


def without_number(title):
    return re.sub(r" ?\(\d\)$", "", title)


def unaccented(text, rng):
    if rng.random() < 0.5:
        text = text.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}))
    return "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))


def respelt_club(club, town, rng):
    if rng.random() < 0.04 and len(words := re.findall(r"\b(?!Inc|The|THE)[A-Z]\w{2,}", club)) > 2:
        return "".join(word[0] for word in words)
    if rng.random() < 0.5:
        for long, short in SHORT_FORMS.items():
            old, new = (long, short) if long.lower() in club.lower() else (short, long)
            club, count = re.subn(rf"(?<!\w){re.escape(old)}(?!\w)", new, club, flags=re.IGNORECASE)
            if count:
                break
    if rng.random() < 0.3:
        bare = re.sub(r",? (e\.V\.?|Inc\.?)$", "", club)
        club = bare if bare != club else club + rng.choice((" e.V.", ", Inc."))
    roll = rng.random()
    if roll < 0.06 and town and town.lower() not in club.lower():
        return f"{club} {town}"
    if 0.06 <= roll < 0.08 and len(club) > 10:
        slip = rng.randrange(1, len(club))
        return club[:slip] + club[slip + 1 :]
    return rng.choice((club, club, club.upper(), unaccented(club, rng)))


def respelt(event, rng, own_page):
    title, town, club = event.title, event.place.town, event.organiser
    number = title[len(without_number(title)) :]
    roll = rng.random()
    if roll < 0.3 and club and event.kinds and event.kinds[0] not in UNTRANSLATED:
        forms = SHOW_TITLES if event.kinds[0] is Kind.SHOW else TITLES
        title = rng.choice(forms).format(event.kinds[0].capitalize()) + number
    elif roll < 0.45:
        title = f"{title} {rng.choice((town or NOW.year, NOW.year))}"
    elif roll < 0.6:
        title = rng.choice((title.upper(), unaccented(title, rng)))
    if town and rng.random() < 0.3:
        town = rng.choice((town.upper(), unaccented(town, rng)))
    if rng.random() < 0.1:
        town = None
    club = None if not club or rng.random() < (0.5 if own_page else 0.1) else respelt_club(club, town, rng)
    return replace(
        event,
        title=title,
        organiser=club,
        place=locate(Place(town=town, country=event.place.country), event.place.country),
        kinds=event.kinds if rng.random() > 0.05 else (),
        end=event.end if rng.random() > 0.15 else None,
    )


def calendars_of(events, rng):
    """By source name and role. A listing's uid says which event it really is."""
    from dogdays.sources.models import Role

    calendars = defaultdict(list)
    for number, event in enumerate(events):
        country = event.place.country
        sources = [(f"{kind} {country}", Role.PORTAL) for kind in ("Federation", "Portal")]
        sources.append((event.organiser or f"club-{number % 50}.example", Role.CLUB))
        for name, role in rng.sample(sources, rng.choice((1, 2, 2, 3))):
            calendars[name, role].append(replace(respelt(event, rng, role is Role.CLUB), uid=str(number)))
    return calendars


def merged(calendars):
    from dogdays.catalogue import store
    from dogdays.catalogue.recording import SourceReading, record
    from dogdays.sources.models import Source

    readings = []
    for number, ((name, role), listings) in enumerate(calendars.items()):
        source = Source.objects.create(name=name, role=role, link=f"https://s{number}.example/", added_at=NOW)
        readings.append(SourceReading(source.id, listings))
    for start in range(0, len(readings), 40):
        record(readings[start : start + 40], NOW)
    return store.Reader().entries("source_id", [reading.source_id for reading in readings])


def pairs(entries, key):
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return {pair for members in groups.values() for pair in combinations(members, 2)}


def describe(entry):
    listing = entry.listing
    parts = (listing.title, listing.organiser, listing.place.town, ",".join(listing.kinds), entry.origin.club)
    return " | ".join(map(str, parts))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=Path, help="a file that lists the case folders to use")
    parser.add_argument("--misses", action="store_true", help="print wrong and missed pairs")
    parser.add_argument(
        "--bare", action="store_true", help="give no club to labels with neither club nor town"
    )
    arguments = parser.parse_args()
    cases = [case for part in ("dogs", "invented") for case in sorted((arguments.corpus / part).iterdir())]
    if arguments.cases:
        cases = [Path(line) for line in arguments.cases.read_text().split()]
    rng = random.Random(arguments.seed)
    with scratch_database():
        entries = merged(calendars_of(true_events(labels_of(cases, arguments.bare), rng), rng))
    true, found = pairs(entries, lambda entry: entry.listing.uid), pairs(entries, lambda entry: entry.event)
    if arguments.misses:
        for label, wrong in (("wrong", found - true), ("missed", true - found)):
            for line, count in Counter(f"{describe(a)}  <>  {describe(b)}" for a, b in wrong).items():
                print(label, count, line)
    precision, recall = len(true & found) / len(found), len(true & found) / len(true)
    print(f"{EVENTS} events, {len(entries)} listings, {len(true)} true pairs")
    print(f"precision {precision:.4f}  recall {recall:.4f}")
    return precision < 0.99 or recall < 0.9


if __name__ == "__main__":
    sys.exit(main())
