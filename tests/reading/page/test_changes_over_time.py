from datetime import date

import pytest

from tests.support.readings import page, published, reading_of

TITLES = (
    "Frühjahrsprüfung",
    "Agility-Turnier",
    "Zuchtschau",
    "Sommerfest",
    "Hoopers-Turnier",
    "Herbstprüfung",
)


def listed(days, footer=""):
    items = "".join(f"<li>{day} {title}</li>" for day, title in zip(days, TITLES, strict=True))
    return page(f"<h1>Termine</h1><ul>{items}</ul><footer>{footer}</footer>")


def years(reading):
    return {listing.start.year for listing in reading.listings}


BARE = ("11.03.", "16.04.", "13.05.", "18.06.", "09.09.", "15.10.")


def test_an_old_page_keeps_the_year_of_its_last_change():
    assert years(reading_of(listed(BARE))) == {2027}
    assert years(reading_of(listed(BARE), modified=date(2023, 1, 9))) <= {2023}
    assert years(reading_of(listed(BARE, "Stand: 09.01.2023"), modified=date(2027, 1, 10))) <= {2023}


def test_the_date_of_a_privacy_notice_says_nothing_of_the_list():
    assert years(reading_of(listed(BARE, "Datenschutzerklärung, Stand: 25.05.2018"))) == {2027}


@pytest.mark.parametrize("year", [2018, 2019, 2020, 2022, 2023, 2024, 2025, 2026, 2027])
def test_weekdays_tell_the_year(year):
    days = [date(year, month, 8 + (5 - date(year, month, 8).weekday()) % 7) for month in (3, 4, 5, 6, 9, 10)]
    reading = reading_of(listed([f"Samstag, {day:%d.%m.}" for day in days]))
    assert (2027 in years(reading)) == (year == 2027) and 2028 not in years(reading)
    assert not any(listing.year_guessed for listing in reading.listings)


def test_weekdays_outweigh_a_stamp_that_nobody_updated():
    days = [f"Sa, {day}" for day in ("13.03.", "17.04.", "15.05.", "19.06.", "11.09.", "16.10.")]
    assert years(reading_of(listed(days, "Stand: 09.01.2025"))) == {2027}


def test_a_year_that_nothing_prints_is_marked_as_guessed():
    assert {listing.year_guessed for listing in reading_of(listed(BARE)).listings} == {True}
    headed = listed(BARE).replace("Termine", "Termine 2027")
    assert {listing.year_guessed for listing in reading_of(headed).listings} == {False}


@pytest.mark.parametrize(
    "entry",
    [
        "20.02.2027 Frühjahrsprüfung <b>- fällt aus, neuer Termin 06.03.2027</b>",
        "20.02.2027 Frühjahrsprüfung abgesagt! Ersatztermin: 6. März",
        "20.02.2027 Frühjahrsprüfung (verschoben auf den 06.03.)",
        "20.02.2027 Frühjahrsprüfung<br>Fällt aus. Neuer Termin: 06.03.2027",
        "Neuer Termin: 06.03.2027 Frühjahrsprüfung",
    ],
)
def test_an_event_with_a_new_date_moves_there(entry):
    body = f"<h1>Termine</h1><p>16.01.2027 Winterwanderung</p><p>{entry}</p><p>17.04.2027 Agility-Turnier</p>"
    assert published(reading_of(page(body))) == [
        "2027-01-16 Winterwanderung",
        "2027-03-06 Frühjahrsprüfung",
        "2027-04-17 Agility-Turnier",
    ]


def test_a_day_in_reserve_moves_nothing():
    body = (
        "<h1>Termine</h1><p>20.02.2027 Zuchtschau (Ersatztermin 06.03.)</p><p>17.04.2027 Agility-Turnier</p>"
    )
    assert published(reading_of(page(body))) == ["2027-02-20 Zuchtschau", "2027-04-17 Agility-Turnier"]


def test_an_impossible_day_without_a_year_is_named_as_left_out():
    lines = ("15/04 Hoopers Competition", "41/04 Open Agility Show", "04/06 Good Citizen Test")
    body = "<h2>Events 2027</h2>" + "".join(f"<p>{line}</p>" for line in lines)
    reading = reading_of(f'<html lang="en">{body}', country="GB")
    assert (len(reading.listings), [problem.is_fault for problem in reading.problems]) == (2, [True])


def test_a_short_title_after_a_long_date_is_no_sentence():
    lines = ("1 avril Concours de hoopers", "21 mai Concours d'obéissance")
    lines += ("29 mai – 30 mai Conours de rallye obéissance",)
    body = "<h2>Calendrier 2027</h2>" + "".join(f"<p>{line}</p>" for line in lines)
    reading = reading_of(f'<html lang="fr">{body}', country="FR")
    assert reading.listings[-1].title == "Conours de rallye obéissance"


def test_rows_that_differ_only_in_their_deadline_are_two_events():
    days = (("13.03.", "27.02."), ("13.03.", "06.03."), ("17.04.", "03.04."))
    rows = "".join(f"<tr><td>{day}2027<td>Agility-Turnier<td>{closes}2027" for day, closes in days)
    heads = "<tr><th>Datum<th>Veranstaltung<th>Meldeschluss"
    assert len(reading_of(page(f"<table>{heads}{rows}</table>")).listings) == 3


def test_a_title_keeps_its_first_word_when_it_is_cancelled():
    lines = ("20 August Canine First Aid Seminar", "4 December – 5 December Open Agility Show")
    lines += ("11 December Canine First Aid Seminar – cancelled",)
    body = "<h2>Events 2027</h2>" + "".join(f"<p>{line}</p>" for line in lines)
    assert (
        reading_of(f'<html lang="en">{body}', country="GB").listings[-1].title == "Canine First Aid Seminar"
    )


@pytest.mark.parametrize(
    "row",
    [
        "<tr><td>{}</td><td>{}</td><td>Kassel</td></tr>",
        '<article class="event"><h3>{1}</h3><p class="date">{0}</p><p>Ort: Kassel</p></article>',
    ],
)
def test_of_two_entries_one_with_an_impossible_day_does_not_take_the_others(row):
    rows = row.format("So 32.08.2027", "ABGESAGT: Mantrailing-Seminar") + row.format(
        "Sa 11.12.2027", "Agility-Cup"
    )
    body = f"<table>{rows}</table>" if row.startswith("<tr") else f"<div>{rows}</div>"
    reading = reading_of(page(f"<h1>Termine</h1>{body}"))
    assert [(one.title, one.status.value) for one in reading.listings] == [("Agility-Cup", "scheduled")]
