"""A source's pages: asked for conditionally, and read only when they changed."""

from dataclasses import dataclass
from datetime import timedelta

from msgspec import json
from msgspec.structs import replace

from dogdays.events import Listing
from dogdays.events.stored import decode_listings
from dogdays.fetching.fetcher import Visit
from dogdays.fetching.outcome import Response
from dogdays.permission.terms.reservations import reservation
from dogdays.reading.model import READER_VERSION, Context
from dogdays.sync.fingerprint import digest
from dogdays.sync.loading import stored_listings
from dogdays.sync.processes import ProcessDiedError
from dogdays.sync.readers import TOO_HARD, PageError
from dogdays.sync.tasks import SourceTask, StoredPage
from dogdays.sync.walk.jobs import read_page
from dogdays.sync.walk.model import Content, Fetched, Read, Summary
from dogdays.sync.walk.site import SiteVisit

# A series that runs past the 18 months is read anew this often, so that its window moves on.
_WINDOW_MOVES = timedelta(days=7)
_summary = json.Decoder(Summary)


class MissingPageError(Exception):
    """The server answered, but not with a page."""


@dataclass(slots=True)
class Page:
    key: str
    summary: Summary
    reservation: str | None  # in tonight's headers, or in the page
    encoded: bytes | None = None  # its listings, once read or loaded

    @property
    def content(self) -> Content:
        return self.summary.content


def page_key(url: str) -> str:
    return digest(url.encode())


class Pages:
    def __init__(self, task: SourceTask, site: SiteVisit, visit: Visit, context: Context) -> None:
        self.written: dict[str, StoredPage] = {}
        self._task, self._tools, self._visit, self._context = task, site.tools, visit, context
        settings = (READER_VERSION, context.personal, task.country, task.kind, task.club, task.town)
        self._reader = digest(repr((*settings, task.recipe, task.render)).encode())[:12]

    def stored(self, url: str) -> Summary | None:
        """What an earlier night kept of this page, unless today's reader could find more in it."""
        text = self._task.pages.get(page_key(url))
        if text is None or (summary := _summary.decode(text)).reader != self._reader:
            return None
        outgrown = summary.content.windowed and self._context.today - summary.read_on >= _WINDOW_MOVES
        return None if outgrown else summary

    async def get(self, url: str) -> Page:
        """Raises Refused, MissingPageError or PageError."""
        key, known = page_key(url), self.stored(url)
        validators = (known.etag, known.last_modified) if known else ()
        response = await self._visit.get(url, *validators)
        if known and response.status == 304:
            return self._page(key, known, response)
        if not 200 <= response.status < 300:
            raise MissingPageError(f"The server answered {response.status}.")
        raw = digest(response.body)
        comparable = known if known and known.url == response.url else None
        read = None if comparable and comparable.raw == raw else await self._read(response, comparable)
        about = {
            "etag": response.etag,
            "last_modified": response.last_modified,
            "next_url": response.next_url,
        }
        if read:
            summary = Summary(response.url, raw, self._reader, self._context.today, read.content, **about)
        else:
            assert comparable
            summary = replace(comparable, **about)
        if summary != known:
            listings = read.listings.decode() if read else None
            self.written[key] = StoredPage(key, json.encode(summary).decode(), listings)
        return self._page(key, summary, response, read.listings if read else None)

    def _page(self, key: str, summary: Summary, response: Response, encoded: bytes | None = None) -> Page:
        reserved = reservation(None, response.headers, self._tools.config.agent)
        return Page(key, summary, reserved or summary.content.reservation, encoded)

    async def _read(self, response: Response, known: Summary | None) -> Read | None:
        fetched = Fetched(response.url, response.headers, response.body)
        steady = known.content.steady if known else None
        token = self._tools.config.agent
        try:
            return await self._tools.readers.call(
                read_page, fetched, self._context, token, self._task.url, steady
            )
        except ProcessDiedError:
            raise PageError(TOO_HARD) from None

    async def listings(self, pages: list[Page]) -> list[list[Listing]]:
        """Each page's listings. Those of unchanged pages come from the database."""
        missing = [page for page in pages if page.encoded is None and page.content.count]
        if missing and self._task.id is not None:
            keys = [page.key for page in missing]
            stored = await self._tools.keeper.call(stored_listings, self._task.id, keys)
            if len(stored) < len(set(keys)):
                raise PageError("Its stored pages were removed during the sync.")
            for page in missing:
                page.encoded = stored[page.key].encode()
        return [decode_listings(page.encoded) if page.encoded else [] for page in pages]
