import pytest

from dogdays.documents import UnreadableError
from dogdays.events import Kind
from tests.support.pdfs import pdf, row, rule, text
from tests.support.readings import published, reading_of

COLUMNS = (50, 130, 300, 420, 500)
TITLE = text(50, 50, "Termine 2027", size=22)
HEADS = row(100, COLUMNS, "Datum", "Veranstaltung", "Verein", "Ort", "Meldeschluss", bold=True)


def test_an_unruled_table_goes_on_over_pages_without_its_heads():
    first = [
        TITLE,
        HEADS,
        row(120, COLUMNS, "13.03.", "Frühjahrsprüfung", "HSV Fuldaaue", "Kassel", "27.02."),
        row(140, COLUMNS, "", "Begleithundprüfung", "OG Edertal", "Korbach", "27.02."),
    ]
    second = [row(60, COLUMNS, "17.-18.04.", "Agility-Turnier", "Flinke Pfoten", "Fulda")]
    assert published(reading_of(pdf(first, second))) == [
        "2027-03-13 Frühjahrsprüfung @Kassel +HSV Fuldaaue <02-27",
        "2027-03-13 Begleithundprüfung @Korbach +OG Edertal <02-27",
        "2027-04-17..04-18 Agility-Turnier @Fulda +Flinke Pfoten",
    ]


@pytest.mark.parametrize("date_at", [120, 126], ids=["at the top", "centred"])
@pytest.mark.parametrize("ruled", [False, True])
def test_cells_that_wrap(date_at, ruled):
    commands = [
        TITLE,
        HEADS,
        row(date_at, COLUMNS, "13.03.", "", "", "Kassel", "27.02."),
        row(120, COLUMNS, "", "Landesmeisterschaft im", "Hundesportverein"),
        row(132, COLUMNS, "", "Turnierhundsport", "Fuldaaue"),
        row(152, COLUMNS, "18.04.", "Agility-Turnier", "Flinke Pfoten", "Fulda", "04.04."),
        *(rule(45, y, 570, y) for y in (88, 106, 138, 158) if ruled),
    ]
    assert published(reading_of(pdf(commands))) == [
        "2027-03-13 Landesmeisterschaft im Turnierhundsport @Kassel +Hundesportverein Fuldaaue <02-27",
        "2027-04-18 Agility-Turnier @Fulda +Flinke Pfoten <04-04",
    ]


def test_a_month_in_a_cell_over_several_ruled_rows():
    columns = (50, 130, 200, 400)
    commands = [
        TITLE,
        row(100, columns, "Monat", "Tag", "Veranstaltung", "Ort", bold=True),
        row(120, columns, "", "6.", "Ringtraining", "Kassel"),
        row(140, columns, "März", "13.", "Zuchtschau", "Fulda"),
        row(160, columns, "", "20.", "Körung", "Korbach"),
        row(180, columns, "April", "3.", "Wesenstest", "Kassel"),
        *(rule(45, y, 500, y) for y in (88, 106, 166, 186)),
        *(rule(125, y, 500, y) for y in (126, 146)),
    ]
    days = [line[:10] for line in published(reading_of(pdf(commands)))]
    assert days == ["2027-03-06", "2027-03-13", "2027-03-20", "2027-04-03"]


def test_a_stroke_through_a_row_cancels_it():
    commands = [
        TITLE,
        HEADS,
        row(120, COLUMNS, "13.03.", "Frühjahrsprüfung", "HSV Fuldaaue", "Kassel"),
        rule(50, 117, 210, 117),
        row(140, COLUMNS, "18.04.", "Agility-Turnier", "Flinke Pfoten", "Fulda"),
        rule(130, 142, 200, 142),
    ]
    assert [listing.status for listing in reading_of(pdf(commands)).listings] == ["cancelled", "scheduled"]


