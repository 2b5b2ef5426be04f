"""One source's night: terms first, then its pages, then what to publish."""

import time
from collections import deque
from datetime import UTC, datetime, timedelta

from dogdays.events import Kind
from dogdays.events.stored import encode_listings
from dogdays.fetching.outcome import Cause, Refused
from dogdays.permission.scope import site_of
from dogdays.reading.model import Context
from dogdays.sources.health import Health
from dogdays.sources.ledger import personal_wanted
from dogdays.sync.fingerprint import digest
from dogdays.sync.readers import PageError
from dogdays.sync.tasks import Hold, SourceNight, SourceTask, Taken, Terms
from dogdays.sync.walk.pages import MissingPageError, Page, Pages
from dogdays.sync.walk.site import SiteVisit
from dogdays.sync.walk.terms import TermsCheck, reserved, scan_due

PAST_DAYS = 31  # events that ended earlier are not taken
_MOST_PROBLEMS = 50
_HEALTH = {
    Cause.OBJECTION: Health.STOPPED,
    Cause.ROBOTS: Health.BLOCKED,
    Cause.HELD: Health.HELD,
    Cause.BARRIER: Health.BARRIER,
    Cause.TOO_LARGE: Health.UNREADABLE,
}
_TOO_SHORT = "The night was too short for all sources of this site. It goes first next time."


class _HeldError(Exception):
    def __init__(self, hold: Hold) -> None:
        self.hold = hold


def context_of(task: SourceTask, site: SiteVisit) -> Context:
    return Context(
        today=site.today,
        country=task.country or None,
        personal=personal_wanted(site.tools.state.standings, task.url, task.link),
        kind=Kind(task.kind) if task.kind else None,
        club=task.club or None,
        town=task.town or None,
        recipe=task.recipe or None,
        since=site.today - timedelta(days=PAST_DAYS),
    )


async def walk_source(task: SourceTask, site: SiteVisit) -> SourceNight:
    if time.monotonic() >= site.deadline:
        return SourceNight(task, None, _TOO_SHORT)
    walk = _Walk(task, site)
    try:
        return await walk.run()
    except _HeldError as held:
        return walk.night(Health.HELD, held.hold.sentence)
    except Refused as refused:
        if refused.cause is Cause.BUDGET:
            return SourceNight(task, None, refused.reason)
        return walk.night(_HEALTH.get(refused.cause, Health.UNREACHABLE), refused.reason)
    except MissingPageError as error:
        return walk.night(Health.UNREACHABLE, str(error))
    except PageError as error:
        return walk.night(Health.UNREADABLE, str(error))


class _Walk:
    def __init__(self, task: SourceTask, site: SiteVisit) -> None:
        self._task, self._site, self._state = task, site, site.tools.state
        self._terms = task.terms
        self._context = context_of(task, site)
        self._visit = site.visit(task.id, task.terms.hold.url if task.terms.hold else None)
        self._pages = Pages(task, site, self._visit, self._context)
        self._check = TermsCheck(site, self._visit)

    def night(self, health: Health, reason: str = "", taken: Taken | None = None) -> SourceNight:
        return SourceNight(self._task, health, reason, self._terms, self._task.memory, taken)

    async def run(self) -> SourceNight:
        task, now = self._task, datetime.now(UTC)
        if (await self._state.standing(site_of(task.link))).objection_to(task.link):
            return self.night(Health.STOPPED, "Its operator has objected.")
        consented = await self._consented(task.url)
        if consented:
            self._terms, self._visit.hold = Terms(), None
        elif hold := self._terms.hold:
            if not scan_due(self._terms, now):
                raise _HeldError(hold)
            self._settle_terms(await self._check.still(hold, task.url), now)
            self._terms, self._visit.hold = Terms(), None
        first = await self._pages.get(task.url)
        if not consented and (first.reservation or scan_due(self._terms, now)):
            self._settle_terms(await self._check.of(first), now)
        pages, shortfall = await self._follow(first, now)
        return await self._harvest(pages, shortfall)

    async def _consented(self, url: str) -> bool:
        return bool((await self._state.standing(site_of(url))).consent_for(url))

    def _settle_terms(self, hold: Hold | None, now: datetime) -> None:
        self._terms = Terms(now, hold)
        if hold:
            raise _HeldError(hold)

    async def _follow(self, first: Page, now: datetime) -> tuple[list[Page], str]:
        """The pages of the list, and why there may be more."""
        pages, shortfall = [first], ""
        seen, ahead = {self._task.url, first.summary.url}, deque(_next_pages(first))
        while ahead:
            if (url := ahead.popleft()) in seen:
                continue
            seen.add(url)
            try:
                page = await self._pages.get(url)
            except (Refused, MissingPageError, PageError) as error:
                why = error.reason if isinstance(error, Refused) else error
                shortfall = f"A further page of the list was not read. {why}"
                break
            if page.reservation and not await self._consented(url):
                self._settle_terms(reserved(page), now)
            pages.append(page)
            ahead.extend(_next_pages(page))
        return pages, shortfall

    async def _harvest(self, pages: list[Page], shortfall: str) -> SourceNight:
        approved = self._task.approved_layouts
        doubtful = [page for page in pages if page.content.doubt and page.content.layout not in approved]
        complete = not shortfall and not doubtful
        whole = digest(repr((complete, [page.content.digest for page in pages], len(doubtful))).encode())
        used = {page.key for page in pages}
        taken = Taken(
            digest=whole,
            listings=None,
            complete=complete,
            found=sum(page.content.count for page in pages),
            personal=self._context.personal,
            addresses=[page.summary.url for page in pages],
            written=[page for page in self._pages.written.values() if page.key in used],
            dropped=[] if shortfall else [key for key in self._task.pages if key not in used],
            problems=[problem for page in pages for problem in page.content.problems][:_MOST_PROBLEMS],
            publisher=pages[0].content.publisher,
            is_feed=pages[0].content.format in ("ical", "json"),
            doubtful_layouts=sorted({page.content.layout for page in doubtful}),
        )
        if whole != self._task.settled:
            by_page = list(zip(pages, await self._pages.listings(pages), strict=True))
            waiting = {page.key for page in doubtful}
            taken.listings = encode_listings(
                e for page, some in by_page if page.key not in waiting for e in some
            )
            if doubtful:
                taken.doubtful_listings = encode_listings(e for _, some in by_page for e in some)
        if doubtful:
            return self.night(Health.DOUBTFUL, doubtful[0].content.doubt or "", taken)
        if not taken.found:
            return self.night(Health.QUIET, f"No events were found. {shortfall}".strip(), taken)
        return self.night(Health.FINE, shortfall, taken)


def _next_pages(page: Page) -> list[str]:
    return [*filter(None, [page.summary.next_url]), *page.content.leads.pages]
