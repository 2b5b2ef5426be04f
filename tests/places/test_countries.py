import tomllib
from zoneinfo import ZoneInfo

import pytest

from dogdays.places import country_code, country_of_host, stated_country, zone_of_country, zone_of_site
from dogdays.places.areas import area_named
from dogdays.places.countries import countries
from dogdays.places.gazetteer import DATA
from dogdays.places.names import key_of


@pytest.mark.parametrize(
    "name", ["DE", "DEU", "D", "Germany", "allemagne", "Alemanya", "Niemcy", "Německo", "Германия", "ドイツ"]
)
def test_names_of_a_country(name):
    assert country_code(name) == "DE"


@pytest.mark.parametrize("text", ["it", "No", "and", "Kassel", ""])
def test_words_are_no_countries(text):
    assert country_code(text) is None


def test_only_a_country_with_one_time_has_a_zone():
    assert [zone_of_country(code) for code in ("DE", "US", "XX", None)] == ["Europe/Berlin", None, None, None]


@pytest.mark.parametrize(
    ("host", "country"),
    [("www.club.co.uk", "GB"), ("CLUB.DE.:8080", "DE"), ("club.com.co", "CO"), ("club.io", None),
     ("club.eu", None), ("club.example", None), ("127.0.0.1", None), ("de", None)],
)  # fmt: skip
def test_country_of_host(host, country):
    assert country_of_host(host) == country


def test_every_site_has_a_zone():
    assert zone_of_site("club.de", "US") == "America/New_York"
    assert zone_of_site("club.fr", None) == "Europe/Paris"
    assert zone_of_site("club.example", None) == "UTC"
    assert all(ZoneInfo(zone_of_site("club.example", code)) for code in countries())


def test_the_areas_of_every_country_load():
    assert not any(area_named("xyzzy", code) for code in countries())


def test_each_written_region_is_a_region_of_its_own():
    written = tomllib.loads((DATA / "areas.toml").read_text(encoding="utf-8"))["regions"]
    for country, regions in written.items():
        shown = [names.split(", ")[0] for names in regions.values()]
        assert [area_named(key_of(name), country).name for name in shown] == shown


def test_a_field_for_the_country_may_be_in_any_case():
    assert [stated_country(text) for text in ("de", " Uk ", "usa", "xx", "")] == [
        "DE",
        "GB",
        "US",
        None,
        None,
    ]
