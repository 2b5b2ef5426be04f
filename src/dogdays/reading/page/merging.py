"""A page's schema.org data and its visible text, put together. The data wins; the text fills its gaps."""

from collections import defaultdict
from datetime import date
from functools import cache

from ahocorasick_rs import BytesAhoCorasick, Implementation
from msgspec.structs import replace

from dogdays.documents import Document
from dogdays.events import Listing
from dogdays.lexicon import listed, understood
from dogdays.reading.model import Reading
from dogdays.reading.records.twins import filled_from, is_same_event

_FEW = 4  # this many are an event's own page, or a box of teasers beside the real list
_MOST_COMPARED = 40
_NOTICES = ("cancelled", "postponed", "full", "full_alone")


def needs_the_page(structured: Reading, document: Document) -> bool:
    """Whether the visible text may know more. A long list with places is mostly complete as it is."""
    listings = structured.listings
    if len(listings) <= _FEW or structured.problems:
        return True
    if any(not (one.place.town or one.place.postcode or one.place.venue) for one in listings):
        return True
    body = document.tree.body
    words = _telling_words(structured.language, deadlines=not all(one.closes for one in listings))
    return bool(body and words.find_matches_as_indexes(body.text().encode(errors="replace").lower()))


@cache
def _telling_words(language: str | None, deadlines: bool) -> BytesAhoCorasick:
    """As bytes, whose case is folded many times faster. That leaves accents alone, so both are listed."""
    languages = understood(language)
    lists = [("status", key) for key in _NOTICES] + [("date_roles", "closes")] * deadlines
    words = [word.strip("*") for section, key in lists for word in listed(languages, section, key)]
    spellings = (
        spelling for word in words if len(word) > 3 for spelling in (word, word.capitalize(), word.upper())
    )
    return BytesAhoCorasick(
        {spelling.encode().lower() for spelling in spellings}, implementation=Implementation.DFA
    )


def merged(structured: Reading, visible: Reading) -> Reading:
    if not structured.listings:
        return replace(visible, problems=structured.problems + visible.problems)
    listings, origins = structured.listings[:], structured.origins[:]
    by_day: dict[date, list[int]] = defaultdict(list)
    for at, listing in enumerate(listings):
        by_day[listing.first_day].append(at)
    extra = []
    for number, seen in enumerate(visible.listings):
        twin = _twin_of(seen, by_day.get(seen.first_day, []), listings, len(visible.listings))
        if twin is None:
            extra.append(number)
            continue
        listings[twin] = filled_from(listings[twin], seen)
        if seen.title and listings[twin].title.endswith(seen.title) and listings[twin].title[0].isdigit():
            listings[twin] = replace(listings[twin], title=seen.title)  # the data has the date in its name
        if origins and visible.origins:
            origins[twin] = _origins(
                origins[twin], visible.origins[number], structured.listings[twin], listings[twin]
            )
    is_fuller = (
        len(structured.listings) <= _FEW or len(extra) < len(visible.listings) or len(extra) > len(listings)
    )
    if visible.doubt or not is_fuller:
        extra = []
    return replace(
        structured,
        listings=listings + [visible.listings[number] for number in extra],
        origins=origins + [visible.origins[number] for number in extra if visible.origins],
        persons=structured.persons + visible.persons,
        publisher=structured.publisher or visible.publisher,
        language=structured.language or visible.language,
    )


def _twin_of(seen: Listing, same_day: list[int], listings: list[Listing], count: int) -> int | None:
    near = same_day[:_MOST_COMPARED]
    twin = next((at for at in near if listings[at].title == seen.title), None)
    if twin is None:
        twin = next((at for at in near if is_same_event(listings[at], seen)), None)
    # With one event that day in the data, another title is more likely a misreading than a second event.
    is_covered = count <= len(listings) + _FEW
    is_only = len(near) == 1 and is_covered and (len(listings) > 1 or count == 1)
    return near[0] if twin is None and is_only else twin


def _origins(own: dict[str, str], seen: dict[str, str], before: Listing, after: Listing) -> dict[str, str]:
    changed = [key for key in Listing.__struct_fields__ if getattr(before, key) != getattr(after, key)]
    if "place" in changed:
        changed += [key for key in ("venue", "town") if not getattr(before.place, key)]
    return own | {key: seen[key] for key in changed if key in seen}
