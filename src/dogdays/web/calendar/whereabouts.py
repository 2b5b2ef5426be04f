"""Where a visitor wants to be near: a town, a postcode, or a position."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from dogdays import places
from dogdays.events import Place
from dogdays.web.calendar import values
from dogdays.web.calendar.labels import country_name

_DEGREES = r"(-?[0-9]{1,3}\.[0-9]{1,20}|-?[0-9]{1,2})"
_POSITION = re.compile(rf"(?:(.*)\()?{_DEGREES}, ?{_DEGREES}\)?")
_NAMESAKES = 4
_LONGEST_NAME = 80


class Spot(NamedTuple):
    name: str
    latitude: float
    longitude: float
    area: str = ""

    @property
    def pinned(self) -> str:
        """Text for `near` that means this spot to everybody, a calendar app included."""
        return f"{self.name} ({self.latitude:.3f}, {self.longitude:.3f})"


def spot_of(place: Place) -> Spot | None:
    if place.latitude is None or place.longitude is None:
        return None
    area = ", ".join(filter(None, [place.region, country_name(place.country or "")]))
    return Spot((place.town or "")[:_LONGEST_NAME], place.latitude, place.longitude, area)


def _position(text: str) -> Spot | None:
    found = _POSITION.fullmatch(text)
    if not found:
        return None
    latitude, longitude = float(found[2]), float(found[3])
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise ValueError(_("Use a latitude up to 90 and a longitude up to 180."))
    return Spot((found[1] or "").strip() or f"{latitude:g}, {longitude:g}", latitude, longitude)


def spots(text: str, country: str | None, hunch: bool) -> list[Spot]:
    """What the text may mean, the likeliest first."""
    if position := _position(values.words(text)):
        return [position]
    found = [spot for place in places.search(text, country, hunch=hunch) if (spot := spot_of(place))]
    if not found:
        raise ValueError(_("We do not know this place. Try a postcode or a larger town nearby."))
    return found[: 1 + _NAMESAKES]
