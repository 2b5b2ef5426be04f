"""The calendar plug-ins of WordPress."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from dogdays.discovery.addresses import is_plain, lies_in, segments_of, site_name, tidy, with_parameter
from dogdays.discovery.model import Feed
from dogdays.documents import Document, web_address

EVENTS_CALENDAR = "The Events Calendar"
_ASSET = re.compile(r"""["']([^"'\s]*?/)wp-content/plugins/""")
_LARGEST_PAGE = 50  # of The Events Calendar's JSON


class Plugin(NamedTuple):
    name: str
    folder: bytes
    feed: str  # under the site's root
    lacks_status: bool = False


_PLUGINS = (
    Plugin("Events Manager", b"plugins/events-manager", "?ical=1", lacks_status=True),
    Plugin("Modern Events Calendar", b"plugins/modern-events-calendar", "?mec-ical-feed=1"),
    Plugin(
        "My Calendar", b"plugins/my-calendar", "?feed=my-calendar-ics&yr={year}&month=1&nyr={until}&nmonth=12"
    ),
    Plugin("Event Organiser", b"plugins/event-organiser", "?feed=eo-events", lacks_status=True),
    Plugin("Events Made Easy", b"plugins/events-made-easy", "?eme_ical=public"),
    Plugin(
        "All-in-One Event Calendar",
        b"plugins/all-in-one-event-calendar",
        "?plugin=all-in-one-event-calendar&controller=ai1ec_exporter_controller&action=export_events"
        "&no_html=true",
    ),
)
# Simple Calendar's button for the next month, and ICS Calendar in its AJAX mode. Both send a POST.
_BY_POST = (b"simcal-next", b"r34ics-ajax-container")


def feeds(document: Document) -> list[Feed]:
    if not document.holds(b"wp-content/"):
        return []
    root = _root(document)
    # A plug-in marks every page of its site, and its feed holds all of that site's events.
    # That is too much for a page which is one club's or one category's corner.
    whole_site = all(map(is_plain, segments_of(document.url)[len(segments_of(root)) :]))
    if has_events_calendar(document):
        return [replace(feed, lacks_status=True) for feed in _events_calendar(document, root, whole_site)]
    found = []
    for plugin in _PLUGINS if whole_site else ():
        if document.holds(plugin.folder):
            # Events Manager compares "/?ical=1" with the whole path, so in a folder only its file name works.
            feed = plugin.feed if not segments_of(root) else plugin.feed.replace("?ical=1", "events.ics")
            found.append(Feed(root + feed, plugin.name, lacks_status=plugin.lacks_status))
    return found


def goes_on_by_post(document: Document) -> bool:
    marked = document.holds(*_BY_POST)
    return marked and document.tree.css_first(", ".join(f".{mark.decode()}" for mark in _BY_POST)) is not None


def has_events_calendar(document: Document) -> bool:
    return document.holds(b"plugins/the-events-calendar", b"tec-api-")


def _root(document: Document) -> str:
    """Where WordPress lives. Its files may come from another host, its API does not."""
    api = document.tree.css_first("link[rel='https://api.w.org/']")
    if api and (address := web_address(api.attributes.get("href"), document.base)):
        root = re.split(r"wp-json|index\.php|\?", address)[0]
    else:
        at = document.text.find("wp-content/plugins/")
        asset = _ASSET.search(document.text, max(at - 300, 0), at + 20) if at >= 0 else None
        root = web_address(asset[1] if asset else "/", document.base) or ""
    if root and site_name(root) == site_name(document.url) and lies_in(document.url, root):
        return root
    return web_address("/", document.url) or ""


def _events_calendar(document: Document, root: str, whole_site: bool) -> list[Feed]:
    offered = [
        tidy(address)
        for node in document.tree.css("link[href*='ical=1'], link[href*='tribe/events/v1']")
        if (address := web_address(node.attributes["href"], document.base))
    ]
    ical = next((url for url in offered if "ical=1" in url), None)
    api = next((url for url in offered if "ical=1" not in url), f"{root}wp-json/tribe/events/v1/")
    own = with_parameter(document.url, "ical", 1)
    if whole_site:
        rest = api.partition("tribe/events/v1")[0] + "tribe/events/v1/events/"
        return [Feed(ical or own, EVENTS_CALENDAR, with_parameter(rest, "per_page", _LARGEST_PAGE))]
    if b"tribe-events" not in document.body or not {"category", "kategorie", "tag"} & {
        *segments_of(document.url)
    }:
        return []
    narrowed = "categories=" in api or "tags=" in api
    return [Feed(own, EVENTS_CALENDAR, with_parameter(api, "per_page", _LARGEST_PAGE) if narrowed else "")]
