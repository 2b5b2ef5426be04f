import pytest

from dogdays.permission.barriers import barrier_of, login_redirect

URL = "https://club.example/termine/"
LOGIN = '<form><label>Name</label><input name="u"><input type="password"><button>Login</button></form>'
CAPTCHA = '<div class="g-recaptcha"></div>'
EVENTS = "<ul><li>13.03.2027 Agility-Turnier</li></ul>"


def barrier(markup, status=200):
    return barrier_of(URL, status, {}, f"<!doctype html>{markup}".encode())


@pytest.mark.parametrize(
    "markup",
    [
        "<title>Just a moment...</title>",
        "<title>Verein</title><script>window._cf_chl_opt={}</script><p>Enable JavaScript to continue",
        '<meta http-equiv="refresh" content="0;/.well-known/sgcaptcha/?r=%2F">',
        f"<h1>Security check</h1><p>Please show that you are human.</p><form>{CAPTCHA}</form>",
    ],
)
@pytest.mark.parametrize("status", [200, 503])
def test_challenges(markup, status):
    assert barrier(markup, status).challenge


@pytest.mark.parametrize(
    "markup",
    [
        LOGIN,
        f"<h1>Geschützt: Termine</h1><p>Dieser Inhalt ist passwortgeschützt. Bitte gib es ein.</p>{LOGIN}",
        f"<title>Connexion</title><nav>{'<a href=/a>Club</a>' * 9}</nav>{LOGIN}<footer>© 2027</footer>",
    ],
)
def test_login_pages(markup):
    assert not barrier(markup).challenge


@pytest.mark.parametrize(
    "markup",
    [
        f"<h1>Termine</h1>{EVENTS}<aside><h1>Login</h1>{LOGIN}</aside>",
        f"<h1>Termine</h1>{EVENTS}<form>{CAPTCHA}</form>",
        f"<h1>Events</h1><p>Trial, March 13</p>{LOGIN}",
        f"<h1>Termine</h1><p>Zur Zeit sind keine Veranstaltungen geplant.</p>{LOGIN}",
        f'<h1>Termine</h1><iframe src="/kalender"></iframe>{LOGIN}',
        f'<script type="application/ld+json">{{"startDate": "2027-03-13"}}</script>{LOGIN}',
        f"<h1>Kontakt</h1><form><textarea></textarea>{CAPTCHA}</form>",
        '<h1>Verein</h1><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>',
        "<title>Just a moment with your dog</title>",
    ],
)
def test_pages_that_merely_have_a_login_box_or_a_captcha(markup):
    assert barrier(markup) is None


@pytest.mark.parametrize(
    ("location", "gate"),
    [
        ("https://club.example/wp-login.php?redirect_to=%2Ftermine", True),
        ("https://club.example/users/sign_in", True),
        ("https://club.example/index.php?option=com_users&view=login", True),
        ("https://club.example/anmelden?next=/termine/", True),
        ("https://login.portal.example/", True),
        ("https://club.example/captcha?from=termine", True),
        ("https://club.example/anmeldung/", False),
        ("https://club.example/blog/login-fuer-mitglieder-kommt", False),
        ("https://www.club.example/termine", False),
    ],
)
def test_redirects(location, gate):
    assert bool(login_redirect(URL, location)) is gate
