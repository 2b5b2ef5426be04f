"""Whether two listings are the same event. A wrong merge is worse than a missed one."""

from datetime import datetime, timedelta

from msgspec import Struct

from dogdays.catalogue.entries import Origin
from dogdays.catalogue.merging.agreement import Agreement, are_twins, clubs_agree, places_agree, titles_agree
from dogdays.catalogue.merging.wording import Name, name_of, title_of, town_of, words_of
from dogdays.events import Kind, Listing

DIFFERENT, UNKNOWN, ALIKE, SAME = Agreement
_GATHERINGS = frozenset({Kind.SEMINAR, Kind.TRAINING, Kind.MEETING})
_ANOTHER_SESSION = timedelta(hours=3)


class Likeness(Struct, frozen=True, gc=False):
    score: int = 0  # above 0: the same event, unless a rival scores as well
    clash: bool = False  # never one event, not even by way of a third listing
    doubt: bool = False  # worth a look by staff


CLASH = Likeness(clash=True)
_SUSPECT = Likeness(clash=True, doubt=True)
_POSSIBLE = Likeness(doubt=True)
_NOTHING = Likeness()


def club_of(listing: Listing) -> Name | None:
    """Portals often give the club's name as the title."""
    if listing.organiser:
        return name_of(listing.organiser)
    return name_of(listing.title) if title_of(listing.title).names_club else None


def kinds_agree(one: Listing, other: Listing) -> Agreement:
    kinds, others = set(one.kinds) - {Kind.OTHER}, set(other.kinds) - {Kind.OTHER}
    if not kinds or not others:
        return UNKNOWN
    # An agility seminar is not the agility trial.
    if not kinds & others or kinds & _GATHERINGS != others & _GATHERINGS:
        return DIFFERENT
    return SAME if one.kinds[0] == other.kinds[0] else ALIKE


def _clubs_agree(
    one: Listing, origin: Origin, other: Listing, its: Origin, town: frozenset[str]
) -> Agreement:
    if one.organiser and other.organiser:
        return clubs_agree(name_of(one.organiser), name_of(other.organiser), town)
    # A title or a source's name can confirm a club, but never rule one out.
    for name in _clubs_hinted(one, origin):
        if any(clubs_agree(name, hint, town) is SAME for hint in _clubs_hinted(other, its)):
            return SAME
    for listing, rest in ((one, other), (other, one)):
        own = set(name_of(listing.organiser).own) - town if listing.organiser else None
        if own and own <= title_of(rest.title).words:
            return SAME
    return UNKNOWN


def _clubs_hinted(listing: Listing, origin: Origin) -> list[Name]:
    names = [club_of(listing), name_of(origin.club) if origin.club and not listing.organiser else None]
    return [name for name in names if name and name.own]


def _hours_apart(one: Listing, other: Listing) -> timedelta | None:
    if isinstance(one.start, datetime) and isinstance(other.start, datetime):
        return abs(one.start - other.start)
    return None


def likeness(one: Listing, origin: Origin, other: Listing, its: Origin) -> Likeness:
    if one.first_day > other.last_day or other.first_day > one.last_day:
        return CLASH
    place = places_agree(one.place, other.place)
    kind = kinds_agree(one, other)
    if place is DIFFERENT or (kind is DIFFERENT and one.title != other.title):
        return CLASH
    town = frozenset(town_of(one.place.town or "") + town_of(other.place.town or ""))
    club = _clubs_agree(one, origin, other, its, town)
    if club is DIFFERENT:
        return CLASH
    titles = title_of(one.title), title_of(other.title)
    if are_twins(*titles):
        return CLASH
    clubs = [name_of(listing.organiser) for listing in (one, other) if listing.organiser]
    known = town.union(*(name.words for name in clubs)) if club >= ALIKE else town
    title = titles_agree(*titles, known)
    telling = title >= ALIKE and bool(titles[0].own - known)  # they share more than "agility trial"

    apart = _hours_apart(one, other)
    if one.first_day != other.first_day or (apart is not None and apart >= _ANOTHER_SESSION):
        return _SUSPECT if (club is SAME or telling) and not (one.repeats or other.repeats) else CLASH
    if club is ALIKE and not (telling and place is SAME):
        return _SUSPECT if place is SAME or telling else CLASH
    if club >= ALIKE:
        vague = any(name.vague for name in clubs)
        if not _enough_with_club(one, other, kind, title) or (vague and place is UNKNOWN and not telling):
            return _SUSPECT if title is DIFFERENT else _POSSIBLE
    elif not _enough_without_club(one, other, place, kind, title, telling):
        return _POSSIBLE if telling else _NOTHING

    shared = len(titles[0].words & titles[1].words) / (len(titles[0].words | titles[1].words) or 1)
    return Likeness(
        1
        + 40 * (club >= ALIKE)
        + 8 * (titles[0].numbers == titles[1].numbers)
        + 8 * (title is SAME or telling)
        + 4 * (kind is SAME)
        + 4 * (apart == timedelta())
        + 2 * (one.last_day == other.last_day)
        + 2 * (place is SAME)
        + (shared > 0.5)
    )


def _enough_with_club(one: Listing, other: Listing, kind: Agreement, title: Agreement) -> bool:
    """One club holds one agility trial a day, but may well hold two seminars."""
    if kind is UNKNOWN:
        return title >= ALIKE
    return title is not DIFFERENT or not _GATHERINGS.intersection(one.kinds + other.kinds)


def _enough_without_club(
    one: Listing, other: Listing, place: Agreement, kind: Agreement, title: Agreement, telling: bool
) -> bool:
    if place is UNKNOWN:
        return telling and title is SAME and kind is SAME and len(title_of(one.title).own) > 1
    if place is not SAME or title is DIFFERENT:
        return False
    if telling or title is SAME:
        return True
    # Shows share their grounds with other clubs' shows; trials hardly ever do.
    venue = words_of(one.place.venue or "")
    same_ground = bool(venue) and venue == words_of(other.place.venue or "")
    return same_ground and kind is SAME and one.kinds[0] is not Kind.SHOW and one.kinds[0] not in _GATHERINGS
