"""Recognising a login, captcha or bot challenge, so that it is neither read nor tried again."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from dogdays.documents import Document
from dogdays.documents.marks import holds
from dogdays.permission.address import address_of


class Barrier(NamedTuple):
    reason: str
    challenge: bool = False  # aimed at programs, so it speaks for the whole site


_CHALLENGE = Barrier("The site answers with a captcha or bot challenge, which we do not pass.", True)
_LOGIN = Barrier("The page asks for a login, which we do not pass.")

_CHALLENGE_HEADERS = frozenset({"cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated", "sg-captcha"})
_CHALLENGE_TITLE = re.compile(
    rb"<title[^<>]{0,200}>\s{0,80}(?:just a moment\W{0,3}<|one moment, please"
    rb"|attention required! \| cloudflare"
    rb"|checking your browser|ddos-guard|making sure you(?:'|&#39;)re not a bot|(?:bot|human) verification"
    rb"|robot challenge|are you (?:a )?(?:robot|human)|pardon our interruption|vercel security checkpoint"
    rb"|access to this page has been denied|sucuri website firewall)"
)
_CHALLENGE_CODE = (
    b"_cf_chl_opt",
    b"/.well-known/sgcaptcha/",
    b"anubis_challenge",
    b"captcha-delivery.com",
    b"sucuri_cloudproxy_js",
    b"px-captcha",
    b"incapsula incident",
    b"awswafintegration",
)
_CAPTCHA = ".g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, altcha-widget, input[name*=captcha i]"
_PASSWORD_FIELD = re.compile(rb"type=[\"']?password")
_LARGEST_GATE = 400_000  # bytes; a larger page has more to show than a gate
_HEAD, _SMALL_PAGE = 4096, 30_000
_LITTLE_TEXT, _NO_TEXT = 1200, 30
_A_DAY = re.compile(r"\b\d\d?[./-] ?\d\d?\b|\b\d\d?(?:\.|st|nd|rd|th|er)? [^\W\d]{3}|[a-z] \d\d?\b")
_LOGIN_HEADING = re.compile(
    r"\b(?:log ?-?[io]n|sign ?-?in|anmelden|einloggen|connexion|se connecter|identifi\w+|inloggen|accedi"
    r"|iniciar sesi\w+|iniciar sess\w+|logg\w? in\w?|log ind|kirjaudu|zaloguj|logowanie|p[řr]ihl[aá]\w+en\w+"
    r"|bejelentkez\w+|passwor[dt]\w*|mot de passe|wachtwoord|contraseña|geschützt\w*|protected|protégée?"
    r"|members only|mitgliederbereich|interner bereich)\b",
    re.I,
)

_LOGIN_HOST = re.compile(r"(?:login|signin|sso|auth|accounts|idp)\.[^.]+\.")
_LOGIN_PATH = re.compile(
    r"/(?:(?:wp-|service|users?[-_]|members?[-_]|mitglieder-?|fe)?log[-_]?[io]n|sign[-_]?in|einloggen"
    r"|connexion|se-connecter|inloggen|iniciar-sesion|logowanie|prihlaseni|oauth2?/(?:v[\d.]+/)?authorize"
    r"|openid-connect/auth|saml2?|sso)(?:\.\w{2,5})?(?:[/?;]|$)|[?&](?:view|action|do|page)=login\b",
    re.I,
)
# "Anmeldung" also means entering a dog, so such words count only with a return address.
_LOGIN_WITH_RETURN = re.compile(
    r"/(?:anmeld\w+|auth\w*|account|aanmelden|accedi|acceso)/?\?(?:.*&)?(?:redirect|return|next|destination)",
    re.I,
)
_CHALLENGE_PATH = re.compile(r"/(?:\w{0,2}captcha|cdn-cgi/challenge-platform|\.within\.website)\b", re.I)


def barrier_of(url: str, status: int, headers: Mapping[str, str], body: bytes) -> Barrier | None:
    """`headers` has its names in lower case."""
    if not _CHALLENGE_HEADERS.isdisjoint(headers):
        return _CHALLENGE
    if status in (401, 403, 407, 511):
        return Barrier(f"The server refuses access ({status}), and we do not try again.")
    if len(body) > _LARGEST_GATE or b"<" not in body[:64]:
        return None
    if _CHALLENGE_TITLE.search(body[:_HEAD].lower()):
        return _CHALLENGE
    if b'"startDate"' in body:  # event data, usually near the top, which spares the searches below
        return None
    small = body.lower() if len(body) < _SMALL_PAGE else b""
    coded = holds(small, *_CHALLENGE_CODE)
    password = status < 300 and holds(body, b"password") and _PASSWORD_FIELD.search(body)
    if not (coded or password or holds(small, b"captcha", b"turnstile")):
        return None
    return _login_or_captcha(url, headers.get("content-type", ""), body, coded)


def _login_or_captcha(url: str, content_type: str, body: bytes, coded: bool) -> Barrier | None:
    """A login box or a form's captcha is a barrier only where the page has nothing else to show."""
    tree = Document(body, url, content_type).tree
    headings = " ".join(node.text() for node in tree.css("title, h1"))
    password = tree.css_first("input[type=password i]") is not None
    captcha = tree.css_first(_CAPTCHA) is not None and tree.css_first("textarea, input[type=email i]") is None
    leads_on = tree.css_first("iframe[src], frame[src]") is not None or len(tree.css("a[href]")) > 3
    tree.strip_tags(["head", "script", "style", "nav", "header", "footer", "aside", "label", "button", "a"])
    text = " ".join((tree.text(separator=" ") or "").split())
    if len(text) > _LITTLE_TEXT:
        return None
    if coded and len(tree.css("p, li, tr")) < 10 and not (leads_on and _A_DAY.search(text)):
        return _CHALLENGE
    if _A_DAY.search(text):
        return None
    if password and (_LOGIN_HEADING.search(headings) or (len(text) < _NO_TEXT and not leads_on)):
        return _LOGIN
    return _CHALLENGE if captcha and not password and not leads_on else None


def login_redirect(url: str, location: str) -> Barrier | None:
    """A redirect to a login or a captcha is not followed."""
    if _is_login(location) and not _is_login(url):
        return Barrier("The page redirects to a login, which we do not pass.")
    return _CHALLENGE if _CHALLENGE_PATH.search(address_of(location).target.partition("?")[0]) else None


def _is_login(url: str) -> bool:
    _, _, _, host, target = address_of(url)
    return bool(_LOGIN_HOST.match(host) or _LOGIN_PATH.search(target) or _LOGIN_WITH_RETURN.search(target))
