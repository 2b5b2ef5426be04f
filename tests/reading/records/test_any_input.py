"""No input makes a reader crash or hang."""

import json
import re
from contextlib import suppress
from datetime import date
from textwrap import fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dogdays.documents import UnreadableError
from dogdays.reading.model import Context
from dogdays.reading.records import read_table
from tests.support import pdfs
from tests.support.readings import page, reading_of


def any_of(listed):
    return st.sampled_from(re.split(r"[|\n]", listed))


def joined(parts, most, between=""):
    return st.lists(parts, min_size=1, max_size=most).map(between.join)


WORD_LIST = """13.03.2027|13.03.|14.|31.02.|29.02.|31.12.9999|01.01.0001|2027-03-13T09:00:00Z|13|1|0|März
Mai 2027|Dezember|2027|Sa|Mo|Di|Mi|Do|Fr|bis|-|,|:|(|)|"|9:00|Datum|Ende|Tag|Monat|Dauer|Ort:|Ort
Richter:|Meldeschluss|Verein|Termine|Ergebnisse|Agility|Obedience|Turnier|HSV Aue|Kassel|34117|in|abgesagt
mehr|Am|findet statt.|\u200b|İ|"""
TAG_LIST = """<p>|<div>|</div>|<h1>|<h3>|</h3>|<b>|</b>|<s>|<br>|<hr>|<li>|<ul>|<dt>|<dd>
<table>|</table>|<tr>|<td>|<th>|<pre>|<td colspan=2>|<td rowspan=3>|<a href=x>|</a>|<aside>
<time datetime=2027-03-13>|</span>|<span class=title>|<div class=end>
<img alt='a b'>|<div data-date=2027-03-14>"""
WORDS = any_of(WORD_LIST)
TEXTS = st.lists(WORDS, max_size=5).map(" ".join)
TAGS = any_of(TAG_LIST)
VALUES = st.recursive(
    TEXTS | st.none() | st.booleans() | st.floats() | st.integers(-1, 10**13),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(WORDS | st.sampled_from(["title", "start"]), inner, max_size=4)
    ),
    max_leaves=25,
)

DATE_LIST = """13.03.2027|14.03.2027|Sa, 20. März|So 28|12. Juni 2027, 9 Uhr|17.-18.04.
6.3., 13.3. und 20.3.2027|10.10.2026|12. Juni 1977|31.02.2027|29.02.|31.12.9999|8/5|11. Septmeber"""
NAME_LIST = """Sommerfest|Agility-Turnier|Pfoten im Schnee|Großer Fuldaaue-Pokal|HSV Aue|Kassel|Termine|Wann?
Nächstes Treffen|Kein Training|Ostermontag|(in der Halle)|Auslosung:|Jugend präsentiert|ausgebucht|İ|-|"""
SENTENCE_LIST = """Unser {name} findet am {date} statt.|Am {date} und am {other} laden wir zum {name} ein!
Wir freuen uns auf <b>{name}</b> am {date} bei uns.|„{name}“ heißt es für alle am <b>{date}</b> wieder.
<b>{name} am {date}. Danach</b> geht es am {other} weiter.|Der Beitrag wird am {date} abgebucht.
{name}, am {date}. Meldeschluss ist der {other}.|Kassel, den {date}|{date} {name}.|Gäste sind willkommen."""
DATES, NAMES = any_of(DATE_LIST), any_of(NAME_LIST)
PARAGRAPHS = joined(st.builds(str.format, any_of(SENTENCE_LIST), name=NAMES, date=DATES, other=DATES), 4, " ")
STACKED = any_of(
    "<p>{}</p>|<p>{}</p>|<p>{} ausgebucht</p>|<div>{}</div>|<li>{}</li>|<p><b>{}</b><br>mehr</p>"
)
STACKS = joined(st.builds(str.format, STACKED, DATES), 4)
CARD_LIST = """<div class=card><h3>{0}</h3>{1}</div>|<article>{1}<b>{0}</b></article>|<h2>{0}</h2>{1}
<p>{0}</p>{1}<p>~~~~</p>|<table><tr><td>{0}<td>{1}</table>"""
CARDS = st.builds(str.format, any_of(CARD_LIST), NAMES, STACKS)
TOLD = st.builds(str.format, any_of("<p>{}</p>|<li>{}</li>|<h3>{}</h3>|<aside>{}</aside>"), PARAGRAPHS)
quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def check(body):
    with suppress(UnreadableError):
        reading = reading_of(body, explain=True)
        assert all(one.title and one.first_day <= one.last_day for one in reading.listings)
        assert len(reading.origins) == len(reading.listings)


