from datetime import date, timedelta

from babel.dates import format_date, format_interval
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dogdays.events import day_of
from dogdays.lexicon import LANGUAGES
from dogdays.reading.dates import When, grammar, resolve, resolve_all

TODAY = date(2027, 1, 2)
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
days = st.dates(date(2016, 1, 1), date(2044, 12, 1))
languages = st.sampled_from(LANGUAGES)
PIECES = [
    *"0123456789" * 3,
    *" ./-:,&()" * 2,
    "2027",
    "31",
    "Mai",
    "Sa",
    "Uhr",
    "bis",
    "pm",
    "T",
    "月",
    "İ",
    "٣",
]
noise = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def read(language, text):
    found = grammar(language, "US" if language == "en" else None).find(text)
    return [resolve(mention, TODAY) for mention in found]


@seeded
@given(days, languages, st.sampled_from(["short", "medium", "long", "full"]))
def test_every_date_that_cldr_writes_is_read_back(day, language, length):
    assert read(language, format_date(day, length, locale=language)) == [When(day)]


@seeded
@given(days, st.integers(1, 60), languages, st.sampled_from(["yMd", "yMMMd", "yMMMEd"]))
def test_every_range_that_cldr_writes_is_read_back(first, length, language, skeleton):
    assume((language, skeleton) != ("hu", "yMMMEd"))  # weekdays of one letter are not read
    last = first + timedelta(days=length)
    assert read(language, format_interval(first, last, skeleton, locale=language)) == [When(first, last)]


@seeded
@given(days, st.integers(0, 30), st.lists(st.integers(0, 60), min_size=1, max_size=5))
def test_an_ordered_list_of_coming_days_needs_no_years(today, lead, steps):
    meant = [today + timedelta(days=lead + sum(steps[:count])) for count in range(len(steps) + 1)]
    found = [(grammar("de").find(f"{day:%d.%m.}")[0], None) for day in meant]
    assert [when.start for when in resolve_all(found, today)] == meant


@settings(seeded, max_examples=1000)
@given(noise | st.text(max_size=30), st.sampled_from(["de", "en", "ja"]))
def test_any_text_gives_ordered_mentions_and_never_fails(text, language):
    dates = grammar(language)
    dates.days(text), dates.period(text), dates.times(text)
    position = 0
    for mention in dates.find(text):
        assert position <= mention.begin < mention.stop <= len(text)
        position = mention.stop
        when = resolve(mention, TODAY)
        assert when is None or when.end is None or day_of(when.start) <= day_of(when.end)
