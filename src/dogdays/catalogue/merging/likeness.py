"""Whether two listings are the same event. A wrong merge is worse than a missed one."""

from datetime import datetime, timedelta
from functools import lru_cache
from itertools import product

from msgspec import Struct

from dogdays.catalogue.entries import Origin
from dogdays.catalogue.merging.agreement import (
    Agreement,
    are_twins,
    clubs_agree,
    is_mistyped,
    places_agree,
    titles_agree,
    within_but_for_a_typo,
)
from dogdays.catalogue.merging.wording import Name, Title, name_of, title_of, words_in_town
from dogdays.events import Basis, Kind, Listing

DIFFERENT, UNKNOWN, ALIKE, SAME = Agreement
_GATHERINGS = frozenset({Kind.SEMINAR, Kind.TRAINING, Kind.MEETING, Kind.FAIR})
_LONG_KINDS = [kind for kind in Kind if len(kind) > 6]  # "ring" less a letter is another word
_SHARING = _GATHERINGS | {Kind.SHOW}
_ANOTHER_SESSION = timedelta(hours=3)


class Likeness(Struct, frozen=True, gc=False):
    score: int = 0  # above 0: the same event, unless a rival scores as well
    clash: bool = False  # never one event, not even by way of a third listing
    doubt: bool = False  # worth a look by staff


CLASH = Likeness(clash=True)
_SUSPECT = Likeness(clash=True, doubt=True)
_POSSIBLE = Likeness(doubt=True)
_NOTHING = Likeness()


@lru_cache(4_000)
def kinds_agree(one: tuple[Kind, ...], other: tuple[Kind, ...]) -> Agreement:
    kinds, others = set(one) - {Kind.OTHER}, set(other) - {Kind.OTHER}
    if not kinds or not others:
        return UNKNOWN
    # An agility seminar is not the agility trial.
    if not kinds & others or kinds & _GATHERINGS != others & _GATHERINGS:
        return DIFFERENT
    return SAME if one[0] == other[0] else ALIKE


def kinds_of_listings_agree(one: Listing, other: Listing) -> Agreement:
    """A typo can change the kind: "Raly Obedience" is read as obedience."""
    agreement = _unless_outweighed(kinds_agree(one.kinds, other.kinds), one.kinds_basis, other.kinds_basis)
    if agreement is UNKNOWN and (meant := _mistyped_kinds(one) or _mistyped_kinds(other)):
        stated = [each.kinds for each in (one, other) if each.kinds_basis is Basis.STATED]
        agreement = DIFFERENT if any(kinds_agree(meant, kinds) is DIFFERENT for kinds in stated) else UNKNOWN
    if agreement is DIFFERENT and within_but_for_a_typo(
        title_of(one.title).words, title_of(other.title).words
    ):
        return UNKNOWN
    return agreement


def _mistyped_kinds(listing: Listing) -> tuple[Kind, ...]:
    """An "Obeience trial" has no kind, but is not its club's agility trial of that day."""
    words = (
        title_of(listing.title).own if listing.kinds_basis is not Basis.STATED or not listing.kinds else ()
    )
    return tuple(kind for kind in _LONG_KINDS if any(is_mistyped(word, kind) for word in words))


def places_of_listings_agree(one: Listing, other: Listing) -> Agreement:
    return _unless_outweighed(places_agree(one.place, other.place), one.town_basis, other.town_basis)


def _unless_outweighed(agreement: Agreement, basis: Basis, its: Basis) -> Agreement:
    """A default does not contradict what is stated, nor a guess a default, nor a club's habit anything."""
    return UNKNOWN if agreement is DIFFERENT and (basis is not its or basis is Basis.CLUB) else agreement


class _Side(Struct, frozen=True, gc=False):
    listing: Listing
    origin: Origin
    title: Title
    club: Name | None  # as the listing states it

    @property
    def hints(self) -> list[Name]:
        """Portals often give the club as the title, and a club's own page does not name it at all."""
        listing = self.listing
        texts = [listing.organiser, listing.title if self.title.names_club else None]
        if not self.club or self.club.vague:
            texts.append(self.origin.club)
        return [name for text in texts if text and (name := name_of(text)).own]

    def names(self, club: Name, town: frozenset[str]) -> bool:
        own = set(club.own) - town
        return not self.club and bool(own) and own <= self.title.words


class _Evidence(Struct, frozen=True, gc=False):
    place: Agreement
    kind: Agreement
    club: Agreement
    title: Agreement
    shared_words: int  # how many words the titles share beyond "agility trial", the town and the club
    other_club: bool  # what hints there are point to different clubs


def _side(listing: Listing, origin: Origin) -> _Side:
    stated = listing.organiser_basis is not Basis.CLUB and listing.organiser
    return _Side(listing, origin, title_of(listing.title), name_of(stated) if stated else None)


