"""Carrying out what operators ask for: consent, withdrawal, objection and purge (P8, P9)."""

from datetime import datetime

from django.db.models import QuerySet

from dogdays.catalogue import queries
from dogdays.catalogue.removal import Removal, remove_personal, remove_sources
from dogdays.catalogue.scrubbing import scrub_after_commit
from dogdays.catalogue.store import writing
from dogdays.events.public import PublicEvent
from dogdays.permission.scope import Scope, normal_address, site_of
from dogdays.permission.standing import Standing
from dogdays.sources import holds, ledger
from dogdays.sources.health import Health
from dogdays.sources.ledger import Said
from dogdays.sources.lookup import sources_in
from dogdays.sources.models import Act, Channel, LedgerEntry, Request, Source
from dogdays.sync import traces


def _scope(address: str) -> Scope:
    return Scope.of(normal_address(address))


def _selected(sources: list[Source]) -> QuerySet[Source]:
    return Source.objects.filter(pk__in=[source.pk for source in sources])


def consent(address: str, said: Said, now: datetime, *, only: bool = False, personal: bool = False) -> None:
    """Replaces an earlier consent of the same scope, and lifts holds for terms. It lifts no objection."""
    if not said.evidence.strip():
        raise ValueError("Consent needs its evidence: who gave it, and how.")
    scope = _scope(address)
    with writing():
        wanting = _wanting_personal(scope)
        ledger.append(Act.CONSENT, address, said, now, only=only, personal=personal)
        covered = _selected(sources_in(scope))
        holds.release(covered)
        covered.update(resting_until=None)
        erase_personal(wanting - _wanting_personal(scope), now)


def withdraw(address: str, said: Said, now: datetime, *, personal_only: bool = False) -> None:
    """Personal data goes at once. The events stay, and the ordinary rules apply again."""
    scope = _scope(address)
    with writing():
        wanting = _wanting_personal(scope)
        ledger.append(Act.PERSONAL_WITHDRAWAL if personal_only else Act.WITHDRAWAL, address, said, now)
        if not personal_only:
            _selected(sources_in(scope)).update(terms_checked_at=None)
        erase_personal(wanting - _wanting_personal(scope), now)


def _wanting_personal(scope: Scope) -> set[int]:
    on_site = sources_in(_scope(scope.site))
    standings = _standings_of(on_site)
    return {source.pk for source in on_site if ledger.personal_wanted(standings, source.url, source.link)}


def _standings_of(sources: list[Source]) -> dict[str, Standing]:
    return ledger.standings({site_of(url) for source in sources for url in (source.url, source.link) if url})


def erase_personal(source_ids: set[int], now: datetime) -> None:
    if source_ids:
        remove_personal(sorted(source_ids), now)
        traces.forget_pages(sorted(source_ids))
        scrub_after_commit()


def object_to(address: str, said: Said, now: datetime) -> LedgerEntry:
    """A running sync sees it before its next request. The events stay."""
    with writing():
        _selected(sources_in(_scope(address))).update(health=Health.STOPPED, reason="")
        return ledger.append(Act.OBJECTION, address, said, now)


def objections_in(address: str) -> list[LedgerEntry]:
    scope = _scope(address)
    standing = ledger.open_objections(ledger.entries_of(scope.site))
    return [entry for entry in standing if scope.includes(Scope.of(entry.address))]


def lift(objection: LedgerEntry, said: Said, now: datetime) -> None:
    with writing():
        ledger.append(Act.LIFT, objection.address, said, now, lifts=objection.key)
        covered = sources_in(Scope.of(objection.address))
        standings = _standings_of(covered)
        freed = [s for s in covered if not ledger.objection_stands(standings, s.url, s.link)]
        _selected(freed).filter(health=Health.STOPPED).update(health=Health.NEW, reason="")


def purge(address: str, said: Said, now: datetime) -> Removal:
    """Keeps the objection and nothing that came from its scope, or from the feeds that its people gave us."""
    with writing():
        return purge_exactly([address, *_feeds_outside(_scope(address))], said, now)


def _feeds_outside(scope: Scope) -> list[str]:
    """The consent for these would outlive the purge, and let other sources bring their events back."""
    going = set(sources_in(scope))
    feeds = [s.url for s in going if s.channel == Channel.FEED and s.url and not scope.covers(s.url)]
    return sorted(url for url in feeds if going.issuperset(sources_in(Scope.of(url))))


def purge_exactly(addresses: list[str], said: Said, now: datetime) -> Removal:
    """One ledger entry for each address, and for no other."""
    with writing():
        scopes = [Scope.of(ledger.append(Act.PURGE, address, said, now).address) for address in addresses]
        removals = [erase_sources([source.pk for scope in scopes for source in sources_in(scope)], now)]
        for scope in scopes:
            removals.append(traces.erase_from_neighbours(scope, now))
            traces.erase_from_logs(scope)
        # A later step may have taken what an earlier one left.
        found = map(queries.find, dict.fromkeys(e.id for removal in removals for e in removal.still_listed))
        still_listed = [event for event in found if isinstance(event, PublicEvent) and event.listed]
    return Removal(sum(removal.removed for removal in removals), still_listed)


def erase_sources(source_ids: list[int], now: datetime) -> Removal:
    """Removes sources with their events and log. Without a ledger entry they may be added again."""
    with writing():
        removal = remove_sources(source_ids, now)
        Request.objects.filter(source__in=source_ids).delete()
        Source.objects.filter(pk__in=source_ids).delete()
        scrub_after_commit()
    return removal
