import io
import itertools
import json
from datetime import date

import openpyxl
import pytest

from dogdays.discovery.periods import periods_from
from dogdays.sources.health import Health
from tests.support.calendars import asked, home, table, trials
from tests.support.nights import event, html, in_days, page
from tests.support.pdf import pdf_of_lines
from tests.support.sites import Reply, redirect


class Anything(dict):
    """Pages made on demand, as an endless calendar makes them."""

    def __init__(self, make):
        self.make = make

    def get(self, path, default):
        return self.make(path) if path.startswith("/termine/") else default


def pager(pages, extra=""):
    return "".join(f'<a href="/termine/?seite={n}{extra}">{n}</a>' for n in range(1, pages + 1))


def numbered(pages, extra=""):
    paths = ["/termine/", *(f"/termine/?seite={number}" for number in range(2, pages + 1))]
    return {path: table(trials(5 * n, 5 * n + 5), pager(pages, extra)) for n, path in enumerate(paths)}


def synced(nights, site, path="/termine/", **limits):
    nights.add(site.url(path))
    (result,) = nights.sync(**limits)
    return result


def test_numbered_pages_are_each_asked_for_once_and_without_a_session(nights, sites):
    site = sites(numbered(4, "&PHPSESSID=0a1b2c"))
    result = synced(nights, site)
    assert (result.found, result.reason, asked(site)) == (20, "", list(site.pages))


@pytest.mark.parametrize("trouble", [Reply(500), Reply(404), html("<p>Wartungsarbeiten</p>")])
def test_a_list_that_breaks_off_loses_nothing(nights, sites, trouble):
    site = sites(numbered(5))
    synced(nights, site)
    site.pages["/termine/?seite=5"] = trouble
    for _ in range(3):
        (result,) = nights.next()
        assert result.reason
    assert len(nights.titles()) == 25


def test_a_whole_list_does_lose_what_left_it_and_a_bad_page_costs_only_itself(nights, sites):
    site = sites(numbered(3))
    good, site.pages["/termine/?seite=2"] = site.pages["/termine/?seite=2"], Reply(500)
    assert synced(nights, site).found == 10
    site.pages["/termine/?seite=2"] = good
    site.pages["/termine/?seite=3"] = table(trials(11, 15), pager(3))
    for _ in range(3):
        nights.next()
    assert nights.titles() == list((trials(0, 10) | trials(11, 15)).values())


def test_the_budget_cuts_a_list_off_and_says_so(nights, sites):
    result = synced(nights, sites(numbered(9)), requests=6)
    assert result.health is Health.FINE and "limit of 6 requests" in result.reason


def test_loops_and_changing_addresses_end(nights, sites):
    tokens = itertools.count()
    restless = sites()
    restless.pages = Anything(lambda _: page(body=f'<a rel="next" href="?t={next(tokens)}">weiter</a>'))
    circle = sites(numbered(3) | {"/termine/?seite=3": redirect("/termine/")})
    nights.add(restless.url("/termine/"))
    nights.add(circle.url("/termine/"))
    assert [result.reason for result in nights.sync()] == ["", ""]
    assert (len(asked(restless)), len(nights.titles())) == (2, 11)


@pytest.mark.parametrize(("step", "requests"), [(-40, 3), (200, 4)])
def test_a_list_ends_in_the_past_and_beyond_eighteen_months(nights, sites, step, requests):
    def make(path):
        number = int(path.partition("=")[2] or 0)
        return page(event(50 + step * number), body=f'<a href="?page={number + 1}">weiter</a>')

    site = sites()
    site.pages = Anything(make)
    assert (synced(nights, site).reason, len(asked(site))) == ("", requests)


def test_past_events_at_the_top_do_not_end_a_list(nights, sites):
    pages = {
        f"/termine/?page={n}": page(event(days), body=f'<a href="?page={n + 1}">weiter</a>' * (days < 0))
        for n, days in enumerate((-900, -600, -300, 20), 1)
    }
    assert synced(nights, sites(pages), "/termine/?page=1").found == 1


