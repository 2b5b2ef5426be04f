"""The links of a page, as absolute web addresses."""

import re
from urllib.parse import urljoin, urlsplit

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser

LONGEST_ADDRESS = 2000
_ORIGIN = re.compile(r"https?://[\w.-]++(?::\d{1,5})?(?![^/?#])", re.A)
_PLAIN_PATH = re.compile(r"(?:/(?![./])[^\s/]*+)++")


class Link(Struct, frozen=True, gc=False):
    url: str
    text: str
    tag: str  # a, link, iframe or frame
    rel: str = ""
    type: str = ""


def web_address(href: str | None, base: str = "") -> str | None:
    """`href` as an absolute http or https address, or None where it is anything else."""
    if not href or len(href) > LONGEST_ADDRESS:
        return None
    href = href.strip()
    # Most links are whole or start at the root, and urljoin would be most of the cost of a page's links.
    if origin := _ORIGIN.match(href):
        if _PLAIN_PATH.fullmatch(href, origin.end()):
            return href
    elif _PLAIN_PATH.fullmatch(href) and (origin := _ORIGIN.match(base)):
        return origin[0] + href
    scheme, colon, rest = href.partition(":")
    if colon and scheme.lower() in ("webcal", "webcals"):
        href = "https:" + rest
    try:
        address = urljoin(base, href)
        parts = urlsplit(address)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        return None
    return address


def links_of(tree: LexborHTMLParser, base: str) -> list[Link]:
    links = []
    for node in tree.css("a[href], link[href], iframe[src], frame[src]"):
        attributes = node.attributes
        if url := web_address(attributes.get("href") or attributes.get("src"), base):
            text = " ".join(node.text(separator=" ").split())
            text = text or attributes.get("aria-label") or attributes.get("title") or ""
            rel, kind = (attributes.get("rel") or "").lower(), (attributes.get("type") or "").lower()
            links.append(Link(url, text, node.tag or "", rel, kind))
    return links
