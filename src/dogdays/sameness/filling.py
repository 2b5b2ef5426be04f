"""What two listings of the same event say together."""

from datetime import datetime

from msgspec.structs import replace

from dogdays.events import Basis, Kind, Listing, Moment, Place, Status, day_of, in_order
from dogdays.lexicon.programme import CLASSES
from dogdays.sameness.pairing import names_differ

_GRAVITY = {Status.SCHEDULED: 0, Status.FULL: 1, Status.POSTPONED: 2, Status.CANCELLED: 3}


def gravest(*statuses: Status) -> Status:
    """An event that was sold out and is then called off is cancelled, wherever each is said."""
    return max(statuses, key=_GRAVITY.__getitem__)


def filled(listing: Listing, other: Listing) -> Listing:
    """`listing`, with its gaps filled from `other`. A stated value also replaces a default or a guess."""
    start, end = _span(listing, other)
    of_kinds = (
        other if other.kinds and (not listing.kinds or other.kinds_basis < listing.kinds_basis) else listing
    )
    is_better = not listing.organiser or other.organiser_basis < listing.organiser_basis
    of_club = other if other.organiser and is_better else listing
    place, town_basis = _place(listing, other)
    return replace(
        listing,
        title=listing.title or other.title,
        start=start,
        end=end,
        kinds=_with_tests(of_kinds.kinds, other),
        kinds_basis=of_kinds.kinds_basis,
        place=place,
        town_basis=town_basis,
        organiser=of_club.organiser,
        organiser_basis=of_club.organiser_basis,
        opens=listing.opens or other.opens,
        # A list often shows only the first deadline, and the event's own page all of them.
        closes=other.closes if _is_early(listing.closes, other) else listing.closes or other.closes,
        early_deadlines=in_order((*listing.early_deadlines, *other.deadlines[:-1])),
        programme=listing.programme | other.programme,
        status=gravest(listing.status, other.status),
        url=listing.url or other.url,
    )


def _with_tests(kinds: tuple[Kind, ...], other: Listing) -> tuple[Kind, ...]:
    """With the disciplines of the other's classes: an IGP trial's own page may add BH/VT."""
    offered = {kind for key in other.programme.classes for kind in CLASSES[key].kinds}
    return (*kinds, *[kind for kind in other.kinds if kind in offered and kind not in kinds])


def _is_early(deadline: Moment | None, other: Listing) -> bool:
    return deadline is not None and day_of(deadline) in map(day_of, other.deadlines[:-1])


def _span(listing: Listing, other: Listing) -> tuple[Moment, Moment | None]:
    start, end = listing.start, listing.end
    if other.first_day != listing.first_day or (end and other.last_day != listing.last_day):
        return start, end
    if not isinstance(start, datetime):
        return other.start, other.end or end
    return start, end or (other.end if other.start == start or other.last_day > listing.first_day else None)


def is_located(place: Place) -> bool:
    return bool(place.town or place.postcode) or place.latitude is not None


def _place(listing: Listing, other: Listing) -> tuple[Place, Basis]:
    own, more = listing.place, other.place
    venue = own.venue or more.venue
    if is_located(more) and (not is_located(own) or other.town_basis < listing.town_basis):
        return replace(more, venue=venue), other.town_basis
    if names_differ(own.town, more.town) and other.town_basis is listing.town_basis:
        return own, listing.town_basis
    is_finer = more.postcode and not own.postcode and other.town_basis is listing.town_basis
    town = own.town or (more.town if other.town_basis is listing.town_basis else None)
    return replace(more if is_finer else own, venue=venue, town=town), listing.town_basis
