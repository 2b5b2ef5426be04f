import pytest

from dogdays.places import distance_km, search


@pytest.mark.parametrize(
    ("text", "country", "town"),
    [
        ("kassel", None, "Kassel"),
        ("34117", "DE", "Kassel"),
        ("34117", None, "Kassel"),
        ("muenchen", "FR", "München"),
        ("cv8 2lz", None, "Kenilworth"),
        ("5911", "DE", "Venlo"),
        ("tulsa, ok", "DE", "Tulsa"),
    ],
)
def test_the_likeliest_place_comes_first(text, country, town):
    assert search(text, country)[0].town == town


def test_namesakes_are_offered_with_their_regions():
    found = search("Springfield", "US")
    assert len(found) == 10
    assert {"Illinois", "Missouri", "Massachusetts"} <= {place.region for place in found}


@pytest.mark.parametrize("text", ["", "  ", "Xyzzy", "Texas", "a" * 10_000])
def test_nothing_is_found(text):
    assert search(text, "US") == []


def test_distances():
    assert distance_km(52.52, 13.405, 48.857, 2.352) == pytest.approx(878, abs=2)
    assert distance_km(0, 179.5, 0, -179.5) == pytest.approx(111.2, abs=0.1)
