"""The last step of every reading: defaults, places, local times, tidy text and the privacy filter."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import date
from hashlib import blake2b
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from dogdays import places
from dogdays.documents import web_address
from dogdays.events import Basis, Kind, Listing, Personal, Place
from dogdays.events.listing import MOST_YEARS_AHEAD
from dogdays.lexicon import language_of_country
from dogdays.lexicon.persons import stand_in_title
from dogdays.lexicon.placeholders import Placeholder, placeholders_in
from dogdays.problems import Problem, Reason, capped
from dogdays.reading.clock import local, local_span, zone_named
from dogdays.reading.fields import is_placeholder, kinds_of, named_kinds
from dogdays.reading.fields.programme import fitted
from dogdays.reading.model import Context, Reading
from dogdays.reading.privacy import Filter, repeats_dropped_words
from dogdays.sameness import is_located

LONGEST_TEXT = 120
_LONGEST_FILTERED = 400
_EDITION = re.compile(r"^\d+\. ")  # without it, titles repeat and are read once
_SEAT = re.compile(r", \d{4,5} [^\d,]+$")  # as a footer gives it after the club's name
# Colour codes, controls, halves of characters, and the invisible marks that hide or reorder words.
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|"
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff\ufffe\uffff]"
)


def finish(reading: Reading, context: Context, address: str = "") -> Reading:
    """`address` is the document's own."""
    finisher = _Finisher(reading, context, address)
    privacy = finisher.privacy
    listings, origins, rows, stretches, problems = [], [], [], [], reading.problems[:]
    for number, (listing, title) in enumerate(zip(finisher.listings, finisher.titles, strict=True)):
        row, sheet = reading.rows[number] if reading.rows else (0, 0)
        if not _has_possible_years(listing, context.today):
            problems.append(Problem(Reason.IMPOSSIBLE_DATE, row, number + 1, sheet, title))
        elif reason := _why_no_event(listing, finisher.placeholders.get(title), context):
            if listing.last_day >= context.today:
                named = "" if reason is Reason.PRIVATE else title
                problems.append(Problem(reason, row, number + 1, sheet, named))
        elif finished := finisher.finished(listing, title):
            listings.append(finished)
            rows += reading.rows[number : number + 1]
            stretches += reading.stretches[number : number + 1]
            if number < len(reading.origins):
                origins.append(
                    {key: privacy.text(tidy(part)) for key, part in reading.origins[number].items()}
                )
        else:
            problems.append(Problem(Reason.PRIVATE, row, number + 1, sheet))
    publisher = short(privacy.name(tidy(reading.publisher))) if reading.publisher else None
    return replace(
        reading,
        listings=listings,
        origins=origins,
        rows=rows,
        stretches=stretches,
        problems=[_without_persons(problem, privacy) for problem in capped(problems)],
        publisher=publisher or None,
        persons=[],
    )


def _why_no_event(listing: Listing, placeholder: Placeholder | None, context: Context) -> Reason | None:
    if placeholder is Placeholder.BUSY and not _states_kind(listing):
        return Reason.PRIVATE
    is_empty = placeholder is Placeholder.SAMPLE or (placeholder and not _states_kind(listing))
    return Reason.NO_TITLE if is_empty and not context.handed else None


def _states_kind(listing: Listing) -> bool:
    return bool(listing.kinds) and listing.kinds_basis is Basis.STATED


def _with_kinds_of_its_country(listing: Listing, title: str) -> Listing:
    """An English portal may list a "Stage de pistage" in France."""
    language = language_of_country(listing.place.country)
    kinds = kinds_of(title, language) if language else ()
    is_named = kinds and named_kinds(title, language)
    return replace(listing, kinds=kinds, kinds_basis=Basis.STATED) if is_named else listing


def _with_programme(listing: Listing, title: str, context: Context, language: str | None) -> Listing:
    """A class proves its discipline: BH/VT is a companion test, whatever else is tested that day."""
    listing = listing if _states_kind(listing) else _with_kinds_of_its_country(listing, title)
    is_stated = _states_kind(listing) and listing.kinds != (Kind.OTHER,)
    kinds = (context.kind,) if context.kind and not is_stated else listing.kinds
    guessed = not is_stated and not context.kind
    programme, proven = fitted(_EDITION.sub("", title), listing.programme, kinds, language, guessed=guessed)
    if proven:
        kinds = tuple(dict.fromkeys((*listing.kinds, *proven) if is_stated else proven))
        return replace(listing, programme=programme, kinds=kinds, kinds_basis=Basis.STATED)
    return listing if programme is listing.programme else replace(listing, programme=programme)


def _with_defaults(listing: Listing, title: str, context: Context) -> Listing:
    """What the document states beats the source's default, and the default beats a guess."""
    if context.kind and not _states_kind(listing):
        listing = replace(listing, kinds=(context.kind,), kinds_basis=Basis.DEFAULT)
    place = listing.place
    if not context.town or (is_located(place) and listing.town_basis is Basis.STATED):
        return listing
    country = place.country or context.country
    if town := places.find_town(f"{title} | {place.venue or ''}", country, announced_only=True):
        return replace(
            listing, place=Place(place.venue, town, country=place.country), town_basis=Basis.STATED
        )
    if country != (context.country or country):
        return listing
    return replace(
        listing, place=Place(place.venue, context.town, country=place.country), town_basis=Basis.DEFAULT
    )


def _without_persons(problem: Problem, privacy: Filter) -> Problem:
    """A skipped entry may be about a person, so its title is dropped if the filter finds anything."""
    title = tidy(problem.title)
    return replace(problem, title=short(title) if title and privacy.title(title) == title else "")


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


