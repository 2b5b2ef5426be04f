import random
import subprocess
import sys
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dogdays.events import Place
from dogdays.places import distance_km, locate, locate_all

KASSEL, TULSA, CHIBA = (51.31, 9.49), (36.15, -95.99), (35.6, 140.12)


def is_at(place, where):
    return place.latitude is not None and distance_km(place.latitude, place.longitude, *where) < 8


def among(town, others, country):
    return locate_all([Place(town=name) for name in (town, *others)], country)[0]


@pytest.mark.parametrize(
    ("country", "town", "where"),
    [
        ("DE", "Kassel", KASSEL),
        ("DE", " KASSEL\u200b\xa0", KASSEL),
        ("DE", "Kassel-Waldau", KASSEL),
        ("DE", "Messe Kassel", KASSEL),
        ("DE", "Kassel, Deutschland", KASSEL),
        ("DE", "Hundeplatz, Waldweg 3, 34117 Kassel", KASSEL),
        ("DE", "Frankfurt/M.", (50.11, 8.68)),
        ("DE", "Frankfurt/O.", (52.35, 14.55)),
        ("DE", "Neustadt a.d. Aisch", (49.58, 10.61)),
        ("DE", "Neustadt a.d. Weinstr.", (49.35, 8.14)),
        ("DE", "Rothenburg o.d.T.", (49.38, 10.19)),
        ("DE", "Weiden i.d.OPf.", (49.68, 12.16)),
        ("DE", "Halle (Westf.)", (52.06, 8.36)),
        ("DE", "Lauterbach bei Fulda", (50.64, 9.4)),
        ("DE", "Duesseldorf", (51.22, 6.78)),
        ("DE", "Du\u0308sseldorf", (51.22, 6.78)),
        ("DE", "Munich", (48.14, 11.58)),
        ("DE", "St. Wendel", (49.47, 7.17)),
        ("DE", "Prag", (50.09, 14.42)),
        ("FR", "ST ETIENNE", (45.43, 4.39)),
        ("FR", "Vernouillet (78)", (48.97, 1.98)),
        ("FR", "28 - Vernouillet", (48.72, 1.37)),
        ("FR", "Vernouillet, Yvelines", (48.97, 1.98)),
        ("FR", "Villefranche s/Saône", (45.99, 4.72)),
        ("FR", "Nantes Cedex 3", (47.22, -1.55)),
        ("FR", "Asnière-sur-Seine", (48.91, 2.29)),
        ("US", "Tulsa OK 74112", TULSA),
        ("US", "Tulsa, Oklahoma, USA", TULSA),
        ("US", "Portland Maine", (43.66, -70.26)),
        ("US", "Paris, TX", (33.66, -95.56)),
        ("US", "Paris, France", (48.85, 2.35)),
        ("US", "Wilmington, DE", (39.75, -75.55)),
        ("US", "Ft. Worth", (32.73, -97.32)),
        ("US", "London, ON", (42.98, -81.23)),
        ("US", "New York", (40.71, -74.01)),
        ("GB", "Newport, Shropshire", (52.77, -2.38)),
        ("GB", "Stoneleigh CV8 2LZ", (52.35, -1.52)),
        ("GB", "Stratford-on-Avon", (52.19, -1.71)),
        ("NL", "5911 AB Venlo", (51.37, 6.17)),
        ("NL", "Hengelo (Gld)", (52.05, 6.31)),
        ("CA", "London N6A 3K7", (42.98, -81.23)),
        ("AU", "Richmond NSW", (-33.6, 150.75)),
        ("CH", "Worb (BE)", (46.93, 7.56)),
        ("IT", "Chieti (CH)", (42.35, 14.17)),
        ("CZ", "Ústí n. L.", (50.66, 14.03)),
        ("PL", "Lodz", (51.77, 19.47)),
        ("RU", "г. Москва", (55.75, 37.62)),
        ("RU", "Орел", (52.97, 36.08)),
        ("JP", "千葉県千葉市美浜区", CHIBA),
        ("JP", "〒261-8550 千葉市", CHIBA),
        ("JP", "東京都江東区", (35.69, 139.69)),
        (None, "Kassel", KASSEL),
        (None, "Tulsa, OK", TULSA),
    ],
)
def test_towns_as_sources_write_them(country, town, where):
    assert is_at(locate(Place(town=town), country), where)


