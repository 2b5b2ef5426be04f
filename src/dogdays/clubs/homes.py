"""Where a club is at home. Pure."""

from functools import lru_cache
from math import inf

from dogdays import places
from dogdays.events import Place
from dogdays.places.gazetteer import Match, look_up
from dogdays.places.locating import pin
from dogdays.places.names import key_of

NEAR_KM = 30  # a club's ground, its chair's home and the hall that it hires lie this close together
_SMALLEST_NAMESAKE = 1_000  # people; nearly every city has a hamlet named after it
_WELL_KNOWN = 10_000


def km_between(one: Place, other: Place) -> float:
    """Infinite unless both are on the map."""
    if one.latitude is None or one.longitude is None or other.latitude is None or other.longitude is None:
        return inf
    return places.distance_km(one.latitude, one.longitude, other.latitude, other.longitude)


def are_apart(one: Place, other: Place, km: float = NEAR_KM) -> bool:
    return km < km_between(one, other) < inf


@lru_cache(4_000)
def located(postcode: str, town: str, country: str) -> Place:
    if not (postcode or town):
        return Place(country=country or None)
    return places.locate(Place(town=town or None, postcode=postcode or None), country or None)


def namesake_near(town: str, home: Place) -> Place | None:
    """The town of that name that somebody who lives at `home` would mean."""
    near = [
        (km, place)
        for found, match in look_up(key_of(town), home.country)
        if match is not Match.OTHER and not found.rough
        if (km := km_between(place := pin(found, town, None), home)) <= NEAR_KM
        if found.population >= _SMALLEST_NAMESAKE or not km
    ]
    return min(near, key=lambda pair: pair[0])[1] if near else None


@lru_cache(4_000)
def town_in_name(name: str, country: str) -> Place | None:
    """Baunatal for "HSV Baunatal". None for "HSV Neustadt", of which there are many."""
    town = places.find_town(name, country) if country else None
    if not town or (place := located("", town, country)).latitude is None or place.country != country:
        return None
    found = next(
        (each for each, _ in look_up(key_of(town), country) if each.latitude == place.latitude), None
    )
    # A village has to stand alone and be spelt exactly: the Amis du Bas-Rouge are not in Rougé.
    is_plain = found and town.lower() in found.name.lower() and f"-{town}" not in name
    return place if is_plain or (found and found.population >= _WELL_KNOWN) else None
