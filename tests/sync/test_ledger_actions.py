from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.db import connections

from dogdays.sources import ledger
from dogdays.sources.health import Health
from dogdays.sources.ledger import Provenance
from dogdays.sources.models import LedgerEntry, Request, RobotsFile, Source
from dogdays.sync import approving, handing, ledger_actions
from dogdays.sync.explaining import explain
from dogdays.sync.preview import preview
from dogdays.sync.registering import NewSource, add_handed_over, add_sources, change_source
from tests.support.catalogue import make_listing
from tests.support.console import doubtful
from tests.support.nights import QUICK, event, feed, html, page
from tests.support.sites import Reply, redirect
from tests.support.traces import stored_anywhere

SAID = Provenance("e-mail from the board")
SEMINAR = "Obedience-Seminar mit Quirin Beispielhuber"


def now():
    return datetime.now(UTC)


def meanwhile(act, then):
    """A page that is served just after staff did something."""

    def serve(_):
        act()
        connections.close_all()
        return then

    return serve


def test_an_objection_stops_a_running_sync_before_its_next_request(nights, sites):
    site = sites({"/2": page(event(40))})
    first = page(body='<a rel="next" href="/2">Weiter</a>')
    site.pages["/"] = meanwhile(lambda: ledger_actions.object_to(site.url(), SAID, now()), first)
    nights.add(site.url())
    nights.consent(site.url())
    assert nights.sync()[0].health is Health.STOPPED
    assert site.paths() == ["/robots.txt", "/"]
    assert nights.events() == []


def test_a_purge_during_the_night_is_not_undone_by_it(nights, sites):
    site = sites({"/": redirect("/zyxwelpokal")})
    body = page(event(name="Zyxwelpokal"))
    site.pages["/zyxwelpokal"] = meanwhile(lambda: ledger_actions.purge(site.url(), SAID, now()), body)
    nights.add(site.url())
    nights.sync()
    assert not stored_anywhere("Zyxwelpokal")


def test_a_purge_leaves_the_objection_and_nothing_else(nights, sites):
    site = sites(
        {"/zyxwel/": redirect("/zyxwel/zyxwelpokal"), "/zyxwel/zyxwelpokal": page(event(name="Zyxwelpokal"))}
    )
    nights.add(site.url("/zyxwel/"))
    nights.sync()
    assert stored_anywhere("Zyxwelpokal")
    assert ledger_actions.purge(site.url("/zyxwel/"), SAID, now()).removed == 1
    assert not stored_anywhere("Zyxwelpokal")
    assert LedgerEntry.objects.count() == 1
    (again,) = add_sources([NewSource(site.url("/zyxwel/termine"))], now())
    assert "objected" in again.refusal


def test_a_purge_finds_what_another_source_took_from_its_scope(nights, sites):
    leaving = sites({"/termine/": page(event(name="Zyxwelpokal"))})
    nights.add(sites({"/": redirect(leaving.url("/termine/"))}).url())
    nights.sync()
    assert nights.titles() == ["Zyxwelpokal"]
    ledger_actions.purge(leaving.origin, SAID, now())
    assert not stored_anywhere("Zyxwelpokal")
    leaving.hits.clear()
    nights.next()
    assert (leaving.hits, nights.events()) == ([], [])


def test_a_purge_reports_the_events_that_others_still_list(nights, sites):
    club, portal = sites({"/": page(event())}), sites({"/": page(event())})
    nights.add(club.url())
    nights.add(portal.url())
    nights.sync()
    (still,) = ledger_actions.purge(club.url(), SAID, now()).still_listed
    assert [credit.url for credit in still.sources] == [portal.url()]


def test_lifting_a_false_objection_leaves_a_true_one(nights, sites):
    site = sites({"/": page()})
    nights.add(site.url())
    false, true = (ledger_actions.object_to(site.url(), Provenance(given_by=who), now()) for who in "AB")
    ledger_actions.lift(false, SAID, now())
    nights.sync()
    assert site.hits == []
    ledger_actions.lift(true, SAID, now())
    assert nights.next()[0].health is Health.FINE


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda url: ledger_actions.withdraw(url, SAID, now(), personal_only=True),
        lambda url: ledger_actions.withdraw(url, SAID, now()),
        lambda url: ledger_actions.consent(url, SAID, now(), personal=False),
    ],
)
def test_names_are_kept_only_while_the_operator_wants_them(nights, sites, withdraw):
    site = sites({"/": page(event(name=SEMINAR))})
    nights.add(site.url())
    nights.sync()
    assert not stored_anywhere("Beispielhuber")
    ledger_actions.consent(site.url(), SAID, now(), personal=True)
    nights.next()
    assert nights.titles() == [SEMINAR]
    withdraw(site.url())
    assert not stored_anywhere("Beispielhuber")
    nights.next()
    assert nights.titles() == ["Obedience-Seminar"]
    assert not stored_anywhere("Beispielhuber")


