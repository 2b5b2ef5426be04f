from dogdays.sources.health import Health
from tests.support.calendars import asked, home, table, trials
from tests.support.nights import event, html, page
from tests.support.sites import Reply

MENU = (("/verein/", "Über uns"), ("/termine/", "Termine"), ("/ergebnisse/", "Turnierergebnisse"))
FORBIDDING = html("<p>Das automatisierte Auslesen dieser Seiten durch Crawler ist untersagt.</p>")


def sitemap(site, *paths, tag="urlset"):
    entries = "".join(f"<url><loc>{site.url(path)}</loc></url>" for path in paths)
    return f'<?xml version="1.0"?><{tag}>{entries}</{tag}>'


def test_the_calendar_is_found_remembered_and_looked_for_again_when_it_breaks(nights, sites):
    site = sites({"/": home(*MENU), "/termine/": table(trials(0, 3))})
    nights.add(site.url("/"))
    nights.sync()
    assert asked(site) == ["/", "/termine/"]
    assert nights.titles() == list(trials(0, 3).values())
    nights.next()
    assert asked(site) == ["/termine/"]
    site.pages = {"/": home(("/kalender/", "Kalender")), "/kalender/": table(trials(0, 4))}
    (result,) = nights.next()
    assert asked(site) == ["/termine/", "/", "/kalender/"]
    assert (result.health, result.reason, result.new) == (Health.FINE, "", 1)
    nights.next()
    assert asked(site) == ["/kalender/"]


def test_a_failing_calendar_is_not_forgotten(nights, sites):
    menu = home(("/termine/", "Termine"), ("/seminare/", "Seminare"))
    site = sites({"/": menu, "/termine/": table(trials(0, 9)), "/seminare/": page(event(90, "Seminar"))})
    nights.add(site.url("/"))
    nights.sync()
    for trouble in (Reply(500), html("<p>Wartungsarbeiten</p>"), Reply(404)):
        site.pages["/seminare/"] = trouble
        for _ in range(2):
            (result,) = nights.next()
            assert result.reason
    assert len(nights.titles()) == 10


def test_teasers_on_the_home_page_do_not_pass_for_the_calendar(nights, sites):
    teasers = page(event(30, "Unser Turnier"), body='<a href="/termine/">Alle Termine</a>')
    site = sites({"/": teasers, "/termine/": table(trials(0, 3))})
    nights.add(site.url("/"))
    nights.sync()
    assert nights.titles() == list(trials(0, 3).values())


def test_a_menu_of_calendars_and_a_frameset_are_gone_through(nights, sites):
    site = sites(
        {
            "/": '<html><frameset><frame src="/menu.html"><frame src="/gruss.html"></frameset></html>',
            "/menu.html": home(("/termine/", "Termine")),
            "/gruss.html": home(),
            "/termine/": home(("/termine/a/", "Turniere"), ("/termine/b/", "Seminare")),
            "/termine/a/": table(trials(0, 3)),
            "/termine/b/": page(event(90, "Seminar")),
        }
    )
    nights.add(site.url("/"))
    nights.sync()
    assert len(nights.titles()) == 4


def test_the_sitemap_is_the_last_resort(nights, sites):
    site = sites({"/": home(), "/verein/termine/": table(trials(0, 3))})
    site.pages["/robots.txt"] = f"Sitemap: {site.url('/index.xml')}"
    site.pages["/index.xml"] = sitemap(site, "/post.xml", "/page.xml", tag="sitemapindex")
    site.pages["/page.xml"] = sitemap(site, "/verein/", "/verein/termine/")
    nights.add(site.url("/"))
    nights.sync()
    assert asked(site) == ["/", "/index.xml", "/page.xml", "/verein/termine/"]
    assert len(nights.titles()) == 3
    nights.next(31)
    assert asked(site) == ["/", "/verein/termine/"]


def test_a_site_without_a_calendar_costs_one_request_a_night(nights, sites):
    site = sites({"/": home(("/verein/", "Über uns"))})
    nights.add(site.url("/"))
    (result,) = nights.sync()
    assert (result.health, asked(site)) == (Health.QUIET, ["/", "/sitemap.xml"])
    nights.next()
    assert asked(site) == ["/"]


def test_on_a_shared_host_the_search_stays_in_the_clubs_path(nights, sites):
    site = sites({"/eiche/": home(("/buche/termine/", "Termine"), ("/termine/", "Kalender"))})
    site.pages["/sitemap.xml"] = sitemap(site, "/termine/", "/buche/termine/", "/eiche/sport/termine/")
    site.pages["/eiche/sport/termine/"] = table(trials(0, 3))
    nights.add(site.url("/eiche/"))
    nights.sync()
    assert asked(site) == ["/eiche/", "/eiche/sitemap.xml", "/sitemap.xml", "/eiche/sport/termine/"]
    assert len(nights.titles()) == 3


def test_robots_txt_that_opens_only_the_calendar_leads_to_it(nights, sites):
    robots = "User-agent: DogDays\nAllow: /termine/\nDisallow: /\n"
    listed = table(trials(0, 3), link=lambda days: f"/e/{days}", body='<a href="/t.ics">iCal</a>')
    site = sites({"/robots.txt": robots, "/": home(*MENU), "/termine/": listed})
    nights.add(site.url("/"))
    nights.sync()
    nights.next()
    assert asked(site) == ["/termine/", "/termine/"]
    assert len(nights.titles()) == 3
    site.pages["/robots.txt"] = "User-agent: DogDays\nDisallow: /\n"
    (result,) = nights.next()
    assert (result.health, asked(site), len(nights.titles())) == (Health.BLOCKED, [], 3)


def test_the_home_pages_terms_come_before_its_calendar(nights, sites):
    site = sites({"/": home(*MENU, ("/agb", "Nutzungsbedingungen")), "/agb": FORBIDDING})
    nights.add(site.url("/"))
    (result,) = nights.sync()
    assert (result.health, asked(site)) == (Health.HELD, ["/", "/agb"])


def test_terms_within_the_page_cost_no_second_request(nights, sites):
    terms = '<a href="#agb">Nutzungsbedingungen</a><div id="agb">' + FORBIDDING.partition("<body>")[2]
    site = sites({"/termine/": page(body=terms)})
    nights.add(site.url("/termine/"))
    (result,) = nights.sync()
    assert (result.health, asked(site)) == (Health.HELD, ["/termine/"])


def test_a_login_ends_the_night_and_is_left_alone_the_next(nights, sites):
    menu = home(("/intern/", "Kalender"), ("/turniere/", "Turniere"))
    site = sites({"/": menu, "/intern/": Reply(403), "/turniere/": table(trials(0, 3))})
    nights.add(site.url("/"))
    (result,) = nights.sync()
    assert (result.health, asked(site)) == (Health.BARRIER, ["/", "/intern/"])
    nights.next()
    assert asked(site) == ["/", "/turniere/"]
    assert len(nights.titles()) == 3


def test_a_closed_calendar_behind_an_open_home_page_is_reported(nights, sites):
    site = sites({"/robots.txt": "User-agent: *\nDisallow: /termine/", "/": home(*MENU)})
    nights.add(site.url("/"))
    for (result,) in (nights.sync(), nights.next()):
        assert result.health is Health.BLOCKED and site.url("/termine/") in result.reason
    assert set(asked(site)) == {"/"}
