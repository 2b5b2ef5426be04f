import re
from functools import partial
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dogdays.fetching.limits import HOUR, Limits
from dogdays.permission.robots import Robots
from dogdays.web.operators.advice import advise

pytestmark = pytest.mark.django_db
HEADING = "Your calendar, your rules"
SITE = "https://club.example"


def code_blocks(response):
    return [unescape(text) for text in re.findall(r"<pre><code>(.*?)</code>", response.text, re.S)]


def allowed(text, path, token="DogDays"):
    return Robots.parse(200, text, token).verdict(SITE + path).allowed


@pytest.mark.parametrize(
    ("link", "path"),
    [
        ("", "/operators/"),
        ("http://127.0.0.1:8000/bot", "/bot"),
        ("http://127.0.0.1:8000/bot", "/bot/"),
        ("http://127.0.0.1:8000/about/our-bot.html", "/about/our-bot.html"),
        ("http://127.0.0.1:8000/f%C3%BCr-vereine/", "/für-vereine/"),
        ("http://127.0.0.1:8000/en/crawler/", "/en/crawler/"),
        ("http://127.0.0.1:8000/?page=bot", "/?page=bot"),
        ("http://127.0.0.1:8000/credits/", "/credits/"),
        ("https://federation.example/crawler", "/crawler"),
    ],
)
def test_the_page_is_at_the_configured_link(client, configure, link, path):
    configure(info_url=link)
    assert HEADING in client.get(path).text
    assert HEADING not in client.get("/").text


def test_the_footer_leads_to_the_page_in_each_language(client, configure):
    configure(info_url="http://127.0.0.1:8000/en/crawler/")
    link = re.search(r'<a href="([^"]+)">Für Kalenderbetreiber', client.get("/de/imprint/").text)[1]
    assert "Ihr Kalender, Ihre Regeln" in client.get(link).text


def test_a_host_of_its_own_shows_the_page_at_its_root(client, configure, settings):
    configure(info_url="https://bot.calendar.example/")
    settings.ALLOWED_HOSTS = ["testserver", "bot.calendar.example"]
    page = client.get("/", headers={"Host": "bot.calendar.example"}).text
    assert HEADING in page
    assert 'href="http://127.0.0.1:8000/">See the calendar' in page
    assert HEADING not in client.get("/").text


def test_identity_and_figures_are_those_that_run(client, configure, monkeypatch):
    configure(agent="KennelCal", contact="hello@kennel.example", info_url="https://kennel.example/bot")
    limits = partial(Limits, pause=2.5, requests=77, robots_age=48 * HOUR)
    monkeypatch.setattr("dogdays.web.operators.views.information.Limits", limits)
    page = client.get("/bot").text
    assert "KennelCal/1.0 (+https://kennel.example/bot)" in page
    for text in ("hello@kennel.example", "2.5 s", "77 requests", "48 hours", "within 3 days"):
        assert text in page
    assert "DogDays" not in page


def test_previews_and_the_time_a_block_takes_are_stated(client):
    page = client.get("/operators/").text
    assert re.search(r"preview\. It reads one page.* at most 3 a day", page)
    assert "within 2 days" in page


@pytest.mark.parametrize("language", ["de", "en", "fr"])
@pytest.mark.parametrize("others", ["", "User-agent: *\nDisallow: /\n", "User-agent: *\nDisallow:\n"])
def test_each_example_gets_its_verdict(client, configure, language, others):
    configure(agent="KennelCal")
    examples = code_blocks(client.get(f"/{language}/operators/"))
    assert all(line.count(":") == 1 for example in examples for line in example.splitlines())
    closed, calendar, terms, *_ = re.findall(r"/\w+/", "\n".join(examples))
    paths = [calendar, f"{calendar}2027/", terms, "/", "/other/", closed]
    wanted = [[True] * 5 + [False], [True] * 3 + [False] * 3, [False] * 6]
    for example, verdicts in zip(examples, wanted, strict=True):
        for text in (others + example, f"{example}\n{others}", others + example.replace("\n", " ")):
            assert [allowed(text, path, "KennelCal") for path in paths] == verdicts
            assert allowed(text, calendar, "OtherBot") == allowed(others, calendar, "OtherBot")


def test_the_checker_names_the_line_and_fetches_nothing(client, sites):
    site = sites({})
    robots = "\n# ours\nUser-agent: *\nDisallow: /intern/\nDisallow: /termine/\nCrawl-delay: 5\n"
    response = client.post("/operators/check/", {"robots": robots, "address": site.url("/termine/")})
    assert "Line 5 decides, in the group for all crawlers: <code>Disallow: /termine/" in response.text
    mended = f"{code_blocks(response)[0]}\n{robots}"
    assert allowed(mended, "/termine/2027/")
    assert not allowed(mended, "/intern/")
    assert Robots.parse(200, mended, "DogDays").crawl_delay == 5
    assert site.hits == []


def test_the_checker_opens_the_terms_page_and_shows_markup_as_text(client):
    robots = "User-agent: dogdays\nDisallow: /<script>\nDisallow: /"
    form = {"robots": robots, "address": "club.example/<script>/", "terms": "www.club.example/agb"}
    response = client.post("/operators/check/", form)
    assert "in the group that names us: <code>Disallow: /&lt;script&gt;" in response.text
    assert allowed(f"{code_blocks(response)[0]}\n{robots}", "/agb")


@pytest.mark.parametrize(
    ("rules", "page", "still_closed"),
    [
        (["/"], "/", ["/intern/"]),
        (["/"], "/termine", ["/termine-intern", "/"]),
        (["/"], "/index.php?id=5", ["/index.php?id=55", "/index.php"]),
        (["/termine/", "/*.pdf", "/termine/intern/"], "/termine/", ["/termine/a.pdf", "/termine/intern/a"]),
        (["/*?"], "/kalender/?format=ical", ["/kalender/?edit=1", "/shop?q=1"]),
        (["/*/termine/*"], "/v/termine/", ["/w/termine/"]),
    ],
)
def test_the_group_opens_the_calendar_alone(rules, page, still_closed):
    robots = "User-agent: *\n" + "".join(f"Disallow: {rule}\n" for rule in rules)
    mended = advise(Robots.parse(200, robots, "DogDays"), "DogDays", [SITE + page]).group + "\n" + robots
    assert allowed(mended, page)
    assert [path for path in still_closed if allowed(mended, path)] == []


paths = st.lists(st.sampled_from(["a", "ab", "/", "/", ".pdf", "?x=1"]), max_size=4).map(
    lambda parts: "/" + "".join(parts)
)
patterns = st.tuples(paths, st.sampled_from(["", "$", "*", "*.pdf", "*a/"])).map("".join)
lines = st.tuples(st.sampled_from(["Disallow: ", "Disallow: ", "Allow: "]), patterns).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["*", "DogDays"]), st.lists(lines, max_size=5), paths, st.lists(paths, max_size=8))
def test_following_the_advice_always_works_and_changes_nothing_elsewhere(name, rules, page, others):
    before = [f"User-agent: {name}", *rules]
    robots = "\n".join(before)
    advice = advise(Robots.parse(200, robots, "DogDays"), "DogDays", [SITE + page])
    deleted = {rule.number for rule in advice.dropped if name != "*"}
    mended = "\n".join([advice.group, *(line for n, line in enumerate(before, 1) if n not in deleted)])
    assert allowed(mended, page)
    for other in others:
        assert allowed(mended, other, "OtherBot") == allowed(robots, other, "OtherBot")
        if not other.startswith(page) and not advice.dropped:
            assert allowed(mended, other) == allowed(robots, other)
