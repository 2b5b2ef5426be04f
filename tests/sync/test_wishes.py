from datetime import UTC, datetime

import pytest
from django.db import connections

from dogdays.sources import ledger
from dogdays.sources.health import Health
from dogdays.sources.ledger import Said
from dogdays.sources.models import LedgerEntry, Source
from dogdays.sync import handing, wishes
from dogdays.sync.registering import NewSource, add_handed_over, add_sources
from tests.support.nights import event, page
from tests.support.sites import redirect
from tests.support.traces import stored_anywhere

SAID = Said("e-mail from the board")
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
    site.pages["/"] = meanwhile(lambda: wishes.object_to(site.url(), SAID, now()), first)
    nights.add(site.url())
    nights.consent(site.url())
    assert nights.sync()[0].health is Health.STOPPED
    assert site.paths() == ["/robots.txt", "/"]
    assert nights.events() == []


def test_a_purge_during_the_night_is_not_undone_by_it(nights, sites):
    site = sites()
    body = page(event(name="Zyxwelpokal"))
    site.pages["/"] = meanwhile(lambda: wishes.purge(site.url(), SAID, now()), body)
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
    assert wishes.purge(site.url("/zyxwel/"), SAID, now()).removed == 1
    assert not stored_anywhere("Zyxwelpokal")
    assert LedgerEntry.objects.count() == 1
    (again,) = add_sources([NewSource(site.url("/zyxwel/termine"))], now())
    assert "objected" in again.refusal


def test_a_purge_finds_what_another_source_took_from_its_scope(nights, sites):
    leaving = sites({"/termine/": page(event(name="Zyxwelpokal"))})
    nights.add(sites({"/": redirect(leaving.url("/termine/"))}).url())
    nights.sync()
    assert nights.titles() == ["Zyxwelpokal"]
    wishes.purge(leaving.origin, SAID, now())
    assert not stored_anywhere("Zyxwelpokal")
    leaving.hits.clear()
    nights.next()
    assert (leaving.hits, nights.events()) == ([], [])


def test_a_purge_reports_the_events_that_others_still_list(nights, sites):
    club, portal = sites({"/": page(event())}), sites({"/": page(event())})
    nights.add(club.url())
    nights.add(portal.url())
    nights.sync()
    (still,) = wishes.purge(club.url(), SAID, now()).still_listed
    assert [credit.url for credit in still.sources] == [portal.url()]


def test_lifting_a_false_objection_leaves_a_true_one(nights, sites):
    site = sites({"/": page()})
    nights.add(site.url())
    false, true = (wishes.object_to(site.url(), SAID, now()) for _ in range(2))
    wishes.lift(false, SAID, now())
    nights.sync()
    assert site.hits == []
    wishes.lift(true, SAID, now())
    assert nights.next()[0].health is Health.FINE


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda url: wishes.withdraw(url, SAID, now(), personal_only=True),
        lambda url: wishes.withdraw(url, SAID, now()),
        lambda url: wishes.consent(url, SAID, now(), personal=False),
    ],
)
def test_names_are_kept_only_while_the_operator_wants_them(nights, sites, withdraw):
    site = sites({"/": page(event(name=SEMINAR))})
    nights.add(site.url())
    nights.sync()
    assert not stored_anywhere("Beispielhuber")
    wishes.consent(site.url(), SAID, now(), personal=True)
    nights.next()
    assert nights.titles() == [SEMINAR]
    withdraw(site.url())
    assert not stored_anywhere("Beispielhuber")
    nights.next()
    assert nights.titles() == ["Obedience-Seminar"]
    assert not stored_anywhere("Beispielhuber")


def test_a_handed_over_feed_is_read_despite_robots_txt_and_never_shown(nights, sites):
    host = sites({"/robots.txt": "User-agent: *\nDisallow: /\n", "/k3y/feed": page()})
    add_handed_over("Eichengrund", "https://club.example/", now(), feed=host.url("/k3y/feed"), said=SAID)
    nights.sync()
    assert [(c.name, c.url) for c in nights.events()[0].sources] == [("Eichengrund", "https://club.example/")]
    assert "k3y" not in repr(nights.events())
    assert host.paths() == ["/robots.txt", "/k3y/feed"]


def test_a_purge_of_the_public_link_ends_feeds_and_uploads(nights, sites):
    feed = sites({"/feed": page(event(name="Zyxwelpokal"))}).url("/feed")
    add_handed_over("Eichengrund", "https://club.example/a", now(), feed=feed, said=SAID)
    channel = add_handed_over("Eichengrund", "https://club.example/b", now(), said=SAID)
    nights.sync()
    listings = handing.understand(channel, page(event(60, "Zyxwelpokal II")).encode(), now()).listings
    handing.publish(channel, listings, [], now())
    assert wishes.purge("club.example", SAID, now()).removed == 2
    assert not Source.objects.exists()
    assert not stored_anywhere("Zyxwelpokal")
    with pytest.raises(ValueError, match="takes no uploads"):
        handing.publish(channel, listings, [], now())


def test_consent_without_evidence_is_refused(db):
    with pytest.raises(ValueError, match="evidence"):
        wishes.consent("https://club.example/", Said(" "), now())
    assert not ledger.standing_of("https://club.example/").consents
