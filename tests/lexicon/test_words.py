import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dogdays.events import Kind
from dogdays.lexicon import LANGUAGES, Phrases, fold, fold_aligned, language_of_country, understood, words
from dogdays.reading.fields import Role, kinds_of, role_of_label, status_of

REQUIRED = {
    "dates": ["to", "and"],
    "date_roles": ["opens", "closes", "entry", "posted"],
    "labels": ["date", "end", "title", "kind", "venue", "town", "organiser", "person"],
    "kinds": ["show", "seminar", "training", "meeting", "herding", "hunting", "tracking", "breeding"],
    "status": ["cancelled", "postponed", "full", "condition"],
    "names": ["club", "venue", "street"],
    "entries": ["placeholder", "call_to_action", "not_event"],
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_is_complete(language):
    missing = [
        f"{section}.{key}"
        for section, keys in REQUIRED.items()
        for key in keys
        if not getattr(words(language), section).get(key)
    ]
    assert missing == []
    assert set(words(language).labels) <= set(Role)
    assert set(words(language).kinds) <= {*Kind, "none"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_listed_word_is_shadowed_by_another(language):
    own = words(language)
    for kind, phrases in own.kinds.items():
        wrong = [
            p for p in phrases if kinds_of(p.strip("*"), language)[:1] != ((kind,) if kind != "none" else ())
        ]
        assert wrong == []
    for status in ("cancelled", "postponed", "full"):
        assert [p for p in own.status[status] if status_of(p.strip("*"), language) != status] == []
    for role, phrases in own.labels.items():
        assert [p for p in phrases if role_of_label(p, language) != role] == []


def test_the_main_languages_name_every_discipline():
    for language in ("de", "fr", "en"):
        assert set(Kind) - {*words(language).kinds, *words("shared").kinds} <= {Kind.THS}


def test_a_page_is_read_in_its_language_its_countrys_and_english():
    assert language_of_country("AT") == "de"
    assert language_of_country("TR") is None
    assert understood("fr", "CH") == ("fr", "de", "it", "en")
    assert understood(None) == ("de", "fr", "en")


def test_folding():
    assert fold("Meldeschluß – PRÜ\u00adFUNG l’œil") == "meldeschluss - prufung l'oeil"
    assert fold("Ma\u0308rz") == "marz"


@settings(derandomize=True, database=None)
@given(st.text())
def test_aligned_folding_keeps_positions(text):
    assert len(fold_aligned(text)) == len(text)


def test_phrases_match_whole_words_unless_starred():
    phrases = Phrases([("ring", 1), ("*schau", 2), ("rally", 3), ("rally obedience", 4), ("dummy*", 5)])
    found = phrases.find("hering zuchtschau schaum rally-obedience dummyarbeit")
    assert found == [(12, 17, 2), (25, 40, 4), (41, 46, 5)]
