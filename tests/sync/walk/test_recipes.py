import json
from datetime import UTC, date, datetime

from dogdays.discovery.periods import periods_from
from dogdays.events import Kind
from dogdays.sync.registering import change_source
from tests.support.calendars import asked, home, own_page, table
from tests.support.nights import html, in_days


def test_a_recipe_reads_a_service_month_by_month(nights, sites):
    months = periods_from("/api.json?y={year}&m={month:02}", date.today())
    pages = {
        m.url: json.dumps({"r": [{"t": "Pokal", "d": str(m.last)}] * (m.last.month % 2)}) for m in months
    }
    site = sites(pages | {"/suche": home()})
    recipe = 'address = "/api.json?y={year}&m={month:02}"\nevents = "$.r"\n[fields]\ndate = "d"\ntitle = "t"'
    change_source(nights.add(site.url("/suche")), datetime.now(UTC), recipe=recipe)
    (result,) = nights.sync()
    assert (result.found, result.reason) == (sum(m.last.month % 2 for m in months), "")
    assert asked(site) == ["/suche", *pages]
    nights.next()
    assert asked(site) == list(pages)


def test_a_new_recipe_reads_unchanged_pages_anew(nights, sites):
    def part(days, more=""):
        return html(f'<p class="e"><a href="/e/{days}">Pokal</a> <b>{in_days(days):%d.%m.%Y}</b></p>{more}')

    own = {f"/e/{days}": html("<u>Fulda</u>") for days in (40, 50)}
    site = sites(own | {"/termine/": part(40, '<a id="n" href="/b">los</a>'), "/b": part(50)})
    source = nights.add(site.url("/termine/"))
    nights.sync()
    recipe = 'events = ".e"\nnext = "#n"\n[fields]\ndate = "b"\ntitle = "a"\nlink = "a"\n[detail]\ntown = "u"'
    change_source(source, datetime.now(UTC), recipe=recipe)
    nights.next()
    assert [(e.title, e.place.town) for e in nights.events()] == [("Pokal", "Fulda")] * 2


def test_defaults_need_no_recipe_and_give_way_to_an_events_own_page(nights, sites):
    listed = table({40: "Frühjahrspokal", 50: "Sommerpokal"}, link=lambda days: f"/e/{days}", town=None)
    site = sites({"/termine/": listed, "/e/50": own_page("Sommerpokal", 50, 45, "Fulda")})
    nights.add(site.url("/termine/"), kind="hoopers", club="HSV Eichengrund", town="Kassel")
    nights.sync()
    assert [(e.kinds, e.organiser, e.place.town) for e in nights.events()] == [
        ((Kind.HOOPERS,), "HSV Eichengrund", town) for town in ("Kassel", "Fulda")
    ]
