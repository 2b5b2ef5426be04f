from datetime import date, time

import pytest

from dogdays.reading.dates import Period, grammar, month_first_shown, resolve

TODAY = date(2027, 1, 2)


def speaker(locale):
    language, _, country = locale.partition("-")
    return grammar(language, country or None)


def read(locale, text):
    """The sure dates of a text, as "first..last role"."""
    shown = []
    for mention in speaker(locale).find(text):
        if not mention.weak and (when := resolve(mention, TODAY)):
            moments = "..".join(
                str(moment).replace(":00+", "+") for moment in (when.start, when.end) if moment
            )
            moments = moments.replace(":00..", "..").removesuffix(":00" if "+" not in moments else "")
            shown.append(moments if mention.role == "event" else f"{moments} {mention.role}")
    return "; ".join(shown)


def cases(table):
    return [tuple(cell.strip() for cell in line.split(" | ")) for line in table.strip().splitlines()]


SINGLE_DAYS = """
de | 13.03.2027
de | 13.3.27
de | 13. 3. 2027
de | Sa., 13.03.
de | Samstag, den 13. März 2027
de | 13. Maerz '27
de | 13.März2027
de | 13 Mrz Sa
de | SA 13 MÄR
de | 13.\u200b03.2027
de | Turnier A1-A3 am 13.03.2027 (Sa)
de | Klasse 3 - 13. März
de | IGP 1-3 - 13.03.2027
de | März 13.03.2027
de | 13.03.27 Mai-Turnier
de | 13.03. Mai-Turnier
en | 13/03/27 May Trial
de | 2027-03-13
de | Sa 13|03
en | 13 Mar 27 Sat
fr | samedi 13 mars 2027
fr | le 13/03
fr | 13/03/27
fr | 13 03 2027
en | Saturday the 13th of March, 2027
en | March 13th, 2027
en | Sat, Mar. 13
en | March 13 Sat
en | 13-Mar-27
en | 13-Mar
en | 13 Mar 27
en | 13MAR2027
en | Mar-13-2027
en | 2027-Mar-13
en | 2027/03/13
en | Show 2 March 13, 2027
en | March 13, 2 rings
en | March 13 - 20 dogs
en | 3/13/2027
en-US | 3/13/27
en-US | 13/03/2027
en-US | Sat 3/13
nl | zaterdag 13 maart 2027
nl | 13-03-2027
nl | 13 mrt. 2027
it | sabato 13 marzo 2027
it | sab 13 mar
es | sábado, 13 de marzo de 2027
ca | dissabte 13 de març del 2027
pt | 13 de março de 2027
sv | lördag den 13 mars
sv | 13/3-2027
da | lørdag d. 13. marts 2027
nb | 13. mars 2027
fi | la 13.3.2027
fi | 13. maaliskuuta 2027
pl | 13 marca 2027 r.
pl | 13 III 2027
cs | sobota 13. března 2027
sk | 13. marca 2027
hu | 2027. március 13., szombat
hu | 2027. 03. 13.
hu | március 13-án
ru | 13 марта 2027 г.
ja | 2027年3月13日(土)
ja | ３月１３日（土）
ja | 2027/3/13
"""

