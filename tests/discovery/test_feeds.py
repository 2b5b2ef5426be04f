from base64 import b64encode

import pytest

from tests.support.leads import SITE, a, leads


def feeds(body, at="/termine/"):
    return [feed.url.removeprefix(SITE) for feed in leads(body, at).feeds]


def frame(src):
    return f'<iframe src="{src}"></iframe>'


def plugin(name, root=""):
    return f'<link rel="stylesheet" href="{root}/wp-content/plugins/{name}/a.css">'


def test_google_calendars_are_named_plainly_or_in_base64():
    names = ["b2@group.calendar.google.com", "de.german#holiday@group.v.calendar.google.com"]
    coded = "&".join(f"src={b64encode(name.encode()).decode().rstrip('=')}" for name in names)
    body = frame(f"https://calendar.google.com/calendar/embed?src=a1%40group.calendar.google.com&{coded}")
    feed = "https://calendar.google.com/calendar/ical/{}%40group.calendar.google.com/public/basic.ics"
    assert feeds(body) == [feed.format("a1"), feed.format("b2")]
    assert leads(body, listings=[]).frames == ()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            frame("https://teamup.com/ksabc123def456?view=l"),
            ["https://ics.teamup.com/feed/ksabc123def456/0.ics"],
        ),
        (
            frame("https://wolke.example/nc/index.php/apps/calendar/embed/Ab12/listMonth/now"),
            ["https://wolke.example/nc/remote.php/dav/public-calendars/Ab12/?export"],
        ),
        (
            a("/apps/calendar/p/Ab12-Cd34"),
            [f"/remote.php/dav/public-calendars/{token}/?export" for token in ("Ab12", "Cd34")],
        ),
        (
            frame("/owa/calendar/1f@club.example/9e/calendar.html"),
            ["/owa/calendar/1f@club.example/9e/calendar.ics"],
        ),
        (
            a("webcal://calendar.clubdesk.com/clubdesk/ical/1/2/k/basic.ics")
            + a("https://calendar.clubdesk.com/clubdesk/ical/private/1/k/basic.ics", "iCal abonnieren"),
            ["https://calendar.clubdesk.com/clubdesk/ical/1/2/k/basic.ics"],
        ),
        (
            a("/index.php?option=com_jevents&task=icals.export&format=ical&k=1f")
            + a("/index.php?option=com_jevents&task=icals.icalevent&evid=3&format=ical"),
            ["/index.php?option=com_jevents&task=icals.export&format=ical&k=1f"],
        ),
        (plugin("the-events-calendar"), ["/termine/?ical=1"]),
        (plugin("events-manager"), ["/?ical=1"]),
        (plugin("modern-events-calendar-lite"), ["/?mec-ical-feed=1"]),
        (plugin("my-calendar"), ["/?feed=my-calendar-ics&yr=2027&month=1&nyr=2029&nmonth=12"]),
        ('<body class="collection-type-events view-list">', ["/termine/?format=json"]),
        ('<link rel="alternate" type="text/calendar" href="/abo">', ["/abo"]),
        (a("/export/alle.ics", "hier"), ["/export/alle.ics"]),
        (a("/x?id=3", "iCal") + a("/calendar/ical/x/private-1f/basic.ics"), ["/x?id=3"]),
    ],
)
def test_a_platform_or_link_gives_its_feed(body, expected):
    assert feeds(body) == expected


def test_a_pasted_platform_address_gives_its_feed():
    assert feeds("", "https://teamup.com/ksabc123def456") == [
        "https://ics.teamup.com/feed/ksabc123def456/0.ics"
    ]


def test_a_file_for_each_event_is_no_feed():
    each = "".join(a(f"/ics/{number}.ics", "In den Kalender") for number in range(5))
    assert feeds(each) == []
    assert feeds(a("/termine/17/?format=ical") + a("/termine/17?format=ical")) == []
    assert feeds(each + a("/ics/0815.ics", "Kalender abonnieren")) == ["/ics/0815.ics"]


def test_the_whole_sites_feed_is_not_taken_for_one_clubs_corner():
    head = f'<link rel="alternate" type="text/calendar" href="{SITE}/events/?ical=1">'
    assert feeds(plugin("the-events-calendar") + head, "/ortsgruppen/eichengrund/") == []
    assert feeds(plugin("my-calendar"), "/eichengrund/termine/") == []
    own = plugin("modern-events-calendar", "/eichengrund")
    assert feeds(own, "/eichengrund/termine/") == ["/eichengrund/?mec-ical-feed=1"]


def test_a_category_keeps_its_filter():
    api = '<link rel="alternate" href="/wp-json/tribe/events/v1/events/?categories=agility">'
    body = plugin("the-events-calendar") + api + '<div class="tribe-events">'
    (feed,) = leads(body, "/events/category/agility/").feeds
    assert feed.url == f"{SITE}/events/category/agility/?ical=1"
    assert feed.rest == f"{SITE}/wp-json/tribe/events/v1/events/?categories=agility&per_page=50"


def test_a_feed_at_its_cap_leads_to_its_page():
    def feed(count):
        return "BEGIN:VCALENDAR\nPRODID:-//Club - ECPv6.2//NONSGML v1.0//EN\n" + "BEGIN:VEVENT\n" * count

    capped = leads(feed(30), "/events/?ical=1")
    assert capped.cut_off and capped.whole == f"{SITE}/events/"
    assert not leads(feed(29), "/events/?ical=1").cut_off
