"""Whom an event is for: the public, a club's members, or people who come for something else. Pure."""

from collections.abc import Sequence
from enum import Enum, auto
from hashlib import blake2b

from dogdays.catalogue.merging.wording import title_of
from dogdays.clubs.names import says_dog
from dogdays.clubs.vocabulary import may_occur, occurs
from dogdays.events import Basis, Kind, Listing
from dogdays.reading.fields.kinds import FORMS

_OWN_BUSINESS = ("members_only", "business", "social")
# Not shows, rallies or dances, which rabbits, cars and people have too.
_ONLY_FOR_DOGS = frozenset(
    {Kind.AGILITY, Kind.OBEDIENCE, Kind.IGP, Kind.MANTRAILING, Kind.FLYBALL, Kind.HOOPERS, Kind.THS}
    | {Kind.COMPANION, Kind.SCENT, Kind.COURSING}
)


class Subject(Enum):
    DOGS = auto()
    OTHER = auto()
    UNKNOWN = auto()


def title_key(title: str) -> str:
    """Alike for "Sommerfest 2027" and "12. Sommerfest"."""
    words = sorted(word for word in title_of(title).words if not word.isdigit()) or [title]
    return blake2b(" ".join(words).encode(errors="replace"), digest_size=16).hexdigest()


def subject_of(listing: Listing) -> Subject:
    if says_dog(listing.title):
        return Subject.DOGS
    if occurs("other_subject", listing.title):
        return Subject.OTHER
    is_sport = listing.kinds_basis is not Basis.GUESS and not _ONLY_FOR_DOGS.isdisjoint(listing.kinds)
    names = (listing.organiser, listing.place.venue)
    is_dogs = is_sport or listing.programme.breeds or any(name and says_dog(name) for name in names)
    return Subject.DOGS if is_dogs else Subject.UNKNOWN


def is_mixed(listings: Sequence[Listing], suspected: bool) -> bool:
    """Whether a calendar is about more than dogs. That its titles never mention them is no evidence.

    `suspected`: it is a hall's or a town's, or was mixed before.
    """
    if not (suspected or may_occur(("other_subject",), " | ".join([each.title for each in listings]))):
        return False
    subjects = list({listing.title: subject_of(listing) for listing in listings}.values())
    dogs, other = subjects.count(Subject.DOGS), subjects.count(Subject.OTHER)
    if suspected:
        return other > 0 or 2 * dogs < len(subjects)
    return other >= 2 and 2 * other >= dogs and 10 * other >= len(subjects)


def _own_business(title: str) -> str | None:
    if not may_occur(_OWN_BUSINESS, title):
        return None
    found = next((key for key in _OWN_BUSINESS if occurs(key, title)), None)
    return None if found == "social" and occurs("open_to_all", title) else found


def is_routine(listing: Listing, in_clubs_calendar: bool) -> bool:
    """A walk or a party on a portal or in a town's calendar is meant for everybody."""
    found = _own_business(listing.title)
    if found is None or found == "members_only":
        return found is not None
    kinds = listing.kinds if listing.kinds_basis is Basis.STATED else ()
    # "Agility trial with barbecue" is a trial, and a lecture on walks is a lecture.
    if Kind.SEMINAR in kinds or not set(kinds).issubset(FORMS):
        return False
    return found == "business" or in_clubs_calendar
