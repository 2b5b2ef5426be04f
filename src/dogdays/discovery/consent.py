"""Frames that wait behind a consent tool. The markup tells their address, so no banner is clicked."""

import base64
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode

from dogdays.documents import Document, Link

# Borlabs Cookie keeps the blocked markup in Base64: version 3 in an attribute, version 2 in a template.
_BORLABS = "[data-borlabs-cookie-content], [data-borlabs-cookie-type=content-blocker]"
_MOST = 20


def waiting_frames(document: Document) -> list[Link]:
    frames = document.tree.css("iframe")
    found = [link for node in frames if (link := _link(node, parked_only=True))]
    for node in document.tree.css(_BORLABS)[:_MOST] if document.holds(b"data-borlabs-cookie") else ():
        with suppress(ValueError):
            markup = base64.b64decode(node.attributes.get("data-borlabs-cookie-content") or node.text())
            inner = Document(markup, content_type="text/html; charset=utf-8").tree
            found += _links_in(inner, node)
    return found


def _links_in(tree: LexborHTMLParser, place: LexborNode) -> list[Link]:
    links = (_link(node, parked_only=False) for node in tree.css("iframe"))
    return [Link(link.href, "", "iframe", link.attributes, place) for link in links if link]


def _link(node: LexborNode, parked_only: bool) -> Link | None:
    """Tools rename `src`: data-src-cmplz, data-cookieblock-src, consent-original-src-_, uc-src."""
    attributes = node.attributes
    names = [
        name for name in attributes if name != "src" and ("src" in name.split("-") or name[-3:] == "src")
    ]
    values = ((attributes.get(name) or "").strip() for name in (names if parked_only else [*names, "src"]))
    href = next((value for value in values if value and not value.startswith(("about:", "data:"))), None)
    return Link(href, "", "iframe", attributes, node) if href else None
