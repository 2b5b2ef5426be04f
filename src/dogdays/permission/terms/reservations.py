"""Reservations that a program can read: TDMRep, and a `noindex` addressed to our token."""

import re
from collections.abc import Iterator, Mapping

import msgspec

from dogdays.documents import Document, Format
from dogdays.permission.address import address_of, escaped
from dogdays.permission.robots import Rule

TDMREP_PATH = "/.well-known/tdmrep.json"
_NOINDEX = re.compile(r"\b(?:noindex|none)\b")
_VALUED = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")
_ADDRESSEE = re.compile(r"\s*([a-z][\w-]*)(?:/[\d.]+)?\s*:(.*)")


def reservation(document: Document | None, headers: Mapping[str, str], token: str) -> str | None:
    """The sentence for staff. `headers` has its names in lower case and repeats joined by line breaks."""
    token = token.lower()
    if "1" in re.split(r"[\s,]+", headers.get("tdm-reservation", "")):
        return "The server reserves text and data mining, by the header tdm-reservation: 1."
    if any(map(_NOINDEX.search, _addressed_to(token, headers.get("x-robots-tag", "").lower()))):
        return "The header X-Robots-Tag says noindex to our name."
    if document is None or document.format is not Format.HTML:
        return None
    for node in document.tree.css("meta[name][content]"):
        attributes = node.attributes
        name, content = (attributes["name"] or "").strip().lower(), (attributes["content"] or "").lower()
        if name == "tdm-reservation" and content.strip() == "1":
            return "The page reserves text and data mining, by the meta tag tdm-reservation."
        if name.partition("/")[0] == token and _NOINDEX.search(_without_valued(content)):
            return "A meta tag says noindex to our name."
    return None


def _without_valued(content: str) -> str:
    """`max-image-preview: none` is no `none`."""
    return ",".join(part for part in content.split(",") if not part.strip().startswith(_VALUED))


def _addressed_to(token: str, header: str) -> Iterator[str]:
    for line in header.splitlines():
        addressee = ""
        for directive in _without_valued(line).split(","):
            if match := _ADDRESSEE.match(directive):
                addressee, directive = match.groups()
            if addressee == token:
                yield _without_valued(directive)


def tdmrep(body: bytes, url: str) -> str | None:
    """What `tdmrep.json` says of the address: the first entry that matches decides."""
    try:
        entries = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"))
    except (ValueError, RecursionError):
        return None
    target = address_of(url).target
    for entry in entries if isinstance(entries, list) else [entries]:
        location = entry.get("location") if isinstance(entry, dict) else None
        if isinstance(location, str) and Rule(False, location, 0, escaped(location)).matches(target):
            reserved = entry.get("tdm-reservation") in (1, "1")
            return "The site reserves text and data mining in its tdmrep.json." if reserved else None
    return None