def test_a_located_place_keeps_the_sources_words():
    place = locate(Place(venue="Vereinsgelände", town="KASSEL-Waldau"), "DE")
    assert (place.venue, place.town) == ("Vereinsgelände", "KASSEL-Waldau")
    assert (place.region, place.country, place.zone) == ("Hessen", "DE", "Europe/Berlin")


def test_postcode_country_and_state_move_to_their_own_fields():
    place = locate(Place(town="D-34117 Kassel"), "FR")
    assert (place.town, place.postcode, place.country) == ("Kassel", "34117", "DE")
    place = locate(Place(town="Tulsa, OK"), "US")
    assert (place.town, place.region, place.zone) == ("Tulsa", "Oklahoma", "America/Chicago")


def test_a_postcode_alone_names_its_town_only_if_it_has_one():
    assert locate(Place(postcode="34117"), "DE").town == "Kassel"
    shared = locate(Place(postcode="CV8 2LZ"), "GB")
    assert shared.town is None
    assert is_at(shared, (52.35, -1.55))


def test_a_postcode_decides_between_namesakes_even_abroad():
    assert is_at(locate(Place(town="Malsch", postcode="69254"), "DE"), (49.25, 8.68))
    assert is_at(locate(Place(town="Malsch", postcode="76316"), "DE"), (48.88, 8.33))
    assert locate(Place(town="Salzburg", postcode="5020"), "DE").country == "AT"


@pytest.mark.parametrize(
    ("country", "town"),
    [
        ("DE", "Neustadt"),
        ("DE", "Vereinsheim"),
        ("DE", "Neu Kassel"),
        ("DE", "Halle (Xyz)"),
        ("FR", "Saint-Martin"),
        ("FR", "Bourg-de-Xyz"),
        ("GB", "Manchester Road"),
        ("US", "Springfield"),
        ("US", "Washington"),
        ("US", "Seattle Texas"),
    ],
)
def test_too_little_evidence_gives_no_pin(country, town):
    place = locate(Place(town=town), country)
    assert (place.town, place.country, place.latitude) == (town, country, None)


def test_a_place_without_a_pin_has_what_is_certain():
    assert locate(Place(town="Neustadt"), "DE").zone == "Europe/Berlin"
    assert locate(Place(town="Springfield"), "US").zone is None
    assert locate(Place(town="Xyzzy, CO"), "US").zone == "America/Denver"
    assert locate(Place(town="Linz"), "DE").region is None


def test_a_state_or_country_is_no_town():
    assert locate(Place(town="QLD"), "AU") == Place(
        region="Queensland", country="AU", zone="Australia/Brisbane"
    )
    assert locate(Place(town="Texas"), "US") == Place(region="Texas", country="US", zone="America/Chicago")
    assert locate(Place(town="Österreich"), "DE") == Place(country="AT", zone="Europe/Vienna")
    assert is_at(locate(Place(town="Salzburg"), "AT"), (47.8, 13.04))


@pytest.mark.parametrize("town", ["TBC", "t.b.a.", "N.N.", "à définir", "Online", "-", "?"])
def test_a_placeholder_is_no_town(town):
    assert locate(Place(town=town), "GB") == Place(country="GB", zone="Europe/London")


def test_the_sources_other_events_decide_between_namesakes():
    assert is_at(among("Borken", ["Kassel", "Homberg (Efze)", "Bad Wildungen"], "DE"), (51.05, 9.28))
    assert is_at(among("Borken", ["Bocholt", "Wesel", "Dorsten"], "DE"), (51.84, 6.86))
    assert among("Springfield", ["Chicopee", "Holyoke", "Agawam"], "US").region == "Massachusetts"


def test_events_all_over_the_country_decide_nothing():
    assert among("Malsch", ["Kiel", "Dresden", "Passau", "Aachen", "Kassel"], "DE").latitude is None


def test_a_town_specified_once_is_meant_again():
    assert is_at(among("Vernouillet", ["Vernouillet (28)"], "FR"), (48.72, 1.37))
    assert among("Vernouillet", ["Vernouillet (28)", "Vernouillet (78)"], "FR").latitude is None


def test_initials_stand_for_a_city_that_the_source_spells_out():
    assert is_at(among("SLC", ["Salt Lake City", "Tulsa"], "US"), (40.76, -111.89))
    assert among("SLC", ["Tulsa"], "US").latitude is None