def month_page(path, linked=True):
    """Every third month has a trial, with month and year outside its row."""
    year, month = (int(part.partition("=")[2]) for part in path.split("&"))
    steps = [divmod(year * 12 + month - 1 + step, 12) for step in (-1, 1)] if linked else []
    links = "".join(
        f'<a href="?annee={y}&mois={m + 1}">{sign}</a>' for (y, m), sign in zip(steps, "«»", strict=False)
    )
    trial = event(name=f"Concours {year}-{month}", startDate=f"{year}-{month:02}-28")
    return page(trial, body=links) if month % 3 == 0 else html(f"<p>Aucun concours</p>{links}")


@pytest.mark.parametrize("linked", [True, False])
def test_an_endless_calendar_is_read_for_eighteen_months_from_a_stale_address(nights, sites, linked):
    site = sites()
    site.pages = Anything(lambda path: month_page(path, linked))
    pasted = "/termine/?annee=2019&mois=4"
    result = synced(nights, site, pasted)
    months = periods_from("/termine/?annee={year}&mois={month}", date.today())
    assert asked(site) == [pasted, *(month.url for month in months)]
    assert (result.found, result.reason) == (sum(month.first.month % 3 == 0 for month in months), "")


def test_a_month_that_names_its_year_only_in_its_address(nights, sites):
    months = periods_from("/termine/?y={year}&m={month}", date.today())
    head = "<h1>Termine</h1><table><tr><th>Datum<th>Veranstaltung<th>Ort"
    row = "<tr><td>{}.{:02}.<td>Agility-Turnier<td>Kassel"
    pages = {m.url: html(head + "".join(row.format(day, m.first.month) for day in (20, 28))) for m in months}
    synced(nights, sites(pages), months[0].url)
    assert {(e.start.year, e.start.month) for e in nights.events()} >= {
        (month.first.year, month.first.month) for month in months[1:]
    }


def test_years_are_followed_forwards_only(nights, sites):
    year = date.today().year
    links = "".join(f'<a href="/termine/{y}/">{y}</a>' for y in range(year - 3, year + 5))
    later = event(name="Pokal", startDate=f"{year + 1}-03-13")
    site = sites({"/termine/": page(body=links), f"/termine/{year + 1}/": page(later, body=links)})
    assert synced(nights, site).found == 2
    assert not {f"/termine/{year - 1}/", f"/termine/{year + 3}/"} & set(asked(site))


def test_paged_json(nights, sites):
    def part(number):
        rows = [{"title": t, "date": str(in_days(d))} for d, t in trials(3 * number, 3 * number + 3).items()]
        return json.dumps({"data": rows, "meta": {"current_page": number, "last_page": 3}})

    site = sites({"/api.json": part(1), "/api.json?page=2": part(2), "/api.json?page=3": part(3)})
    assert (synced(nights, site, "/api.json").found, len(site.paths())) == (9, 6)


def test_a_postback_is_reported(nights, sites):
    site = sites(
        {"/termine/": table(trials(0, 5), "<a href=\"javascript:__doPostBack('g','Page$2')\">2</a>")}
    )
    assert "behind a form" in synced(nights, site).reason


def test_a_yearly_file_is_followed_under_its_new_name(nights, sites):
    lines = [
        "Termine",
        *(f"{in_days(days):%d.%m.%Y}  {title} in Kassel" for days, title in trials(0, 4).items()),
    ]
    site = sites({"/termine/": home(("/f/plan-a.pdf", "Terminplan")), "/f/plan-a.pdf": pdf_of_lines(lines)})
    assert synced(nights, site).found == 4
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ("Datum", "Veranstaltung", "Ort"),
        *((in_days(d), t, "Kassel") for d, t in trials(0, 6).items()),
    ]:
        book.active.append(row)
    book.save(file)
    site.pages = {
        "/termine/": home(("/f/Termine-neu.xlsx", "Download")),
        "/f/Termine-neu.xlsx": file.getvalue(),
    }
    (result,) = nights.next()
    assert (result.found, result.new, result.reason) == (6, 2, "")
