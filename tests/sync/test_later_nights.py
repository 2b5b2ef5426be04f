"""What a source's events come to over many nights, through the real engine."""

import gc
import json
from datetime import UTC, date, datetime

import pytest

from dogdays.events import Status
from dogdays.sources.health import Health
from dogdays.sources.models import Page
from dogdays.sync import approving
from dogdays.sync.walk.pages import VisitedPage
from tests.support.console import make_staff, text_of, values_of
from tests.support.nights import event, in_days
from tests.support.nights import page as page_with_data

SEASON = {
    "13.03.": "Agility-Turnier",
    "01.05.": "Mantrailing-Seminar",
    "12.06.": "Obedience-Prüfung",
    "18.09.": "Hoopers-Turnier",
    "20.11.": "Begleithundeprüfung",
}
CASINO = [
    "Poker-Turnier",
    "Blackjack Night",
    "Roulette Gala",
    "Freispiele Bonus",
    "Jackpot Party",
    "Slots Cup",
]


def listed(rows, footer="", name="Hundefreunde Eichengrund e.V."):
    cells = "".join(f"<tr><td>{day}</td><td>{title}</td><td>Kassel</td></tr>" for day, title in rows.items())
    return (
        f'<!doctype html><html lang="de"><meta charset="utf-8"><title>Termine | {name}</title>'
        f'<meta property="og:site_name" content="{name}"><h1>Termine</h1>'
        f"<table><tr><th>Datum</th><th>Veranstaltung</th><th>Ort</th></tr>{cells}</table><p>{footer}</p>"
    )


def from_day(first, titles):
    return {f"{in_days(first + 21 * n):%d.%m.%Y}": title for n, title in enumerate(titles)}


class Club:
    def __init__(self, nights, site):
        self.nights, self.site, self.source = nights, site, nights.add(site.url("/termine/"))

    def shows(self, page, on=None):
        self.site.pages["/termine/"] = page
        if on:
            self.nights.clock.move_to(datetime.combine(on, datetime.min.time(), UTC))
        (result,) = self.nights.next()
        self.source.refresh_from_db()
        return result

    def days(self):
        return [str(event.first_day) for event in self.nights.events()]


@pytest.fixture
def club(nights, sites):
    nights.clock.move_to(datetime(2027, 1, 10, 2, tzinfo=UTC))
    return Club(nights, sites({}))


def as_the_release_stored_it():
    for page in Page.objects.all():
        summary = json.loads(page.summary)
        del summary["content"]["given"]
        Page.objects.filter(pk=page.pk).update(summary=json.dumps(summary | {"reader": "earlier"}))


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("first_read", [date(2027, 1, 12), date(2027, 5, 20)])
def test_a_list_without_years_keeps_them_and_a_cancellation_finds_its_event(club, first_read, upgraded):
    club.shows(listed(SEASON, "Besucher: 1041"), on=first_read)
    before = club.nights.events()
    assert {event.start.year for event in before} == {2027}
    if upgraded:
        as_the_release_stored_it()
    club.shows(listed(SEASON, "Besucher: 8112"), on=date(2027, 10, 25))
    assert club.nights.events() == before
    club.shows(listed(SEASON | {"20.11.": "Begleithundeprüfung ABGESAGT"}))
    assert [event.id for event in club.nights.events()] == [event.id for event in before]
    assert club.nights.events()[-1].status is Status.CANCELLED
    club.shows(listed(SEASON, "Besucher: 9733"), on=date(2028, 2, 1))
    assert len(club.days()) == len(before)


def test_a_list_that_is_rewritten_gives_next_years_events_with_no_work_for_staff(club):
    club.shows(listed(SEASON))
    rewritten = dict(zip(["11.03.", "01.05.", "10.06.", "16.09.", "18.11."], SEASON.values(), strict=True))
    assert club.shows(listed(rewritten), on=date(2027, 12, 1)).health is Health.FINE
    assert club.days()[5:] == ["2028-03-11", "2028-05-01", "2028-06-10", "2028-09-16", "2028-11-18"]


@pytest.mark.parametrize("first_day", [30, 33])
@pytest.mark.parametrize("later", [1, 300])
def test_a_sold_domain_publishes_nothing_and_takes_nothing_away(club, first_day, later):
    club.shows(listed(from_day(30, SEASON.values())))
    before = club.nights.events()
    club.nights.clock.shift(later * 86_400)
    casino = listed(from_day(first_day - 1, CASINO), name="Casino Royal GmbH")
    assert [club.shows(casino).health for _ in range(3)] == [Health.DOUBTFUL] * 3
    assert club.nights.events() == before


def test_the_club_coming_back_ends_the_wait(club):
    own = listed(from_day(30, SEASON.values()))
    for page in (own, listed(from_day(33, CASINO)), own):
        result = club.shows(page)
    assert (result.health, club.source.doubtful_listings, club.source.doubted) == (Health.FINE, "", 0)


