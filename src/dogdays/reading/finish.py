"""The last step of every reading: defaults, places, local times, tidy text and the privacy filter."""

import re
import unicodedata
from collections import Counter
from hashlib import blake2b

from msgspec.structs import replace

from dogdays import places
from dogdays.documents import web_address
from dogdays.events import Kind, Listing, Moment, Personal, Place
from dogdays.lexicon.persons import stand_in_title
from dogdays.reading.clock import local, local_span, zone_named
from dogdays.reading.model import Context, Reading
from dogdays.reading.privacy import Filter

LONGEST_TEXT = 120
_LONGEST_FILTERED = 400
_YEARS = range(1800, 2200)
# Controls, halves of characters, and the invisible marks that hide or reorder words.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff\ufffe\uffff]"
)


def finish(reading: Reading, context: Context, address: str = "") -> Reading:
    """`address` is the document's own."""
    raw = [_tidied(listing, context) for listing in reading.listings]
    located = places.locate_all([listing.place for listing in raw], context.country)
    privacy = Filter(reading.language, context.country, map(tidy, reading.persons))
    privacy.learn(raw)
    uids = Counter(listing.uid for listing in raw)
    listings, origins, problems = [], [], reading.problems[:]
    for number, (listing, place) in enumerate(zip(raw, located, strict=True)):
        if any(moment and moment.year not in _YEARS for moment in _moments(listing)):
            problems.append(f"Event {number + 1} has a date in an impossible year.")
            continue
        if not context.personal and privacy.is_private_occasion(listing.title):
            continue
        uid = listing.uid
        if uid and uids[uid] > 1:
            uid = f"{uid} {listing.start} {listing.title}"
        listings.append(_finished(listing, place, uid, privacy, context, address))
        if number < len(reading.origins):
            origins.append({key: privacy.text(tidy(part)) for key, part in reading.origins[number].items()})
    publisher = short(privacy.name(tidy(reading.publisher))) if reading.publisher else None
    return replace(
        reading,
        listings=listings,
        origins=origins,
        problems=problems,
        publisher=publisher or None,
        persons=[],
    )


def tidy(text: str) -> str:
    """One line of visible text, of a length that the filter can work through."""
    text = " ".join(text[: 20 * _LONGEST_FILTERED].split())
    if not text.isprintable():
        text = " ".join(_UNPRINTABLE.sub("", text).split())
    return short(text if text.isascii() else unicodedata.normalize("NFC", text), _LONGEST_FILTERED)


def short(text: str, longest: int = LONGEST_TEXT) -> str:
    if len(text) <= longest:
        return text
    cut = text.rfind(" ", longest // 2, longest)
    return text[: cut if cut > 0 else longest - 1].rstrip(" ,;:-–") + "…"


def _moments(listing: Listing) -> tuple[Moment | None, ...]:
    return listing.start, listing.end, listing.opens, listing.closes


def _tidied(listing: Listing, context: Context) -> Listing:
    place = listing.place
    venue, town, postcode, region = (
        (text and tidy(text)) or None for text in (place.venue, place.town, place.postcode, place.region)
    )
    if not town and not postcode and place.latitude is None:
        town = context.town
    return replace(
        listing,
        title=tidy(listing.title),
        organiser=(listing.organiser and tidy(listing.organiser)) or None,
        place=Place(
            venue, town, postcode, region, place.country, place.latitude, place.longitude, place.zone
        ),
    )


def _finished(
    listing: Listing, located: Place, uid: str | None, privacy: Filter, context: Context, address: str
) -> Listing:
    place = privacy.place(located)
    if place.venue and len(place.venue) > LONGEST_TEXT:
        place = replace(place, venue=short(place.venue))
    kinds = listing.kinds or ((context.kind,) if context.kind else ())
    named = short(privacy.name(listing.organiser)) if listing.organiser else ""
    organiser = named or context.club
    title = short(privacy.title(listing.title))
    if not title:
        kind = kinds[0] if kinds else Kind.OTHER
        title = organiser if organiser and kind is Kind.OTHER else stand_in_title(kind, privacy.language)

    country = place.country or context.country
    zone = zone_named(place.zone or (places.zone_of_country(country) if country else None))
    at_venue = place.zone is not None and place.latitude is not None
    start, end = local_span(listing.start, listing.end, zone, at_venue)
    url = web_address(listing.url, address)
    return Listing(
        title,
        start,
        end,
        kinds,
        place,
        organiser,
        listing.opens and local(listing.opens, zone, at_venue),
        listing.closes and local(listing.closes, zone, at_venue),
        listing.status,
        url if url and not privacy.names_person(url, address) else None,
        blake2b(uid.encode(errors="replace"), digest_size=10).hexdigest() if uid else None,
        listing.repeats,
        _personal(listing, title, place.venue, organiser) if context.personal else None,
        listing.page,
    )


def _personal(raw: Listing, title: str, venue: str | None, organiser: str | None) -> Personal | None:
    """The wording that the filter changed."""
    pairs = ((raw.title, title), (raw.place.venue, venue), (raw.organiser, organiser))
    changed = [short(before) if before and short(before) != after else None for before, after in pairs]
    return Personal(*changed) if any(changed) else None