RANGES_AND_LISTS = """
de | 8.-10.12.2017 | 2017-12-08..2017-12-10
de | 31.03.-02.04.2018 | 2018-03-31..2018-04-02
de | 18-19.04.2026 | 2026-04-18..2026-04-19
cs | 9. 10. - 9. 10. 2021 | 2021-10-09
cs | 9. - 10. 10. 2021 | 2021-10-09..2021-10-10
de | 13./14.03.27 | 2027-03-13..2027-03-14
de | 4/5.03.2027 | 2027-03-04..2027-03-05
de | 13. + 14. März | 2027-03-13..2027-03-14
de | 13. u. 14.3. | 2027-03-13..2027-03-14
de | 31.10 /01.11.2027 | 2027-10-31..2027-11-01
de | 12.03-14.03.2027 | 2027-03-12..2027-03-14
de | 30.-2.5.2027 | 2027-04-30..2027-05-02
de | 28.12.-2.1.2028 | 2027-12-28..2028-01-02
de | 12.03.27-14.03.27 | 2027-03-12..2027-03-14
de | vom 12. bis zum 14. März 2027 | 2027-03-12..2027-03-14
de | Sa. 13. – So. 14.03.2027 | 2027-03-13..2027-03-14
de | Sa/So 13./14.03. | 2027-03-13..2027-03-14
de | 13. auf 14. März 2027 | 2027-03-13..2027-03-14
de | 23 Apr bis 25. Apr | 2027-04-23..2027-04-25
de | 6.3., 13.3. und 20.3.2027 | 2027-03-06; 2027-03-13; 2027-03-20
de | 6., 13. und 14. März | 2027-03-06; 2027-03-13..2027-03-14
de | 06.03. - 13.03. - 20.03.2027 | 2027-03-06; 2027-03-13; 2027-03-20
de | 15./16./17.05.2027 | 2027-05-15..2027-05-17
en | Fri, Sat & Sun March 12, 13, 14 | 2027-03-12..2027-03-14
en | 30 May-1 Jun | 2027-05-30..2027-06-01
en | Feb 28, March 1 & 2, 2025 | 2025-02-28..2025-03-02
en | 3 and 10 July | 2027-07-03; 2027-07-10
en | January 9-10, 2021 | 2021-01-09..2021-01-10
en | October 31–November 1, 2026 | 2026-10-31..2026-11-01
en | Dec 30, 2026 - Jan 2, 2027 | 2026-12-30..2027-01-02
en | April 30-2, 2027 | 2027-04-30..2027-05-02
en | May 7, 8, and 9, 2027 | 2027-05-07..2027-05-09
en | Sat 1st to Sun 2nd May | 2027-05-01..2027-05-02
en | Sat 1 Sun 2 May | 2027-05-01..2027-05-02
en | 1/2 May 2027 | 2027-05-01..2027-05-02
en | 7/8/9 May 2027 | 2027-05-07..2027-05-09
en | 7-8-9 May 2027 | 2027-05-07..2027-05-09
en | May 1/2, 2027 | 2027-05-01..2027-05-02
en | 2027-05-01/2027-05-02 | 2027-05-01..2027-05-02
en | 2027-05-01 - 2027-05-02 | 2027-05-01..2027-05-02
en-US | 3/12-14/2027 | 2027-03-12..2027-03-14
en-US | 3/12 - 3/14/27 | 2027-03-12..2027-03-14
en-GB | 12-14/03/2027 | 2027-03-12..2027-03-14
fr | Samedi 24 & dimanche 25 avril | 2027-04-24..2027-04-25
fr | du 1er au 3 mai 2027 | 2027-05-01..2027-05-03
fr | les 13 et 14/03/2027 | 2027-03-13..2027-03-14
fr | 13/14/03/2027 | 2027-03-13..2027-03-14
fr | Concours les 6, 7 et 8 mai | 2027-05-06..2027-05-08
nl | 12 t/m 14 maart | 2027-03-12..2027-03-14
nl | 12 tot en met 14 maart | 2027-03-12..2027-03-14
it | dal 7 all'8 maggio | 2027-05-07..2027-05-08
es | del 26 de noviembre de 2026 al 31 de enero de 2027 | 2026-11-26..2027-01-31
ca | del 3 al 4 d’abril | 2027-04-03..2027-04-04
sv | 13-14/3 2027 | 2027-03-13..2027-03-14
sv | 2027-03-13--14 | 2027-03-13..2027-03-14
pl | 19–20 VI 2027 r. | 2027-06-19..2027-06-20
pl | 1-2 V 2027 | 2027-05-01..2027-05-02
hu | 2027. május 1-2. | 2027-05-01..2027-05-02
hu | 2027. május 1-től 2-ig | 2027-05-01..2027-05-02
hu | 2027.05.01-02. | 2027-05-01..2027-05-02
ru | с 12 по 14 марта 2027 года | 2027-03-12..2027-03-14
ja | 2027年3月13日(土)〜14日(日) | 2027-03-13..2027-03-14
ja | 3月13日・14日 | 2027-03-13..2027-03-14
"""