@pytest.mark.parametrize("in_console", [False, True])
def test_one_approval_puts_a_new_list_in_the_place_of_the_old(club, client, in_console):
    club.shows(listed(from_day(30, SEASON.values())))
    titles = ["Flyball-Cup", "Zuchtschau", "Hüteprüfung", "Fährtenprüfung"]
    new = listed(from_day(33, titles))
    assert club.shows(new).health is Health.DOUBTFUL
    if in_console:
        client.force_login(make_staff())
        inbox = client.get("/staff/inbox/doubtful/")
        assert "Flyball-Cup" in text_of(inbox)
        client.post("/staff/inbox/doubtful/", {"action": "approve", "item": values_of(inbox, "[name=item]")})
    else:
        said = approving.approve(club.source, "staff", datetime.now(UTC))
        assert said == "Published 4 events. No longer listed: 5."
    assert club.nights.titles() == titles
    assert club.shows(new).health is Health.FINE
    assert club.nights.titles() == titles


def test_a_mended_year_in_the_last_row_keeps_the_event(club):
    rows = from_day(30, SEASON.values())
    club.shows(listed(rows | {"04.12.2072": "Nikolaus-Turnier Agility"}))
    for _ in range(3):
        club.shows(listed(rows | {"04.12.2027": "Nikolaus-Turnier Agility"}))
    assert club.days()[5:] == ["2027-12-04"]


def feed_of(rows):
    entries = (
        f"BEGIN:VEVENT\nSUMMARY:{title}\nDTSTART;VALUE=DATE:{day}\nEND:VEVENT\n" for title, day in rows
    )
    return f"BEGIN:VCALENDAR\n{''.join(entries)}END:VCALENDAR\n"


def test_an_event_stays_while_its_row_is_bad(club):
    rows = [(title, f"20270{n}15") for n, title in enumerate(SEASON.values(), 3)]
    always_bad = ("Flyball-Cup", "bald")
    club.shows(feed_of([*rows, always_bad]))
    for _ in range(3):
        club.shows(feed_of([(rows[0][0], "2027-13-45"), *rows[1:], always_bad]))
    assert club.nights.titles() == list(SEASON.values())
    for _ in range(3):
        club.shows(feed_of([*rows[2:], always_bad]))
    assert club.nights.titles() == list(SEASON.values())[2:]


@pytest.mark.parametrize(("length", "kept"), [(20, True), (7, False)])
def test_only_a_feed_that_may_be_capped_keeps_what_falls_off_its_end(club, length, kept):
    rows = [(f"Agility-Turnier {n}", f"{in_days(20 + 7 * n):%Y%m%d}") for n in range(length)]
    club.shows(feed_of(rows))
    for _ in range(3):
        club.shows(feed_of([("Zuchtschau", f"{in_days(15):%Y%m%d}"), *rows[:-1]]))
    assert (rows[-1][0] in club.nights.titles()) is kept


def test_a_row_that_turns_bad_as_another_is_mended_keeps_its_event(club):
    rows = list(from_day(30, SEASON.values()).items())
    club.shows(listed(dict([("35.01.2027", rows[0][1]), *rows[1:]])))
    for _ in range(3):
        club.shows(listed(dict([*rows[:-1], ("37.05.2027", rows[-1][1])])))
    assert club.nights.titles() == list(SEASON.values())


def test_an_approval_keeps_the_event_of_a_bad_row(club):
    good = {"06.02.2027": "Winterturnier"}
    club.shows(listed(good | {"13.03.2027": "Agility-Turnier"}))
    bad = listed(good | {"43.03.2027": "Agility-Turnier", "44.04.2027": "Rally", "45.05.2027": "Hoopers"})
    assert club.shows(bad).health is Health.DOUBTFUL
    approving.approve_reading(club.source, datetime.now(UTC))
    for _ in range(3):
        club.shows(bad)
    assert "Agility-Turnier" in club.nights.titles()


def test_an_approval_follows_a_move(club):
    club.shows(listed({"06.02.2027": "Winterturnier"}))
    (before,) = club.nights.events()
    bad = dict.fromkeys(("43.03.2027", "44.04.2027", "45.05.2027"), "Seminar")
    assert club.shows(listed({"20.02.2027": "Winterturnier"} | bad)).health is Health.DOUBTFUL
    approving.approve_reading(club.source, datetime.now(UTC))
    assert [(event.id, str(event.first_day)) for event in club.nights.events()] == [(before.id, "2027-02-20")]


def test_a_sold_domain_publishes_nothing_where_the_calendar_was_empty(club):
    assert club.shows(listed({})).health is Health.QUIET
    casino = listed(from_day(30, CASINO), name="Casino Royal GmbH")
    assert [club.shows(casino).health for _ in range(2)] == [Health.DOUBTFUL] * 2
    assert club.days() == []
    assert club.shows(listed(from_day(30, SEASON.values()))).new == len(SEASON)


def test_past_rows_keep_their_years_when_a_design_with_data_gives_way_to_one_without_years(club):
    days = [date(2026, int(day[3:5]), int(day[:2])) for day in SEASON]
    marked = [event(name=name, startDate=str(day)) for name, day in zip(SEASON.values(), days, strict=True)]
    club.shows(page_with_data(*marked))
    club.shows(listed(SEASON))
    assert club.days() == []


def test_a_finished_site_is_freed_at_once_with_its_pages(club):
    gc.collect()
    gc.disable()
    try:
        club.shows(listed(SEASON))
        assert not [each for each in gc.get_objects() if type(each) is VisitedPage]
    finally:
        gc.enable()