def test_codes_are_spelt_out_by_the_key_below():
    columns = (50, 130, 350)
    commands = [
        row(100, columns, "Date", "Club", "Discipline", bold=True),
        row(120, columns, "13 March 2027", "Fen Dog Club", "QA"),
        row(140, columns, "3 April 2027", "Wyre Dog Club", "QB, QA"),
        text(50, 200, "QA = Agility, QB = Obedience"),
    ]
    kinds = [listing.kinds for listing in reading_of(pdf(commands), "GB").listings]
    assert kinds == [(Kind.AGILITY,), (Kind.OBEDIENCE, Kind.AGILITY)]


def test_a_flyer():
    commands = [
        text(150, 80, "HSV Fuldaaue e.V.", size=14),
        text(120, 150, "Agility-Turnier", size=30),
        text(140, 200, "am 17. und 18. April 2027", size=14),
        row(260, (80, 220), "Ort:", "Reithalle, 34117 Kassel"),
        row(280, (80, 220), "Richter:", "Udo Brenner"),
        row(300, (80, 220), "Meldebeginn:", "01.02.2027"),
        row(320, (80, 220), "Meldeschluss:", "04.04.2027"),
    ]
    assert published(reading_of(pdf(commands))) == [
        "2027-04-17..04-18 Agility-Turnier @Kassel +HSV Fuldaaue e.V. <04-04"
    ]