def test_a_handed_over_feed_is_read_despite_robots_txt_and_never_shown(nights, sites):
    host = sites({"/robots.txt": "User-agent: *\nDisallow: /\n", "/k3y/feed": page()})
    add_handed_over(
        "Eichengrund", "https://club.example/", now(), feed=host.url("/k3y/feed"), provenance=SAID
    )
    nights.sync()
    assert [(c.name, c.url) for c in nights.events()[0].sources] == [("Eichengrund", "https://club.example/")]
    assert "k3y" not in repr(nights.events())
    assert host.paths() == ["/robots.txt", "/k3y/feed"]


def test_a_purge_of_the_public_link_ends_feeds_and_uploads(nights, sites):
    address = sites({"/feed": page(event(name="Zyxwelpokal"))}).url("/feed")
    add_handed_over("Eichengrund", "https://club.example/a", now(), feed=address, provenance=SAID)
    channel = add_handed_over("Eichengrund", "https://club.example/b", now(), provenance=SAID)
    nights.sync()
    listings = handing.understand(channel, page(event(60, "Zyxwelpokal II")).encode(), now()).listings
    handing.publish(channel, listings, [], now())
    assert ledger_actions.purge("club.example", SAID, now()).removed == 2
    assert not Source.objects.exists()
    assert not stored_anywhere("Zyxwelpokal")
    with pytest.raises(ValueError, match="takes no uploads"):
        handing.publish(channel, listings, [], now())


def test_consent_without_evidence_is_refused(db):
    with pytest.raises(ValueError, match="evidence"):
        ledger_actions.consent("https://club.example/", Provenance(" "), now())
    assert not ledger.standing_of("https://club.example/").consents


def test_a_purge_takes_the_name_that_another_source_got_from_its_scope(nights, sites):
    leaving = sites({"/termine/": page().replace("<title>Verein", "<title>Hundefreunde Zyxwel e.V.")})
    nights.add(sites({"/": redirect(leaving.url("/termine/"))}).url())
    nights.sync()
    assert "Zyxwel" in Source.objects.get().name
    ledger_actions.purge(leaving.origin, SAID, now())
    assert not stored_anywhere("Zyxwel")


@pytest.mark.parametrize("own_events", [[], [event(60)]])
def test_a_purge_takes_its_terms_from_the_sources_that_they_kept_out(nights, sites, own_events):
    ban = html("<p>Der Einsatz von Crawlern auf den Seiten von Zyxwel ist nicht gestattet.</p>")
    leaving = sites({"/kalender": page(body='<a href="/agb">Nutzungsbedingungen</a>'), "/agb": ban})
    frame = f'<iframe src="{leaving.url("/kalender")}"></iframe>'
    nights.add(sites({"/": page(*own_events, body=frame) if own_events else html(frame)}).url())
    nights.sync()
    assert stored_anywhere("Zyxwel")
    ledger_actions.purge(leaving.origin, SAID, now())
    assert not stored_anywhere("Zyxwel")
    assert nights.next()[0].found == len(own_events)


def test_a_purge_finds_a_corner_that_is_named_after_a_person(nights, sites):
    corner = "/hundeschule-eva-kranich/"
    host = sites({f"{corner}termine": page(event(name="Zyxwelpokal"))})
    nights.add(sites({"/": redirect(host.url(f"{corner}termine"))}).url())
    nights.sync()
    assert nights.titles() == ["Zyxwelpokal"]
    ledger_actions.purge(host.url(corner), SAID, now())
    assert not stored_anywhere("Zyxwelpokal")


def test_a_purged_feed_does_not_come_back_through_another_source(nights, sites):
    host = sites({"/robots.txt": "User-agent: *\nDisallow: /\n", "/k3y.ics": feed(30, "Zyxwelpokal")})
    add_handed_over("Eichengrund", "https://club.example/", now(), feed=host.url("/k3y.ics"), provenance=SAID)
    nights.add(sites({"/": redirect(host.url("/k3y.ics"))}).url())
    nights.sync()
    assert sum(len(each.sources) for each in nights.events()) == 2
    ledger_actions.purge("club.example", SAID, now())
    assert not stored_anywhere("Zyxwelpokal")
    host.hits.clear()
    nights.next()
    assert (host.hits, nights.events()) == ([], [])


def test_a_purge_spares_the_feeds_that_lie_under_a_purged_one(db):
    add_handed_over(
        "Eichengrund", "https://club.example/", now(), feed="portal.example/feed", provenance=SAID
    )
    other = add_handed_over(
        "Au", "https://au.example/", now(), feed="portal.example/feed?club=2", provenance=SAID
    )
    ledger_actions.purge("club.example", SAID, now())
    assert (list(Source.objects.all()), ledger.objected(other.url)) == ([other], False)


