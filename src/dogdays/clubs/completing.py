"""A listing with its club's facts, and without them again. Pure."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from dogdays.catalogue.merging.wording import words_in_town
from dogdays.clubs.audience import Subject, is_routine, subject_of, title_key
from dogdays.clubs.homes import are_apart, km_between, located, namesake_near
from dogdays.clubs.models import Audience
from dogdays.clubs.traits import FAR_KM, states_discipline
from dogdays.clubs.vocabulary import occurs
from dogdays.events import AsRead, Basis, Kind, Listing, Place
from dogdays.lexicon import language_of_country
from dogdays.places import find_town
from dogdays.reading.fields.kinds import FORMS, kinds_of

_CACHED = 4_000
_NOTHING_ADDED = {"as_read": None, "club": None, "club_name": None, "routine": None, "off_topic": False}


class Organiser(Struct, frozen=True):
    key: str
    name: str
    home: Place | None  # None unless it is on the map and the club holds its events there
    kind: Kind | None = None  # its only discipline
    breed: str | None = None


class Setting(Struct, frozen=True):
    """All that the register knows about one source."""

    country: str = ""
    owner: Organiser | None = None  # the club whose own calendar it is
    named: Mapping[tuple[str, str], Organiser] = {}  # by the name that its listings give, and their country
    kind: Kind | None = None
    breed: str | None = None
    mixed: bool = False
    portal: bool = False
    rulings: Mapping[str, str] = {}  # an `Audience` by title key


def as_read(listing: Listing) -> Listing:
    """What its source says, and no more."""
    added = listing.as_read
    if not (added or listing.club or listing.off_topic) and listing.routine is None:
        return listing
    values: dict[str, Any] = dict(_NOTHING_ADDED)
    if listing.organiser_basis is Basis.CLUB:
        values |= {"organiser": None, "organiser_basis": Basis.STATED}
    if listing.town_basis is Basis.CLUB:
        values["town_basis"] = added.town_basis if added else Basis.STATED
    if added and added.place is not None:
        values["place"] = added.place
    if added and added.kinds is not None:
        values |= {"kinds": added.kinds, "kinds_basis": added.kinds_basis}
    if added and added.no_breeds:
        values["programme"] = replace(listing.programme, breeds=())
    return replace(listing, **values)


def naming(listing: Listing, country: str) -> tuple[str, str]:
    """Its organiser, and the country in which to look for that club."""
    return listing.organiser or "", listing.place.country or country


def completed(listing: Listing, setting: Setting) -> Listing:
    """`listing` is as it was read."""
    values = _audience(listing, setting)
    if values.get("off_topic"):
        return replace(listing, **values)
    club = setting.named.get(naming(listing, setting.country)) if listing.organiser else setting.owner
    if club and not listing.organiser:
        if _is_away(listing, club):
            club = None
        else:
            values |= {"organiser": club.name, "organiser_basis": Basis.CLUB}
    elif club and club.name != listing.organiser:
        values["club_name"] = club.name
    before: dict[str, Any] = {}
    if club:
        values["club"] = club.key
    if club and club.home and (place := _place(listing, club.name, club.home)):
        before |= {"place": listing.place, "town_basis": listing.town_basis}
        values["place"] = place
        if place.town != listing.place.town:
            values |= {"town_basis": Basis.CLUB, **_local_times(listing, place)}
    kind = setting.kind or (club and club.kind)
    if kind and not values.get("routine") and (kinds := _kinds(listing, kind)):
        before |= {"kinds": listing.kinds, "kinds_basis": listing.kinds_basis}
        values |= {"kinds": kinds, "kinds_basis": Basis.CLUB}
    programme, breed = listing.programme, setting.breed or (club and club.breed)
    if breed and not (programme.breeds or programme.groups or programme.all_breeds):
        before["no_breeds"], values["programme"] = True, replace(programme, breeds=(breed,))
    if before:
        values["as_read"] = AsRead(**before)
    return replace(listing, **values) if values else listing


def _audience(listing: Listing, setting: Setting) -> dict[str, Any]:
    if setting.rulings and (ruled := setting.rulings.get(title_key(listing.title))):
        return {"routine": ruled == Audience.ROUTINE, "off_topic": ruled == Audience.OFF_TOPIC}
    if setting.mixed and subject_of(listing) is not Subject.DOGS:
        return {"off_topic": True}
    return {"routine": True} if is_routine(listing, not (setting.mixed or setting.portal)) else {}


def _kinds(listing: Listing, kind: Kind) -> tuple[Kind, ...]:
    """In place of none, or of a guess: an "Open Show" on an agility site is agility."""
    if states_discipline(listing) or listing.kinds[:1] == (kind,):
        return ()
    # A seminar or a fair on an agility site may be about anything.
    is_gathering = listing.kinds and (listing.kinds[0] in FORMS or listing.kinds[0] is Kind.FAIR)
    is_guess = listing.kinds == (Kind.OTHER,) and listing.kinds_basis is Basis.GUESS
    return () if is_gathering and not is_guess else (kind,)


@lru_cache(_CACHED)
def _town_in(text: str, country: str, announced: bool) -> str | None:
    return find_town(text, country, announced_only=announced) if text else None


def _is_away(listing: Listing, club: Organiser) -> bool:
    """Clubs also list the championships and trials that their members travel to."""
    if club.home is None:
        return False
    place = listing.place
    if place.latitude is None or _is_no_town(place, club.home):
        return occurs("elsewhere", listing.title) or place.country not in (None, club.home.country)
    return are_apart(_namesake(listing, club.home) or place, club.home, FAR_KM)


def _place(listing: Listing, name: str, home: Place) -> Place | None:
    """None where the listing's own stands."""
    place, title, country = listing.place, listing.title, home.country or ""
    if place.country not in (None, country):
        return None
    venue = place.venue
    if _is_no_town(place, home):
        venue = venue or place.town
    elif place.town and listing.town_basis is Basis.GUESS:  # from its club's name, as Lindenbach is
        return replace(home, venue=venue, postcode=None) if place.town != home.town else None
    elif place.town:
        return _namesake(listing, home)
    elif place.postcode or place.latitude is not None or place.region not in (None, home.region):
        return None
    if occurs("online", f"{title} | {venue or ''}"):
        return None
    town = _town_in(title, country, True) or _town_in(venue or "", country, False)
    if town and not words_in_town(town) <= words_in_town(home.town):
        near = namesake_near(town, home)
        return replace(near, venue=venue) if near else None
    # "Agility trial Fulda" is not at home, but a "Lindenbach Cup" is named after its club.
    town = _town_in(title, country, False)
    is_other = town and not words_in_town(town) <= words_in_town(f"{name} {home.town}")
    if town and is_other and not _names_kind(town, title, country):
        return None
    if not listing.organiser and occurs("elsewhere", title):
        return None
    return replace(home, venue=venue, postcode=None)


