"""Each way in and out, walked in a real browser by an operator, staff and a visitor."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from playwright.sync_api import expect

from dogdays.sources.models import Source
from tests.support.console import BAN, make_staff, press, signed_in
from tests.support.nights import event, feed, html, in_days, page
from tests.support.traces import stored_anywhere

OPERATOR = "vorstand@verein.example"
TITLE = "Mondscheinturnier"
OUTLETS = ["/", "/?q=mondschein", "/events.ics", "/events.atom", "/events.csv", "/api/v1/events"]


class People:
    def __init__(self, browse, mailbox, nights):
        self.mailbox, self._nights = mailbox, nights
        make_staff()
        self.operator, self.staff = browse("/operators/"), signed_in(browse)

    def night(self):
        """In a thread, since Playwright's event loop occupies this one."""

        def run():
            try:
                return self._nights.next()
            finally:
                connection.close()

        with ThreadPoolExecutor(1) as pool:
            return pool.submit(run).result()

    def ask(self, way, address, **typed):
        """From the information page through the form to the mailed link."""
        operator = self.operator
        operator.goto("/operators/")
        operator.get_by_role("link", name=way, exact=True).click()
        for name, value in {"addresses": address, "name": "Vorstand", "email": OPERATOR, **typed}.items():
            field = operator.locator(f"main [name={name}]")
            field.check() if value is True else field.fill(value)
        press(operator, "Send")
        operator.goto(self.mailbox.last(OPERATOR).paths[0])
        press(operator, "Confirm")

    def decide(self, topic, button, checked=None, tick=None):
        staff = self.staff
        staff.goto("/staff/inbox/")
        staff.get_by_role("link", name=f"{topic} from {OPERATOR}").click()
        if checked:
            staff.get_by_label("How you made sure").fill(checked)
        if tick:
            staff.get_by_label(tick).check()
        press(staff, button)
        expect(staff.get_by_role("status")).to_contain_text(f"The reply went to {OPERATOR}")

    def private_page(self):
        return next(path for path in self.mailbox.last(OPERATOR).paths if "/calendar/" in path)

    def public_at(self, text=TITLE):
        return [path for path in OUTLETS if text in self.operator.request.get(path).text()]


@pytest.fixture
def people(browse, mailbox, nights):
    return People(browse, mailbox, nights)


def calendar(sites, **more):
    return sites({"/termine/": page(event(name=TITLE))} | more)


def test_a_blocked_calendar_is_opened_by_consent(people, nights, sites):
    site = calendar(sites, **{"/robots.txt": "User-agent: *\nDisallow: /"})
    nights.add(site.url("/termine/"))
    people.night()
    people.ask("Give consent", site.url("/termine/"), authorised=True)
    people.night()
    assert (set(site.paths()), people.public_at()) == ({"/robots.txt"}, [])
    people.decide("Consent", "Record the consent", checked="Saw the token on the page.")
    people.night()
    assert people.public_at() == OUTLETS
    people.operator.goto(people.private_page())
    expect(people.operator.locator("main")).to_contain_text(TITLE)


def test_a_robots_group_lets_us_in_and_a_block_shuts_us_out(people, sites):
    allowing = "User-agent: *\nDisallow: /\n\nUser-agent: DogDays\nAllow: /"
    site = calendar(sites, **{"/robots.txt": allowing})
    people.ask("Add our calendar", site.url("/termine/"))
    people.decide("New source", "Add the source")
    people.night()
    assert people.public_at() == OUTLETS
    site.pages["/robots.txt"] = "User-agent: DogDays\nDisallow: /"
    site.hits.clear()
    people.night()
    assert (site.paths(), people.public_at()) == (["/robots.txt"], OUTLETS)
    people.staff.goto("/staff/inbox/")
    expect(people.staff.locator("main")).to_contain_text("the group that names us")