def test_a_page_that_is_turned_on_its_side():
    turn = "0 1 -1 0 842 0 cm 1 0 0 1 0 -250 cm"
    rows = [row(320, COLUMNS, "13.03.2027", "Zuchtschau"), row(340, COLUMNS, "18.04.2027", "Körung")]
    assert published(reading_of(pdf([turn, *rows]))) == ["2027-03-13 Zuchtschau", "2027-04-18 Körung"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"%PDF-1.4 nothing more", "damaged"),
        (pdf([rule(0, 0, 9, 9)]), "no text"),
        (pdf(*[[]] * 501), "500 pages"),
    ],
    ids=["damaged", "scanned", "too long"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(body, cause):
    with pytest.raises(UnreadableError, match=cause):
        reading_of(body)


def test_forms_with_labels_and_a_footer_with_a_date():
    columns = (50, 140, 300, 380)
    commands = [
        row(90, columns, "Datum:", "13.03.2027", "Ort:", "Kassel"),
        row(103, columns, "Titel:", "Ostercup", "Meldeschluss:", "27.02.2027"),
        row(140, columns, "Datum:", "18.04.2027", "Ort:", "Fulda"),
        row(153, columns, "Titel:", "Aprilcup", "Meldeschluss:", "04.04.2027"),
        row(800, columns, "04.01.2027", "", "Seite 1 von 1"),
    ]
    assert published(reading_of(pdf(commands))) == [
        "2027-03-13 Ostercup @Kassel <02-27",
        "2027-04-18 Aprilcup @Fulda <04-04",
    ]


def test_rules_turn_with_their_page():
    turn = "0 1 -1 0 842 0 cm 1 0 0 1 0 -250 cm"
    rows = [row(320, COLUMNS, "13.03.2027", "Zuchtschau"), row(340, COLUMNS, "18.04.2027", "Körung")]
    assert published(reading_of(pdf([turn, *rows, rule(48, 337, 170, 337)]))) == [
        "2027-03-13 Zuchtschau",
        "2027-04-18 Körung !cancelled",
    ]


def column(x, *lines):
    return [text(x, 100 + 13 * at, line) for at, line in enumerate(lines) if line]


def test_newspaper_columns_are_read_one_after_the_other():
    left = column(50, "März", "06.03. Ringtraining", "Ort: Kassel", "13.03. Zuchtschau", "Ort: Fulda")
    right = column(320, "Juni", "05.06. Wesenstest", "Ort: Korbach", "12.06. Sommerfest", "Ort: Marburg")
    assert published(reading_of(pdf([TITLE, *left, *right]))) == [
        "2027-03-06 Ringtraining @Kassel",
        "2027-03-13 Zuchtschau @Fulda",
        "2027-06-05 Wesenstest @Korbach",
        "2027-06-12 Sommerfest @Marburg",
    ]


def test_newspaper_columns_may_have_their_dates_on_lines_of_their_own():
    left = column(50, "06.03.2027", "Ringtraining", "20.03.2027", "Zuchtschau")
    right = column(320, "05.06.2027", "Wesenstest", "19.06.2027", "Sommerfest")
    assert published(reading_of(pdf([TITLE, *left, *right]))) == [
        "2027-03-06 Ringtraining",
        "2027-03-20 Zuchtschau",
        "2027-06-05 Wesenstest",
        "2027-06-19 Sommerfest",
    ]


def test_newspaper_columns_begin_anew_on_each_page():
    def entries(x, month, name):
        return column(
            x, name, f"06.{month}. Ringtraining", "Ort: Kassel", f"20.{month}. Zuchtschau", "Ort: Fulda"
        )

    reading = reading_of(
        pdf(
            [TITLE, *entries(50, "02", "Februar"), *entries(320, "03", "März")],
            [*entries(50, "04", "April"), *entries(320, "05", "Mai")],
        )
    )
    assert published(reading) == [
        f"2027-0{month}-{entry}"
        for month in range(2, 6)
        for entry in ("06 Ringtraining @Kassel", "20 Zuchtschau @Fulda")
    ]


def test_a_sentence_goes_on_in_the_next_line():
    lines = column(
        50,
        "Liebe Mitglieder, wir laden euch alle auch in diesem Jahr herzlich zum Sommerfest",
        "am 12. Juni 2027 auf unseren Platz ein.",
    )
    assert published(reading_of(pdf([TITLE, *lines]))) == ["2027-06-12 Sommerfest"]


def test_days_in_rows_of_their_own_under_heads_that_name_only_the_deadline():
    columns = (50, 220, 380, 460)
    commands = [
        TITLE,
        row(100, columns, "Veranstaltung", "Verein", "Ort", "Meldeschluss", bold=True),
        text(50, 120, "Samstag, 13. März 2027"),
        row(140, columns, "Frühjahrsprüfung", "HSV Fuldaaue", "Kassel", "27.02.2027"),
        row(160, columns, "Zuchtschau", "OG Edertal", "Korbach", "20.02.2027"),
        text(50, 180, "Samstag, 17. April 2027"),
        row(200, columns, "Agility-Turnier", "Flinke Pfoten", "Fulda", "03.04.2027"),
    ]
    days = [(str(one.first_day), str(one.closes)) for one in reading_of(pdf(commands)).listings]
    assert days == [("2027-03-13", "2027-02-27"), ("2027-03-13", "2027-02-20"), ("2027-04-17", "2027-04-03")]


def test_two_rows_of_one_day_beside_a_column_of_deadlines_are_no_timetable():
    columns = (30, 190, 420, 490)
    lines = [
        ("Datum", "Veranstaltung", "Ort", "Meldeschluss"),
        ("Sa 14.08.2027", "Agility-Pokalturnier", "Emden", "Sa 31.07.2027"),
        ("Sa 14.08.2027 – So 15.08.2027", "Seminar Leinenführigkeit", "Emden", ""),
    ]
    rows = [row(90 + 18 * at, columns, *cells, size=7, bold=not at) for at, cells in enumerate(lines)]
    titles = [one.title for one in reading_of(pdf([text(30, 50, "Termine", size=16), *rows])).listings]
    assert titles == ["Agility-Pokalturnier", "Seminar Leinenführigkeit"]


def test_the_deadline_of_a_row_with_an_impossible_day_is_no_event():
    only = row(120, COLUMNS, "35.02.2027", "Agility-Cup", "HSV Fuldaaue", "Erfurt", "29.01.2027")
    reading = reading_of(pdf([TITLE, HEADS, only]))
    assert (reading.listings, [problem.is_fault for problem in reading.problems]) == ([], [True])
