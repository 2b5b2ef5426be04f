"""One source's night: terms first, then its calendars, then what to publish."""

import time
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from urllib.parse import urljoin

from msgspec.structs import replace

from dogdays.discovery.addresses import is_home
from dogdays.discovery.periods import periods_from
from dogdays.documents import UnreadableError
from dogdays.events import Kind
from dogdays.fetching.browser import BrowserError, Resources
from dogdays.fetching.outcome import Cause, Refused
from dogdays.permission.scope import Scope, site_of
from dogdays.reading.model import Context
from dogdays.reading.recipes import Recipe, recipe_of
from dogdays.sources.health import Health
from dogdays.sources.ledger import personal_wanted
from dogdays.sync.shared_state import SharedState
from dogdays.sync.tasks import CrawlResult, SourceNight, SourceTask
from dogdays.sync.walk.blog import Blog, BlogCrawler
from dogdays.sync.walk.calendar import Calendar, CalendarCrawler
from dogdays.sync.walk.crawl_summary import CrawlSummary
from dogdays.sync.walk.gate import HeldError, TermsGate
from dogdays.sync.walk.harvest import harvest
from dogdays.sync.walk.memory import LASTING_NIGHTS, Memory, recalled
from dogdays.sync.walk.moves import inherited_objections
from dogdays.sync.walk.navigator import FAILURES, Navigator, has_cause, health_after
from dogdays.sync.walk.pages import Pages
from dogdays.sync.walk.search import CalendarSearch
from dogdays.sync.walk.site import SiteVisit

PAST_DAYS = 31  # events that ended earlier are not taken
WALK_FAILURES = (HeldError, BrowserError, UnreadableError, *FAILURES)
_TOO_SHORT = "The night was too short for all sources of this site. It goes first next time."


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
        handed=task.handed,
    )


async def walk_source(task: SourceTask, site: SiteVisit) -> SourceNight:
    if time.monotonic() >= site.deadline:
        return SourceNight(task, None, _TOO_SHORT)
    walk = Walk(task, site)
    try:
        return await walk.run()
    except WALK_FAILURES as error:
        # Untried sources go first next time. One that used up the time itself must not, night after night.
        if has_cause(error, Cause.BUDGET) and walk.visit.left == site.tools.limits.requests:
            return SourceNight(task, None, str(error))
        return walk.failed(*health_after(error))


def _inherited(task: SourceTask, memory: Memory, state: SharedState) -> Iterable[Scope]:
    return inherited_objections([task.url, *task.former_urls, *memory.redirects], state.standings)


class Walk:
    def __init__(self, task: SourceTask, site: SiteVisit) -> None:
        self._task, self._tools = task, site.tools
        self._context = context_of(task, site)
        self._memory = recalled(task.memory)
        self.visit = site.visit(task.id, task.terms.hold.url if task.terms.hold else None)
        self.visit.confined_on = site_of(task.url) if task.confined else ""
        # Not a method, which would keep each finished walk and its pages until the next collection.
        self.visit.inherited = partial(_inherited, task, self._memory, site.tools.state)
        self._redirects = self._memory.redirects
        self.gate = TermsGate(task, site, self.visit, self._memory)
        self.pages = Pages(task, site.tools, self.visit, self._context)
        self._memory.adopt(self.pages.reader)
        if self._memory.webcal:
            self.pages.webcal.add(task.url)
        self.navigator = Navigator(self.pages, self.gate, self.visit, self._memory, site.today)

    def _night(self, health: Health, reason: str, crawl: CrawlResult | None = None) -> SourceNight:
        memory = self._memory
        night = SourceNight(self._task, health, reason, self.gate.terms, memory.text(), crawl)
        night.reached = [url for url in memory.redirects if url not in self._redirects]
        for page in self.navigator.admitted.values() if crawl else ():
            if page.key in self.pages.written:
                night.reached += [*page.summary.hops, *page.summary.data]
        if crawl and (crawl.written or crawl.listings is not None or self.gate.abouts):
            night.about = harvest(self._task, self.navigator.admitted.values(), self.gate.abouts)
        # A feed's address is its owner's to change: it is their consent.
        if (
            memory.moving_nights >= LASTING_NIGHTS
            and self.navigator.asked_own_address
            and not self._task.handed
        ):
            night.moved_to = memory.moving_to
        return night

    def failed(self, health: Health, reason: str) -> SourceNight:
        """No page is stored after such a night, so nothing may be remembered about them."""
        memory = self._memory
        self._memory = before = recalled(self._task.memory)
        before.adopt(memory.reader)
        before.terms, before.moved_to, before.resting = memory.terms, memory.moved_to, memory.resting
        before.rest_reasons, before.redirects = memory.rest_reasons, memory.redirects
        return self._night(health, reason)

    async def _begin(self) -> Recipe:
        task = self._task
        if task.stopped or (await self._tools.state.standing(site_of(task.link))).objection_to(task.link):
            raise Refused(Cause.OBJECTION, "Its operator has objected.", task.link)
        recipe = recipe_of(self._context)
        await self.gate.open()
        if task.render:
            await self._tools.browser.start()
            self.pages.resources = Resources(self.visit, self.gate.admits)
        return recipe

    async def first_address(self) -> str:
        """Of the one page that a preview shows. Raises one of WALK_FAILURES."""
        recipe = await self._begin()
        if recipe.address:
            return periods_from(urljoin(self._task.url, recipe.address), self._context.today)[0].url
        return self._task.url

    async def run(self) -> SourceNight:
        recipe = await self._begin()
        calendars = await self._calendars(recipe)
        is_told = self._task.handed or recipe.address or recipe.events  # where the events are
        blog = Blog() if is_told else await BlogCrawler(self.navigator, self._task.url, calendars).crawl()
        summary = CrawlSummary(self._task, self.navigator, calendars, blog)
        crawl = await summary.crawl_result(self._context.personal)
        health, reason = summary.verdict(crawl)
        if health is Health.HELD and not self.gate.consented:
            self.gate.terms = replace(self.gate.terms, hold=summary.hold)
        return self._night(health, reason, crawl)

    async def _calendars(self, recipe: Recipe) -> list[Calendar]:
        task, navigator = self._task, self.navigator
        if not (task.handed or recipe.address or (recipe.events and not is_home(task.url))):
            standing = await self._tools.state.standing(site_of(task.url))
            search = CalendarSearch(task.url, navigator, self.visit, standing, bool(recipe.events))
            return await search.calendars()
        crawler = CalendarCrawler(navigator, task.url, only_lists=True)
        if not recipe.address:
            first = await navigator.go(task.url)
            crawler.calendar.shortfalls += filter(None, [first.gap])
            return [await crawler.from_page(first, pasted=not task.handed)]
        template = urljoin(task.url, recipe.address)
        # The source's own page tells its terms, and a block of its site stops us.
        if (
            self.gate.scan_due
            or self._memory.is_moving
            or site_of(template.partition("{")[0]) != site_of(task.url)
        ):
            await navigator.go(task.url)
        calendar = await crawler.from_periods(periods_from(template, navigator.today))
        if calendar.failure and not calendar.first:
            raise calendar.failure
        return [calendar]
