"""One event that a document shows twice: as a card and a row, in a tooltip, or again for phones."""

import re
from collections import defaultdict
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from dogdays.events import Listing, Place, Status
from dogdays.lexicon import fold
from dogdays.reading.records.drafts import Draft

_WORD = re.compile(r"\w+")
_MOST_COMPARED = 40
_FEW = 2
_A_RUN = timedelta(days=14)  # of a play or an exhibition, during which other things are on


def words_of(text: str | None) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(text))) if text else frozenset()


def is_same_event(one: Listing, other: Listing) -> bool:
    """Of two listings of one day that are set differently, and so may be worded differently."""
    ours, theirs = words_of(one.title), words_of(other.title)
    if _differ(one.place.town, other.place.town) or _differ(one.organiser, other.organiser):
        return ours == theirs and not _differ(one.place.town, other.place.town)
    if any(word.isdigit() for word in ours - theirs) and any(word.isdigit() for word in theirs - ours):
        return False
    return len(ours & theirs) >= 0.85 * min(len(ours), len(theirs))


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and not words_of(one) & words_of(other))


def filled_from(listing: Listing, other: Listing) -> Listing:
    """The listing, with what it lacks taken from another of the same event."""
    place, more = listing.place, other.place
    if not (place.town or place.postcode) and place.latitude is None:
        place = replace(more, venue=place.venue or more.venue) if more != Place() else place
    elif not place.venue and more.venue:
        place = replace(place, venue=more.venue)
    gains_time = isinstance(other.start, datetime) and not isinstance(listing.start, datetime)
    return replace(
        listing,
        title=listing.title or other.title,
        start=other.start if gains_time and not listing.end else listing.start,
        end=listing.end or other.end,
        kinds=listing.kinds or other.kinds,
        place=place,
        organiser=listing.organiser or other.organiser,
        opens=listing.opens or other.opens,
        closes=listing.closes or other.closes,
        status=other.status if listing.status is Status.SCHEDULED else listing.status,
        url=listing.url or other.url,
    )


def _is_within(listing: Listing, kept: list[Draft]) -> bool:
    """A stray date inside an event of the main list is a point of its programme."""
    day, is_whole = listing.first_day, listing.organiser or listing.url or listing.closes or listing.end
    return (
        not is_whole
        and len(kept) < 500
        and any(d.listing.first_day <= day <= d.listing.last_day < day + _A_RUN for d in kept)
    )


def without_twins(series: list[list[Draft]]) -> list[Draft]:
    """Within a series only equal entries are one. Earlier series win, and later ones fill their gaps."""
    kept: list[Draft] = []
    by_day: dict[date, list[Draft]] = defaultdict(list)
    for drafts in series:
        seen: dict[object, Draft] = {}
        new = []
        for draft in drafts:
            listing = draft.listing
            key = (listing.first_day, listing.title, listing.place.town, listing.organiser, listing.kinds)
            earlier = by_day.get(listing.first_day, ())[:_MOST_COMPARED]
            if len(drafts) <= _FEW < len(kept) and not draft.named_kind and _is_within(listing, kept):
                if len(earlier) == 1 and not earlier[0].listing.place.town and listing.place.town:
                    earlier[0].listing = filled_from(
                        earlier[0].listing, Listing("", listing.start, place=listing.place)
                    )
                continue
            if twin := seen.get(key) or next((d for d in earlier if is_same_event(d.listing, listing)), None):
                twin.listing = filled_from(twin.listing, listing)
                if twin.origins and draft.origins:
                    twin.origins = draft.origins | {key: part for key, part in twin.origins.items() if part}
            else:
                seen[key] = draft
                new.append(draft)
        for draft in new:
            by_day[draft.listing.first_day].append(draft)
        kept += new
    return sorted(kept, key=lambda draft: draft.record.anchor.number)


def days_joined(drafts: list[Draft], in_grid: bool) -> list[Draft]:
    """Days in a row under one title are one event. In a month grid, each day has the title again."""
    kept = []
    running: dict[object, Draft] = {}
    above = -1
    for draft in drafts:
        listing, number = draft.listing, draft.record.anchor.number
        if not in_grid and number > above + 1 and not (draft.is_borrowed and len(drafts) <= _FEW):
            running.clear()
        above, shared = number, None if in_grid else draft.title.line if draft.title else draft
        key = (shared, listing.title, listing.url, listing.place, listing.organiser, listing.status)
        earlier = running.get(key)
        is_daily = isinstance(listing.start, datetime) and not (
            listing.url if in_grid else len(drafts) <= _FEW
        )
        if earlier and not is_daily and (listing.first_day - earlier.listing.last_day).days == 1:
            earlier.listing = replace(earlier.listing, end=listing.end or listing.first_day)
        else:
            kept.append(draft)
            running[key] = draft
    return kept
