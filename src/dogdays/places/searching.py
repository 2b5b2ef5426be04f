"""The places that a visitor may mean by a town or postcode."""

from dogdays.events import Place
from dogdays.places.countries import countries, stated_country
from dogdays.places.locating import pin
from dogdays.places.matching import candidates, towns_of_postcode
from dogdays.places.wording import LONGEST, take_apart

_MOST = 10


def search(text: str, country: str | None = None) -> list[Place]:
    """Up to ten places with coordinates, the likeliest first. `country` is preferred, not required."""
    text, home = text.strip(), stated_country(country)
    if len(text) > LONGEST:
        return []
    if any(map(str.isdigit, text)) and not any(word.isalpha() and len(word) > 2 for word in text.split()):
        text = text.upper()
    said = take_apart(text, None, None, None, home)
    found = candidates(said, home)
    if not found and said.name:
        found = candidates(take_apart(text, None, None, None, None), None)
    towns = [town for town, _ in sorted(found, key=lambda candidate: -candidate[1])]
    if not towns and any(map(str.isdigit, text)):
        postcode = said.postcode or text
        towns = towns_of_postcode(postcode, said.country or home) or [
            town for code in countries() for town in towns_of_postcode(postcode, code)
        ]
        towns.sort(key=lambda town: -town.population)
    return [pin(town, town.name, None) for town in dict.fromkeys(towns)][:_MOST]
