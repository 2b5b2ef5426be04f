import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from dogdays.web.console import accounts, throttling
from tests.support.console import NAME, PASSWORD, make_staff, source, text_of
from tests.support.installation import Installation

SIGN_IN = "/staff/sign-in/"
TRIES = throttling.TRIES_AN_ACCOUNT.most


def routes(patterns, prefix="/"):
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry.callback


def staff_paths():
    """Also any view of the console that were mounted elsewhere."""
    found = routes(get_resolver().url_patterns)
    ours = [route for route, view in found if route.startswith("/staff") or ".console." in view.__module__]
    return [re.sub(r"<[^>]+>", "1", route) for route in ours if route != SIGN_IN]


@pytest.mark.parametrize("who", ["visitor", "no staff", "inactive"])
def test_each_staff_address_refuses_all_but_staff(db, client, who):
    if who != "visitor":
        client.force_login(make_staff(is_staff=who != "no staff", is_active=who != "inactive"))
    paths = staff_paths()
    assert len(paths) > 25
    for path in paths:
        for prefix, send in (("", client.get), ("", client.post), ("/de", client.get)):
            response = send(prefix + path)
            assert response.status_code == 302, path
            assert response.url.startswith(prefix + SIGN_IN), path


def test_each_staff_address_needs_the_form_token_and_is_never_cached(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(make_staff())
    for path in [*staff_paths(), SIGN_IN]:
        assert client.post(path).status_code == 403, path
    assert "no-store" in client.get("/staff/")["Cache-Control"]


def test_no_address_fails_on_an_empty_or_odd_form(staff):
    pk = source().pk
    odd = dict.fromkeys(("q", "page", "address", "item", "action", "group", "day", "after", "health"), "\0<é")
    for path in staff_paths():
        path = path.replace("/sources/1/", f"/sources/{pk}/")
        if not path.endswith(("sign-out/", "delete/")):
            for response in (staff.get(path, odd), staff.post(path, odd), staff.post(path)):
                assert response.status_code in (200, 302, 404, 405), path


def sign_in(client, password=PASSWORD, name=NAME, query="", **headers):
    return client.post(SIGN_IN + query, {"username": name, "password": password}, **headers)


def test_there_is_no_account_until_one_is_made(db, client):
    assert not User.objects.exists()
    assert "dogdays staff" in text_of(client.get(SIGN_IN))


def test_signing_in_leads_on_within_the_site_only(db):
    make_staff()
    assert sign_in(Client(), query="?next=/staff/ledger/").url == "/staff/ledger/"
    for elsewhere in ("https://elsewhere.example/", "//elsewhere.example/", "console:logout"):
        assert sign_in(Client(), query=f"?next={elsewhere}").url == "/staff/"


def test_guessing_is_stopped_for_a_while_but_a_known_browser_gets_in(db):
    make_staff()
    known = Client()
    sign_in(known)
    known.post("/staff/sign-out/")
    assert [sign_in(Client(), "wrong").status_code for _ in range(TRIES + 1)] == [200] * TRIES + [429]
    assert sign_in(Client(), REMOTE_ADDR="203.0.113.9").status_code == 429
    assert sign_in(known).status_code == 302
    with time_machine.travel(timezone.now() + throttling.WINDOW + timedelta(seconds=1)):
        assert sign_in(Client()).status_code == 302


def test_a_browser_is_known_only_to_its_own_account_and_has_its_own_limit(db):
    make_staff(), make_staff("alex")
    known = Client()
    sign_in(known, name="alex")
    for _ in range(TRIES):
        sign_in(Client(), "wrong")
    assert sign_in(known).status_code == 429
    assert [sign_in(known, "wrong", "alex").status_code for _ in range(TRIES + 1)][-2:] == [200, 429]


def test_one_client_cannot_try_many_names(db):
    most = throttling.TRIES_A_CLIENT.most
    assert [sign_in(Client(), name=f"name{n}").status_code for n in range(most + 1)][-2:] == [200, 429]


def test_tries_at_once_on_separate_connections_share_the_limit(transactional_db):
    def attempt(number):
        try:
            return sign_in(Client(), "wrong", REMOTE_ADDR=f"203.0.113.{number}").status_code
        finally:
            connection.close()

    make_staff()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(attempt, range(18))).count(200) == TRIES


def test_a_new_password_ends_the_wait_and_old_sessions(staff):
    for _ in range(TRIES + 1):
        sign_in(Client(), "wrong")
    assert accounts.save(NAME, "a tennis ball and a stick", None) is False
    assert sign_in(Client(), "a tennis ball and a stick").status_code == 302
    assert staff.get("/staff/").status_code == 302


def test_staff_change_their_own_password(staff):
    new = dict.fromkeys(("new_password1", "new_password2"), "a tennis ball and a stick")
    assert "is changed" in text_of(
        staff.post("/staff/account/", {"old_password": PASSWORD} | new, follow=True)
    )
    assert User.objects.get().check_password("a tennis ball and a stick")


@pytest.mark.parametrize(
    ("name", "password", "email", "why"),
    [
        ("kim", "", None, "too short"),
        ("kim", "password1234", None, "too common"),
        ("kim", None, None, "needs a password"),
        ("kim lee", PASSWORD, None, "valid username"),
        ("kim", PASSWORD, "nobody", "valid email"),
    ],
)
def test_a_bad_account_is_refused(db, name, password, email, why):
    with pytest.raises(ValueError, match=why):
        accounts.save(name, password, email)
    assert not User.objects.exists()


def test_the_console_stays_english_in_a_german_browser(staff):
    response = staff.get("/staff/sources/add/", headers={"Accept-Language": "de"})
    assert '<html lang="en">' in response.text
    assert "Germany" in response.text


def test_production_settings_pass_the_deployment_check_and_the_first_account_is_made(tmp_path):
    dogdays = Installation(tmp_path, DJANGO_SETTINGS_MODULE="dogdays.django_settings")
    dogdays("init", "--url", "https://calendar.example", "--contact", "data@calendar.example")
    line = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "DEBUG"]
    checked = subprocess.run(line, env=dogdays.env, capture_output=True, text=True)
    assert "no issues (0 silenced)" in checked.stdout, checked.stderr
    made = dogdays("staff", NAME, "--email", "kim@calendar.example", input=PASSWORD + "\r\n")
    assert "Created kim. Sign in at https://calendar.example/staff/" in made.stderr
    assert "kim@calendar.example" in dogdays("staff").stdout