@quick
@given(st.lists(st.tuples(TAGS, TEXTS), max_size=40))
def test_any_page(parts):
    check(page("".join(tag + text for tag, text in parts)))


@quick
@given(joined(TOLD, 4))
def test_any_sentences(body):
    check(page(body))


@quick
@given(joined(CARDS, 4))
def test_any_stacks_of_dates(body):
    check(page(body))


@quick
@given(NAMES, st.integers(1, 3), joined(TOLD | CARDS | STACKS | st.builds(str.__add__, TAGS, TEXTS), 4))
def test_any_page_whose_heading_echoes_its_title(name, level, body):
    check(page(f"<h{level}>{name}</h{level}>{body}", f"{name} | HSV Aue"))


@quick
@given(joined(PARAGRAPHS, 3, " "), st.integers(60, 90))
def test_any_sentences_broken_into_lines(text, width):
    check(fill(re.sub("</?b>", "", text), width))


@quick
@given(
    st.lists(
        st.tuples(TEXTS, st.sampled_from(["\n", "\n\n", "\t", "   ", " | ", "\n# ", "\n---\n"])), max_size=30
    )
)
def test_any_text(parts):
    check("".join(text + space for text, space in parts))


@quick
@given(VALUES)
def test_any_json(value):
    check(json.dumps([value]))


@quick
@given(st.lists(st.lists(TEXTS, max_size=6), max_size=8))
def test_any_table(rows):
    reading = read_table(rows, Context(date(2027, 1, 10), "DE"))
    assert 0 <= reading.confidence <= 1


@settings(quick, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 12), TEXTS, st.booleans()), max_size=25))
def test_any_pdf(parts):
    commands = [
        pdfs.rule(90 * x, 50 + 7 * y, 590, 50 + 7 * y)
        if is_rule
        else pdfs.text(90 * x, 50 + 7 * y, text.replace("\u200b", "").replace("İ", ""))
        for x, y, text, is_rule in parts
    ]
    check(pdfs.pdf(commands))


@settings(quick, max_examples=60)
@given(st.lists(st.tuples(DATES | NAMES, DATES | NAMES), max_size=12))
def test_any_newspaper_columns(lines):
    rows = ([cell.replace("İ", "") for cell in line] for line in lines)
    check(pdfs.pdf([pdfs.row(50 + 13 * at, (50, 320), *cells) for at, cells in enumerate(rows)]))


@pytest.mark.parametrize("opening", ["<div>", "<span>", "<b>", "<table><tr><td>", "<ul><li>"])
def test_an_event_under_thousands_of_open_tags_is_still_found(opening):
    assert len(reading_of(page(opening * 3000 + "13.03.2027 Agility-Turnier")).listings) == 1


def test_huge_spans_are_cut_short():
    rows = "<tr><td colspan=99999 rowspan=99999>13.03.2027<td>Agility-Turnier" * 50
    assert len(reading_of(page(f"<table>{rows}</table>")).listings) <= 50


def test_nesting_that_would_stall_the_parser_is_refused():
    with pytest.raises(UnreadableError, match="nested deeper"):
        reading_of(page("<ul><li>" * 200_000))
