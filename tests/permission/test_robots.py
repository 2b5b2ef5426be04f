import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dogdays.permission.robots import LARGEST_FILE, Robots


def parse(text):
    return Robots.parse(200, text.encode() if isinstance(text, str) else text, "Dog-Days")


def allowed(text, path="/termine/"):
    return parse(text).verdict("https://club.example" + path).allowed


@pytest.mark.parametrize(
    "text",
    [
        "User-agent: dog-days\nDisallow: /",
        "User-agent: Dog-Days/1.0 (+https://calendar.example/)\nDisallow: /",
        "User-agent: Other, Dog-Days\nDisallow: /",
        "User-agent: Dog-Days Disallow: /",
        "User-agent: * Allow: / User-agent: Dog-Days Disallow: /",
        "\ufeffUser-agent: Dog-Days\rDisallow: /",
        "User-agent: Dog-Days\r\nDisallow: /".encode("utf-16"),
        "User-agent:\xa0Dog-Days\nDisallow:\xa0/ # für alle".encode("cp1252"),
        "User agent Dog-Days\nDissallow /",
        "User-agent: Dog-Days\nDisallow: termine",
        "User-agent: Dog-Days\nDisallow: https://club.example/termine/",
        "User-agent: Dog-Days\nDisallow: /intern/ /termine/",
        "User-agent: Dog-Days\nSitemap: /map.xml\nCrawl-delay: 2\n\nUser-agent: Other\nDisallow: /",
        "User-agent: Dog-Days\nDisallow: /a\nUser-agent: Other\nAllow: /\nUser-agent: DOG-DAYS\nDisallow: /t",
    ],
)
def test_blocks_are_read_generously(text):
    verdict = parse(text).verdict("https://club.example/termine/")
    assert not verdict.allowed and verdict.named


@pytest.mark.parametrize("name", ["Dog", "Dog-Days-Pro", "Dog-Days2", "Not Dog-Days", "Days"])
def test_the_token_matches_whole(name):
    assert not allowed(f"User-agent: *\nDisallow: /\n\nUser-agent: {name}\nAllow: /")


def test_our_group_replaces_the_star_group_and_both_can_be_seen():
    robots = parse("User-agent: *\nDisallow: /t\nCrawl-delay: 9\n\nUser-agent: Dog-Days\nDisallow:")
    assert robots.verdict("https://club.example/t").allowed and robots.crawl_delay == 0
    assert [rule.line for rule in robots.everyone.rules] == ["Disallow: /t"]


def test_an_invitation_pasted_as_one_line():
    text = "User-agent: Dog-Days Allow: /termine/ Disallow: /"
    assert allowed(text) and not allowed(text, "/intern/")
    assert parse(text).allows == ("/termine/",)


def test_the_longest_rule_decides_and_is_named():
    robots = parse("# ask Erika\nUser-agent: *\n\nAllow: /a\nDisallow: /a/*.pdf$ # big\nDisallow: /a")
    rule = robots.verdict("https://club.example/a/b.pdf").rule
    assert (rule.number, rule.line) == (5, "Disallow: /a/*.pdf$")
    assert robots.verdict("https://club.example/a/b.pdf?x").rule.line == "Allow: /a"
    assert "Erika" not in robots.text


@pytest.mark.parametrize(
    ("text", "delay"),
    [
        ("User-agent: *\nCrawl-delay: 2,5", 2.5),
        ("Crawl-delay: 10\nUser-agent: *\nDisallow:", 10),
        ("User-agent: Slow\nCrawl-delay: 99\nUser-agent: *\nDisallow: /x\nCrawl-delay: 3s", 3),
        ("User-agent: *\nCrawl-delay: 2\nUser-agent: Slow\nCrawl-delay: 99", 2),
        ("User-agent: *\nCrawl-delay: nan\nCrawl-delay: -1", 0),
    ],
)
def test_crawl_delay(text, delay):
    assert parse(text).crawl_delay == delay


def test_a_line_that_the_size_limit_cuts_is_dropped():
    start = "User-agent: *\nDisallow: /\n"
    assert not allowed(start + "#" * (LARGEST_FILE - len(start) - 9) + "\nAllow: /only-this")


def test_many_wildcards_do_not_blow_up():
    assert allowed("User-agent: *\nDisallow: /" + "*a" * 500 + "b$", "/" + "a" * 3000)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab/*", max_size=7), st.booleans(), st.text("ab/", max_size=8))
def test_wildcards_agree_with_a_regular_expression(pattern, anchored, path):
    text = f"User-agent: *\nDisallow: /{pattern}{'$' * anchored}"
    matches = re.match(pattern.replace("*", ".*") + "$" * anchored, path)
    assert allowed(text, "/" + path) == (not matches)


PIECES = [b"User-agent:", b"dog-days", b"*", b"Allow:", b"disalow ", b"Sitemap:", b"Crawl-delay:", b"2"]
PIECES += [b"/a", b"$", b"%", b"#", b" ", b"\n", b"\r", b"\xfc", b"\xef\xbb\xbf", b"\x00"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map(b"".join))
def test_the_stored_text_reads_like_the_file(body):
    robots = parse(body)
    assert Robots.parse(200, robots.text.encode().decode(), "Dog-Days") == robots
