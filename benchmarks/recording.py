"""CPU time of the catalogue's write, per listing, as the catalogue grows.

python benchmarks/recording.py [--sources 2000] [--days 300] [--clubless 0.0] [--copied 0.0]
"""

import argparse
import random
import time
from datetime import UTC, date, datetime, timedelta

from msgspec.structs import replace
from scratch import scratch_database

from dogdays.events import Kind, Listing, Place, Status

NOW = datetime(2030, 1, 1, tzinfo=UTC)
LISTINGS = 39
BATCH = 50
SYLLABLES = [first + second for first in "bdfghklmnprstw" for second in ("a", "e", "i", "o", "u", "al", "en")]


def word(rng):
    return "".join(rng.choices(SYLLABLES, k=4)).capitalize()


def calendar(rng, towns, arguments):
    club = None if rng.random() < arguments.clubless else f"Hundesportverein {word(rng)} e.V."
    listings = []
    for _ in range(LISTINGS):
        day = date(2030, 2, 1) + timedelta(days=rng.randrange(arguments.days))
        kind, page = rng.choice(list(Kind)), f"{rng.getrandbits(64):016x}"
        listings.append(
            Listing(
                f"{kind.capitalize()}-Turnier {word(rng)}",
                day,
                kinds=(kind,),
                place=rng.choice(towns),
                organiser=club,
                closes=day - timedelta(days=14),
                url=f"https://club.example/termine/{page}",
                uid=page,
            )
        )
    return listings


def cost(readings, now):
    from dogdays.catalogue.recording import record

    start = time.process_time()
    record(readings, now)
    return (time.process_time() - start) / (len(readings) * LISTINGS) * 1e6


def main():
    from dogdays.catalogue.recording import SourceReading
    from dogdays.sources.models import Source

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sources", type=int, default=2000)
    parser.add_argument("--days", type=int, default=300, help="that all events share")
    parser.add_argument("--clubless", type=float, default=0, help="share of sources that name no club")
    parser.add_argument("--copied", type=float, default=0, help="share of sources that repeat another")
    arguments = parser.parse_args()
    rng = random.Random(1)
    towns = [
        Place("Vereinsgelände", word(rng), "34117", "Hessen", "DE", 47 + n / 5, 9.5, "Europe/Berlin")
        for n in range(40)
    ]
    costs, readings = [], []
    for first in range(0, arguments.sources, BATCH):
        hosts = [f"club{first + n}.example" for n in range(BATCH)]
        sources = Source.objects.bulk_create(
            Source(name=h, link=f"https://{h}/", added_at=NOW) for h in hosts
        )
        copies = [each.listings for each in readings if rng.random() < arguments.copied]
        calendars = copies + [calendar(rng, towns, arguments) for _ in range(BATCH - len(copies))]
        readings = [SourceReading(source.id, each) for source, each in zip(sources, calendars, strict=True)]
        costs.append(cost(readings, NOW))
    tenth = max(len(costs) // 10, 1)
    print(f"{arguments.sources * LISTINGS} new listings: {sum(costs) / len(costs):.0f} µs each")
    print(f"first tenth {sum(costs[:tenth]) / tenth:.0f} µs, last tenth {sum(costs[-tenth:]) / tenth:.0f} µs")
    print(f"read again, unchanged: {cost(readings, NOW + timedelta(days=1)):.0f} µs")
    for reading in readings:
        reading.listings[0] = replace(reading.listings[0], status=Status.FULL)
    print(f"read again, one change a source: {cost(readings, NOW + timedelta(days=2)):.0f} µs")


if __name__ == "__main__":
    with scratch_database():
        main()
