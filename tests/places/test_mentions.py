import pytest

from dogdays.places import find_town, is_town


@pytest.mark.parametrize(
    ("name", "country", "expected"),
    [
        ("Kassel", "DE", True),
        ("Bokensdorf", "DE", True),
        ("Bokensdorf", "FR", False),
        ("Wien", "DE", True),
        ("SAINT MACAIRE", "FR", True),
        ("Kassel", None, True),
        ("Vereinsheim", "DE", False),
        ("TBC", "GB", False),
        ("", "DE", False),
    ],
)
def test_is_town(name, country, expected):
    assert is_town(name, country) is expected


@pytest.mark.parametrize(
    ("text", "country", "town"),
    [
        ("HSV Kassel e.V.", "DE", "Kassel"),
        ("Turnier des HSV Kassel in Bad Hersfeld am Sonntag", "DE", "Bad Hersfeld"),
        ("Pokal der OG Neustadt an der Aisch", "DE", "Neustadt an der Aisch"),
        ("Prüfung in Bokensdorf", "DE", "Bokensdorf"),
        ("Ausstellung in Essen", "DE", "Essen"),
        ("Club canin de St-Étienne", "FR", "St-Étienne"),
        ("Tulsa Dog Training Club Agility Trial", "US", "Tulsa"),
        ("Выставка собак, Москва", "RU", "Москва"),
        ("Gemeinsames Essen", "DE", None),
        ("Training in der Halle", "DE", None),
        ("Boston Terrier Specialty", "US", None),
        ("Golden Retriever Spring Show", "US", None),
        ("Texas Classic", "US", None),
        ("Coupe du Dogue de Bordeaux", "FR", None),
        ("", "DE", None),
    ],
)
def test_find_town(text, country, town):
    assert find_town(text, country) == town