def test_a_source_of_unknown_country_shows_it_by_its_towns():
    assert among("Perth", ["Fremantle", "Mandurah", "Kalgoorlie"], None).country == "AU"
    assert among("Xyzzy", ["Kassel", "Göttingen", "Paderborn"], None).zone == "Europe/Berlin"


def test_a_town_across_the_border_has_its_own_country_and_zone():
    place = locate(Place(town="Badajoz"), "PT")
    assert (place.country, place.zone) == ("ES", "Europe/Madrid")


def test_a_stated_country_is_never_left():
    assert locate(Place(town="Kassel", country="Allemagne"), "FR").country == "DE"
    assert locate(Place(town="Badajoz", country="PT"), "PT").latitude is None


def test_bare_coordinates_get_country_and_zone():
    place = locate(Place(latitude=39.74, longitude=-104.99), "DE")
    assert (place.country, place.zone, place.latitude) == ("US", "America/Denver", 39.74)


def test_the_sources_coordinates_and_zone_stand():
    place = locate(Place(town="Springfield", latitude=39.81, longitude=-89.61), "US")
    assert (place.latitude, place.region, place.zone) == (39.81, "Illinois", "America/Chicago")
    assert locate(Place(town="Kassel", zone="Europe/Zurich"), "DE").zone == "Europe/Zurich"


@pytest.mark.parametrize(
    "where", [(0.0, 0.0), (9.49, 51.31), (513.1, 94.9), (float("nan"), 9.0), (51.0, None)]
)
def test_impossible_coordinates_give_way_to_the_town(where):
    assert is_at(locate(Place(town="Kassel", latitude=where[0], longitude=where[1]), "DE"), KASSEL)


def test_the_order_of_events_does_not_matter():
    places = [Place(town=town) for town in ("Malsch", "Rastatt", "Neustadt", "Achern", "Bühl", "Au", "TBC")]
    expected = dict(zip(places, locate_all(places, "DE"), strict=True))
    for seed in range(5):
        random.Random(seed).shuffle(places)
        assert locate_all(places, "DE") == [expected[place] for place in places]


PIECES = [
    "Kassel",
    "St.",
    "OK",
    "34117",
    "D-",
    "(33)",
    "sur",
    "a.d.",
    "千葉県",
    "区",
    "г.",
    "DE",
    "5",
    "CV8 2LZ",
]
TEXTS = st.none() | st.text(max_size=20) | st.lists(st.sampled_from([*PIECES, *" ,/()-."])).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS, TEXTS, TEXTS, TEXTS, st.sampled_from(["DE", "FR", "US", "JP", "de", "XX", "", None]))
def test_any_text_gives_a_consistent_place(town, postcode, region, country, home):
    place = locate(Place(town=town, postcode=postcode, region=region, country=country), home)
    assert (place.latitude is None) == (place.longitude is None)
    assert place.latitude is None or (place.country and ZoneInfo(place.zone))


def test_a_town_with_coordinates_needs_no_outlines_of_zones():
    script = (
        "import sys; from dogdays.events import Place; from dogdays.places import locate;"
        "locate(Place(town='Kassel', latitude=51.3, longitude=9.5), 'DE'); sys.exit('tzfpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("town", "region", "where"),
    [
        ("Vernouillet", "Centre", (48.72, 1.37)),
        ("Vernouillet", "Île-de-France", (48.97, 1.98)),
        ("Saint-Benoît", "POITOU -", (46.55, 0.34)),
        ("Bains", "Velay Haute-Loire", (45.01, 3.78)),
        ("Saint-Malo", "Basse-Normandie", (48.65, -2.01)),  # a province's clubs also meet beyond it
        ("Roussillon", "Isère", (45.37, 4.81)),
    ],
)
def test_former_regions_and_provinces_tell_namesakes_apart(town, region, where):
    place = locate(Place(town=town, region=region), "FR")
    assert is_at(place, where) and place.region == region.strip(" -")


def test_namesakes_within_one_province_get_no_pin():
    assert locate(Place(town="Changé", region="Maine"), "FR").latitude is None


def test_two_letters_are_a_far_country_only_if_the_town_lies_there():
    assert locate(Place(town="Nowhere Heights", region="PE"), "ZA").country == "ZA"
    assert locate(Place(town="Arequipa", region="PE"), "ZA").country == "PE"