def test_terms_hold_a_source_until_staff_record_a_mailed_consent(people, sites):
    linking = page(event(name=TITLE), body='<footer><a href="/agb">Nutzungsbedingungen</a></footer>')
    site = sites({"/termine/": linking, "/agb": html(f"<h1>Bedingungen</h1><p>{BAN}</p>")})
    staff = people.staff
    staff.get_by_role("link", name="Add a source").click()
    staff.get_by_label("Address", exact=True).fill(site.url("/termine/"))
    press(staff, "Add")
    people.night()
    staff.goto("/staff/inbox/")
    expect(staff.locator("mark")).to_have_text(BAN)
    assert people.public_at() == []
    staff.get_by_role("link", name=site.host, exact=True).click()
    staff.get_by_role("link", name="Record consent").click()
    staff.get_by_label("Who gave it").fill(OPERATOR)
    staff.get_by_label("The message itself").fill("Sie dürfen unsere Termine lesen.")
    press(staff, "Record the consent")
    people.night()
    assert people.public_at() == OUTLETS


def hand_over(people, link="https://verein.example/", **typed):
    people.ask("Hand over events", link, public_name="HSV Eichengrund", authorised=True, **typed)
    people.decide("Handing over", "Open the channel", checked="Rang them." if typed else None)


def upload(people, title=TITLE):
    table = f"Datum;Titel;Ort\n{in_days(30):%d.%m.%Y};{title};Kassel\n"
    people.operator.goto(people.private_page() + "upload/")
    file = {"name": "termine.csv", "mimeType": "text/csv", "buffer": table.encode()}
    people.operator.locator("input[name=file]").set_input_files(file)
    press(people.operator, "Preview")
    assert people.public_at(title) == []
    press(people.operator, "Publish")


def test_an_upload_appears_with_its_source_and_a_push_replaces_it(people):
    hand_over(people)
    upload(people)
    operator = people.operator
    operator.goto("/")
    operator.get_by_role("link", name=TITLE).click()
    expect(operator.locator('main a[href="https://verein.example/"]').first).to_contain_text(
        "HSV Eichengrund"
    )
    assert people.public_at() == people.public_at("HSV Eichengrund") == OUTLETS

    operator.goto(people.private_page() + "token/")
    press(operator, "Make a token")
    token = re.search(r"push_[\w-]+", operator.locator("main").inner_text())[0]
    pushed = operator.request.put(
        f"/api/v1/sources/{Source.objects.get().pk}/events",
        headers={"Authorization": f"Bearer {token}", "Content-Type": "text/calendar"},
        data=feed(60, "Mondscheinpokal"),
    )
    assert pushed.ok, pushed.text()
    assert people.public_at("Mondscheinpokal") == OUTLETS


def test_a_feed_is_read_alone_and_its_address_never_shown(people, sites):
    site = sites({"/robots.txt": "User-agent: *\nDisallow: /", "/geheim.ics": feed(30, TITLE)})
    hand_over(people, feed=site.url("/geheim.ics"))
    people.night()
    assert site.paths() == ["/robots.txt", "/geheim.ics"]
    assert (people.public_at(), people.public_at("geheim")) == (OUTLETS, [])


def test_an_objection_stops_requests_before_staff_see_it_and_after(people, nights, sites):
    site = calendar(sites)
    nights.add(site.url("/termine/"))
    people.night()
    site.hits.clear()
    people.ask("Object", site.url())
    people.night()
    people.decide("Objection", "Uphold the objection")
    people.night()
    assert (site.hits, people.public_at()) == ([], OUTLETS)


def test_a_rejected_objection_ends_its_pause(people, nights, sites):
    site = calendar(sites)
    nights.add(site.url("/termine/"))
    people.ask("Object", site.url())
    people.night()
    assert site.hits == []
    people.decide("Objection", "Reject")
    people.night()
    assert people.public_at() == OUTLETS


def test_a_removal_empties_pages_feeds_and_api_of_all_the_operators_sources(people, nights, sites):
    site = calendar(sites)
    nights.add(site.url("/termine/"))
    people.night()
    (published,) = people.operator.request.get("/api/v1/events").json()["events"]
    hand_over(people)
    upload(people, "Mondscheinlauf der Welpen")
    people.ask("Ask for removal", site.url())
    assert people.public_at() == OUTLETS
    people.decide("Removal", "Remove everything", checked="Saw the token.", tick="Remove these sources")
    site.hits.clear()
    people.night()
    assert (people.public_at("Mondschein"), site.hits, Source.objects.count()) == ([], [], 0)
    assert people.operator.request.get(f"/events/{published['id']}/").status == 410
    assert "Mondschein" not in people.operator.request.get("/api/v1/changes?since=0").text()
    assert not stored_anywhere("Mondschein")
