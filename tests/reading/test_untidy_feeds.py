"""Feeds, data and sheets as programs really write them."""

import html
import json

import pytest

from dogdays.problems import Reason
from tests.support.reading import event, read_feed, read_markup, script, vevent
from tests.support.readings import published, reading_of

DAY = "DTSTART;VALUE=DATE:20270313"


@pytest.mark.parametrize(
    ("summary", "reason"),
    [
        ("Busy", Reason.PRIVATE),
        ("Privater Termin", Reason.PRIVATE),
        ("Occupé(e)", Reason.PRIVATE),
        ("Belegt", Reason.PRIVATE),
        ("", Reason.NO_TITLE),
        ("(Kein Titel)", Reason.NO_TITLE),
        ("Sample Event 2", Reason.NO_TITLE),
        ("Lorem ipsum dolor sit amet", Reason.NO_TITLE),
    ],
)
def test_a_placeholder_is_no_event_whatever_the_defaults(summary, reason):
    reading = read_feed(vevent(DAY, summary=summary), kind="agility", club="HSV Süd", town="Köln")
    assert (reading.listings, [problem.reason for problem in reading.problems]) == ([], [reason])


def test_a_title_that_only_holds_such_a_word_stays():
    assert published(read_feed(vevent(DAY, summary="Busy Paws Cup"))) == ["2027-03-13 Busy Paws Cup"]


def test_an_ambiguous_title_is_a_placeholder_only_beside_a_sure_one():
    tentative, busy = vevent(DAY, summary="Tentative"), vevent(DAY, uid="2", summary="Busy")
    assert (len(read_feed(tentative).listings), read_feed(tentative, busy).listings) == (1, [])


def test_an_unnamed_entry_of_a_stated_discipline_is_an_event():
    assert published(read_feed(vevent(DAY, "CATEGORIES:Agility", summary="TBA"))) == ["2027-03-13 Agility"]


def test_placeholders_in_schema_data():
    unknown = event(organizer="TBA", location={"name": "TBC", "address": {"addressLocality": "Kassel"}})
    (listing,) = read_markup(script([event(name="Mustertermin"), unknown])).listings
    assert (listing.title, listing.organiser, listing.place.venue) == ("Agility-Turnier", None, None)


def test_quoted_printable_values():
    entry = vevent(
        DAY,
        "SUMMARY;CHARSET=ISO-8859-1;ENCODING=QUOTED-PRINTABLE:F=E4hrten=\r\npr=FCfung=\r\n am See",
        "LOCATION;ENCODING=QUOTED-PRINTABLE:G=C3=\r\n B6ttingen",
        "DESCRIPTION;ENCODING=QUOTED-PRINTABLE:Hallo=0D=0AMeldeschluss=2001.03.2027=",
        "URL:https://club.example/?a=20",
        summary="",
    )
    reading = read_feed(entry)
    assert published(reading) == ["2027-03-13 Fährtenprüfung am See @Göttingen <03-01"]
    assert reading.listings[0].url == "https://club.example/?a=20"


def test_a_percent_encoded_organiser():
    entry = vevent(DAY, 'ORGANIZER;CN="Hundesportverein%20K%C3%B6ln%20e.V.":MAILTO:a@club.example')
    assert read_feed(entry).listings[0].organiser == "Hundesportverein Köln e.V."


def test_json_ld_that_is_escaped_like_text():
    block = html.escape(json.dumps([event(name="Rally & Hoopers")]))
    assert published(read_markup(script(block))) == ["2027-03-13 Rally & Hoopers"]


def test_json_that_spells_out_text_which_was_encoded_twice():
    assert published(read_markup(script(event(name="PrÃ¼fung")))) == ["2027-03-13 Prüfung"]


@pytest.mark.parametrize(
    ("code", "town", "expected"),
    [
        ("1067", "Dresden", "01067"),
        ("1067", "", "01067"),
        ("1067.0", "Dresden", "01067"),
        ("8056", "Zürich", "8056"),
    ],
)
def test_a_postcode_that_a_spreadsheet_took_for_a_number(code, town, expected):
    sheet = (
        f"Datum;Titel;PLZ;Ort\n13.03.2027;Agility-Turnier;{code};{town}\n20.03.2027;Hoopers;34117;Kassel\n"
    )
    place = reading_of(sheet, name="a.csv").listings[0].place
    assert (place.postcode, place.town) == (expected, town or None)
    assert place.latitude


@pytest.mark.parametrize(
    "lines",
    [
        ["SUMMARY:Frühjahrsprüfung - fällt aus\\, neuer Termin 10.04."],
        ["SUMMARY:Frühjahrsprüfung (verschoben auf 10.04.2027)", "STATUS:CANCELLED"],
        ["SUMMARY:ABGESAGT: Frühjahrsprüfung", "DESCRIPTION:Neuer Termin: 10. April 2027"],
    ],
)
def test_an_entry_that_names_its_new_date_moves_there(lines):
    moved = vevent(DAY, *lines, summary="")
    assert published(read_feed(moved)) == ["2027-04-10 Frühjahrsprüfung"]
    again = vevent("DTSTART;VALUE=DATE:20270410", uid="2", summary="Frühjahrsprüfung")
    assert [one.status == "scheduled" for one in read_feed(moved, again).listings] == [False, True]


def test_a_spare_date_moves_nothing():
    entry = vevent(DAY, summary="Frühjahrsprüfung (Ersatztermin 10.04.)")
    assert read_feed(entry).listings[0].first_day.month == 3


def test_a_title_keeps_the_joiner_inside_an_emoji():
    title = "Rettungshunde-Prüfung \U0001f415\u200d\U0001f9ba"
    rows = f"<tr><th>Datum<th>Veranstaltung<tr><td>13.03.2027<td>{title}<tr><td>20.03.2027<td>Hoopers"
    assert reading_of(f"<table>{rows}</table>").listings[0].title == title


@pytest.mark.parametrize(
    "name", ["Herbstprüfung\tam See", "\x1b[1mHerbstprüfung\x1b[0m", "Herbst\xadprüfung"]
)
def test_invisible_characters_hide_no_discipline(name):
    assert read_markup(script(event(name=name))).listings[0].kinds == ("igp",)


def test_a_feed_whose_only_small_word_many_languages_have_is_in_its_countrys():
    [listing] = read_feed(vevent(DAY, summary="REPORTÉ: Stage de premiers secours"), country="FR").listings
    assert (listing.title, listing.status.value) == ("Stage de premiers secours", "postponed")


def test_a_clubs_name_ends_before_its_postcode():
    [listing] = read_markup(script(event(organizer={"name": "HSV Fuldaaue e.V., 34117 Kassel"}))).listings
    assert listing.organiser == "HSV Fuldaaue e.V."
