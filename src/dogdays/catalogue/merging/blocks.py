"""Keys that likely matches share, so that a listing is compared with a handful of others only.

- name: the club's own words, and the week. Needs no place.
- stem: the town, the start of the club's name (failing that, the title), and the week.
- place: the town and the day. Its lowest bit marks a listing with no clear club; two that
  both have one are never compared for their place alone.

The date fills the low bits, so one club's listings lie side by side in an index. Keys are stored:
a change to them needs a migration that works them out again.
"""

from functools import lru_cache
from hashlib import blake2b

from dogdays.catalogue.entries import Entry
from dogdays.catalogue.merging.wording import Name, is_year, name_of, title_of, town_of

Keys = tuple[int | None, int | None, int | None]
NAME, STEM, PLACE = range(3)
# A key that more listings share than this says nothing, and is not followed.
CROWD = (60, 24, 12)
_DATE_BITS = 23


def _prefix(*words: str) -> int:
    return int.from_bytes(blake2b(" ".join(words).encode(), digest_size=5).digest()) << _DATE_BITS


def _name_prefix(name: Name) -> int | None:
    if not name.own and not name.numbers:
        return None
    return _prefix("".join(sorted(name.own)), *_numbers(name))


def _numbers(name: Name) -> list[str]:
    return [number for number in name.numbers if not (name.own and is_year(number)) and number != "1"]


@lru_cache(20_000)
def _place_prefix(town: str | None) -> int | None:
    words = town_of(town or "")
    return _prefix(*words) if words else None


@lru_cache(20_000)
def _club_prefixes(club: str, town: str | None) -> tuple[int | None, int | None, bool]:
    name, place = name_of(club), town_of(town or "")
    stem = next((word for word in name.own if word not in place), "")[:4]
    return _name_prefix(name), _prefix(*place, stem, *_numbers(name)) if place else None, name.vague


@lru_cache(20_000)
def _title_prefixes(title: str, town: str | None, source_club: str | None) -> tuple[int | None, int | None]:
    wording, place = title_of(title), town_of(town or "")
    if wording.names_club:
        return _club_prefixes(title, town)[:2]
    stem = _prefix(*place, *sorted(wording.words.difference(place))) if place else None
    if source_club:
        return _club_prefixes(source_club, None)[0], stem
    return _prefix("".join(sorted(wording.own))) if len(wording.own) > 1 else None, stem


def keys_of(entry: Entry) -> Keys:
    listing = entry.listing
    town = listing.place.town
    if listing.organiser:
        name, stem, vague = _club_prefixes(listing.organiser, town)
    else:
        (name, stem), vague = _title_prefixes(listing.title, town, entry.origin.club), True
    place = _place_prefix(town)
    day = listing.start.toordinal()
    week = (day - 3) // 7  # from Wednesday to Tuesday, so that long weekends stay whole
    return (
        None if name is None else name | week,
        None if stem is None else stem | week,
        None if place is None else place | day << 1 | vague,
    )