def _has_possible_years(listing: Listing, today: date) -> bool:
    if listing.start.year > today.year + MOST_YEARS_AHEAD:
        return False
    for moment in (listing.start, listing.end, listing.opens, listing.closes, *listing.early_deadlines):
        if moment and not 1800 <= moment.year < 2200:
            return False
    return True


def _tidy_place(place: Place, language: str | None) -> Place:
    venue, town, postcode, region = [
        (text and tidy(text)) or None for text in (place.venue, place.town, place.postcode, place.region)
    ]
    venue = None if venue and is_placeholder(venue, language) else venue
    return Place(venue, town, postcode, region, place.country, place.latitude, place.longitude, place.zone)


class _Location(Struct, gc=False):
    place: Place
    unfiltered_venue: str | None
    zone: ZoneInfo | None
    zone_is_own: bool  # and not merely that of the country


class _Finisher:
    """A calendar has few places and clubs, so each is worked out once."""

    def __init__(self, reading: Reading, context: Context, address: str) -> None:
        self.context, self.address = context, address
        self.titles = [tidy(listing.title) for listing in reading.listings]
        self.placeholders = placeholders_in(self.titles)
        self.listings = listings = [
            _with_defaults(_with_programme(listing, title, context, reading.language), title, context)
            for listing, title in zip(reading.listings, self.titles, strict=True)
        ]
        clubs = {
            name: _SEAT.sub("", tidy(name))
            for name in {listing.organiser for listing in listings}
            if name and not is_placeholder(name, reading.language)
        }
        stated = dict.fromkeys([listing.place for listing in listings])
        tidied = [_tidy_place(place, reading.language) for place in stated]
        located = places.locate_all(tidied, context.country)
        persons, countries = map(tidy, set(reading.persons)), {place.country for place in located}
        self.privacy = privacy = Filter(reading.language, context.country, persons, countries)
        privacy.learn(self.titles, clubs.values(), [place.venue for place in tidied if place.venue])
        self._clubs = {name: (short(privacy.name(club)), club) for name, club in clubs.items()}
        self._sites = dict(zip(stated, map(self._site, located), strict=True))
        self._uids = Counter([listing.uid for listing in listings])

    def _site(self, located: Place) -> _Location:
        place = self.privacy.place(located)
        if place.venue and len(place.venue) > LONGEST_TEXT:
            place = replace(place, venue=short(place.venue))
        country = place.country or self.context.country
        zone = zone_named(place.zone or (places.zone_of_country(country) if country else None))
        return _Location(place, located.venue, zone, place.zone is not None and place.latitude is not None)

    def finished(self, listing: Listing, unfiltered_title: str) -> Listing | None:
        context, privacy, site = self.context, self.privacy, self._sites[listing.place]
        title = privacy.title(unfiltered_title)
        if (
            title != unfiltered_title
            and not context.personal
            and privacy.is_private_occasion(unfiltered_title)
        ):
            return None
        kinds = listing.kinds
        club, unfiltered_club = self._clubs.get(listing.organiser or "", ("", ""))
        organiser, organiser_basis = club or None, listing.organiser_basis
        if context.club and (not club or organiser_basis is Basis.GUESS):
            organiser, organiser_basis = context.club, Basis.DEFAULT
        if not title or (unfiltered_title in self.placeholders and _states_kind(listing)):
            kind = kinds[0] if kinds else Kind.OTHER
            title = organiser if organiser and kind is Kind.OTHER else stand_in_title(kind, privacy.language)
        title, personal = short(title), None
        if context.personal:
            before = (unfiltered_title, site.unfiltered_venue, unfiltered_club)
            personal = _personal(before, (title, site.place.venue, organiser))
        start, end = local_span(listing.start, listing.end, site.zone, site.zone_is_own)
        return Listing(
            title,
            start,
            end,
            kinds,
            site.place,
            organiser,
            listing.opens and local(listing.opens, site.zone, site.zone_is_own),
            listing.closes and local(listing.closes, site.zone, site.zone_is_own),
            listing.status,
            self._link(listing.url, unfiltered_title, title) if listing.url else None,
            self._digest(listing) if listing.uid else None,
            listing.repeats,
            personal,
            listing.page,
            kinds_basis=listing.kinds_basis,
            town_basis=listing.town_basis,
            organiser_basis=organiser_basis,
            year_guessed=listing.year_guessed,
            early_deadlines=listing.early_deadlines
            and tuple(local(moment, site.zone, site.zone_is_own) for moment in listing.deadlines[:-1]),
            programme=listing.programme,
        )

    def _link(self, href: str, unfiltered_title: str, title: str) -> str | None:
        url = web_address(href, self.address)
        if url and title != unfiltered_title and repeats_dropped_words(url, unfiltered_title, title):
            return None
        return url if url and url.isprintable() and not self.privacy.names_person(url, self.address) else None

    def _digest(self, listing: Listing) -> str:
        shared = self._uids[listing.uid] > 1
        uid = f"{listing.uid} {listing.start} {listing.title}" if shared else f"{listing.uid}"
        return blake2b(uid.encode(errors="replace"), digest_size=10).hexdigest()


def _personal(before: Sequence[str | None], after: Sequence[str | None]) -> Personal | None:
    """The wording that the filter changed."""
    changed = [
        short(old) if old and short(old) != new else None for old, new in zip(before, after, strict=True)
    ]
    return Personal(*changed) if any(changed) else None
