"""Measures how many labelled towns get coordinates.

    python tools/score_places.py PATH... [--minimum 0.95] [--misses] [--sample 100]

A path is a case's folder, or a folder of such. Each case.json gives `country` and `events` with a `town`.
A case's towns are located together, with nothing but their names and the source's country.
"""

import argparse
import json
import random
import sys
from pathlib import Path

from dogdays.events import Place
from dogdays.places import locate_all


def located_cases(paths):
    for file in sorted(file for path in paths for file in path.rglob("case.json")):
        case = json.loads(file.read_text(encoding="utf-8"))
        if towns := [event["town"] for event in case["events"] if event.get("town")]:
            places = locate_all([Place(town=town) for town in towns], case["country"])
            yield [(file.parent.name, town, place) for town, place in zip(towns, places, strict=True)]


def share(rows):
    return sum(place.latitude is not None for _, _, place in rows) / len(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--minimum", type=float, default=0, help="fail below this share of the labels")
    parser.add_argument("--misses", action="store_true", help="list the towns without coordinates")
    parser.add_argument(
        "--sample", type=int, default=0, help="list this many pins, always the same, to check"
    )
    options = parser.parse_args()
    cases = list(located_cases(options.paths))
    if not cases:
        parser.error("no case.json with labelled towns under these paths")
    rows = [row for case in cases for row in case]
    distinct = list(dict.fromkeys(rows))
    pins = [row for row in distinct if row[2].latitude is not None]
    for case, town, place in distinct:
        if options.misses and place.latitude is None:
            print(f"miss\t{case}\t{town}\t{rows.count((case, town, place))}")
    for case, town, place in sorted(random.Random(1).sample(pins, min(options.sample, len(pins))), key=str):
        print(f"pin\t{case}\t{town}\t{place.region}\t{place.country}\t{place.latitude}\t{place.longitude}")
    print(f"labels {share(rows):.3f} of {len(rows)}")
    print(f"distinct {share(distinct):.3f} of {len(distinct)}")
    print(f"mean over files {sum(map(share, cases)) / len(cases):.3f} of {len(cases)}")
    if share(rows) < options.minimum:
        sys.exit(f"Below the minimum of {options.minimum}.")


if __name__ == "__main__":
    main()