@pytest.mark.parametrize("link", ["#3", "event/3", "/show?key=k3y", "{feed}"])
def test_no_event_links_to_the_address_of_a_handed_over_feed(nights, sites, link):
    host = sites()
    address = host.url("/events/k3y/feed")
    host.pages["/events/k3y/feed"] = page(event(url=link.format(feed=address)), event(40, url="/events/4"))
    add_handed_over("Eichengrund", "https://club.example/", now(), feed=address, provenance=SAID)
    nights.sync()
    assert [each.sources[0].page for each in nights.events()] == [None, host.url("/events/4")]


@pytest.mark.parametrize("link", ["https://host.example/k3y.ics", "http://www.host.example/k3y.ics"])
def test_a_feed_address_cannot_be_the_public_link(db, link):
    address = "https://host.example/k3y.ics"
    with pytest.raises(ValueError, match="page for visitors"):
        add_handed_over("Eichengrund", link, now(), feed=address, provenance=SAID)
    source = add_handed_over("Eichengrund", "https://club.example/", now(), feed=address, provenance=SAID)
    with pytest.raises(ValueError, match="page for visitors"):
        change_source(source, now(), link=link)


def test_a_public_link_cannot_be_moved_into_a_purged_scope(db):
    source = add_handed_over("Eichengrund", "https://club.example/", now(), provenance=SAID)
    ledger_actions.purge("gone.example", SAID, now())
    with pytest.raises(ValueError, match="objected"):
        change_source(source, now(), link="https://gone.example/")


def test_names_go_when_the_public_link_leaves_the_consent_for_them(nights):
    source = add_handed_over("Eichengrund", "https://club.example/", now(), provenance=SAID)
    ledger_actions.consent("club.example", SAID, now(), personal=True)
    listings = handing.understand(source, page(event(name=SEMINAR)).encode(), now()).listings
    handing.publish(source, listings, [], now())
    assert nights.titles() == [SEMINAR]
    change_source(source, now(), link="https://new.example/")
    assert not stored_anywhere("Beispielhuber")


def test_a_waiting_reading_is_not_published_after_an_objection(db):
    source = doubtful(make_listing())
    ledger_actions.object_to(source.link, SAID, now())
    with pytest.raises(ValueError, match="objected"):
        approving.approve_reading(source, now())


@pytest.mark.parametrize("answer", [redirect("/termine/"), Reply(503)])
def test_a_calendar_address_that_spells_a_person_is_not_remembered(nights, sites, answer):
    links = '<a href="/termine-mit-eva-kranich/">Termine</a> <a href="/kalender/">Kalender</a>'
    site = sites({"/": html(links), "/termine/": page(), "/kalender/": page(event(70, "Obedience-Prüfung"))})
    site.pages["/termine-mit-eva-kranich/"] = answer
    nights.add(site.url())
    nights.sync()
    assert "/termine-mit-eva-kranich/" in site.paths()
    assert not stored_anywhere("kranich")


def test_only_these_pages_binds_that_operators_sources_and_no_neighbours(nights, sites):
    host = sites({path: page() for path in ("/au/termine/", "/au/", "/jugend/", "/neighbour/")})
    for path in ("/au/termine/", "/jugend/"):
        nights.add(host.url(path), operator_email="web@au.example")
    for path in ("/au/", "/neighbour/"):
        nights.add(host.url(path))
    nights.consent(host.url("/au/termine/"), only=True)
    blocked = {result.link for result in nights.sync() if result.health is Health.BLOCKED}
    assert blocked == {host.url("/jugend/")}
    assert {"/au/termine/", "/neighbour/"} <= set(host.paths())
    assert {"/au/", "/jugend/"}.isdisjoint(host.paths())
    allowed = [explain(host.url(p), settings.DOGDAYS).decision.allowed for p in ("/au/x", "/neighbour/x")]
    assert allowed == [False, True]


def test_a_preview_of_another_feed_is_not_logged_for_the_operator_of_one(nights, sites):
    host = sites({"/k3y/feed": page()})
    source = add_handed_over("Au", "https://au.example/", now(), feed=host.url("/calendar"), provenance=SAID)
    assert preview(settings.DOGDAYS, host.url("/k3y/feed"), limits=QUICK).listings
    assert not Request.objects.filter(source=source).exists()


@pytest.mark.parametrize(("paths", "left"), [(["eiche"], 0), (["eiche", "birke"], 1)])
def test_a_purge_of_a_hosts_last_source_takes_its_robots_file(db, paths, left):
    add_sources([NewSource(f"https://host.example/{path}/", "DE") for path in paths], now())
    RobotsFile.objects.create(origin="https://host.example", status=200, text="", fetched_at=0)
    ledger_actions.purge("https://host.example/eiche/", SAID, now())
    assert RobotsFile.objects.count() == left