def _names_kind(town: str, title: str, country: str) -> bool:
    """ "Portes ouvertes" is an open day, and not in the village of Portes."""
    language = language_of_country(country)
    return kinds_of(title.replace(town, " "), language) != kinds_of(title, language)


def _is_no_town(place: Place, home: Place) -> bool:
    """A reader may take the remark "Halle" for the city, or "Clubhouse" for a village that is on no map."""
    if not place.town or place.postcode or " " in place.town or not occurs("venue", place.town):
        return False
    return km_between(place, home) > FAR_KM


def _namesake(listing: Listing, home: Place) -> Place | None:
    """The small Münster next to the club, where the name alone gave the city or no pin at all."""
    place = listing.place
    if (
        not place.town
        or place.postcode
        or (place.latitude is not None and not are_apart(place, home, FAR_KM))
    ):
        return None
    by_name = located("", place.town, home.country or "")
    if (place.latitude, place.region) != (by_name.latitude, by_name.region) or occurs(
        "elsewhere", listing.title
    ):
        return None
    near = namesake_near(place.town, home)
    return replace(near, venue=place.venue) if near else None


def _local_times(listing: Listing, place: Place) -> dict[str, datetime]:
    """In a country of several zones, a feed's times stay in UTC until their town is known."""
    moments = {name: getattr(listing, name) for name in ("start", "end", "opens", "closes")}
    return {
        name: moment.astimezone(ZoneInfo(place.zone))
        for name, moment in moments.items()
        if place.zone and not listing.place.zone and isinstance(moment, datetime) and moment.tzinfo is UTC
    }
