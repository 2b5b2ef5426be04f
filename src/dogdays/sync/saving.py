"""Writing the nights of many sites in one transaction: each site whole or not at all."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import InterfaceError, OperationalError

from dogdays.catalogue.recording import Outcome, SourceReading
from dogdays.catalogue.removal import refresh_sources
from dogdays.catalogue.store import writing
from dogdays.clubs.recording import record, refresh
from dogdays.events import Listing
from dogdays.events.stored import decode_listings
from dogdays.permission.scope import origin_of, site_of
from dogdays.permission.standing import Standing
from dogdays.problems import decode_problems, encode_problems
from dogdays.sources import ledger
from dogdays.sources.health import FAILING, Health, rest_after
from dogdays.sources.models import Channel, Page, Reach, Role, Source
from dogdays.sources.storing import store_pages, update_sources
from dogdays.sync.bad_rows import bad_rows_of
from dogdays.sync.internal_errors import log_internal_error
from dogdays.sync.moving import follow_redirects
from dogdays.sync.tasks import CrawlResult, Hold, Result, SourceNight
from dogdays.sync.walk.memory import recalled

_CLUBS_OF_A_PORTAL = 4
_EVENTS_OF_A_CLUB = 3  # so many of one organiser, and of no other, show whose calendar it is
_NO_HOLD = Hold("", "", "")
_WRITTEN = [
    *("health", "reason", "problems", "found", "failures", "tried_at", "confirmed_at", "resting_until"),
    *("settled", "memory", "terms_checked_at", "hold_cause", "hold_url", "hold_sentence", "hold_key"),
    *("doubtful_layouts", "doubtful_listings", "doubted"),
]


def save_sites(sites: Sequence[Sequence[SourceNight]], now: datetime) -> list[Result]:
    """A database that is gone or full raises. Any other fault costs only the site that caused it."""
    nights = [night for site in sites for night in site]
    try:
        with writing():
            return _save(nights, now)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        if len(sites) > 1:
            return [result for site in sites for result in save_sites([site], now)]
        reason = log_internal_error("Storing its events", error)
        failed = [SourceNight(n.task, Health.UNREADABLE, reason, n.task.terms, n.task.memory) for n in nights]
        with writing():
            return _save(failed, now)


def _save(nights: Sequence[SourceNight], now: datetime) -> list[Result]:
    ids = [night.task.id for night in nights]
    sources = {s.pk: s for s in Source.objects.filter(pk__in=ids)}
    # A source that is missing was purged during its night.
    pairs = [(sources[night.task.id], night) for night in nights if night.task.id in sources]
    standings = ledger.standings({site_of(url) for _, night in pairs for url in _addresses(night)})
    readings: dict[int, SourceReading] = {}
    for source, night in pairs:
        if night.crawl and _ledger_changed(source, night, standings):
            night.health, night.crawl = Health.STOPPED, None
            night.reason, night.memory = "The operator's wishes changed during the sync.", ""
        if night.crawl and night.crawl.listings is not None:
            listings = decode_listings(night.crawl.listings)
            if not source.confirmed_at:
                _name_and_rank(source, night.crawl, listings, now)
            if listings or not night.crawl.doubtful_layouts:
                readings[source.pk] = _reading(source, night.crawl, listings)
    abouts = {source.pk: night.about for source, night in pairs if night.about and _is_itself(source, night)}
    outcomes = record(list(readings.values()), now, abouts) if readings or abouts else {}
    for source, night in pairs:
        # What a sold domain calls itself must not become the name under the club's events.
        outcome, crawl = outcomes.get(source.pk), night.crawl
        if source.confirmed_at and outcome and outcome.healthy and crawl and not crawl.doubtful_layouts:
            _name_and_rank(source, crawl, readings[source.pk].listings, now)
    results = [_conclude(source, night, outcomes.get(source.pk), now) for source, night in pairs]
    update_sources([source for source, night in pairs if night.health], _WRITTEN)
    _write_pages([(source, night.crawl) for source, night in pairs if night.crawl])
    follow_redirects(pairs, now)
    return results


def _is_itself(source: Source, night: SourceNight) -> bool:
    """Whether what its site says about itself may be believed. A sold domain shows no events, or others."""
    return night.crawl is not None and (night.health is Health.FINE or not source.confirmed_at)


def _reading(source: Source, crawl: CrawlResult, listings: list[Listing]) -> SourceReading:
    was_replaced = bool(source.doubtful_listings) and not source.doubtful_layouts
    return SourceReading(
        source.pk,
        listings,
        crawl.complete,
        # The first reading of a feed that its operator handed over takes the place of their uploads.
        handed=source.channel == Channel.FEED and not source.confirmed_at and bool(listings),
        capped=crawl.capped,
        was_empty=not source.confirmed_at and (source.health == Health.QUIET or was_replaced),
        was_replaced=was_replaced,
        bad_rows=bad_rows_of(crawl.problems),
        bad_rows_before=bad_rows_of(decode_problems(source.problems)),
    )


def _addresses(night: SourceNight) -> list[str]:
    return [night.task.url, night.task.link, *night.crawl.addresses, *night.reached] if night.crawl else []


def _ledger_changed(source: Source, night: SourceNight, standings: Mapping[str, Standing]) -> bool:
    """Whether an objection, purge or withdrawal came after these pages were read."""
    assert night.crawl
    if night.crawl.personal and not ledger.personal_wanted(standings, source.url, source.link):
        return True
    return bool(standings) and ledger.objection_stands(standings, *_addresses(night))


def _name_and_rank(source: Source, crawl: CrawlResult, listings: list[Listing], now: datetime) -> None:
    """Name, link and directness follow the pages, unless a person has set them."""
    shown: dict[str, object] = {}
    clubs = {listing.organiser for listing in listings if listing.organiser}
    own_club = min(clubs) if len(clubs) == 1 and len(listings) >= _EVENTS_OF_A_CLUB else None
    if not source.named and (name := crawl.publisher or own_club):
        shown["name"] = name[:200]
    if crawl.is_feed and source.url == source.link:
        home = origin_of(source.link) + "/"  # no page for visitors, and its address may be secret
        # A webcal host may have no TLS. One that has will send visitors on.
        shown["link"] = home.replace("https:", "http:", 1) if recalled(source.memory).webcal else home
    if listings and not source.ranked:
        shown["role"] = Role.PORTAL if len(clubs) >= _CLUBS_OF_A_PORTAL else Role.CLUB
    if changes := {name: value for name, value in shown.items() if getattr(source, name) != value}:
        vars(source).update(changes)
        update_sources([source], list(changes))
        if source.tried_at:
            refresh_sources([source.pk], now)
            refresh([source.pk], now)


def _conclude(source: Source, night: SourceNight, outcome: Outcome | None, now: datetime) -> Result:
    """Brings the source's own row up to date, in memory."""
    health, reason, crawl = night.health, night.reason, night.crawl
    if health is None:
        return Result(source.pk, source.name, source.link, None, reason)
    if crawl:
        source.found, source.problems = crawl.found, encode_problems(crawl.problems)
        source.doubtful_layouts = crawl.doubtful_layouts
        source.doubtful_listings = crawl.doubtful_listings.decode()
        source.doubted = outcome.doubted if outcome else source.doubted
        if outcome and outcome.replaced and health is Health.FINE:
            health, reason = Health.DOUBTFUL, outcome.reason
            source.doubtful_listings = (crawl.listings or b"").decode()
        elif outcome and not outcome.healthy and health is Health.FINE:
            health, reason = Health.QUIET, f"{outcome.reason} {reason}".strip()
        if health is Health.FINE:
            source.confirmed_at = now
        if crawl.listings is not None:
            up_to_date = health is Health.FINE and outcome and not outcome.pending
            source.settled = crawl.digest if up_to_date else ""
    source.health, source.reason, source.tried_at, source.memory = health, reason, now, night.memory
    source.failures = source.failures + 1 if health in FAILING else 0
    source.resting_until = now + rest if (rest := rest_after(source.failures)) else None
    hold = night.terms.hold or _NO_HOLD
    source.terms_checked_at = night.terms.checked_at
    source.hold_cause, source.hold_url = hold.cause, hold.url
    source.hold_sentence, source.hold_key = hold.sentence, hold.key
    counts = (outcome.new, outcome.changed, outcome.gone) if outcome else (0, 0, 0)
    found, problems = (crawl.found, len(crawl.problems)) if crawl else (0, 0)
    return Result(source.pk, source.name, source.link, health, reason, found, *counts, problems)


def _write_pages(readings: list[tuple[Source, CrawlResult]]) -> None:
    store_pages([(s.pk, p.key, p.summary, p.listings) for s, crawl in readings for p in crawl.written])
    for source, crawl in readings:
        if crawl.dropped:
            Page.objects.filter(source=source, key__in=crawl.dropped).delete()
    reached = {
        (source.pk, site_of(url))
        for source, crawl in readings
        if crawl.written
        for url in crawl.addresses
        if url != source.url
    }
    Reach.objects.bulk_create([Reach(source_id=pk, site=site) for pk, site in reached], ignore_conflicts=True)
