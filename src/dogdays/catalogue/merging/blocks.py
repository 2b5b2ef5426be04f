"""Keys that likely matches share, so that a listing is compared with a handful of others only.

- name: the club's own words, and the week.
- stem: the country, how the club's name starts, and the day. It finds names that were cut or added to.
- place: the town and the day.
- title: the title's own words, or the town if it has none, and the day.

The lowest bit of the last two marks a listing with no clear club. Two that both have one are
never compared for their place or title alone, unless that title names a club.

The date fills the low bits, so one club's listings lie side by side in an index. Keys are stored:
a change to them needs a migration that works them out again.
"""

from functools import lru_cache
from hashlib import blake2b

from dogdays.catalogue.entries import Entry
from dogdays.catalogue.merging.wording import is_year, name_of, title_of, town_of, words_in_town
from dogdays.events import Basis

Keys = tuple[int | None, ...]
NAME, STEM, PLACE, TITLE = range(4)
VAGUE = 1
# A key that more listings share than this says nothing, and is not followed.
LARGEST_BLOCK = (60, 12, 12, 12)
_DATE_BITS = 23


def _prefix(*words: str) -> int:
    return int.from_bytes(blake2b(" ".join(words).encode(), digest_size=5).digest()) << _DATE_BITS


@lru_cache(4_000)
def _club_prefixes(club: str, country: str | None) -> tuple[int | None, int | None, bool]:
    name = name_of(club)
    numbers = [number for number in name.numbers if not (name.own and is_year(number)) and number != "1"]
    if not name.own and not numbers:
        return None, None, True
    stem = name.own[0][:5] if name.own else ""
    return _prefix("".join(sorted(name.own)), *numbers), _prefix(country or "", stem, *numbers), name.vague


@lru_cache(4_000)
def _place_prefix(town: str | None) -> int | None:
    words = town_of(town or "")
    return _prefix(*words) if words else None


@lru_cache(4_000)
def _title_prefix(title: str, town: str | None) -> int | None:
    wording, place = title_of(title), words_in_town(town)
    if own := wording.own - place:
        return _prefix(*sorted(own))
    return _prefix(*town_of(town), *sorted(wording.words - place)) if town else None


def keys_of(entry: Entry) -> Keys:
    listing = entry.listing
    country, town = listing.place.country, listing.place.town
    lent = listing.organiser_basis is Basis.CLUB  # it may be a neighbour's event, so its club is not clear
    name, stem, vague = _club_prefixes("" if lent else listing.organiser or "", country)
    if listing.club_name:  # the register's, which all spellings share
        name = _club_prefixes(listing.club_name, country)[0] or name
    place, title = _place_prefix(town), None
    ordinal = listing.start.toordinal()
    week = (ordinal - 3) // 7  # from Wednesday to Tuesday, so that long weekends stay whole
    day = ordinal << 1 | (VAGUE if vague else 0)
    # A listing with a club and a town is found by those; its title would be one more scattered write.
    if vague or not place:
        titled = title_of(listing.title).names_club
        own = listing.organiser if lent else entry.origin.club
        if vague and (hint := listing.title if titled else own):
            name, stem, _ = _club_prefixes(hint, country)
        if title := _title_prefix(listing.title, town):
            title |= day | (VAGUE if titled else 0)
    return name and name | week, stem and stem | ordinal, place and place | day, title
