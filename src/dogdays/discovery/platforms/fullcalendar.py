"""FullCalendar, whose options in the page's own script name the address of its events."""

import re
from urllib.parse import quote

from dogdays.discovery.addresses import tidy
from dogdays.discovery.model import Feed
from dogdays.discovery.platforms import hosted
from dogdays.documents import Document, web_address

_NAME = "FullCalendar"
_SET_UP = re.compile(r"FullCalendar\.Calendar\b|\.fullCalendar\s*\(|new Calendar\s*\(")
_OPTION = re.compile(r"""\b(?:events|eventSources)["']?\s*:\s*""")
_TOKEN = re.compile(r"""(?:(\w+)["']?\s*:\s*)?(?:"([^"\n]*)"(?!\s*:)|'([^'\n]*)'(?!\s*:)|([\[\]{}]))""")
_LONGEST_OPTION = 4000


def feeds(document: Document) -> list[Feed]:
    if not document.holds(b"ullCalendar", b"ullcalendar"):
        return []
    scripts = (node.text() for node in document.tree.css("script:not([src])"))
    return [
        feed
        for script in scripts
        if _SET_UP.search(script)
        for option in list(_OPTION.finditer(script))[:8]
        for source in _sources(script[option.end() : option.end() + _LONGEST_OPTION])
        for feed in _feeds_of(source, document.base)
    ]


def _sources(value: str) -> list[dict[str, str]]:
    """The texts of an address, an object or a list of either. A function gives none."""
    if not value.startswith(("'", '"', "[", "{")):
        return []
    sources: list[dict[str, str]] = []
    brackets: list[str] = []
    for token in _TOKEN.finditer(value):
        key, text, bracket = token[1], (token[2] or token[3] or "").replace("\\/", "/"), token[4]
        if bracket in ("[", "{"):
            brackets.append(bracket)
            sources += [{}] if brackets.count("{") == 1 and bracket == "{" else []
        elif bracket:
            del brackets[-1:]
        elif value[token.end() :].lstrip().startswith("+"):
            pass  # only the front of an address
        elif "{" not in brackets:
            sources.append({"url": text})
        elif brackets.count("{") == 1 and key:
            sources[-1][key] = text
        if not brackets:
            break
    return sources


def _feeds_of(source: dict[str, str], base: str) -> list[Feed]:
    if name := source.get("googleCalendarId"):
        return hosted.google(f"https://calendar.google.com/calendar/embed?src={quote(name)}") or []
    url = web_address(source.get("url"), base)
    is_post = "post" in (source.get("method", "").lower(), source.get("type", "").lower())
    if not url or is_post or "title" in source:  # with a title it is an event, and the address its own page
        return []
    if source.get("format") == "ics":
        return [Feed(tidy(url), _NAME)]
    start, end = source.get("startParam", "start"), source.get("endParam", "end")
    span = f"{start}={{year}}-01-01T00:00:00&{end}={{until}}-12-31T00:00:00"
    return [Feed(f"{tidy(url)}{'&' if '?' in tidy(url) else '?'}{span}", _NAME)]
