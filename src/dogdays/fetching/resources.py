"""Which of the things that a page's scripts ask for are needed to show its events."""

import re
from urllib.parse import urlsplit

_TRACKING = re.compile(
    r"(?<![a-z])(?:analytics|matomo|piwik|gtag|gtm|googletag\w*|doubleclick|googlesyndication|adsbygoogle|ads?"
    r"|adserver|facebook|fbevents|hotjar|clarity|plausible|umami|fathom|segment|mixpanel|amplitude|sentry"
    r"|newrelic|cloudflareinsights|etracker|statcounter|metrika|trackers?|track|pixel|beacon|collect|telemetry"
    r"|stats|cookiebot|usercentrics|onetrust|cookielaw|\w*captcha|turnstile|challenge-platform)(?![a-z])"
)
_SCRIPT_HOST = re.compile(r"cdn|static|assets|unpkg\.com$|ajax\.googleapis\.com$|code\.jquery\.com$|storage")
_SCRIPT_NAME = re.compile(
    r"jquery|vue|react|angular|alpine|htmx|moment|luxon|datatables|[ck]alend[ae]r|agenda|event|termin|widget|embed"
)


def _family(url: str) -> str:
    return "." + (urlsplit(url).hostname or "").removeprefix("www.")


def is_own(url: str, page_url: str) -> bool:
    """On the page's site, or on a host under or above it."""
    one, other = _family(url), _family(page_url)
    return one.endswith(other) or other.endswith(one)


def is_needed(kind: str, url: str, page_url: str) -> bool:
    """`kind` is the browser's resource type. Pictures, fonts, styles, media and frames are never needed.

    No list of trackers is whole, so another site's script must also look like a library or a calendar.
    """
    if kind not in ("script", "xhr", "fetch"):
        return False
    parts = urlsplit(url.lower())
    host = parts.hostname or ""
    # A club may well be called "fast-track.example".
    if _TRACKING.search(host.removesuffix(_family(page_url)[1:]) + " " + parts.path):
        return False
    if kind != "script" or is_own(url, page_url):
        return True
    return bool(_SCRIPT_HOST.search(host) or _SCRIPT_NAME.search(host + parts.path))