def _clubs_agree(one: _Side, other: _Side, town: frozenset[str]) -> tuple[Agreement, bool]:
    """A hint can confirm a club, but never rules one out: clubs list their neighbours' events too."""
    if one.listing.club and one.listing.club == other.listing.club:
        return SAME, False
    if one.club and other.club and (stated := clubs_agree(one.club, other.club, town)) is not UNKNOWN:
        return stated, False
    hinted = {clubs_agree(ours, theirs, town) for ours, theirs in product(one.hints, other.hints)}
    named = any(side.club and rest.names(side.club, town) for side, rest in ((one, other), (other, one)))
    return (SAME, False) if named or SAME in hinted else (UNKNOWN, bool(hinted - {UNKNOWN}))


def _hours_apart(one: Listing, other: Listing) -> timedelta | None:
    if isinstance(one.start, datetime) and isinstance(other.start, datetime):
        return abs(one.start - other.start)
    return None


def likeness(one: Listing, origin: Origin, other: Listing, its: Origin) -> Likeness:
    if one.first_day > other.last_day or other.first_day > one.last_day:
        return CLASH
    kind = kinds_of_listings_agree(one, other)
    if kind is DIFFERENT and (one.title != other.title or title_of(one.title).names_club):
        return CLASH
    place = places_of_listings_agree(one, other)
    if place is DIFFERENT:
        return CLASH
    ours, theirs = _side(one, origin), _side(other, its)
    known = words_in_town(one.place.town) | words_in_town(other.place.town)
    club, other_club = _clubs_agree(ours, theirs, known)
    if club is DIFFERENT or are_twins(ours.title, theirs.title):
        return CLASH
    if club >= ALIKE:
        known = known.union(*(side.club.words for side in (ours, theirs) if side.club))
    title = titles_agree(ours.title, theirs.title, known)
    shared_words = len(ours.title.own & theirs.title.own - known) if title >= ALIKE else 0
    evidence = _Evidence(place, kind, club, title, shared_words, other_club)

    apart = _hours_apart(one, other)
    if one.first_day != other.first_day or (apart is not None and apart >= _ANOTHER_SESSION):
        return _SUSPECT if (club is SAME or shared_words) and not (one.repeats or other.repeats) else CLASH
    veto = (_veto_without_club if club is UNKNOWN else _veto_with_club)(ours, theirs, evidence)
    return veto or Likeness(
        1
        + 40 * (club >= ALIKE)
        + 8 * (ours.title.sides == theirs.title.sides)
        + 8 * (title is SAME or shared_words > 0)
        + 4 * (kind is SAME)
        + 4 * (apart == timedelta())
        + 2 * (ours.title.numbers == theirs.title.numbers)
        + 2 * (one.last_day == other.last_day)
        + 2 * (place is SAME)
        + 2 * (one.closes is not None and one.closes == other.closes)
        + (ours.title.words == theirs.title.words)
    )


def _veto_with_club(one: _Side, other: _Side, evidence: _Evidence) -> Likeness | None:
    confirmed = (evidence.shared_words and evidence.place is SAME) or (
        evidence.title is SAME and one.title.names_club
    )
    if evidence.club is ALIKE and not confirmed:
        return _SUSPECT if evidence.place is SAME or evidence.shared_words else CLASH
    # One club holds one agility trial a day, but may well hold two seminars.
    gathering = _GATHERINGS.intersection(one.listing.kinds + other.listing.kinds)
    if evidence.title is DIFFERENT and (gathering or evidence.kind is UNKNOWN):
        return _SUSPECT
    if gathering and evidence.kind is UNKNOWN and evidence.title is UNKNOWN:
        return _POSSIBLE
    # Initials may be a federation's, which holds events in many places at once.
    vague = any(all(len("".join(hint.words)) <= 4 for hint in side.hints) for side in (one, other))
    return _POSSIBLE if vague and evidence.place is UNKNOWN and evidence.title < ALIKE else None


def _veto_without_club(one: _Side, other: _Side, evidence: _Evidence) -> Likeness | None:
    # Two clubs' own pages tell of two events more often than of one.
    reported = one.origin.portal or other.origin.portal
    is_placed = Basis.CLUB not in (one.listing.town_basis, other.listing.town_basis)
    if one.listing.club and other.listing.club and not (reported and is_placed):  # two of the register
        enough = False
    elif evidence.place is not SAME:
        enough = evidence.shared_words > 1 and reported and not evidence.other_club
    elif evidence.shared_words or evidence.other_club:
        enough = evidence.shared_words > 0
    else:
        # Shows share their grounds with other clubs' shows; a town hardly sees two trials of a kind in a day.
        trial = evidence.kind is SAME and not _SHARING.intersection(one.listing.kinds)
        enough = evidence.title is SAME or (trial and reported and evidence.title is not DIFFERENT)
    if enough:
        return None
    return _POSSIBLE if evidence.shared_words and (reported or evidence.place is not UNKNOWN) else _NOTHING