TIMES = """
de | 13.03.2027, 9-17 Uhr | 2027-03-13 09:00..2027-03-13 17:00
de | 13.03.27 um 9.30 Uhr | 2027-03-13 09:30
de | 13.03.2027 - 14 Uhr | 2027-03-13 14:00
de | 13. März von 9:00 bis 17:00 Uhr | 2027-03-13 09:00..2027-03-13 17:00
de | 13.03.2027 09:00 - 14.03.2027 17:00 | 2027-03-13 09:00..2027-03-14 17:00
de | 13.03.2027 20:00 - 01:00 | 2027-03-13 20:00
de | 13.03.2027 00:00 | 2027-03-13
de | 13.03.2027 10.00 - 12.30 | 2027-03-13 10:00..2027-03-13 12:30
en | Sat Mar 13 2027 09:00:00 GMT+0100 | 2027-03-13 09:00+01:00
en | Sat, 13 Mar 2027 09:00:00 +0200 | 2027-03-13 09:00+02:00
fr | 13 mars à 14h30 | 2027-03-13 14:30
fr | 13 mars de 9h à 12 h 30 | 2027-03-13 09:00..2027-03-13 12:30
en | March 12 @ 8:00 am - March 14 @ 5:00 pm | 2027-03-12 08:00..2027-03-14 17:00
en | 13 March, 1-4pm | 2027-03-13 13:00..2027-03-13 16:00
en | 13 March 9-4 p.m. | 2027-03-13 09:00..2027-03-13 16:00
en-US | 3/13/2027 7:30:00 PM | 2027-03-13 19:30
en | 2027-03-13T09:00:00+01:00 | 2027-03-13 09:00+01:00
en | 2027-03-13T09:00:00.000Z | 2027-03-13 09:00+00:00
en | 2027-03-13 09:00:00 - 17:00:00 | 2027-03-13 09:00..2027-03-13 17:00
fi | 13.3.2027 klo 9.00-12 | 2027-03-13 09:00..2027-03-13 12:00
ja | 3月13日 午後1時30分 | 2027-03-13 13:30
"""

ROLES = """
de | 13.3. Turnier, Meldeschluss 1.3. | 2027-03-13; 2027-03-01 closes
de | Meldeschluss ist am Montag, den 1. März | 2027-03-01 closes
de | Anmeldung bitte bis spätestens 01.03.2027 | 2027-03-01 closes
de | Anmeldung ab 1.2. bis 1.3.2027 | 2027-02-01..2027-03-01 opens
de | Meldeschluss: siehe Ausschreibung. 13.3.2027 | 2027-03-13
en | Entries close at 23:59 GMT on 1 March | 2027-03-01 closes
de | Anmeldung bis 18:00 am 1.3.2027 | 2027-03-01 closes
de | Zur Anmeldung 13.03.2027 | 2027-03-13
de | 13.3.2027, 1.3.2027 (Meldeschluss) | 2027-03-13; 2027-03-01 closes
de | Bitte bis 28.2. anmelden | 2027-02-28 closes
de | Die Meldeliste schließt am 1. März | 2027-03-01 closes
en | Registration will close on 1 March | 2027-03-01 closes
en | Entries will open on 1 February | 2027-02-01 opens
fr | Les inscriptions seront closes le 1er mars | 2027-03-01 closes
fr | Les engagements ouvriront le 1er février | 2027-02-01 opens
de | Am 28.2. ist Meldeschluss. | 2027-02-28 closes
en | Postal entries close 1st Feb, online 8th Feb | 2027-02-01 closes; 2027-02-08 closes
de | Stand: 08.01.2027 | 2027-01-08 posted
de | Zahlung bis 1.3. | 2027-03-01 other
de | verschoben auf den 8. Mai | 2027-05-08 moved
de | bis 8. Mai | 2027-05-08 end
fr | clôture des engagements le 12/04 | 2027-04-12 closes
fr | Inscriptions jusqu'au 1er mars | 2027-03-01 closes
fr | Inscriptions ouvertes à partir du 1er février | 2027-02-01 opens
en | May 29 Opens: March 15 Closes: May 5 | 2027-05-29; 2027-03-15 opens; 2027-05-05 closes
en | Closed Show 12 May | 2027-05-12
en | The season opens on 12 May | 2027-05-12
en | Payment deadline 12 May | 2027-05-12 other
en | Entries must be received by 12 May | 2027-05-12 closes
pl | Zgłoszenia do 21 lutego 2027 r. | 2027-02-21 closes
sv | Sista anmälningsdag 1/3 | 2027-03-01 closes
fi | Ilmoittautuminen 1.3. mennessä | 2027-03-01 closes
ja | 3月1日締切 | 2027-03-01 closes
"""

NO_DATES = """
de | IGP 1-3
de | IGP 1/2/3
de | Agility A1/A2, Klasse 1.2.
de | 96-88-92 Punkte, 98/95/97
de | 12,50 € oder 3.10 €
de | Version 1.2.10 und v2.3.24
de | Tel. 05 61 / 12 03 27, 06.12.03.45.67
de | 9.10-11.12 Uhr
de | 192.168.10.12
de | März 2027
de | 31.02.2027
de | Der 3. Mai-Pokal
de | 1. 2. und 3. Platz
de | siehe § 3.2.
en | Open 24/7, won 3-1-2
en | Dogs may 2 times repeat the run
en | 1/2 price
en | ISBN 978-3-12-12
fr | 01 02 03 04 05
fr | 01-02-03-04-05
"""


