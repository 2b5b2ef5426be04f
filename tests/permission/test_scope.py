import pytest

from dogdays.permission.scope import Scope, normal_address, origin_of, site_of
from dogdays.permission.standing import Consent, Standing


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("club.example", "https://club.example/"),
        (" <WWW.Club.Example./Termine/#mai>\n", "https://www.club.example/Termine/"),
        ("webcal://club.example/a.ics", "https://club.example/a.ics"),
        ("club.example:8080/a", "https://club.example:8080/a"),
        ("HTTP://club.example:80/a/./b/../c", "http://club.example/a/c"),
        (
            "https://hündchen.example/prüfung 1?a=%7e%2f",
            "https://xn--hndchen-n2a.example/pr%C3%BCfung%201?a=~%2F",
        ),
        ("https://straße.example/100%", "https://xn--strae-oqa.example/100%25"),
        ("http://[2001:DB8::1]:81", "http://[2001:db8::1]:81/"),
    ],
)
def test_what_people_paste(pasted, address):
    assert normal_address(pasted) == address == normal_address(address)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" ", "empty"),
        ("termine", "host name"),
        ("our club.example", "host name"),
        ("https://club.example:port/", "port"),
        ("ftp://club.example/", "Only http"),
        ("mailto:info@club.example", "Only http"),
        ("https://me:secret@club.example/", "password"),
        ("club.example/" + "a" * 5000, "longer"),
    ],
)
def test_what_is_no_address(pasted, cause):
    with pytest.raises(ValueError, match=cause):
        normal_address(pasted)


def test_site_and_origin():
    assert site_of("https://WWW.club.example:8443/a") == "club.example"
    assert origin_of("https://WWW.club.example:8443/a") == "https://www.club.example:8443"


@pytest.mark.parametrize(
    ("scope", "url", "covered"),
    [
        ("club.example", "http://www.club.example:8080/a?b", True),
        ("club.example", "https://shop.club.example/", False),
        ("club.example", "https://club.example.other.example/", False),
        ("club.example/agility/", "https://club.example/agility", True),
        ("club.example/agility", "https://club.example//agility/2027?page=2", True),
        ("club.example/agility", "https://club.example/agility-b/", False),
        ("club.example/agility", "https://club.example/agility/../intern", False),
        ("club.example/agility", "https://club.example/x/%2E%2E/%61gility/", True),
        ("club.example/prüfung", "https://club.example/pr%c3%bcfung/a", True),
        ("club.example/?club=5", "https://club.example/?page=2&club=5", True),
        ("club.example/?club=5", "https://club.example/?club=55", False),
        ("club.example/?club=5", "https://club.example/robots.txt", False),
        ("club.example", "mailto:info@club.example", False),
    ],
)
def test_covering(scope, url, covered):
    assert Scope.of(scope).covers(url) is covered


def test_whole_sites_and_scopes_within_scopes():
    site, corner = Scope.of("www.club.example"), Scope.of("club.example/?club=5")
    assert site == Scope.of("http://club.example/") and site.whole_site and not corner.whole_site
    assert site.includes(corner) and not corner.includes(site)


def test_the_narrowest_consent_speaks():
    narrow, wide = Consent(Scope.of("club.example/a")), Consent(Scope.of("club.example"), personal=True)
    standing = Standing(consents=(narrow, wide))
    assert standing.consent_for("https://club.example/a/1") is narrow
    assert standing.consent_for("https://club.example/b") is wide


@pytest.mark.parametrize(
    ("url", "counts"),
    [
        ("https://calendar.google.com/calendar/ical/club%40group.example/public/basic.ics", True),
        ("https://calendar.google.com/calendar/embed?src=club", False),
        ("https://www.facebook.com/club/events", False),
    ],
)
def test_on_a_platform_a_clubs_consent_opens_only_a_feed(url, counts):
    assert Consent(Scope.of(url)).covers(url) is counts