@pytest.mark.parametrize(("locale", "text"), cases(SINGLE_DAYS))
def test_one_day_however_it_is_written(locale, text):
    assert read(locale, text) == "2027-03-13"


@pytest.mark.parametrize(("locale", "text", "meant"), cases(RANGES_AND_LISTS) + cases(TIMES) + cases(ROLES))
def test_ranges_lists_times_and_roles(locale, text, meant):
    assert read(locale, text) == meant


@pytest.mark.parametrize(("locale", "text"), cases(NO_DATES))
def test_numbers_that_are_no_dates(locale, text):
    assert read(locale, text) == ""


@pytest.mark.parametrize(
    ("locale", "text", "meant"),
    [
        ("en", "13 Febuary 2027", "2027-02-13"),
        ("en", "13 Feburary 2027", "2027-02-13"),
        ("de", "11. Septmeber 2027", "2027-09-11"),
        ("de", "13. Novemmber 2027", "2027-11-13"),
        ("fr", "11 décmbre 2027", "2027-12-11"),
        ("en", "13 Marsh 2027", ""),
        ("en", "13 members", ""),
    ],
)
def test_only_a_long_months_name_may_be_mistyped(locale, text, meant):
    assert read(locale, text) == meant


def test_a_two_digit_year_before_the_weekday():
    assert read("en", "11 Mar 28 Sat") == "2028-03-11"
    assert read("en", "14 Mar 20 Sat") == "2020-03-14"


def test_a_mention_covers_its_weekday_and_time_and_knows_its_label():
    text = "Größe İ: Sa, 13. März, 9 Uhr – Turnier, Meldeschluss: 1.3."
    event, deadline = grammar("de").find(text)
    assert text[event.begin : event.stop] == "Sa, 13. März, 9 Uhr"
    assert text[deadline.label_begin : deadline.stop] == "Meldeschluss: 1.3."


def test_the_country_says_which_number_is_the_month():
    assert read("en-US", "03/04/2027") == "2027-03-04"
    assert read("en-AU", "03/04/2027") == read("de-US", "03/04/2027") == "2027-04-03"
    assert read("en-US", "Sat 03/04/2027") == "2027-04-03"


def test_telling_dates_show_a_documents_order():
    find = grammar("en").find
    assert month_first_shown(find("03/04/2027, 03/25/2027")) is True
    assert month_first_shown(find("03/04/2027, 25/03/2027")) is False
    assert month_first_shown(find("03/04/2027")) is None


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("23.", [(23, None)]),
        ("8. + 9.", [(8, 9)]),
        ("Thu 7 - Sun 10", [(7, 10)]),
        ("Sat 3rd & Sun 4th", [(3, 4)]),
        ("13/14", [(13, 14)]),
        ("31 & 1", [(31, 1)]),
        ("3, 10", [(3, None), (10, None)]),
        ("J 5", [(5, None)]),
        ("A 3", []),
        ("12 dogs", []),
        ("45", []),
        ("12.3.", []),
        ("9:00", []),
    ],
)
def test_days_without_a_month(text, days):
    assert [(m.first.day, m.last and m.last.day) for m in grammar("en").days(text)] == days


@pytest.mark.parametrize(
    ("locale", "text", "period"),
    [
        ("de", "Oktober 2026", Period(2026, 10)),
        ("de", "Termine 2027", Period(2027)),
        ("de", "Saison 2026/27", Period(2026, None, 2027)),
        ("de", "03/2027", Period(2027, 3)),
        ("de", "Mär 27", None),
        ("de", "Mai-Turnier", None),
        ("de", "13. März 2027", None),
        ("de", "März / April 2027", Period(2027)),
        ("fr", "JANVIER", Period(None, 1)),
        ("en", "January-2025", Period(2025, 1)),
        ("en", "2027-03", Period(2027, 3)),
        ("en", "Dogs may be entered here", None),
        ("ja", "2027年3月", Period(2027, 3)),
    ],
)
def test_headings(locale, text, period):
    assert speaker(locale).period(text) == period


@pytest.mark.parametrize(
    ("locale", "text", "times"),
    [
        ("de", "Beginn 19.30 Uhr", (time(19, 30), None)),
        ("de", "9.00 - 17.00", (time(9), time(17))),
        ("en", "Doors 7pm", (time(19), None)),
        ("fr", "14h", (time(14), None)),
        ("de", "Gebühr 12.50", None),
        ("de", "13.03.2027", None),
    ],
)
def test_times_alone(locale, text, times):
    found = speaker(locale).times(text)
    assert (found and (found.start, found.end)) == times
